#include "check/exhaustive/state_graph.hpp"

#include <algorithm>
#include <limits>

namespace faden::check {

StateGraph::StateGraph(const World& world, const Question& question, Budget& budget, Evidence& evidence)
    : world_(world),
      question_(question),
      budget_(budget),
      evidence_(evidence),
      packer_(world),
      store_(packer_.words()),
      moves_(world),
      outcomes_(world, question.forced_face),
      replayed_(world, question.forced_face),
      observer_(world, moves_, outcomes_, evidence),
      first_(question.from.value_or(blank_state(world))),
      claim_states_(world.claims.size()),
      state_(first_) {
  outcomes_.reached = &evidence.reached_sites;
  outcomes_.keep_going = [this] { return within_budget(); };
  first_edges_.push_back(0);
  add_roots();
}

void StateGraph::add_roots() {
  outcomes_.for_each(state_, question_.from ? StmtId::nothing : world_.opening, {}, [&] {
    add(state_, size());
    return true;
  });
  if (const auto loop = outcomes_.loop())
    evidence_.loops.try_emplace(loop->first_jump, Path{loop->rolls, {}});
  is_cut_short_ = budget_.stop() != Stop::none;
  roots_ = size();
}

std::size_t StateGraph::bytes() const {
  return store_.bytes() + parents_.bytes() + marks_.bytes() + edges_.bytes() + first_edges_.bytes() +
         successor_keys_.capacity() * sizeof(std::uint64_t) * 4;
}

bool StateGraph::within_budget() {
  // Judging the states needs the edges once more, turned round.
  const std::size_t reserve =
      question_.aim == Aim::everything ? edges_.bytes() + size() * sizeof(std::uint64_t) : 0;
  const bool indices_suffice =
      std::max<std::size_t>(edges_.size(), size()) < std::numeric_limits<std::int32_t>::max();
  return budget_.allows({"exhaustive", size(), "states", indices_suffice ? bytes() + reserve : SIZE_MAX});
}

std::uint8_t StateGraph::marks_of(const State& state) const {
  const PlaceId id = place_of(world_, state);
  const Place& place = world_.places[id];
  if (place.kind != PlaceKind::ending) return place.kind == PlaceKind::passage ? 0 : walkable;
  return ended | (is_goal(world_, question_, id) ? goal : 0) |
         (place.outcome != Outcome::lose ? not_lost : 0) |
         (state.values[world_.player.gave_up] == 0 ? way_out : 0);
}

StateIndex StateGraph::add(std::span<const std::uint64_t> key, std::uint64_t hash, StateIndex parent,
                           std::uint8_t marks) {
  const StateIndex index = store_.add(key, hash);
  if (index < parents_.size()) return index;
  parents_.push_back(parent);
  marks_.push_back(marks);
  if ((marks & goal) != 0 && !first_goal_ && !is_supposing_) first_goal_ = index;
  return index;
}

StateIndex StateGraph::add(const State& state, StateIndex parent) {
  Key key;
  packer_.pack(state, key);
  return add(key, StateStore::hash(key), parent, marks_of(state));
}

StateIndex StateGraph::suppose(const State& state) {
  is_supposing_ = true;
  outcomes_.reached = nullptr;
  return add(state, size());
}

void StateGraph::load(StateIndex index) {
  store_.read(index, key_);
  packer_.unpack(key_, state_);
}

void StateGraph::expand_one(StateIndex index) {
  load(index);
  if (question_.aim != Aim::win && !is_supposing_)
    observer_.observe(state_, true, [&](std::size_t claim) { claim_states_[claim] = index; });
  if (holds(world_, state_, world_.dead_ends_allowed)) marks_[index] |= allowed_dead;
  const std::size_t words = key_.size();
  successor_keys_.clear();
  successors_.clear();
  moves_.collect(state_, actions_);
  for (const Action& action : actions_) {
    outcomes_.for_each(state_, action, [&] {
      if (outcomes_.changes().empty()) return true;
      successor_keys_.insert(successor_keys_.end(), key_.begin(), key_.end());
      const auto key = std::span(successor_keys_).last(words);
      packer_.update(state_, outcomes_.changes(), key);
      const std::uint64_t hash = StateStore::hash(key);
      store_.prefetch(hash);
      successors_.emplace_back(hash, marks_of(state_));
      return true;
    });
    const auto loop = outcomes_.loop();
    if (loop && !is_supposing_) loops_.try_emplace(loop->first_jump, index, Move{action, loop->rolls});
    if (budget_.stop() != Stop::none) return;
  }
  StateIndex previous = index;
  for (std::size_t at = 0; at < successors_.size(); ++at) {
    const StateIndex next = add(std::span(successor_keys_).subspan(at * words, words), successors_[at].first,
                                index, successors_[at].second);
    if (next != index && next != previous) edges_.push_back(next);
    previous = next;
  }
  first_edges_.push_back(static_cast<std::uint32_t>(edges_.size()));
}

void StateGraph::expand(std::size_t most_states) {
  constexpr std::size_t work_between_looks = 2048;
  std::size_t work = work_between_looks;
  while (expanded() < size() && size() <= most_states && budget_.stop() == Stop::none) {
    if (question_.aim == Aim::win && first_goal_) break;
    if (work >= work_between_looks) {
      if (!within_budget()) break;
      work = 0;
    }
    expand_one(expanded());
    work += 1 + actions_.size() + key_.size() + static_cast<std::size_t>(world_.items.size()) / 16;
  }
  if (is_supposing_) return;
  if (first_goal_) evidence_.win = path_to(*first_goal_);
  evidence_.win_is_shortest = first_goal_ && !is_cut_short_;
  for (std::size_t claim = 0; claim < claim_states_.size(); ++claim) {
    if (claim_states_[claim]) evidence_.claim_witnesses[claim] = path_to(*claim_states_[claim]);
  }
  for (const auto& [first_jump, last] : loops_) {
    const auto [entry, is_new] = evidence_.loops.try_emplace(first_jump, path_to(last.first));
    if (is_new) entry->second.moves.push_back(last.second);
  }
}

void StateGraph::replay_moves(StateIndex index, const MoveVisitor& visit) {
  load(index);
  State state = state_;  // `visit` may load another.
  std::vector<Action> actions;
  moves_.collect(state, actions);
  Outcomes& outcomes = replayed_;
  for (const Action& action : actions) {
    outcomes.for_each(state, action, [&] {
      visit(action, outcomes, state, add(state, index));
      return true;
    });
    if (outcomes.loop()) visit(action, outcomes, state, index);
  }
}

PlaceId StateGraph::shown_place_of(StateIndex index) {
  load(index);
  return shown_place(world_, state_);
}

Path StateGraph::path_to(StateIndex index) {
  Path path;
  for (; parents_[index] != index; index = parents_[index]) {
    std::optional<Move> move;
    replay_moves(parents_[index],
                 [&](const Action& action, const Outcomes& outcomes, const State&, StateIndex next) {
                   if (next == index && !move) move = Move{action, outcomes.rolls()};
                 });
    path.moves.push_back(*move);
  }
  std::ranges::reverse(path.moves);
  State state = first_;
  Outcomes& outcomes = replayed_;
  outcomes.for_each(state, question_.from ? StmtId::nothing : world_.opening, {}, [&] {
    path.opening = outcomes.rolls();
    return add(state, size()) != index;
  });
  return path;
}

}  // namespace faden::check
