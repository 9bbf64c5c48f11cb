#include "check/ratchet/stages.hpp"

#include <algorithm>

#include "check/ratchet/symbolic/queries.hpp"

namespace faden::check::ratchet {

Stages::Stages(Atlas& atlas, const Sets& envelope, const std::vector<Task>& gains)
    : diagrams_(atlas.space().diagrams) {
  for (const auto& [variable, value] : gains) {
    const int level = atlas.space().levels[variable];
    const symbolic::Interval only{value, value};
    notches_.push_back({level, value, symbolic::among(atlas.space(), level, {&only, 1})});
  }
  for (int stand = 0; stand < atlas.size(); ++stand) {
    for_each_step(atlas.stands()[stand], [&](const Step& step) {
      std::erase_if(notches_, [&](const Notch& notch) {
        if (!atlas.arrows_of(step.rewrite).contains(notch.level)) return false;
        const Set loses = diagrams_.preimage(diagrams_.complement(notch.is_gained),
                                             diagrams_.intersect(notch.is_gained, step.guard), step.rewrite);
        return diagrams_.intersect(envelope[stand], loses) != Set::none;
      });
    });
  }
  for (const Notch& notch : notches_) levels_.push_back(notch.level);
  std::ranges::sort(levels_);
  to_stage_ = symbolic::forgetting(diagrams_, symbolic::levels_besides(diagrams_, levels_));
}

Set Stages::of(const Sets& sets) const {
  Set stages = Set::none;
  for (const Set states : sets) stages = diagrams_.unite(stages, of(states));
  return stages;
}

}  // namespace faden::check::ratchet
