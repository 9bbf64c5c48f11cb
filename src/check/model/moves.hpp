#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "engine/action.hpp"

namespace faden::check {

// Most of what a player can type does nothing, or the same as something else. This keeps one move of each
// kind, so that the model and every search have the same few:
//  - of the idle moves, one stands for all, and only if something happens when a turn passes;
//  - another idle move is kept apart if it runs the author's prose, and matters until that has been reached;
//  - a move is left out if it does the same without its second noun, and is a move without it.
class Moves {
 public:
  explicit Moves(const World& world);

  // Replaces `actions` by the moves to try in this state, or with `reached`, by the idle ones that may run a
  // site that is not marked there.
  void collect(const State& state, std::vector<Action>& actions,
               const Table<SiteId, bool>* reached = nullptr);

  // The verbs with nouns that `collect` gives in any state, each with whether it is only idle.
  // Incomplete once `keep_going` gives false.
  std::map<Action, bool> all_verbs(const std::function<bool()>& keep_going);

 private:
  struct Use {
    Action action;
    ItemId also_in_reach = Noun::none;
    std::vector<SiteId> sites{};  // of an idle one
  };
  struct Uses {
    std::vector<Use> moves;
    std::vector<Use> idle;
  };
  // Candidates for a room or map. The caller still checks that their nouns are in reach, and `Verb::offered`.
  Uses& without_reach(PlaceId place) { return moves_in(place).uses; }
  // Those in which this is the first noun that must be in reach.
  Uses& with(ItemId item, PlaceId place);
  // Drops the idle moves whose sites have all been reached, and gives the others.
  static const std::vector<Use>& unreached_idle(Uses& uses, const Table<SiteId, bool>& reached);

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
