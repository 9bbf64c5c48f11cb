#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compile/compilation.hpp"

namespace faden::compiler {

// `unknown` is the type of what was in error, and fits everything so that one mistake gives one message.
enum class Type : std::uint8_t { unknown, number, truth, list, place, noun, text };

struct Typed {
  Type type = Type::unknown;
  ExprId expr{};
  Number low = 0;  // of a number
  Number high = 0;
  int variable = -1;             // whose list it is a value of, or the text variable
  ExprId present = ExprId::one;  // false if it rests on a noun that the action lacks
};

struct Let {
  Token name;
  Local slot;
  Typed value;
};

// Where a line stands, and so what it may say.
struct Scope {
  std::string owner = "story";  // saves know a `once` by it
  std::optional<SiteId> site;
  ItemId self = Noun::none;
  bool has_nouns = false;
  std::vector<Let> lets;
  std::vector<int> routines;  // that are being expanded
  int depth = 0;
  // Whether this turn's timers are still to count. An arrival can come at any time.
  enum class Moment : std::uint8_t { any, action, later } moment = Moment::any;
  const Timer* timer = nullptr;  // whose block this is

  // Each is empty, or names the context that forbids them, as in "a description".
  std::string_view no_dice;
  std::string_view no_effects;
  std::string_view no_sight;
  std::string_view no_places;  // in print

  std::optional<VarId> being_declared;  // its first value reads only earlier variables
  bool lacks_caller = false;            // a routine that nobody calls may name any `let`

  Scope without_dice(std::string_view context) const {
    Scope inner = *this;
    inner.no_dice = context;
    return inner;
  }
};

}  // namespace faden::compiler
