#pragma once

#include <map>
#include <optional>
#include <set>

#include "check/inquiry.hpp"
#include "check/symbolic/abstraction.hpp"

namespace faden::check {

// What a finding blames: an action, or else the block that runs, or else the rest of some move.
struct Culprit {
  std::optional<Action> action;
  int block = -1;
  Control control{};
  std::optional<std::size_t> exit{};  // the transition, if the action leads to another room
  auto operator<=>(const Culprit&) const = default;
};

// The plays that have been found so far. They outlast an abstraction.
struct Witnesses {
  std::map<Culprit, Path> plays;
  std::set<FatalMove> reported;
};

// Sets of abstract states.
struct Frontier {
  Node winnable;  // as far as is known
  Node sources;   // those of them that are to be looked at
  Node risky;     // the others that may be on the way to a dead end
  Node fatal;     // those of these that cannot be won
};

// The culprits of the steps from winnable states to risky ones. An abstraction may have invented such a step,
// so each culprit is a suspect until a play shows it to be fatal.
class Suspects {
 public:
  enum class Steps : bool { all, puttings_down };

  Suspects(Inquiry& inquiry, Abstraction& abstraction, const Frontier& frontier, Witnesses& witnesses,
           Steps steps = Steps::all);

  // Looks for the missing plays, twice as hard in each round. True if none is missing then.
  bool show(int round);
  // Looks for the same fatal moves wherever else they can be made.
  void show_other_places();
  bool show_fatal_opening();

  // Where the steps of the remaining suspects lead, as far as those states may still be won. With
  // `only_harmless`, of the suspects that lead nowhere else.
  Node doubts(bool only_harmless) const;
  // Each command that has been shown to be fatal by putting an item down, with the rooms that are to the
  // abstraction as that one is. Rooms in which a rule looks for the item are left out.
  std::map<Action, Node> fatal_puttings_down();
  bool includes(const Action& action) const { return suspects_.contains({action}); }

 private:
  struct Suspect {
    Target before;
    Node rooms = Node::empty;  // in which a fatal step may be made
    Node after = Node::empty;
    bool is_shown = false;
  };

  void add(const Culprit& culprit, Node relation, const Transition* transition);
  void withdraw_doubtful_moves();
  bool holds(const Target& target, const State& state) const;
  FatalMove blame(const State& before, const Move& move) const;
  Goal goal_for(const Culprit& culprit, const Suspect& suspect, std::optional<PlaceId> place);
  bool meets(const Goal& goal, const Path& path) const;
  std::optional<Path> report(const Goal& goal, int effort, Budget& budget);

  Inquiry& inquiry_;
  const Model& model_;
  const World& world_;
  Abstraction& a_;
  Forest& forest_;
  Frontier frontier_;
  Witnesses& witnesses_;
  Node losing_ = Node::empty;  // fatal, or perhaps by the end of the move
  Target winnable_;
  Target fatal_;
  std::map<Culprit, Suspect> suspects_;
};

}  // namespace faden::check
