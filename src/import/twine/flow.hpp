#pragma once

#include "import/twine/program.hpp"
#include "import/twine/values.hpp"

namespace faden::twine {

// What is known of a variable over the whole story.
struct Usage {
  Spot at;        // where it is first met
  Values values;  // that it is given or read with, as far as they are followed
  bool is_read_unset = false;
  std::set<Integer> limits;  // the numbers that stand in a condition or an assignment with it
};
using Usages = std::map<std::string, Usage>;

// Follows all values through the story at once, by abstract interpretation. Marks the nodes as it goes.
Usages follow_values(Program& program);

// Drops the arms for values that never occur, and lets the player decide the conditions that are not
// followed.
void settle_branches(Nodes& nodes);

}  // namespace faden::twine
