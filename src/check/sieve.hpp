#pragma once

#include <optional>
#include <vector>

#include "engine/action.hpp"

namespace faden::check {

// Most of what a player can type does nothing, or the same as something else. The sieve keeps one move of
// each kind, so that every search tries the same few:
//  - of the idle moves, one stands for all, and only if something happens when a turn passes;
//  - an idle move that runs the author's prose is an *aside*, which matters only until that has been reached;
//  - a move is left out if it does the same without its second noun, and is a move without it.
class Sieve {
 public:
  explicit Sieve(const World& world);

  struct Use {
    Action action;
    ItemId also_in_reach = Noun::none;
    std::vector<SiteId> sites{};  // of an aside
  };
  struct Uses {
    std::vector<Use> moves;
    std::vector<Use> asides;
  };
  // Candidates for a room or map. The caller still checks that their nouns are in reach, and `Verb::offered`.
  Uses& without_reach(PlaceId place) { return moves_in(place).uses; }
  // Those in which this is the first noun that must be in reach.
  Uses& with(ItemId item, PlaceId place);
  // Drops the asides whose sites have all been reached, and gives the others.
  static const std::vector<Use>& open_asides(Uses& uses, const Table<SiteId, bool>& reached);

  // Replaces `actions` by the moves to try in this state, or with `reached`, by the open asides.
  void collect(const State& state, std::vector<Action>& actions,
               const Table<SiteId, bool>* reached = nullptr);

 private:
  struct PlaceMoves {
    Uses uses;
    bool needs_idle_uses = false;  // no move without nouns is idle here
  };
  std::vector<Action> actions_without_reach(VerbId id) const;
  PlaceMoves& moves_in(PlaceId place);
  std::vector<Noun> fillers(Slot slot) const;
  void add_uses(VerbId id, Shape shape, ItemId item, bool keep_idle, Uses& uses) const;

  const World& world_;
  Table<PlaceId, std::optional<PlaceMoves>> places_;
  std::array<Table<ItemId, std::optional<Uses>>, 2> uses_;  // without the idle moves, and with them
  std::vector<ItemId> reachable_;
  Table<ItemId, char> is_reachable_;
};

}  // namespace faden::check
