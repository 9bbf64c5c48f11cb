#pragma once

#include <optional>
#include <vector>

#include "engine/action.hpp"

namespace faden::check {

// What is left of a verb's program once its nouns, and perhaps the place, are known, without its narration
// and without `World::end_of_turn`. Two actions with equal residuals do the same in every state.
struct Residual {
  std::vector<Number> tokens;
  bool is_idle = true;        // it changes nothing and rolls no die
  std::vector<SiteId> sites;  // that it may run
  bool operator==(const Residual&) const = default;
};

// The variable that is 0 unless play has stopped at choices within a block, where no verb is on offer.
std::optional<VarId> verb_menu(const World& world);

// Whether the verb is on offer with these nouns wherever verbs are, or never. Nothing if the state decides.
std::optional<bool> known_offer(const World& world, const Action& action, std::optional<PlaceId> place = {});

Residual residual_of(const World& world, StmtId program, Noun noun1, Noun noun2,
                     std::optional<PlaceId> place = {});

}  // namespace faden::check
