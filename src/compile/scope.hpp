#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compile/compilation.hpp"

namespace faden::compiler {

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
  std::optional<std::array<ExprId, 2>> kept_nouns;  // for what is read while play has stopped
  Whereabouts whereabouts;
  bool may_ask = false;     // with choices in a block
  bool is_resumed = false;  // it may run in a later move than the one that began it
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
