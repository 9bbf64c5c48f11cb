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
  Node risky;     // the others that may be on the way to a dead end
  Node fatal;     // those of these that cannot be won
};

// The culprits of the steps from winnable states to risky ones. An abstraction may have invented such a step,
// so each culprit is a suspect until a play shows it to be fatal.
class Suspects {
 public:
  Suspects(Inquiry& inquiry, Abstraction& abstraction, const Frontier& frontier, Witnesses& witnesses);

  // Looks for the missing plays, with this effort for each. True if none is missing then.
  bool show(int effort);
  // Drops the steps that play comes to only after a risk, a light that burns out, or a needless move that has
  // been shown. True if no play is missing then.
  bool dismiss_consequences();
  // Looks for the same fatal moves wherever else they can be made.
  void show_other_places();
  bool show_fatal_opening();

  // Where the steps of the remaining suspects lead, as far as those states may still be won. With
  // `only_harmless`, of the suspects that lead nowhere else.
  Node doubts(bool only_harmless) const;
  bool includes(const Action& action) const { return suspects_.contains({action}); }

 private:
  struct Step {
    Node relation;
    const Transition* transition;  // null for waiting
    Node sources;
  };
  struct Suspect {
    std::vector<Step> steps;
    bool is_shown = false;
    // Of the steps that may be fatal, found when first needed.
    std::optional<Target> before;
    Node rooms = Node::empty;
  };

  void add(const Culprit& culprit, Node relation, const Transition* transition);
  const Target& before(const Culprit& culprit, Suspect& suspect);
  Node after(const Suspect& suspect) const;
  bool are_all_shown() const;
  void show(const Culprit& culprit, Suspect& suspect, int effort);
  void show_in(PlaceId place, const Culprit& culprit, Suspect& suspect, int effort, Budget& budget);
  std::map<Action, Node> needless_commands();
  void withdraw_doubtful_moves();
  Node rooms_alike(const Path& play);
  bool holds(const Target& target, const State& state) const;
  FatalMove blame(const State& before, const Move& move) const;
  Goal goal_for(const Culprit& culprit, Suspect& suspect, std::optional<PlaceId> place);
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
  bool has_tried_opening_ = false;
  std::optional<std::map<Action, Node>> avoided_;  // when consequences were last dismissed
  Target winnable_;
  Target fatal_;
  std::map<Culprit, Suspect> suspects_;
};

}  // namespace faden::check
