#pragma once

namespace faden::lsp {

// What the editor has said that it can take, beyond the protocol's first version.
struct Abilities {
  bool prepares_renames = false;
  bool nests_symbols = false;
  bool knows_all_completion_kinds = false;
  bool knows_all_symbol_kinds = false;
};

}  // namespace faden::lsp
