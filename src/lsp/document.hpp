#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <vector>

namespace faden::lsp {

// As editors count: from 0, and in UTF-16 units of the text as it was typed.
struct Position {
  int line = 0;
  int character = 0;
  auto operator<=>(const Position&) const = default;
};

struct Range {
  Position start;
  Position end;
  auto operator<=>(const Range&) const = default;
};

struct Span {
  std::string path;
  Range range;
  auto operator<=>(const Span&) const = default;
};

// A file's text. It translates the compiler's lines and columns, which count from 1, in characters of the
// composed text, and also end a line at U+0085. What lies past an end means that end.
class Document {
 public:
  explicit Document(std::string bytes);

  const std::string& bytes() const { return bytes_; }
  std::size_t offset_of(Position position) const;

  Position position_of(int line, int column) const;
  // From this column to the end of its line.
  Range rest_of_line(int line, int column) const;

  // The letters, digits and `_` on both sides of this position.
  Range word_at(Position position) const;

 private:
  struct CompilerLine {
    Position start;
    int units = 0;
    std::vector<int> columns;  // where each begins; empty if the line is ASCII
  };

  std::string_view line_text(int line) const;

  std::string bytes_;
  std::vector<std::size_t> line_starts_;
  std::vector<CompilerLine> compiler_lines_;
};

}  // namespace faden::lsp
