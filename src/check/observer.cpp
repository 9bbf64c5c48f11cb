#include "check/observer.hpp"

#include "engine/scope.hpp"

namespace faden::check {

Observer::Observer(const World& world, Moves& moves, Outcomes& outcomes, Evidence& evidence)
    : world_(world), moves_(moves), outcomes_(outcomes), evidence_(evidence) {
  for (const ItemId item : world.items.ids()) unseen_items_.push_back(item);
  for (std::size_t claim = 0; claim < world.claims.size(); ++claim) open_claims_.push_back(claim);
}

void Observer::observe(State& state, bool tries_idle_moves, const std::function<void(std::size_t)>& witness) {
  std::erase_if(unseen_items_, [&](ItemId item) {
    if (sees(world_, state, item) || has(world_, state, item)) evidence_.reached_items[item] = true;
    return !is_open(evidence_, item);
  });
  std::erase_if(open_claims_, [&](std::size_t index) {
    const bool is_found = is_witness(world_, state, world_.claims[index]);
    if (is_found) witness(index);
    return is_found;
  });
  if (!takes_verbs(world_, state)) return;
  const auto go_on = [] { return true; };
  outcomes_.for_each(state, world_.places[place_of(world_, state)].look, {}, go_on);
  if (!tries_idle_moves) return;
  moves_.collect(state, actions_, &evidence_.reached_sites);
  for (const Action& action : actions_) outcomes_.for_each(state, action, go_on);
}

}  // namespace faden::check
