#pragma once

#include <optional>

#include "import/twine/harlowe_macros.hpp"

// An (else:) asks whether the last hook with a changer was shown, however far back that is. And the hook of a
// condition that fails with an error is shown.
namespace faden::twine {

// A stretch of a passage or a hook.
struct HarlowePiece {
  Nodes nodes{};
  std::optional<HarloweMacro> condition{};  // for the nodes
  bool tells_if_shown = false;              // to a later (else:)
  bool tells_if_hidden = false;
};

Nodes joined_pieces(const Scanner& in, std::vector<HarlowePiece> pieces);

}  // namespace faden::twine
