#include "odds/state_space.hpp"

#include "odds/liveness.hpp"

namespace faden::odds {

StateSpace::StateSpace(const World& world, const check::Budget& budget)
    : world_(world),
      packer_(world),
      live_(live_variables(world)),
      live_bits_(world.places.size()),
      states_(packer_.words()),
      rolled_(packer_.words()),
      moves_(world),
      transitions_(world, packer_, budget),
      state_(blank_state(world)) {
  const auto keep_whole = [&](const State& state, const Changes& /*changes*/) {
    packer_.pack(state, key_);
    return first_state + rolled_.add(key_, check::StateStore::hash(key_));
  };
  for (const Branch& branch : transitions_.of(state_, world.opening, {}, keep_whole)) {
    Opening opening{branch, branch.to - first_state};
    if (branch.to != unknown) opening.branch.to = number_of(opening_state(opening));
    openings_.push_back(opening);
  }
}

const State& StateSpace::opening_state(const Opening& opening) {
  rolled_.read(opening.rolled, key_);
  packer_.unpack(key_, state_);
  return state_;
}

const check::Key& StateSpace::live_bits(PlaceId place) {
  if (!live_bits_[place].empty()) return live_bits_[place];
  // A key holds the distance from the lowest value, so one below it sets all the variable's bits.
  State ones = state_;
  for (const VarId id : ones.values.ids())
    ones.values[id] = world_.variables[id].low - (live_[place][id] ? 1 : 0);
  packer_.pack(ones, live_bits_[place]);
  return live_bits_[place];
}

Node StateSpace::number_of(const State& state) {
  packer_.pack(state, key_);
  return number_of_key(state);
}

Node StateSpace::number_of_key(const State& state) {
  if (const auto outcome = outcome_of(world_, state)) return outcome == Outcome::win ? won : lost;
  const check::Key& live = live_bits(place_of(world_, state));
  for (std::size_t word = 0; word < key_.size(); ++word) key_[word] &= live[word];
  return first_state + states_.add(key_, check::StateStore::hash(key_));
}

void StateSpace::enter(Node node) {
  states_.read(node - first_state, entered_);
  packer_.unpack(entered_, state_);
}

const std::vector<Action>& StateSpace::actions() {
  moves_.collect(state_, actions_);
  return actions_;
}

const Distribution& StateSpace::outcomes(const Action& action) {
  const auto number_after = [this](const State& state, const Changes& changes) {
    key_ = entered_;
    packer_.update(state, changes, key_);
    return number_of_key(state);
  };
  return transitions_.of(state_, program_of(world_, action), {action.noun1, action.noun2}, number_after);
}

}  // namespace faden::odds
