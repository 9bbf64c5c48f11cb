#include "lsp/framing.hpp"

#include <fmt/core.h>

#include <cctype>

#include "base/text.hpp"

namespace faden::lsp {
namespace {

// Room for the largest story, with JSON's escapes.
constexpr std::int64_t max_message_bytes = std::int64_t{128} << 20U;

// In lower case. Of a long line only the end is kept, since a header may follow a body whose length was lost.
std::string read_header_line(std::istream& in) {
  constexpr std::size_t kept = 200;
  std::string line;
  for (char byte = 0; in.get(byte) && byte != '\n';) {
    line += static_cast<char>(std::tolower(static_cast<unsigned char>(byte)));
    if (line.size() > 2 * kept) line.erase(0, kept);
  }
  return std::string(trim(line));
}

}  // namespace

std::optional<Result<std::string>> read_frame(std::istream& in) {
  constexpr std::string_view field = "content-length:";
  std::int64_t length = -1;
  for (bool has_begun = false; in;) {
    const std::string line = read_header_line(in);
    if (line.empty() && has_begun) break;
    has_begun = !line.empty();
    if (const std::size_t at = line.rfind(field); at != std::string::npos)
      length = parse_integer(trim(std::string_view(line).substr(at + field.size()))).value_or(-1);
  }
  if (!in) return std::nullopt;
  if (length < 0) return Error{"the message's header has no valid Content-Length"};
  if (length > max_message_bytes) {
    in.ignore(length);
    return Error{fmt::format("the message is larger than the limit of {} MiB", max_message_bytes >> 20U)};
  }
  std::string body(length, '\0');
  if (!in.read(body.data(), length)) return std::nullopt;
  return body;
}

void write_frame(std::ostream& out, std::string_view body) {
  out << fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body) << std::flush;
}

}  // namespace faden::lsp
