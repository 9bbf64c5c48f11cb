#pragma once

#include <optional>
#include <vector>

#include "check/symbolic/fetching.hpp"
#include "check/symbolic/options.hpp"

namespace faden::check {

// An under-approximation of the story: it has a step only where *every* state that an abstract one stands for
// can really make it. For that the player may first put all coarse items down, fetch those that the step asks
// for, and walk to any room of the zone.
class LowerBound {
 public:
  explicit LowerBound(Abstraction& abstraction);

  // The abstract states among `within` that surely lead to the target.
  Node leading_to(Node target, Node within);

  // Those that the player can surely bring about.
  Node following(Node states);

  Fetching& fetching() { return *fetching_; }
  // The states in which the player can walk about the zone.
  Node mobile() const { return mobile_; }

 private:
  // A walk from zone to zone may use all that is no command, unless it changes what is in hand.
  enum class Role : std::uint8_t { walking, unloading, command };

  const Relations& relations();
  Role role_of(const Transition& transition) const;
  void add_steps_with_any_hands(Role role);
  void add_steps_with_fetching();
  std::vector<Node> walks_with_empty_hands();
  Node after_walking(std::size_t deed, Node step);
  Node fits_in_hands(Node count);
  Node after_fetching(Node step);
  bool add_options_with_stuttering(Node target, Node states);
  std::vector<Node> fetches();

  Abstraction& a_;
  Forest& forest_;
  Encoder known_hands_;
  Node asked_;  // the reachable states in which the player types a command
  Node mobile_;
  Node can_wait_;  // as simple as it can be in a room
  Node can_empty_hands_ = Node::all;
  std::optional<Stuttering> stuttering_;
  std::optional<Fetching> fetching_;
  std::vector<Option> options_;
  std::set<std::pair<std::size_t, bool>>
      stuttered_;  // the deeds that have been made options, without fetching and with it
  Relations relations_;
  bool has_all_steps_ = false;  // those that fetch are dear, and a first round may end without them
  std::optional<Search> backward_;
  std::optional<Search> forward_;
};

}  // namespace faden::check
