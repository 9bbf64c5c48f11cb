#include "check/symbolic/graph.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

#include "check/symbolic/queries.hpp"

namespace faden::check::symbolic {
namespace {

// Takes the entry after `last`, or else the first: sweeps go round cycles far less often than always starting
// over.
std::pair<int, int> pop_next(std::set<std::pair<int, int>>& dirty, std::pair<int, int> last) {
  const auto next = dirty.upper_bound(last);
  return dirty.extract(next == dirty.end() ? dirty.begin() : next).value();
}

}  // namespace

Graph::Graph(Space& space, const Table<PlaceId, int>& ranks, Reductions reductions, const Budget& budget)
    : space_(space),
      ranks_(ranks),
      budget_(budget),
      executor_(space),
      liveness_(space),
      regions_(space, executor_, ranks, reductions),
      sieve_(space.world) {}

NodeKey Graph::key_at(const Position& position) const {
  if (space_.world.places[position.place].kind != PlaceKind::ending)
    return {NodeKey::Kind::position, position};
  return {NodeKey::Kind::ending, {.place = position.place, .gave_up = position.gave_up}};
}

std::optional<int> Graph::find_node(const Position& position) const {
  const auto found = node_indices_.find(key_at(position));
  return found == node_indices_.end() ? std::nullopt : std::optional(found->second);
}

int Graph::node_for(const NodeKey& key) {
  const auto [entry, is_new] = node_indices_.try_emplace(key, static_cast<int>(nodes_.size()));
  if (!is_new) return entry->second;
  Node& node = nodes_.emplace_back(Node{key});
  if (key.kind == NodeKey::Kind::position) {
    node.stands = {key.position};
    if (const auto spot = regions_.spot_at(key.position))
      node.ungathered = regions_.is_free(regions_.spots()[*spot].zone);
  }
  for (const Spot& spot :
       key.kind == NodeKey::Kind::region ? std::span(regions_.spots()) : std::span<const Spot>()) {
    if (spot.zone >= key.home && regions_.joined(key.home, spot.zone) != Set::none)
      node.stands.push_back(spot.position);
  }
  node.nearness.resize(node.stands.size());
  return entry->second;
}

int Graph::rank_of(const NodeKey& key) const {
  if (key.kind != NodeKey::Kind::region) return ranks_[key.position.place];
  return ranks_[std::ranges::find(regions_.spots(), key.home, &Spot::zone)->position.place];
}

// A free state moves as part of its region.
Set Graph::acting_states(const Node& node) {
  const auto spot =
      node.key.kind == NodeKey::Kind::position ? regions_.spot_at(node.key.position) : std::nullopt;
  return spot ? space_.diagrams.subtract(node.states, regions_.is_free(regions_.spots()[*spot].zone))
              : node.states;
}

bool Graph::grow(int index, Set more, int event, Set input) {
  Node& node = nodes_[index];
  const Set wider =
      node.key.kind == NodeKey::Kind::ending ? Set::all : space_.diagrams.unite(node.states, more);
  if (wider == node.states || space_.diagrams.is_spent()) return false;
  node.states = wider;
  node.history.push_back({wider, event, input});
  ++growths_;
  if (event < 0 || events_[event].source != index) dirty_.emplace(rank_of(node.key), index);
  return true;
}

void Graph::check_locations(const Progression& result) {
  for (const ItemId item : space_.world.items.ids()) {
    const auto written = result.writes.find(space_.level_of(item));
    if (written != result.writes.end())
      check_location(space_, item, static_cast<Location>(written->second.offset));
  }
}

void Graph::add_roots(Set states, const Progression& result) {
  Arrows arrows = arrows_of(space_, result.writes);
  for (const int level : liveness_.mortal_levels()) {
    if (!liveness_.is_live(result.position, level))
      arrows[level] = {{space_.diagrams.domain(level), space_.diagrams.domain(level)}};
  }
  const Set roots = space_.diagrams.image(states, Set::all, space_.diagrams.rewrite(arrows));
  if (roots == Set::none) return;
  check_locations(result);
  grow(node_for(key_at(result.position)), roots, -1, Set::none);
}

Set Graph::forward(const Event& event, Set states) {
  Diagrams& diagrams = space_.diagrams;
  if (event.spread)
    states = diagrams.image(states, event.spread->before, event.spread->rewrite, event.spread->after);
  return diagrams.image(states, event.stage.before, event.stage.rewrite, event.stage.after);
}

Set Graph::backward(const Event& event, Set targets, Set within) {
  Diagrams& diagrams = space_.diagrams;
  const Stage& first = event.spread ? *event.spread : event.stage;
  if (event.spread)
    targets = diagrams.preimage(targets, event.stage.before, event.stage.rewrite, event.stage.after);
  return targets == Set::none ? targets
                              : diagrams.preimage(targets, diagrams.intersect(within, first.before),
                                                  first.rewrite, first.after);
}

Set Graph::leading_into(const Progression& result, const Sets& sets, Set within) {
  const auto node = find_node(result.position);
  return node ? space_.diagrams.preimage(sets[*node], within,
                                         space_.diagrams.rewrite(arrows_of(space_, result.writes)))
              : Set::none;
}

bool Graph::take(int index, Set input) {
  Event& event = events_[index];
  if (std::exchange(event.last_input, input) == input) return false;
  const Set output = forward(event, input);
  if (output == Set::none) return false;
  if (event.target_node < 0) {
    if (event.deed) check_locations(event.deed->result);
    event.target_node = node_for(event.target);
    if (event.target_node != event.source) nodes_[event.target_node].arriving_events.push_back(index);
  }
  return grow(event.target_node, output, index, input);
}

// Chaining: each event works on what the ones before it have just added.
void Graph::settle(int index) {
  Node& node = nodes_[index];
  Set acting = acting_states(node);
  for (bool has_grown = true; std::exchange(has_grown, false) && !space_.diagrams.is_spent();) {
    if (acting != Set::none) add_moves(index);
    for (std::size_t at = 0; at < node.own_events.size(); ++at) {
      if (!take(node.own_events[at], acting)) continue;
      has_grown = true;
      acting = acting_states(node);
    }
  }
  add_departures(index);
  add_gatherings(index);
  for (const int event : node.leaving_events) take(event, events_[event].deed ? acting : node.states);
}

void Graph::explore(const std::function<bool(const Node&)>& is_done) {
  for (std::pair<int, int> last{-1, -1}; !dirty_.empty() && !space_.diagrams.is_spent();) {
    last = pop_next(dirty_, last);
    if (is_done(nodes_[last.second])) return;
    if (nodes_[last.second].key.kind != NodeKey::Kind::ending) settle(last.second);
  }
}

Sets Graph::leading_to(Sets targets, const Sets& within) {
  Diagrams& diagrams = space_.diagrams;
  // Grows the event's source by what leads from there into its target.
  const auto pull = [&](const Event& event) {
    Set& known = targets[event.source];
    if (event.target_node < 0 || known == within[event.source]) return false;
    const Set wider =
        diagrams.unite(known, backward(event, targets[event.target_node], within[event.source]));
    return std::exchange(known, wider) != wider;
  };
  std::set<std::pair<int, int>> dirty;
  for (int index = 0; index < std::ssize(nodes_); ++index) {
    if (targets[index] != Set::none) dirty.emplace(-rank_of(nodes_[index].key), index);
  }
  for (std::pair<int, int> last{std::numeric_limits<int>::min(), 0};
       !dirty.empty() && !diagrams.is_spent();) {
    last = pop_next(dirty, last);
    const Node& node = nodes_[last.second];
    for (bool has_grown = true; std::exchange(has_grown, false) && !diagrams.is_spent();) {
      for (const int event : std::views::reverse(node.own_events))
        has_grown = pull(events_[event]) || has_grown;
    }
    for (const int index : node.arriving_events) {
      const Event& event = events_[index];
      if (pull(event)) dirty.emplace(-rank_of(nodes_[event.source].key), event.source);
    }
  }
  return targets;
}

Set Graph::abstracted(const Node& node, const Position& from, Set guard) {
  if (node.key.kind != NodeKey::Kind::region || guard == Set::none) return guard;
  const Set is_there = regions_.joined(node.key.home, regions_.spots()[*regions_.spot_at(from)].zone);
  return space_.diagrams.intersect(regions_.abstracted(node.key.home, guard), is_there);
}

std::vector<Stage> Graph::spreads(const Node& node, Set states) {
  std::vector<Stage> stages;
  while (states != Set::none && !space_.diagrams.is_spent()) {
    const Signature signature = regions_.signature(
        node.key.home, pick(space_.diagrams, states, [](int) { return std::vector<Value>{}; }));
    stages.push_back({signature.guard, regions_.spreading(signature), regions_.within_carry_limit()});
    states = space_.diagrams.subtract(states, signature.guard);
  }
  return stages;
}

}  // namespace faden::check::symbolic
