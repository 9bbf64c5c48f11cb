#pragma once

#include <optional>
#include <vector>

#include "engine/action.hpp"

namespace faden::check {

// Most of what a player can type does nothing, or the same as something else. The sieve keeps one move of
// each kind, so that every search tries the same few:
//  - of the idle moves, one stands for all, and only if something happens when a turn passes;
//  - a move is left out if it does the same without its second noun, and is a move without it.
class Sieve {
 public:
  explicit Sieve(const World& world);

  // Candidates for a room or map. The caller still checks that their nouns are in reach, and `Verb::offered`.
  const std::vector<Action>& without_reach(PlaceId place);
  struct Use {
    Action action;
    ItemId also_in_reach;  // or none
  };
  // Those in which this is the first noun that must be in reach.
  const std::vector<Use>& with(ItemId item, PlaceId place);

  // Replaces `actions` by those to try in this state.
  void collect(const State& state, std::vector<Action>& actions);

 private:
  struct PlaceMoves {
    std::vector<Action> actions;
    bool needs_idle_uses = false;  // no move without nouns is idle here
  };
  std::vector<Action> actions_without_reach(VerbId id) const;
  const PlaceMoves& moves_in(PlaceId place);
  std::vector<Noun> fillers(Slot slot) const;
  void add_uses(VerbId id, Shape shape, ItemId item, bool keep_idle, std::vector<Use>& uses) const;

  const World& world_;
  Table<PlaceId, std::optional<PlaceMoves>> places_;
  std::array<Table<ItemId, std::optional<std::vector<Use>>>, 2>
      uses_;  // without the idle ones, and with them
  std::vector<ItemId> reachable_;
  Table<ItemId, char> is_reachable_;
};

}  // namespace faden::check
