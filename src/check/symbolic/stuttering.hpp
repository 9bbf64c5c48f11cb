#pragma once

#include "check/symbolic/abstraction.hpp"

namespace faden::check {

// A *silent* step changes only details: the room, the timed variables, and how far the move has got. This
// finds, with real turns, where silent steps lead: to fill the lamp and walk down while it burns, or to wait
// for someone.
class Stuttering {
 public:
  // `mobile` are the states in which the player can walk about a zone.
  Stuttering(Abstraction& abstraction, Node mobile)
      : a_(abstraction), forest_(a_.forest), mobile_(mobile), plain_(a_.sure_encoder()) {}

  // The abstract states from which, whatever their details, silent steps surely lead into the set and their
  // own zone. What the set says of the hands is kept.
  Node leading_to(Node set);

  // Opening a lid takes a turn, so this sure encoder takes no lid to be open.
  Encoder& with_lids_unknown() { return plain_; }
  // For what follows silent steps from a prompt: the player has first opened all that can be opened in the
  // zone.
  Encoder& with_lids_opened();

 private:
  // The slots of the timed variables that a search follows. It takes the steps that work whatever the others
  // are.
  using Followed = std::set<int>;
  static constexpr int any_room = -1;

  Followed followed_for(Node set);
  const std::vector<Node>& silent_steps(const Followed& followed);
  Saturation& search(const Followed& followed, int room);
  Node by_waiting(Node set, const Followed& followed);
  Node by_walking(Node set, const Followed& followed);

  Abstraction& a_;
  Forest& forest_;
  Node mobile_;
  Encoder plain_;
  std::optional<Encoder> opened_;
  std::map<Followed, std::vector<Node>> steps_;
  std::map<std::pair<Followed, int>, Saturation> searches_;
  std::map<Node, Node> known_;
};

}  // namespace faden::check
