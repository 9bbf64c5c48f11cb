#pragma once

#include <map>
#include <optional>
#include <set>

#include "world/world.hpp"

namespace faden::odds {

using Variables = std::set<VarId>;

// Where a program may send the player.
struct Destination {
  enum class Kind : std::uint8_t { arrival, prompt, any_page, any_room, anywhere };
  Kind kind{};
  PlaceId place{};  // of the first two
  auto operator<=>(const Destination&) const = default;
};

// What a statement does to the variables that can steer play.
struct Effects {
  Variables reads;                         // perhaps before it writes them
  Variables writes;                        // however it ends
  std::map<Destination, Variables> exits;  // each with what is surely written on the way
  bool may_break_off = false;
  bool matters = false;  // false for narration, and for what only leads to narration
};

class EffectFinder {
 public:
  explicit EffectFinder(const World& world);

  const Effects& of(StmtId id);
  void add_reads(ExprId id, Variables& reads);

  // Whether what was asked about may look at any item, as it does to find what is in sight or in a bag.
  bool looks_at_any_item() const { return looks_at_any_item_; }

 private:
  Effects find(const Stmt& stmt);
  Effects of_write(VarId variable, ExprId value);
  Effects of_sequence(const Stmt& stmt);
  Effects of_branches(const Stmt& stmt);
  Destination destination_of(ExprId place, Destination::Kind if_constant) const;
  const Item* named_item(ExprId noun) const;

  const World& world_;
  Table<VarId, bool> relevant_;
  Table<StmtId, std::optional<Effects>> known_;
  bool looks_at_any_item_ = false;
};

}  // namespace faden::odds
