#pragma once

#include <map>
#include <vector>

#include "check/symbolic/possible_locations.hpp"
#include "check/symbolic/stuttering.hpp"

namespace faden::check {

enum class Hands : bool { empty, any };  // of coarse items

// Tells in which abstract states a loose item can surely be fetched: wherever it may lie, the player can walk
// there, take it and walk back, and change nothing else. The carry limit is the caller's concern.
class Fetching {
 public:
  // `mobile` are the states in which the player can walk about a zone. `steps` are the sure ones, by `Hands`.
  using Steps = std::array<std::vector<Node>, 2>;
  Fetching(Abstraction& abstraction, Stuttering& stuttering, Node mobile, const Steps& steps);

  // The coarse item can be put down, should it be in hand.
  Node can_put_down(const LooseItem& item);
  // The item has this value, and the player sets out with such hands.
  Node can_fetch(const LooseItem& item, int value, Hands hands);
  // Each location, in the `item_slot`, with the states in which the item may lie there if it is loose, and
  // with those in which it can surely be fetched from there.
  Node possible_locations(const LooseItem& item) { return possible_.of(item); }
  Node sure_locations(const LooseItem& item, Hands hands);
  // The hands that fetching takes besides the item's own, for the bag that it may be in and what walking may
  // hand out.
  int spare_hands() const { return spare_hands_; }

 private:
  // A zone, with values for the variables that a trip may change and must change back.
  struct Position {
    std::vector<std::pair<int, int>> values;  // by slot
    Node rooms;                               // each with the states in which the invariant allows it
    std::array<Node, 2> leading_there;        // by `Hands`
    Node leading_back;
  };

  void add_positions(std::vector<int> slots, Node wanted, int most, Node mobile, const Steps& steps);
  Node seen_from(const Position& position, Node set);
  Node sure_guard(Encoder& reader, const LooseItem& item, Location to, Node after);
  Node on_a_round_trip(Node guard, Hands hands, Node change = Node::all);
  Node takes(const LooseItem& item);
  Node sure_locations(const LooseItem& item, Hands hands, Node has_bags);
  Node with_obstacles(const LooseItem& item, int value, Node sure);
  Node can_fetch_bags(Hands hands, Node locations);

  Abstraction& a_;
  Stuttering& stuttering_;
  const Model& model_;
  Forest& forest_;
  PossibleLocations possible_;
  int spare_hands_ = 0;
  std::vector<Position> positions_;
  std::map<ItemId, Node> takes_;
  std::map<std::pair<ItemId, Hands>, Node> sure_locations_;
  std::map<std::tuple<ItemId, int, Hands>, Node> can_fetch_;
  std::map<std::pair<Hands, Node>, Node> can_fetch_bags_;
};

}  // namespace faden::check
