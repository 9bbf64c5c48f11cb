#include "cli/recorder.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"

namespace faden::cli {
namespace {

Error recording_failure(const std::string& path) {
  return {fmt::format("cannot write '{}': {}", path, std::strerror(errno))};
}

}  // namespace

Result<Recorder> Recorder::open(const OutputFile& output, const SessionOptions& options) {
  if (const auto checked = check_output(output); !checked) return checked.error();
  const std::string& path = output.path;
  Recorder recorder(path, std::fopen(path.c_str(), "we"));
  if (recorder.failed()) return recording_failure(path);
  recorder.write(write_transcript({options.seed, options.forced_face}));
  return recorder;
}

void Recorder::add(std::optional<std::string_view> line, const Session& session, const Reply& reply) {
  Exchange exchange;
  if (line) {
    // What was refused for its very bytes changed nothing, and has no place in a text file.
    const auto text = decode_text(*line);
    if (!text || line->size() > max_line_bytes || (!reply.shows_state && printable(*text) != *text)) return;
    exchange.input = trim(printable(*text));
  }
  exchange.output = transcript_lines(pager_, session, reply);
  write(write_exchange(exchange));
}

void Recorder::write(const std::string& text) {
  if (failed() || (std::fputs(text.c_str(), file_.get()) >= 0 && std::fflush(file_.get()) == 0)) return;
  fail(recording_failure(path_));
  file_.reset();
}

}  // namespace faden::cli
