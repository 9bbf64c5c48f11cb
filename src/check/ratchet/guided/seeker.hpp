#pragma once

#include <functional>
#include <span>
#include <vector>

#include "check/outcomes.hpp"
#include "check/ratchet/guided/features.hpp"
#include "check/state_store.hpp"

namespace faden::check::ratchet {

struct Goal {
  std::function<bool(const State&)> is_met;
  Compass compass;  // for a gate that is on in every state that meets the goal
};

struct Sought {
  enum class Answer : std::uint8_t { found, impossible, unknown };
  Answer answer = Answer::unknown;
  std::size_t start = 0;  // the index of the state in which the moves begin
  std::vector<Move> moves{};
};

// Looks for a way to a goal, best first. It drops only states from which there is proved to be none, so a
// search that runs out of states is a proof.
class Seeker {
 public:
  Seeker(const World& world, std::optional<int> forced_face, const Relaxation& relaxation, Moves& moves,
         Budget& budget);

  // One attempt, which looks at no more than `effort` states. No two attempts go alike.
  Sought seek(std::span<const State> starts, Goal& goal, std::size_t effort);

  // Calls `visit(move, outcomes)` with `state` as each move and roll leaves it, until that gives false.
  using Visitor = std::function<bool(const Action&, const Outcomes&)>;
  void for_each_move(State& state, const Visitor& visit);

  // Told of each way into jumps that never end, unless it is empty.
  std::function<void(SourcePos first_jump, const std::function<Sought()>& way)> on_loop;

 private:
  class Attempt;

  const World& world_;
  Moves& moves_;
  Budget& budget_;
  Packer packer_;
  Outcomes outcomes_;
  Features features_;
  Random random_;
  std::size_t attempts_ = 0;
  std::vector<std::pair<Action, Loop>> loops_;  // of the last `for_each_move`
};

}  // namespace faden::check::ratchet
