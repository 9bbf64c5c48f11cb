#pragma once

#include <functional>
#include <optional>
#include <set>
#include <unordered_set>

#include "check/ratchet/zones.hpp"

namespace faden::check::ratchet {

// Which real moves an approach is made of. Whatever it says, the states found do reach the targets.
struct Tactics {
  // The part of the step's guard in which it may be taken. `option` is null for a step of the turn.
  std::function<Set(int vertex, const Option* option, const Step& step)> allowed;
  Sets cares;  // a vertex is left alone once it has these states
  // Zones that are taken as one vertex, and then only in their calm states.
  std::vector<std::pair<const Zone*, Calm>> merged{};
  std::vector<int> ignored{};  // levels: a move has to do whatever their values are
  bool minds_clocks = true;    // if not, all that is found holds whatever the clockwork says
};

// The states from which some targets can be reached, found backwards through real moves and real turns.
// After each *deed*, wherever it is done, come all the *free moves* that can lead to it: the moves without
// nouns, and those that wind a clock. So only one thing is under way at a time, and the sets read only what
// it needs.
class Approach {
 public:
  Approach(Atlas& atlas, Sets targets, Tactics tactics);

  // False if it stopped early, having made more than so many nodes.
  bool widen(std::size_t most_nodes = SIZE_MAX / 2);

  Set at(int vertex) const { return sets_[homes_[vertex]]; }
  // The states in which this step of the option may end, before any turn has passed.
  Set after(const Option& option, const Step& step);
  // The levels of the items that the ways found may take up. If any of them needs a free hand, the sets hold
  // only where there is room for all these items.
  const std::set<int>& taken_up() const { return taken_up_; }
  bool needs_hands() const { return needs_hands_; }

 private:
  // The allowed steps of an action at a vertex, and the sets that they last led into.
  struct Try {
    int vertex;
    const Option* option;
    Steps steps{};
    Sets inputs{};
  };
  struct Turn {
    std::vector<Steps> blocks{};  // what is allowed
    std::vector<int> ends{};      // the vertices at which it can end
    Sets inputs{};
    Set result = Set::none;
  };

  void add_tries(int vertex, std::map<std::pair<int, Action>, Try>& tries);
  const std::vector<Steps>& turn_at(int vertex);
  bool may_go_on() const;
  void roam();
  bool pull(Try& attempt);
  bool matters(const Step& step) const;
  Set before(const Step& step, Set after);
  Set before_turn(int vertex);
  Set before_block(int vertex, std::size_t block, MidTurn& known);
  std::vector<int> find_ends(int first);
  void note_support(Set set);

  Atlas& atlas_;
  Space& space_;
  symbolic::Diagrams& diagrams_;
  Tactics tactics_;
  Rewrite ignore_;
  Rewrite stop_clocks_;
  std::vector<int> homes_;                  // by vertex: the one that stands for its merged zone, or itself
  std::vector<std::optional<Calm>> calms_;  // by vertex
  Sets sets_;                               // by home
  std::vector<Try> free_moves_;
  std::map<std::pair<int, Action>, std::vector<Try>> deeds_;  // in the order in which to try them
  std::vector<Turn> turns_;                                   // by vertex
  // By level: some set may depend on it. A step that writes no such level is taken to change nothing, so
  // every set that `before` is given must have been through `note_support`.
  std::vector<bool> is_read_;
  std::unordered_set<Set> read_sets_;
  std::set<int> taken_up_;
  bool needs_hands_ = false;
  std::size_t last_node_ = 0;
};

}  // namespace faden::check::ratchet
