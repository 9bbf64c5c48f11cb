#pragma once

#include <vector>

#include "scott/stage.hpp"

namespace faden::scott {

// An action of the file, with the links that follow it if it says CONTINUE.
struct Translated {
  ExprId condition{};
  StmtId body{};  // belongs inside a `travel`, which an ending leaves
  bool only_speaks = true;
};

// The messages that win, and the variable that says that one was printed.
struct Victory {
  std::vector<int> messages;
  std::optional<VarId> won;
};

// One for each of `Database::rules`.
Result<std::vector<Translated>> translate_rules(Stage& stage, const Victory& victory);

}  // namespace faden::scott
