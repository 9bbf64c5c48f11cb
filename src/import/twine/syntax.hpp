#pragma once

#include <compare>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "import/twine/constant.hpp"

// What a passage says, in one tree for all story formats. Each format's front end settles what its markup
// means, down to when it fails, so nothing that works on this tree asks for the format.
namespace faden::twine {

enum class Op {
  constant,
  variable,  // `name`, with its sigil
  unknown,   // a value that is not followed
  logical_not,
  logical_and,  // these two give one of their operands
  logical_or,
  choose,  // condition ? first : second
  random,  // from the first to the second
  either,

  // These convert their operands as JavaScript does.
  add,
  subtract,
  multiply,
  divide,
  quotient,  // a division, rounded down
  remainder,
  minimum,
  maximum,
  equal,
  loosely_equal,
  less,
  at_most,
  greater,
  at_least,
  // These take two of one kind, and are `add` and `subtract` for numbers.
  unite,
  take_away,

  // Functions. The first argument of those on collections is the collection.
  kind,     // its `kind_name`
  collect,  // adds the other arguments to the empty collection
  length,
  element,
  has_key,
  with_element,
  contains,
  count,
  index_of,
  with_last,
  with_first,
  without,  // any that equals the second
  without_at,
  joined,
  characters,  // of a text, as a sequence; anything else stays as it is
  upper,
  lower,
  upper_first,
  trimmed,
  as_text,
  as_number,
  floor,
  round,
  fixed,  // with so many decimals

  // These do not outlast `expand`.
  passage_name,
  has_tag,        // the present passage has the tag `name`
  visits,         // to the passage that the argument names, or to the present one
  tagged_visits,  // to passages with the tag `name`
  no_links,       // the page offers nothing more
};

struct Expr {
  Op op = Op::constant;
  std::vector<Expr> args{};
  std::string name{};
  Constant value = Nothing::unset;
  // The whole numbers that `evaluate` has found it to give; none while `low` is above `high`.
  mutable double low = 1;
  mutable double high = 0;
};
bool operator==(const Expr& left, const Expr& right);

Expr constant(Constant value);
Expr number(Integer value);
Expr variable(std::string name);
Expr unary(Op op, Expr operand);
Expr binary(Op op, Expr left, Expr right);
Expr ternary(Op op, Expr first, Expr second, Expr third);

// Conditions, without the parts that are constant.
Expr negation(Expr condition);
Expr conjunction(Expr left, Expr right);
Expr disjunction(Expr left, Expr right);
Expr is_value(Expr subject, Constant value);

// Null unless the expression is a constant of this type.
template <class T>
const T* literal(const Expr& expr) {
  return expr.op == Op::constant ? std::get_if<T>(&expr.value) : nullptr;
}
inline bool is_literal(const Expr& expr, const Constant& value) {
  return expr.op == Op::constant && expr.value == value;
}
inline bool is_comparison(Op op) { return op >= Op::equal && op <= Op::at_least; }
inline bool is_logical(Op op) { return op >= Op::logical_not && op <= Op::logical_or; }
inline bool is_operator(Op op) { return op >= Op::add && op <= Op::take_away; }
inline bool is_function(Op op) { return op >= Op::kind && op <= Op::fixed; }

// The variables that stand for what the story formats keep track of. An author's start with `$` or `_`.
inline constexpr const char* previous_passage = "#previous";
inline constexpr const char* turn_count = "#turns";
inline constexpr const char* arrival_count = "#arrivals";  // with those that are no turn
inline constexpr const char* way_back = "#way back";  // "none", "open", "blocked" by a jump, or "unclear"
inline constexpr std::string_view visits_prefix = "#visits ";
inline constexpr std::string_view tagged_prefix = "#tagged ";

using PassageIndex = std::map<std::string, int, std::less<>>;

struct Spot {
  int passage = -1;  // index into `Story::passages`
  int offset = -1;   // into its text; -1 for its header
  auto operator<=>(const Spot&) const = default;
};

// The translation is made again until its `observe` nodes see nothing new. These are the values that they
// have seen, by their spot and text.
class Observed {
 public:
  const std::set<Constant>& at(Spot spot, const std::string& what) const;
  bool add(Spot spot, const std::string& what, const Constant& value);

 private:
  std::map<std::pair<Spot, std::string>, std::set<Constant>> values_;
};

// Stand in text where emphasis starts or ends.
inline constexpr char emphasis_mark = '\1';
inline constexpr char strong_mark = '\2';
inline constexpr char heading_mark = '\3';  // strong, up to the end of the line

enum class Kind {
  text,
  print,         // `value`; its `label` is texts, each for the constant in its `value`
  set,           // the variable `text` to `value`
  branch,        // its `body` is arms; the first that holds runs
  arm,           // `value` is its condition, and `text` that as written
  action,        // offers `label` for as long as `value` holds, and runs `body` when the player takes it
  label,         // `label` is shown as a link, whose action stands elsewhere
  jump,          // to the passage `value`; `text` is that as written
  undo,          // takes back the turn; `body` runs where play has no history
  finish,        // ends the story
  clear,         // what has been shown is not seen
  included,      // `body` is that of the passage `text`
  opening,       // `body` runs in the first turn only
  observe,       // see `Observed`
  skipped,       // `text` is left out, and cannot change the course of play
  untranslated,  // `text` is the cause
  error,         // the engine shows an error for the reason `text`
  lost,          // the passage `text` is missing; an error is shown, and what follows still runs

  // These do not outlast `expand`. A target is "?hook", "#id", ".class", or words after a quotation mark.
  include,  // the passage or widget `value`; a widget's arguments are the sets in `label`
  loop,     // `body` and then `label` run for as long as `value` holds
  each,     // `body` runs for each item of `value`, which is in the variable `text`
  leave,    // the loop; or only this round, if it `repeats`
  capture,  // links in `body` keep the present value of the variable `text`
  hook,     // `body` is a part of the page; each line of `text` is a target that fits it
  click,    // an action on the target `text`
  replace,  // `body` takes the place of what the target `text` holds; `label` runs if there is none
  append,   // the same, but it is added
  rerun,    // the target's body runs again
  show,
  hide,
  timer,  // `body` runs after `value` milliseconds
  stop,   // the timer around it
  watch,  // `body` runs once, as soon as `value` holds after the page is complete
  input,  // typed into the variable `text`, which is `value` until then; then `body` runs
};

enum class Trigger {
  link,    // its label stands in the text
  button,  // it is only listed
  answer,  // typing `text`, or anything else if that is empty
  asks,    // for the text of the variable `text`
};

enum class Trait {
  check,      // an arm for when the engine fails; it is dropped if its values are not followed
  own,        // a jump is its link's own, whose target is worked out when the link is shown
  redirect,   // a jump begins no turn
  immediate,  // a jump does not wait, though the format's jumps do
  mutates,    // a set changes a collection, under whatever names that has
  declares,   // a set makes a variable of its hook
  plain,      // a print is not read as markup
  may_act,    // a print may be of a link or a macro
  hidden,     // a hook runs, and is not seen
  deferred,   // a hook does not run until it is shown
  guarded,    // a hook is hidden by a condition
  scope,      // a hook or a body has temporary variables of its own
  awaits,     // a replacement cannot reach a page that is still being made
  removes,    // a replacement takes the target itself away
  toggles,    // a `hide` shows what is hidden
  late,       // an included passage, or what a set arms, runs when the page is on show
  modal,      // an input holds up the rest of the page
  numeric,    // an input is for a number
  undoes,     // an action is sure to lead to an `undo`
  round,      // a branch is a round of a loop: once one does not run, nor do those next to it
  calls,      // a jump enters a scene, after which its own place is entered anew
  returns,    // a jump leaves a scene for the caller; its value is `either` of those that there are
  visit,      // an `undo` takes back all turns in the passage
};

struct Node;
using Nodes = std::vector<Node>;

struct Node {
  Kind kind = Kind::text;
  Spot at{};
  std::string text{};
  Expr value{};
  Nodes body{};
  Nodes label{};
  Trigger trigger = Trigger::link;
  bool repeats = false;      // an action, click or timer is not used up
  bool is_fallback = false;  // an arm or a jump for a value that may never occur
  bool is_silent = false;    // what it runs or includes shows nothing
  unsigned traits = 0;
  int id = 0;  // tells hooks and actions apart within a page
  // Found by `follow_values`:
  bool is_reached = false;
  bool is_uncertain = false;     // `value` may be one that is not followed
  std::set<Constant> targets{};  // of a jump

  bool is(Trait trait) const { return (traits >> static_cast<unsigned>(trait) & 1U) != 0; }
  void make(Trait trait) { traits |= 1U << static_cast<unsigned>(trait); }
};

Node with(Trait trait, Node node);
// The node without its body and label.
Node shell_of(const Node& node);
// Unlike a list in braces, this copies nothing.
Nodes only(Node node);

Node text_node(Spot at, std::string text);
Node untranslated(Spot at, std::string cause);
Node set_node(Spot at, std::string name, Expr value);
Node arm_node(Spot at, Expr condition, Nodes body);
Node branch_node(Spot at, Nodes arms);
Node action_node(Spot at, Nodes label, Nodes body, Trigger trigger = Trigger::link);
Node button_node(Spot at, std::string label, Nodes body);

// A branch that the author did not write, of which only the arms that can be taken are kept.
Nodes when(Spot at, Expr condition, Nodes body, Nodes otherwise = {});

// The engine fails if `fails` holds: without a word, if there is no message.
struct Check {
  Expr fails;
  std::string message;
};
using Checks = std::vector<Check>;

// Runs `body` unless a check fails, and else reports the first that does.
Nodes checked(Spot at, const Checks& checks, Nodes body);

// Calls `visit` for each node at any depth, a node before what it holds.
template <class Tree, class Visit>
void each_node(Tree&& nodes, const Visit& visit) {
  for (auto& node : nodes) {
    visit(node);
    each_node(node.label, visit);
    each_node(node.body, visit);
  }
}

template <class Tree, class Visit>
void each_part(Tree& expr, const Visit& visit) {
  visit(expr);
  for (auto& arg : expr.args) each_part(arg, visit);
}

void append(Nodes& nodes, Nodes more);
void prepend(Nodes& nodes, Nodes more);
bool holds_any(const Nodes& nodes, std::initializer_list<Kind> kinds);
bool holds_any(const Expr& expr, std::initializer_list<Op> ops);
bool has_dice(const Expr& expr);
// The number of its parts. What is copied must be small, or nesting would double it each time.
int size_of(const Expr& expr);
bool is_else(const Node& arm);
// Whether its body runs later, if at all.
bool is_deferred(const Node& node);

// Whether running the nodes may decide where the player can go; and whether it may do that or set a variable.
bool steers(const Nodes& nodes);
bool has_effects(const Nodes& nodes);
bool always_jumps(const Nodes& nodes);

// Removes all that is only shown.
void silence(Nodes& nodes);

std::set<std::string> variables_in(const Expr& expr);
std::set<std::string> variables_set_by(const Nodes& nodes);
// Renames a variable in the node itself, and not in those that it holds.
void rename_in(Node& node, const std::string& from, const std::string& to);

// Whether a string may do more than show itself when it is printed; and whether it may hold a link or macro.
bool holds_markup(std::string_view text);
bool holds_active_markup(std::string_view text);

// The start of a piece of source, on one line, for a message.
std::string excerpt(std::string_view source);

}  // namespace faden::twine
