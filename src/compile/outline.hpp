#pragma once

#include <string_view>
#include <vector>

#include "compile/diagnostics.hpp"

namespace faden::compiler {

// A line of source, without its indentation, and the block that is indented under it.
struct Line {
  std::string_view text;
  SourcePos pos;
  std::vector<Line> block;

  bool is_prose() const { return text.starts_with('|'); }
};

// Leaves out blank lines and comment lines. The result points into `source`.
std::vector<Line> outline(std::string_view source, FileId file, Diagnostics& diagnostics);

}  // namespace faden::compiler
