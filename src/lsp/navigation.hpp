#pragma once

#include <set>
#include <vector>

#include "lsp/story.hpp"

// From a name to its declarations and its other mentions.
namespace faden::lsp {

struct Cursor {
  std::string path;
  Position position;
};

// Of the name that the cursor is in or beside.
std::vector<Mention> mentions_at(const Story& story, const Cursor& cursor);

std::set<Span> declarations_at(const Story& story, const Cursor& cursor);

// All mentions that must keep one name with those at the cursor: of the same declarations, and of those that
// share a mention with them.
std::vector<Mention> namesakes_at(const Story& story, const Cursor& cursor);

std::set<Span> references_at(const Story& story, const Cursor& cursor, bool with_declarations);

}  // namespace faden::lsp
