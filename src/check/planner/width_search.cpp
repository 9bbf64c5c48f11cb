#include "check/planner/width_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_set>

#include "check/hashing.hpp"

namespace faden::check {
namespace {

constexpr Number exact_values = 8;

Number roughly(Number offset) {
  return offset < exact_values
             ? offset
             : exact_values + static_cast<Number>(std::bit_width(static_cast<std::uint64_t>(offset)));
}

}  // namespace

Planner::WidthSearch::WidthSearch(Planner& planner, const Goal& goal, bool is_restless, Budget& budget)
    : p_(planner),
      world_(planner.world_),
      goal_(goal),
      budget_(budget),
      is_restless_(is_restless),
      placings_(p_.model_.bounds.size()),
      store_(planner.packer_.words()) {
  for (const Transition& transition : p_.model_.transitions) {
    for (const Update& update : transition.updates) {
      const std::optional<Number> value = p_.model_.terms.constant_value(update.value);
      if (value && !is_in_hands(static_cast<Location>(*value))) placings_[update.variable].insert(*value);
    }
  }
  for (const ItemId item : world_.items.ids()) {
    for (const Location at : p_.model_.tested_locations[item])
      placings_[world_.items[item].field(Field::location)].insert(number(at));
  }
  for (const VarId id : world_.variables.ids()) {
    if (world_.variables[id].type == VarType::place) places_.push_back(id);
  }
  for (const Location at : IdRange<Location>{location_count(world_)})
    is_in_play_.push_back(place_at(world_, at) ? p_.may_occur(world_.player.here, number(at))
                                               : at != Location::nowhere);
}

bool Planner::WidthSearch::is_new(Feature feature) {
  auto was_seen = seen_[feature & (seen_.size() - 1)];
  if (was_seen) return false;
  was_seen = true;
  return true;
}

void Planner::WidthSearch::find_features() {
  plot_.clear();
  logistics_.assign(1, 0);
  for (const VarId id : world_.variables.ids()) {
    if (!p_.model_.is_variable(id) || id == world_.player.place || id == world_.player.here) continue;
    const Value value = state_.values[id];
    const auto [low, high] = p_.model_.bounds[id];
    const VarType type = world_.variables[id].type;
    if (type == VarType::location) {
      const int in_play = is_in_play_[value] ? 1 : 0;
      plot_.push_back(
          hash_of(number(id), in_play, in_play == 1 && placings_[id].contains(value) ? value : 0));
      if (Location{value} == here_of(world_, state_) ||
          (is_in_play_[value] && Location{value} < location_of(world_, PlaceId{})))
        logistics_.push_back(hash_of(number(id), value));
    } else if (high - low < exact_values) {
      plot_.push_back(hash_of(number(id), value));
    } else {
      logistics_.push_back(hash_of(number(id), type == VarType::number ? roughly(value - low) : value));
    }
  }
}

// It costs more than all else, and hardly depends on where the player is, or on just how a number stands.
std::optional<Planner::WidthSearch::Estimate> Planner::WidthSearch::estimate() {
  find_features();
  // Some places have no way back, so one is told apart until a plan has been found from there.
  const PlaceId place = place_of(world_, state_);
  Feature key = hopeful_places_.contains(place) ? 0 : number(place) + 1;
  for (const Feature feature : plot_) key = hash_of(key, feature);
  for (const VarId id : planned_items_) {
    const Value value = state_.values[id];
    if (is_in_hands(Location{value}) || value == world_.variables[id].first)
      key = hash_of(key, number(id), value);
  }
  const auto [entry, is_first] = estimates_.try_emplace(key);
  if (!is_first) return entry->second;
  const std::optional<Relaxation::Plan> plan = p_.relaxed_plan(goal_.target, state_, is_thorough_);
  if (!plan && hopeful_places_.contains(place)) estimates_.erase(entry);
  if (!plan) return std::nullopt;
  hopeful_places_.insert(place);
  Estimate found;
  std::set<VarId> variables;
  for (const Fact fact : plan->facts) {
    const VarId id = p_.relaxation_.meaning(fact).first;
    if (p_.model_.item_located_by(id) != Noun::none) planned_items_.insert(id);
    found.facts += p_.model_.is_bookkeeping(id) ? 0 : 1;
    if (!p_.model_.is_bookkeeping(id) && variables.insert(id).second)
      found.agenda = hash_of(found.agenda, number(id));
  }
  return entry->second = found;
}

void Planner::WidthSearch::rank(int bucket) {
  Bucket& own = buckets_[bucket];
  ranking_.erase({own.rank, bucket});
  if (own.waiting.empty()) return;
  const double for_stale_states = is_restless_ ? 4 : 12;
  own.rank = own.handicap + std::log2((is_restless_ ? 16 : 100) + own.taken) +
             (own.waiting.top().staleness == 2 ? for_stale_states : 0);
  ranking_.emplace(own.rank, bucket);
}

// Of the state in hand.
void Planner::WidthSearch::wait(StateIndex index, Estimate estimate, int chapter) {
  find_features();
  for (const ItemId item : world_.items.ids()) {
    if (is_restless_ && is_in_hands(where(world_, state_, item))) plot_.push_back(hash_of(number(item)));
  }
  std::optional<double> for_plot;
  for (const Feature feature : plot_) {
    if (is_new(hash_of(feature, estimate.facts, 1)))
      for_plot = is_new(hash_of(feature, 2)) ? 0 : for_plot.value_or(2);
  }
  if (for_plot) chapter = ++chapters_;
  const Feature key = hash_of(estimate.agenda, chapter);
  const auto [entry, is_first] = bucket_ids_.try_emplace(key, static_cast<int>(buckets_.size()));
  if (is_first) {
    const double for_agenda = is_restless_ || is_new(hash_of(estimate.agenda, -1)) ? 0 : 2;
    buckets_.push_back({estimate, chapter,
                        estimate.facts + for_plot.value_or(is_restless_ ? 1 : 2) + for_agenda +
                            p_.random_.below(1000) / 1000.0});
  }
  // A place that is remembered, to go back to, is part of where the player is.
  Feature spot = hash_of(key, number(shown_place(world_, state_)), number(here_of(world_, state_)));
  for (const VarId id : places_) spot = hash_of(spot, state_.values[id]);
  int staleness = 2;
  for (const Feature feature : logistics_) {
    if (is_new(hash_of(spot, feature)))
      staleness = is_new(hash_of(key, feature)) || feature == 0 ? 0 : std::min(staleness, 1);
  }
  for (const Feature feature : plot_) {
    if (is_new(hash_of(spot, ~feature))) staleness = std::min(staleness, 1);
  }
  buckets_[entry->second].waiting.push({staleness, static_cast<std::uint32_t>(p_.random_.next()), index});
  rank(entry->second);
}

// Gives the successor that meets the goal, if any. The others wait under their parent's estimate.
std::optional<StateIndex> Planner::WidthSearch::expand(StateIndex index, Estimate estimate, int chapter) {
  // The least change first, or "drop all" would leave nothing new for the dropping of each item.
  std::multimap<std::size_t, std::pair<Key, Move>> successors;
  std::vector<Action> actions;
  p_.moves_.collect(state_, actions);
  for (const Action& action : actions) {
    p_.outcomes_.for_each(state_, action, [&] {
      Key key = key_;
      p_.packer_.update(state_, p_.outcomes_.changes(), key);
      successors.emplace(p_.outcomes_.changes().size(),
                         std::pair(std::move(key), Move{action, p_.outcomes_.rolls()}));
      return true;
    });
  }
  const State before = state_;
  for (const auto& [changes, successor] : successors) {
    const auto& [key, move] = successor;
    if (store_.add(key, StateStore::hash(key)) < trail_.size()) continue;
    trail_.emplace_back(index, move);
    p_.packer_.unpack(key, state_);
    if (goal_.is_met(before, &move, state_)) return store_.size() - 1;
    if (!outcome_of(world_, state_)) wait(store_.size() - 1, estimate, chapter);
  }
  return std::nullopt;
}

std::optional<Path> Planner::WidthSearch::run(const Origin& origin, int most_states) {
  constexpr std::size_t bits_per_state = 1024;
  seen_.resize(std::bit_ceil(std::clamp<std::size_t>(most_states, 64, 1U << 17U) * bits_per_state));
  p_.outcomes_.reached = &p_.evidence_.reached_sites;
  p_.outcomes_.samples_from = Outcomes::Sampling{&p_.random_, false};
  state_ = origin.state;
  is_thorough_ = !p_.relaxed_plan(goal_.target, state_, false);
  p_.packer_.pack(state_, key_);
  wait(store_.add(key_, StateStore::hash(key_)), {}, 0);
  trail_.emplace_back();
  std::optional<StateIndex> found;
  std::unordered_set<StateIndex> measured;
  for (int count = 0; count < most_states && !found && !ranking_.empty(); ++count) {
    if (!budget_.allows({"planning", store_.size(), "states", 0}) ||
        store_.bytes() + trail_.size() * 4 * sizeof(trail_[0]) > budget_.bytes() / 2)
      break;
    const int id = ranking_.begin()->second;
    const StateIndex index = buckets_[id].waiting.top().index;
    const auto [guess, chapter] = std::pair(buckets_[id].estimate, buckets_[id].chapter);
    buckets_[id].waiting.pop();
    ++buckets_[id].taken;
    rank(id);
    store_.read(index, key_);
    p_.packer_.unpack(key_, state_);
    const bool is_first = measured.insert(index).second;
    const std::optional<Estimate> own = is_first ? estimate() : guess;
    if (own && is_first && own->facts >= guess.facts && own->agenda != guess.agenda)
      wait(index, *own, chapter);
    else if (own)
      found = expand(index, *own, chapter);
  }
  if (!found) return std::nullopt;
  std::vector<Move> moves;
  for (StateIndex at = *found; at != 0; at = trail_[at].first) moves.push_back(trail_[at].second);
  Path path = origin.path;
  path.moves.insert(path.moves.end(), moves.rbegin(), moves.rend());
  return path;
}

}  // namespace faden::check
