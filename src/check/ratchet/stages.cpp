#include "check/ratchet/stages.hpp"

#include <algorithm>

#include "check/ratchet/symbolic/queries.hpp"

namespace faden::check::ratchet {

Stages::Stages(Atlas& atlas, const Sets& envelope, const std::vector<Task>& gains)
    : diagrams_(atlas.space().diagrams) {
  for (const auto& [variable, value] : gains) {
    const int level = atlas.space().levels[variable];
    const symbolic::Interval only{value, value};
    landmarks_.push_back({level, value, symbolic::among(atlas.space(), level, {&only, 1})});
  }
  for (int vertex = 0; vertex < atlas.size(); ++vertex) {
    for_each_step(atlas.vertices()[vertex], [&](const Step& step) {
      std::erase_if(landmarks_, [&](const Landmark& landmark) {
        if (!atlas.arrows_of(step.rewrite).contains(landmark.level)) return false;
        const Set loses =
            diagrams_.preimage(diagrams_.complement(landmark.is_gained),
                               diagrams_.intersect(landmark.is_gained, step.guard), step.rewrite);
        return diagrams_.intersect(envelope[vertex], loses) != Set::none;
      });
    });
  }
  for (const Landmark& landmark : landmarks_) levels_.push_back(landmark.level);
  std::ranges::sort(levels_);
  to_stage_ = symbolic::forgetting(diagrams_, symbolic::levels_besides(diagrams_, levels_));
}

Set Stages::of(const Sets& sets) const {
  Set stages = Set::none;
  for (const Set states : sets) stages = diagrams_.unite(stages, of(states));
  return stages;
}

}  // namespace faden::check::ratchet
