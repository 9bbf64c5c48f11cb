#pragma once

#include "lsp/navigation.hpp"
#include "lsp/workspace.hpp"

namespace faden::lsp {

// The name at the cursor, if it is one that the author chose.
std::optional<Span> renamable_at(const Story& story, const Cursor& cursor);

// Where the new name must be written, in every story that shares a file with one of these places. It is an
// error unless all of them then compile, with each name standing for what it stood for.
Result<std::set<Span>> rename(Workspace& workspace, const Cursor& cursor, const std::string& name);

}  // namespace faden::lsp
