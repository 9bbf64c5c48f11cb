#pragma once

#include <iosfwd>

namespace faden::lsp {

// Speaks the Language Server Protocol until the client says `exit` or goes away. True if it had asked for
// `shutdown` by then. Edits that `in` already holds are taken together.
bool serve(std::istream& in, std::ostream& out);

}  // namespace faden::lsp
