#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <variant>
#include <vector>

// What a passage says, in one form for both story formats.
namespace faden::twine {

enum class Dialect { harlowe, sugarcube };

enum class Nothing { unset, null, not_a_number };
using Integer = std::int64_t;
using Constant = std::variant<Nothing, bool, Integer, std::string>;

// The widest range that a faden variable may have.
inline constexpr Integer largest_number = 2'000'000'000;

enum class Op {
  constant,
  variable,  // `name`, with its sigil
  unknown,   // a value that is not followed, such as a collection
  script,    // code that may do anything
  logical_not,
  logical_and,
  logical_or,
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
  choose,  // condition ? first : second
  random,  // from the first to the second
  either,

  // These do not outlast `expand`.
  assign,  // target, value
  member,  // `name` of the first argument
  call,    // of `name`, with arguments
  it,
  passage_name,
  has_tag,  // the present passage has the tag `name`
  visits,   // to the passage that the argument names, or to the present one
};

struct Expr {
  Op op = Op::constant;
  std::vector<Expr> args{};
  std::string name{};
  Constant value = Nothing::unset;
};

inline Expr constant(Constant value) { return {Op::constant, {}, "", std::move(value)}; }
inline Expr variable(std::string name) { return {Op::variable, {}, std::move(name)}; }
inline Expr unary(Op op, Expr operand) {
  Expr result{op};
  result.args.push_back(std::move(operand));
  return result;
}
inline Expr binary(Op op, Expr left, Expr right) {
  Expr result{op};
  result.args.push_back(std::move(left));
  result.args.push_back(std::move(right));
  return result;
}

// Null unless the expression is a constant of this type.
template <class T>
const T* literal(const Expr& expr) {
  return expr.op == Op::constant ? std::get_if<T>(&expr.value) : nullptr;
}
inline bool is_comparison(Op op) { return op >= Op::equal && op <= Op::at_least; }
inline bool is_logical(Op op) { return op >= Op::logical_not && op <= Op::logical_or; }

// The variables that stand for what the story formats keep track of. An author's start with `$` or `_`.
inline constexpr const char* previous_passage = "#previous";
inline constexpr const char* turn_count = "#turns";
inline constexpr std::string_view visits_prefix = "#visits ";

using PassageIndex = std::map<std::string, int, std::less<>>;

struct Spot {
  int passage = -1;  // index into `Story::passages`
  int offset = -1;   // into its text; -1 for its header
  auto operator<=>(const Spot&) const = default;
};

// Stand in text where emphasis starts or ends.
inline constexpr char emphasis_mark = '\1';
inline constexpr char strong_mark = '\2';
inline constexpr char heading_mark = '\3';  // strong, up to the end of the line

enum class Kind {
  text,
  print,         // `value`
  set,           // the variable `text` to `value`
  branch,        // its `body` is arms; the first that holds runs
  arm,           // `value` is its condition, and `text` that as written
  action,        // offers `label`, and runs `body` when the player takes it
  jump,          // to the passage `value`; `text` is that as written
  included,      // `body` is that of the passage `text`
  opening,       // `body` runs in the first turn only
  skipped,       // `text` is left out, and cannot change the course of play
  untranslated,  // `text` is the cause
  lost,          // the passage `text` is missing; an error is shown, and what follows still runs

  // These do not outlast `expand`.
  include,  // the passage `value`
  hook,     // `body` is called `text`
  click,    // an action on the words or the "?hook" `text`
  replace,  // `body` takes the place of the words or the "?hook" `text`
  timer,    // `body` runs after a while
  stop,     // the timer around it
  input,    // typed into the variable `text`; then `body` runs
  undo,     // a link that takes a turn back
};

enum class Trigger {
  link,    // its label stands in the text
  button,  // it is only listed
  answer,  // typing `text`, or anything else if that is empty
  asks,    // for the text of the variable `text`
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
  bool is_silent = false;    // an include shows nothing
  // Found by `follow_values`:
  bool is_reached = false;
  bool is_uncertain = false;  // `value` may be one that is not followed
};

inline Node text_node(Spot at, std::string text) { return {Kind::text, at, std::move(text)}; }
inline Node untranslated(Spot at, std::string cause) { return {Kind::untranslated, at, std::move(cause)}; }
inline Node set_node(Spot at, std::string name, Expr value) {
  return {Kind::set, at, std::move(name), std::move(value)};
}
inline Node arm_node(Spot at, Expr condition, Nodes body) {
  return {Kind::arm, at, "", std::move(condition), std::move(body)};
}
inline Node branch_node(Spot at, Nodes arms) { return {Kind::branch, at, "", {}, std::move(arms)}; }
inline Node button_node(Spot at, std::string label, Nodes body) {
  return {Kind::action, at, "", {}, std::move(body), {text_node(at, std::move(label))}, Trigger::button};
}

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
bool holds_any(const Nodes& nodes, std::initializer_list<Kind> kinds);
bool holds_any(const Expr& expr, std::initializer_list<Op> ops);
bool has_dice(const Expr& expr);
bool is_else(const Node& arm);

// Whether running the nodes may decide where the player can go; and whether it may do that or set a variable.
bool steers(const Nodes& nodes);
bool has_effects(const Nodes& nodes);
bool always_jumps(const Nodes& nodes);

std::set<std::string> variables_in(const Expr& expr);
std::set<std::string> variables_set_by(const Nodes& nodes);

// The start of a piece of source, on one line, for a message.
std::string excerpt(std::string_view source);

}  // namespace faden::twine
