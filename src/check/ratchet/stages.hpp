#pragma once

#include <vector>

#include "check/ratchet/atlas.hpp"
#include "check/ratchet/guided/relaxation.hpp"

namespace faden::check::ratchet {

// A value that a level keeps for ever once it has it.
struct Landmark {
  int level;
  Value value;
  Set is_gained;
};

// A *stage* is all states that agree on the levels of the landmarks.
class Stages {
 public:
  // The landmarks are those of the `gains` that no step loses within the envelope.
  Stages(Atlas& atlas, const Sets& envelope, const std::vector<Task>& gains);

  const std::vector<Landmark>& landmarks() const { return landmarks_; }
  const std::vector<int>& levels() const { return levels_; }  // sorted

  // The stages that have any of these states.
  Set of(Set states) const { return diagrams_.image(states, Set::all, to_stage_); }
  Set of(const Sets& sets) const;

 private:
  symbolic::Diagrams& diagrams_;
  std::vector<Landmark> landmarks_;
  std::vector<int> levels_;
  Rewrite to_stage_{};
};

}  // namespace faden::check::ratchet
