#pragma once

#include <functional>

#include "import/twine/story.hpp"
#include "import/twine/syntax.hpp"

// The passes between reading a story and writing its source, in the order in which they run.
namespace faden::twine {

// A passage that runs around the player's.
struct Part {
  int passage = 0;
  bool is_silent = false;
  bool is_late = false;      // it runs when the page is on show
  bool is_side_bar = false;  // only its links and what it sets are kept
};

// In which the story formats differ, beyond what their front ends put into the nodes.
struct Rules {
  Constant unset_value = Nothing::unset;  // of a story variable
  bool jumps_wait = false;                // until the page is complete, and are then all made in turn
  bool previous_is_another = false;       // passage than the present one
  bool start_up_is_a_turn = false;        // so that its temporary variables are gone afterwards
};

// The passages as read, by their index in the story.
struct Parsed {
  PassageIndex index{};
  std::vector<Nodes> passages{};
  std::map<std::string, Nodes> widgets{};
  Nodes story_wide{};  // what is skipped or untranslated, and belongs to no passage
  Nodes scripted{};    // what the story's scripts set before all else
  std::vector<Part> start_up{};
  std::vector<Part> before{};
  std::vector<Part> after{};
  std::set<int> special{};  // passages that are no places unless something leads there
  Rules rules{};
  std::set<std::string> volatile_variables{};  // a script may change them at any time
  std::set<std::string> volatile_elements{};   // targets that a script or a style sheet may hide
  std::function<Nodes(Spot, std::string_view)> read_markup{};
};

// Reads the passages of the story, which must outlive it.
using FrontEnd = std::function<Result<Parsed>(const Observed&)>;
FrontEnd front_end_for(const Story& story);

// A passage that the player can be in, with all that runs there: headers, includes and footers too.
struct Place {
  int passage = 0;
  std::string name;
  Nodes body;
  bool wins = false;
  bool ends = false;              // the story, unless a jump leaves it
  bool is_included = false;       // in another, so it need not be a place
  std::set<std::string> stale{};  // temporary variables that the place before it may have left set
};

struct Program {
  Purpose purpose = Purpose::play;
  Constant unset_value = Nothing::unset;
  std::vector<Place> places{};
  PassageIndex index{};  // of the places
  int start = 0;
  Nodes first_values{};  // sets, of constants or of values that are not followed
  Nodes story_wide{};
  std::set<std::string> countable{};  // collections that can be followed by counting their members
};

// A temporary variable with one of these in its name is false or 0 while it is not set.
inline constexpr char flag_mark = '?';
inline constexpr char count_mark = '#';

// What the variable reads as while it is not set.
Constant unset_value_of(const Program& program, const std::string& name);

// Gives each passage all that runs in it, in nodes and expressions that faden has a match for.
Result<Program> expand(const Story& story, const Parsed& parsed, const Observed& observed,
                       const std::vector<std::string>& wins, Purpose purpose);

// The rest are parts of `expand`.

// What `follow_values` observes for the story as a whole: the texts that typed text is compared with, by its
// variable's name; and under this, the collections that have too many values to list.
inline constexpr const char* too_many_values = "too many values";

// Gives the parts of records variables of their own, and counts the members of large collections.
void split_collections(Program& program, const Observed& observed);

// Unrolls loops.
void unroll_loops(Nodes& nodes, const Observed& observed);

// Turns text fields into answers, and makes what follows a prompt wait for it.
void lower_inputs(Nodes& body, const Observed& observed);

// Keeps the values that a link's label and target had when it was shown.
void fix_links(Nodes& body);

// Turns clicks, timers, replacements and named hooks into actions, variables and text.
struct PageElements {
  std::map<std::string, int> passages_with;  // each target that an element fits
  const std::set<std::string>& volatile_ones;
};
void lower_page_effects(Nodes& body, const PageElements& elements);
void lower_timers(Nodes& body);

// Makes the jumps that wait, the ways back, and what a passage knows of how the player came there.
void lower_jumps(Program& program, const PassageIndex& passages, const Rules& rules);

// A part of that: puts calls in place of the previous passage, if they can do all that it is used for.
void make_calls(Program& program, const Rules& rules);

// Keeps the counts of visits and turns, and clears temporary variables.
void add_bookkeeping(Program& program, const Story& story);

// The passage that a jump goes to; null if that is worked out in play.
inline const std::string* target_of(const Node& jump) { return literal<std::string>(jump.value); }

// Puts what `change` gives for each node in its place.
template <class Change>
void rewrite(Nodes& nodes, const Change& change) {
  Nodes out;
  for (Node& node : nodes) append(out, change(node));
  nodes = std::move(out);
}

}  // namespace faden::twine
