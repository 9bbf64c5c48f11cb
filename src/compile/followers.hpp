#pragma once

#include "compile/compilation.hpp"

// A follower has a flag for being with the player as of the last turn. So the player's own moves need not
// know of it, and `check` can still walk freely.
namespace faden::compiler {

void declare_followers(Compilation& c);

// Whether the player has gone from it, rather than a rule having put it elsewhere.
ExprId is_left_behind(Compilation& c, ItemId follower);

// Brings the flag up to date, if this noun is a follower. It must come after each move of it by a rule.
StmtId note_company(Compilation& c, ExprId noun);

// The same for all followers.
StmtId note_all_company(Compilation& c);

}  // namespace faden::compiler
