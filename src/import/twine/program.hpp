#pragma once

#include <functional>

#include "import/twine/story.hpp"
#include "import/twine/syntax.hpp"

// The passes between reading a story and writing its source, in the order in which they run.
namespace faden::twine {

// The passages as read, by their index in the story.
struct Parsed {
  Dialect dialect = Dialect::harlowe;
  PassageIndex index;
  std::vector<Nodes> passages;
  std::map<std::string, Nodes> widgets;
  Nodes story_wide;  // what is skipped or untranslated, and belongs to no passage
};

// A passage that the player can be in, with all that runs there: headers, includes and footers too.
struct Place {
  int passage = 0;
  std::string name;
  Nodes body;
  bool wins = false;
  bool ends = false;  // the story, unless a jump leaves it
};

struct Program {
  Dialect dialect = Dialect::harlowe;
  std::vector<Place> places;
  PassageIndex index;  // of the places
  int start = 0;
  Nodes first_values;  // sets, of constants or of values that are not followed
  Nodes story_wide;
};

Result<Parsed> parse_passages(const Story& story);

// Gives each passage all that runs in it, in nodes and expressions that faden has a match for.
// All jumps go to constants then, though maybe to no place.
Result<Program> expand(const Story& story, const Parsed& parsed, const std::vector<std::string>& wins);

// The rest are parts of `expand`.

// The constants that each variable may hold, without regard to when.
class Candidates {
 public:
  Candidates(const std::vector<const Nodes*>& bodies, const PassageIndex& passages);

  // A branch with an arm for each value of `node.value`, which holds what `make` gives for that value as
  // text.
  Nodes enumerate(const Node& node, const std::function<Nodes(const std::string&)>& make);

 private:
  std::set<Constant> of(const Expr& expr) const;

  std::map<std::string, std::set<Constant>> variables_;
  int arms_left_ = 100'000;
};

// Turns clicks, timers, replacements and named hooks into actions and text.
void lower_page_effects(Nodes& body);

// Resolves the targets that are worked out in play, the ways back, and SugarCube's late jumps.
void lower_jumps(Program& program, const PassageIndex& passages);

// Keeps the counts of visits and turns, and clears temporary variables.
void add_bookkeeping(Program& program);

// The passage that a jump goes to, after `lower_jumps`.
inline const std::string& target_of(const Node& jump) { return *literal<std::string>(jump.value); }

}  // namespace faden::twine
