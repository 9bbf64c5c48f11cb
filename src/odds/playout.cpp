#include "odds/playout.hpp"

#include "check/gaps.hpp"

namespace faden::odds {

void Playout::begin(std::uint64_t seed, std::int64_t game) {
  state_ = blank_;
  random() = {Random{Random{seed}.next() + static_cast<std::uint64_t>(game)}.next()};
  seen_ = Table<PlaceId, bool>(world_.places.size());
  length_ = 0;
  has_met_gap_ = false;
  play(world_.opening, {});
}

const std::vector<Action>& Playout::actions() {
  moves_.collect(state_, actions_);
  return actions_;
}

bool Playout::make(const Action& action) {
  ++length_;
  return play(program_of(world_, action), {action.noun1, action.noun2});
}

bool Playout::play(StmtId program, Nouns nouns) {
  has_just_rolled_ = false;
  const bool has_finished = run(world_, state_, program, nouns, *this, changes_, nullptr);
  if (!has_finished) revert(state_, changes_);
  changes_.clear();
  seen_[shown_place(world_, state_)] = true;
  return has_finished;
}

int Playout::roll(int count, int sides) {
  has_just_rolled_ = true;
  int sum = 0;
  for (int die = 0; die < count; ++die) sum += random().between(1, sides);
  return sum;
}

bool Playout::enters(SiteId site) {
  if (check::is_untranslated(world_, site)) has_met_gap_ = true;
  return true;
}

bool Playout::follows(const Leg& leg) {
  seen_[leg.target] = true;
  return true;
}

}  // namespace faden::odds
