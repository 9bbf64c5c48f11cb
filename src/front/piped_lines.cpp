#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>

#include "front/line_input.hpp"
#include "shell/session.hpp"

namespace faden {
namespace {

class PipedLines final : public LineInput {
 public:
  std::optional<std::string> read(const Idle& idle) override {
    std::string line;
    while (!waiting_.empty() || fill(idle)) {
      const char byte = waiting_.front();
      waiting_.remove_prefix(1);
      if (std::exchange(after_return_, byte == '\r') && byte == '\n') continue;
      if (byte == '\n' || byte == '\r') return line;
      if (line.size() <= max_line_bytes) line += byte;
    }
    return line.empty() ? std::nullopt : std::optional(line);
  }

 private:
  // Output is flushed only here: a program that waits for an answer gets it, and a long script is not slowed.
  bool fill(const Idle& idle) {
    while (std::fflush(stdout) == 0) {
      if (idle && !input_arrives()) {
        std::fputs(idle().c_str(), stdout);
        continue;
      }
      const auto count = ::read(STDIN_FILENO, buffer_.data(), buffer_.size());
      if (count > 0) waiting_ = {buffer_.data(), static_cast<std::size_t>(count)};
      if (count < 0 && errno == EAGAIN) input_arrives();
      if (count >= 0 || (errno != EINTR && errno != EAGAIN)) break;
    }
    return !waiting_.empty();
  }

  std::array<char, 65536> buffer_{};
  std::string_view waiting_;
  bool after_return_ = false;
};

}  // namespace

std::unique_ptr<LineInput> piped_lines() { return std::make_unique<PipedLines>(); }

bool input_arrives() {
  constexpr int interval_ms = 200;
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return ::poll(&input, 1, interval_ms) > 0;
}

}  // namespace faden
