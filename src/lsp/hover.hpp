#pragma once

#include "lsp/navigation.hpp"

namespace faden::lsp {

struct Hover {
  Range name;
  std::string source;  // the first lines of its declaration
  std::string where;   // that stands, as "file:line"
};

std::optional<Hover> hover_at(const Story& story, const Cursor& cursor);

}  // namespace faden::lsp
