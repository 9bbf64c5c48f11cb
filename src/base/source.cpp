#include "base/source.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace faden {
namespace {

// The part of a long line that surrounds the column, and a mark under it.
std::string excerpt(std::string_view line, int column) {
  constexpr int shown_before = 70;
  constexpr int shown = 110;
  const int skipped = std::max(0, column - 1 - shown_before);
  line.remove_prefix(first_characters(line, skipped).size());
  const int indent = text_width(printable(first_characters(line, column - 1 - skipped)));
  const std::string text = fmt::format("    {}\n", first_characters(line, shown));
  return column > 0 ? fmt::format("{}    {}^\n", text, std::string(indent, ' ')) : text;
}

}  // namespace

std::string format_error(const Error& error) {
  std::string text = error.file.empty() ? "faden" : error.file;
  if (error.line > 0) text += fmt::format(":{}", error.line);
  if (error.line > 0 && error.column > 0) text += fmt::format(":{}", error.column);
  text += fmt::format(": {}\n", error.message);
  if (!error.source_line.empty()) text += excerpt(error.source_line, error.column);
  if (!error.hint.empty()) text += fmt::format("  {}\n", error.hint);
  return printable(text);
}

Error in_file(Error error, std::string_view file) {
  error.file = file;
  return error;
}

}  // namespace faden
