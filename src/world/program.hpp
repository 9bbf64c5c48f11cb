#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/ids.hpp"
#include "base/source.hpp"

// The one form that all rules compile to: small programs over finite variables. The engine runs them and
// the checker analyses them. They have no loop but `travel`, and no recursion.
namespace faden {

using Value = std::int32_t;   // what a variable holds
using Number = std::int64_t;  // what an expression gives; truth is 0 or 1

enum class VarId : int {};
enum class SiteId : int {};
enum class TextId : int {};
enum class ExprId : int { zero, one };
enum class StmtId : int { nothing };

// Values that last for one move and are no part of the state. A `let` takes one from `first_let` on.
enum class Local : int {  // NOLINT(readability-enum-initial-value): `count` leaves room for the `let`s
  noun1,
  noun2,
  origin,     // the place in which the action began
  succeeded,  // the built-in verb did its work
  departed,   // the player left the place or the tile
  first_let,
  count = 64,
};

// The variables that every item has.
enum class Field : int { location, open, locked, lit, count };

// Facts of the World that never change. `property` in world.hpp gives them.
enum class Property : int {
  traits,     // of an item, as bits
  key,        // the item that unlocks an item
  inside,     // the location in or on an item
  kind,       // of a place
  landing,    // the location of what is moved to a place: the room itself, or the map's entry
  place,      // that a location belongs to, or -1
  tile_kind,  // of a location on a map, or -1
  door,       // the item that can bar a tile
  x,
  y,
  // The neighbouring tile, or nowhere if nothing can ever move there.
  north,
  south,
  east,
  west,
};

enum class Op : std::uint8_t {
  constant,  // `value`
  variable,  // the VarId `value`
  local,     // the Local `value`
  roll,      // the sum of `value` dice with `sides` sides
  // Of a and b. Division goes toward zero, and gives 0 for a divisor of 0.
  add,
  subtract,
  multiply,
  divide,
  remainder,
  minimum,
  maximum,
  bits_in_common,
  equal,
  greater,
  less,
  both,      // a and b; b is evaluated only if needed
  either,    // a or b, likewise
  negation,  // not a
  choose,    // a ? b : c
  property,  // the Property `value` of a
  // In the following, a is a noun. They give 0 unless it is an item. engine/scope.hpp has their meaning.
  field,     // its Field `value`
  lies_in,   // the location b, directly
  encloses,  // the location b, at any depth
  has,
  sees,
  // These have no operand.
  dark,
  hand_count,
};

struct Expr {
  Op op = Op::constant;
  ExprId a{};
  ExprId b{};
  ExprId c{};
  int sides = 0;
  Number value = 0;
};

// What a `leave` statement leaves.
enum class Label : int { rule, action, travel };

enum class Do : std::uint8_t {
  sequence,   // `cases`, in order
  branch,     // `body` if a holds, else `otherwise`
  select,     // the one of `cases` whose key is a, else `otherwise`
  assign,     // the VarId `subject` becomes a, clamped to its range
  set_field,  // the Field `subject` of the noun b becomes a; nothing happens unless b is an item
  bind,       // the Local `subject` becomes a
  block,      // `body`, which a `leave` of the Label `subject` ends
  leave,
  jump,    // leaves the `travel` around it, for the place a. `subject` is the jump's SiteId.
  travel,  // `body`; then, for as long as that ends in a jump, the `arrival` of the place jumped to
  site,    // `body`, which is what the author wrote at the SiteId `subject`
  // `body`, only if somebody listens. It changes no fact, rolls no die and leaves nothing, so searches skip
  // it.
  narrate,
  tell,  // gives the listener the event for the Telling `subject`; only inside `narrate`
};

struct Case {
  Number key;
  StmtId body;
};

struct Stmt {
  Do op = Do::sequence;
  int subject = 0;
  ExprId a{};
  ExprId b{};
  StmtId body{};
  StmtId otherwise{};
  std::vector<Case> cases;  // by rising key
};

struct Style {
  bool emphasis = false;
  bool strong = false;
  std::optional<std::uint8_t> bar{};  // the words are those of a bar that is full to so many per cent
  bool operator==(const Style&) const = default;
};

enum class GrammarCase : std::uint8_t { nom, gen, dat, acc, ins, loc, voc, count };
inline constexpr std::array<std::string_view, 7> case_names{"nom", "gen", "dat", "acc", "ins", "loc", "voc"};
enum class Article : std::uint8_t { none, definite, indefinite };

enum class Tell : std::uint8_t {
  text,        // the TextId `subject`
  number,      // a
  list_value,  // the name of the value a of the VarId `subject`
  typed_text,  // the text variable `subject`
  item_name,   // of the noun a
  place_name,  // the title of the place a
  bar,         // of the VarId `subject`
  list_entry,  // adds the item a to those that the next `list_end` names
  list_end,
  sound,     // of `World::sounds`, the one at `subject`
  walked,    // the Message `subject`, about the item a, which went to or came from the location b
  line_end,  // of prose: what follows joins the paragraph after a blank
  paragraph_end,
  message,   // the Message `subject`, about the nouns a and b
  heading,   // of the place a
  scene,     // the exits and the items in sight
  contents,  // of the item a
  resumed,   // the player is back in the place a, whose entry does not run again
  missed,    // the rule at the SiteId `subject` did not fit, for want of its requirement a
};

// What a `tell` statement tells. Its operands are the statement's a and b.
struct Telling {
  Tell what = Tell::text;
  int subject = 0;
  Style style{};
  GrammarCase grammar_case = GrammarCase::nom;
  Article article = Article::none;
};

// A run of the author's words. It holds no control codes but "\n".
struct Text {
  std::string words;
  SourcePos pos;
  int typed_noun = 0;  // 1 or 2 if it is empty, and stands for the free text that was typed for that noun
};

// Statements and expressions refer to earlier ones, which they may share.
struct Code {
  Table<ExprId, Expr> exprs;
  Table<StmtId, Stmt> stmts;
  std::vector<Telling> tellings;
  Table<TextId, Text> texts;

  const Expr& operator[](ExprId id) const { return exprs[id]; }
  const Stmt& operator[](StmtId id) const { return stmts[id]; }
};

// The operators from `add` to `less`.
constexpr bool is_arithmetic(Op op) { return op >= Op::add && op <= Op::less; }

constexpr Number arithmetic(Op op, Number a, Number b) {
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return b == 0 ? 0 : a / b;
    case Op::remainder: return b == 0 ? 0 : a % b;
    case Op::minimum: return a < b ? a : b;
    case Op::maximum: return a < b ? b : a;
    case Op::bits_in_common: return (a & b) != 0 ? 1 : 0;
    case Op::equal: return a == b ? 1 : 0;
    case Op::greater: return a > b ? 1 : 0;
    default: return a < b ? 1 : 0;
  }
}

// The statement that a `select` runs for this key.
StmtId selected(const Stmt& select, Number key);

}  // namespace faden
