#pragma once

#include "lsp/navigation.hpp"

namespace faden::lsp {

struct Completion {
  Range word;  // that an offer replaces
  std::set<Offer> offers;
};

// Compiles the story with a mark in place of the word at the cursor, and gives what the compiler would have
// accepted there.
Completion complete(const Story& story, Buffers buffers, const Cursor& cursor);

}  // namespace faden::lsp
