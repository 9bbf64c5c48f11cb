#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "check/observer.hpp"
#include "check/planner/goal.hpp"
#include "check/planner/relaxation.hpp"
#include "check/replay.hpp"
#include "check/state_store.hpp"

namespace faden::check {

// The one search for plays: greedy best first through the engine, guided by the relaxed plan. All that it
// passes goes into the evidence. It skips states, so failing proves nothing.
class Planner {
 public:
  Planner(const Model& model, Relaxation& relaxation, const Question& question, Evidence& evidence);

  // `effort` counts the moves that it tries without coming nearer, in thousands. No two searches go alike.
  // From the start, for a short path; or from where earlier plays came nearest, which is quicker.
  std::optional<Path> find_from_start(const Goal& goal, int effort, Budget& budget);
  std::optional<Path> find(const Goal& goal, int effort, Budget& budget);
  // From the start, by another kind of search. It looks at so many states. A restless one trusts the relaxed
  // plan less.
  std::optional<Path> find_by_novelty(const Goal& goal, bool is_restless, int states, Budget& budget);
  // From a state that play may never reach, so nothing is noted.
  std::optional<std::vector<Move>> find_from(const State& state, const Goal& goal, int effort,
                                             Budget& budget);

  // By changing the plays that it has learnt.
  std::optional<Path> climb_to(const Goal& goal, bool must_win, int tries, const Budget& budget);

  // Strays from the known plays at random, for as long as that reaches new lines.
  void stray(Budget& budget);

  // Lets later searches begin along this play, and notes what can be seen and done on the way.
  void learn(const Path& path);

  std::span<const Path> plays() const { return plays_; }

  // From the start, as the relaxation has it. Nothing if that does not reach the target.
  std::optional<int> distance_to(const Target& target);
  bool may_reach(const Target& target, const State& state);

  // As the relaxation has it.
  bool may_occur(VarId variable, Number value) const;

  Goal goal_of_winning();
  Goal goal_of_place(const std::function<bool(PlaceId)>& is_wanted);

 private:
  class Search;
  class WidthSearch;

  // A state on a known play.
  struct Checkpoint {
    std::size_t play;
    std::size_t moves;
    State state;
    Relaxation::Layers layers{};  // found when first needed
  };
  struct Origin {
    State state;
    Path path;
  };

  std::vector<Origin> openings();
  std::optional<Relaxation::Plan> relaxed_plan(const Target& target, const State& state,
                                               bool is_thorough = true);

  const Model& model_;
  const World& world_;
  Relaxation& relaxation_;
  Question question_;
  Evidence& evidence_;
  Moves moves_;
  Packer packer_;
  Outcomes outcomes_;
  Observer observer_;
  Random random_;
  Table<VarId, bool> burns_;  // the `lit` of a light that a clock puts out
  std::vector<Path> plays_;
  std::vector<Checkpoint> checkpoints_;
  Relaxation::Layers first_layers_;
  std::int64_t work_to_explore_ = 0;
};

}  // namespace faden::check
