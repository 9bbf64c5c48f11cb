#include "check/ratchet/guided/seeker.hpp"

#include <algorithm>
#include <map>

#include "check/ratchet/guided/frontier.hpp"
#include "check/usage.hpp"

namespace faden::check::ratchet {

class Seeker::Attempt {
 public:
  Attempt(Seeker& seeker, std::span<const State> starts, Goal& goal, std::size_t effort)
      : seeker_(seeker),
        starts_(starts),
        goal_(goal),
        store_(seeker.packer_.words()),
        frontier_(seeker.features_, seeker.attempts_++ % 2 == 0 ? thorough : restless, effort,
                  seeker.random_),
        state_(starts.front()) {}

  Sought run(std::size_t effort) {
    for (const State& start : starts_) {
      seeker_.packer_.pack(start, key_);
      add(key_, store_.size(), {}, 0);
      if (found_) return way_to(*found_);
    }
    for (std::size_t looked = 0; looked < effort; ++looked) {
      constexpr std::size_t states_between_looks = 8;
      if (looked % states_between_looks == 0 &&
          !seeker_.budget_.allows({"guided", store_.size(), "states", bytes()}))
        return {};
      const auto next = frontier_.take();
      if (!next) return {Sought::Answer::impossible};
      look_at(*next);
      if (found_) return way_to(*found_);
      if (seeker_.budget_.stop() != Stop::none) return {};
    }
    return {};
  }

  StateIndex size() const { return store_.size(); }

 private:
  std::size_t bytes() const { return store_.bytes() + parents_.bytes() + frontier_.bytes(); }

  void load(StateIndex index) {
    store_.read(index, key_);
    seeker_.packer_.unpack(key_, state_);
  }

  void add(const Key& key, StateIndex parent, Distance distance, int chapter) {
    const StateIndex index = store_.add(key, StateStore::hash(key));
    if (index < parents_.size()) return;
    parents_.push_back(parent);
    seeker_.packer_.unpack(key, state_);
    if (goal_.is_met(state_))
      found_ = index;
    else if (!outcome_of(seeker_.world_, state_))
      frontier_.add({index, distance, chapter, false}, state_);
  }

  // Measuring costs more than all else, so a state waits under its parent's distance until it is first taken.
  void look_at(Frontier::Waiting next) {
    load(next.index);
    const auto distance = next.is_measured ? next.distance : goal_.compass.distance_from(state_);
    if (!distance) return;
    if (distance->tasks >= next.distance.tasks && distance->agenda != next.distance.agenda) {
      frontier_.add({next.index, *distance, next.chapter, true}, state_);
      return;
    }

    // The least change first, or "drop all" would leave nothing new for the dropping of each item.
    std::multimap<std::size_t, Key> successors;
    seeker_.for_each_move(state_, [&](const Action&, const Outcomes& outcomes) {
      successors.emplace(outcomes.changes().size(), key_after(outcomes));
      return true;
    });
    for (const auto& [changes, key] : successors) add(key, next.index, *distance, next.chapter);
    if (!seeker_.on_loop) return;
    for (const auto& [action, loop] : std::vector(seeker_.loops_)) {
      const Move last{action, loop.rolls};
      seeker_.on_loop(loop.first_jump, [&] {
        Sought way = way_to(next.index);
        way.moves.push_back(last);
        return way;
      });
    }
  }

  const Key& key_after(const Outcomes& outcomes) {
    successor_ = key_;
    seeker_.packer_.update(state_, outcomes.changes(), successor_);
    return successor_;
  }

  Sought way_to(StateIndex index) {
    Sought way{Sought::Answer::found};
    Key wanted;
    for (; parents_[index] != index; index = parents_[index]) {
      store_.read(index, wanted);
      load(parents_[index]);
      bool is_found = false;
      seeker_.for_each_move(state_, [&](const Action& action, const Outcomes& outcomes) {
        is_found = key_after(outcomes) == wanted;
        if (is_found) way.moves.push_back({action, outcomes.rolls()});
        return !is_found;
      });
      if (!is_found) return {};  // The budget ran out in a move with very many outcomes.
    }
    std::ranges::reverse(way.moves);
    store_.read(index, wanted);
    while (seeker_.packer_.pack(starts_[way.start], key_), key_ != wanted) ++way.start;
    return way;
  }

  Seeker& seeker_;
  std::span<const State> starts_;
  Goal& goal_;
  StateStore store_;
  Pile<StateIndex> parents_;  // a start is its own
  Frontier frontier_;
  std::optional<StateIndex> found_;
  State state_;
  Key key_;
  Key successor_;
};

Seeker::Seeker(const World& world, std::optional<int> forced_face, const Relaxation& relaxation, Moves& moves,
               Budget& budget)
    : world_(world),
      moves_(moves),
      budget_(budget),
      packer_(world),
      outcomes_(world, forced_face),
      features_(world, relaxation) {
  outcomes_.keep_going = [this] { return budget_.allows({"guided", 0, "states", 0}); };
}

Sought Seeker::seek(std::span<const State> starts, Goal& goal, std::size_t effort) {
  if (starts.empty()) return {Sought::Answer::impossible};
  return Attempt(*this, starts, goal, effort).run(effort);
}

void Seeker::for_each_move(State& state, const Visitor& visit) {
  std::vector<Action> actions;
  moves_.collect(state, actions);
  loops_.clear();
  bool goes_on = true;
  for (auto action = actions.begin(); action != actions.end() && goes_on; ++action) {
    outcomes_.for_each(state, *action,
                       [&] { return goes_on = outcomes_.changes().empty() || visit(*action, outcomes_); });
    if (const auto loop = goes_on ? outcomes_.loop() : std::nullopt) loops_.emplace_back(*action, *loop);
  }
}

}  // namespace faden::check::ratchet
