#pragma once

#include <optional>
#include <unordered_map>

#include "check/ratchet/approach.hpp"
#include "check/ratchet/plan.hpp"
#include "check/ratchet/stages.hpp"

namespace faden::check::ratchet {

// Picks the moves of each regression. Leaving one out can cost a proof, but never makes a false one.
class Tactician {
 public:
  Tactician(Atlas& atlas, const std::vector<Zone>& zones, const Stages& stages, const Plan& plan);

  // For gaining the landmark, or without one, for winning. `met` are the stages that the regression serves,
  // by vertex. Unless it is thorough, it keeps to fetching things and to what the known win does.
  Tactics tactics_for(const Landmark* landmark, const Sets& met, bool is_thorough);

  // Whether something that matters may happen on a map in these stages, so that each tile counts.
  bool has_commotion(const Sets& met) const;

 private:
  bool is_calm(const std::pair<const Zone*, Calm>& map, const Sets& met) const;
  Set frugally(int vertex, const Option& option, const Step& step);
  bool is_worth_trying(int vertex, const Action& action, const Step& step) const;
  Set with_landmarks_kept(const Landmark* landmark, const Step& step, Set guard);

  Atlas& atlas_;
  Space& space_;
  symbolic::Diagrams& diagrams_;
  const Stages& stages_;
  const Plan& plan_;
  std::vector<int> idle_;
  std::vector<std::pair<const Zone*, Calm>> maps_;
  std::unordered_map<const Step*, Set> frugal_guards_;
};

}  // namespace faden::check::ratchet
