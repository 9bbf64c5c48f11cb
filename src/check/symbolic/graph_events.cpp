#include <algorithm>

#include "check/symbolic/graph.hpp"
#include "check/symbolic/queries.hpp"
#include "engine/scope.hpp"

// How moves become events. Nothing is built before the search has a state that may need it.
namespace faden::check::symbolic {
namespace {

using Nearness = Node::Nearness;

// By item: the locations that it has in these states. No location is ever forgotten, so none skips its level.
std::vector<std::vector<Interval>> locations_in(const Space& space, Set states) {
  const World& world = space.world;
  std::vector<std::set<Interval>> by_level(space.variables.size());
  std::vector<bool> is_location(space.variables.size());
  for (const ItemId item : world.items.ids()) {
    if (space.level_of(item) >= 0) is_location[space.level_of(item)] = true;
  }
  for (const Set node : world.items.empty() ? std::vector<Set>{} : nodes_of(space.diagrams, states)) {
    const int level = space.diagrams.level_of(node);
    if (!is_location[level]) continue;
    for_each_edge(space.diagrams, node, [&](Interval values, Set child) {
      if (child != Set::none) by_level[level].insert(values);
    });
  }
  std::vector<std::vector<Interval>> locations;
  for (const ItemId item : world.items.ids()) {
    const int level = space.level_of(item);
    const Value first = world.variables[world.items[item].field(Field::location)].first;
    if (level < 0)
      locations.push_back({{first, first}});
    else
      locations.emplace_back(by_level[level].begin(), by_level[level].end());
  }
  return locations;
}

// It errs toward reach: it ignores darkness, lids, and which locations occur together.
std::vector<Nearness> nearness_at(const Space& space, Location here,
                                  const std::vector<std::vector<Interval>>& locations) {
  const World& world = space.world;
  std::vector<Value> near{in_hands.low, in_hands.high, number(here)};
  if (const Map* map = map_at(world, here)) {
    for (const grid::Point step : {grid::Point{0, -1}, {0, 1}, {1, 0}, {-1, 0}}) {
      if (map->contains(map->point_of(here) + step))
        near.push_back(number(map->location_at(map->point_of(here) + step)));
    }
  }
  const auto may_be_at = [&](ItemId item, Value location) {
    return covers(locations[number(item)], location);
  };
  std::vector<Nearness> nearness(world.items.size());
  for (std::size_t known = 0; known < near.size();) {
    const std::vector<Value> added(
        near.begin() + static_cast<std::ptrdiff_t>(std::exchange(known, near.size())), near.end());
    for (const ItemId item : world.items.ids()) {
      const auto is_there = [&](Value location) {
        const std::vector<Location>& spread = world.items[item].spread;
        return may_be_at(item, location) || std::ranges::find(spread, Location{location}) != spread.end();
      };
      const Nearness loosely = may_be_at(item, space.loose()) ? Nearness::only_loose : Nearness::out_of_reach;
      const Nearness now = std::ranges::any_of(added, is_there) ? Nearness::in_reach : loosely;
      Nearness& before = nearness[number(item)];
      const std::vector<ItemId>& holders = space.assumptions.holders;
      if (before == Nearness::out_of_reach && now > before && std::ranges::binary_search(holders, item))
        near.push_back(number(location_of(item)));
      before = std::max(before, now);
    }
  }
  return nearness;
}

}  // namespace

void Graph::add_moves(int index) {
  const World& world = space_.world;
  Node& node = nodes_[index];
  const auto locations = locations_in(space_, node.states);
  const bool items_have_moved = std::exchange(node.locations, locations) != locations;
  for (std::size_t stand = 0; stand < node.stands.size() && !space_.diagrams.is_spent(); ++stand) {
    const Position& from = node.stands[stand];
    const Place& place = world.places[shown_place(from)];
    const bool takes_verbs = place.kind == PlaceKind::room || place.kind == PlaceKind::map;
    if (!node.has_moves) {
      if (takes_verbs) {
        for (const Sieve::Use& use : sieve_.without_reach(from.place).moves)
          add_move(index, from, use.action);
      }
      for (const ChoiceId choice : place.choices) add_move(index, from, Action::of(choice));
      for (const PlaceId page : world.pages) add_move(index, from, Action::of(page));
    }
    if (takes_verbs && items_have_moved) add_item_moves(index, stand);
  }
  node.has_moves = true;
}

void Graph::add_item_moves(int index, std::size_t stand) {
  const World& world = space_.world;
  Node& node = nodes_[index];
  const Position& from = node.stands[stand];
  const std::vector<Nearness> now = nearness_at(space_, from.here, node.locations);
  std::vector<Nearness> before = std::exchange(node.nearness[stand], now);
  before.resize(now.size());
  if (before == now) return;
  const Spot* spot =
      node.key.kind == NodeKey::Kind::region ? &regions_.spots()[*regions_.spot_at(from)] : nullptr;
  for (const ItemId item : world.items.ids()) {
    if (now[number(item)] == Nearness::out_of_reach) continue;
    // Here dropping it and taking it back up only leaves it loose, as it was.
    const int lifted =
        spot != nullptr && space_.level_of(item) >= 0 ? regions_.lifted_at(space_.level_of(item)) : -1;
    const bool is_plain = lifted >= 0 && spot->is_plain[lifted] && spot->yard >= 0 &&
                          regions_.yards()[spot->yard].guard == Set::all;
    for (const Sieve::Use& use : sieve_.with(item, from.place).moves) {
      const bool is_alone = use.action.noun2 == Noun::none && use.action.noun1 == item;
      const auto builtin =
          is_plain && is_alone ? world.verbs[VerbId{use.action.index}].builtin : std::nullopt;
      const Nearness needed = builtin == Builtin::take ? Nearness::in_reach : Nearness::only_loose;
      const auto is_possible = [&](const std::vector<Nearness>& nearness) {
        return nearness[number(item)] >= needed &&
               (use.also_in_reach == Noun::none ||
                nearness[number(use.also_in_reach)] != Nearness::out_of_reach);
      };
      if (builtin != Builtin::drop && is_possible(now) && !is_possible(before))
        add_move(index, from, use.action);
    }
  }
}

void Graph::check_assumptions(const Position& from, Set guard) {
  if (liveness_.mortal_levels().empty()) return;
  for (const int level : support_of(space_.diagrams, guard)) {
    if (liveness_.is_live(from, level)) continue;
    space_.assumptions.forgets = false;
    restart(space_);
  }
}

Rewrite Graph::rewrite_of(const Position& from, const Progression& result) {
  if (key_at(result.position).kind == NodeKey::Kind::ending) return Rewrite::nothing;
  Arrows arrows = arrows_of(space_, result.writes);
  for (const int level : liveness_.mortal_levels()) {
    const Interval domain = space_.diagrams.domain(level);
    const auto written = result.writes.find(level);
    const bool was_live = liveness_.is_live(from, level);
    if (!liveness_.is_live(result.position, level)) {
      arrows.erase(level);
      if (was_live) arrows[level] = {{domain, domain}};
    } else if (!was_live && (written == result.writes.end() || !written->second.is_constant())) {
      space_.assumptions.forgets = false;
      restart(space_);
    }
  }
  return space_.diagrams.rewrite(arrows);
}

void Graph::add_event(Event event) {
  const bool stays = event.target == nodes_[event.source].key;
  if (event.stage.before == Set::none || (stays && event.stage.rewrite == Rewrite::nothing)) return;
  Node& node = nodes_[event.source];
  (stays ? node.own_events : node.leaving_events).push_back(static_cast<int>(events_.size()));
  events_.push_back(std::move(event));
}

void Graph::add_move(int index, const Position& from, const Action& action) {
  Transition transition = executor_.move(from, action);
  Node& node = nodes_[index];
  for (const auto& [site, states] : transition.sites) check_assumptions(from, states);
  for (Effect& effect : transition.effects) {
    check_assumptions(from, effect.guard);
    if (effect.result == Progression{from, {}}) continue;
    const Deed deed{from, action, effect.guard, std::move(effect.result)};
    const NodeKey target = key_at(deed.result.position);
    if (node.key.kind == NodeKey::Kind::region && target.kind != NodeKey::Kind::ending)
      add_region_deed(index, deed);
    else
      add_event(
          {index, target, {}, {abstracted(node, from, deed.guard), rewrite_of(from, deed.result)}, deed});
  }
  if (!transition.sites.empty() || !transition.loops.empty()) {
    ++attempts_;
    node.attempts.push_back({from, action, std::move(transition.sites), std::move(transition.loops)});
  }
}

// Loose items can stay loose where the deed leaves the player free, with all yards that were open still open.
void Graph::add_region_deed(int index, const Deed& deed) {
  Diagrams& diagrams = space_.diagrams;
  Node& node = nodes_[index];
  const int home = node.key.home;
  const int acted_in = regions_.spots()[*regions_.spot_at(deed.from)].zone;
  const Set possible = diagrams.intersect(regions_.joined(home, acted_in), regions_.is_free(home));
  const auto to = regions_.spot_at(deed.result.position);
  Set leaves = deed.guard;
  if (to) {
    const int zone = regions_.spots()[*to].zone;
    const Rewrite rewrite = diagrams.rewrite(arrows_of(space_, deed.result.writes));
    const auto unless_after = [&](Set states, Set condition) {
      return diagrams.subtract(states, diagrams.preimage(condition, Set::all, rewrite));
    };
    const Set acting = diagrams.intersect(deed.guard, possible);
    leaves = unless_after(acting, regions_.is_free(zone));
    for (const Yard& yard : regions_.yards()) {
      const Set is_open = regions_.pool_has(home, yard);
      if (is_open != Set::none)
        leaves = diagrams.unite(
            leaves, diagrams.intersect(acting, unless_after(is_open, regions_.pool_has(zone, yard))));
    }
    // The new home is the first zone that is joined afterwards. No zone before the old home was joined
    // before.
    Set rest = diagrams.subtract(acting, leaves);
    for (int earlier = 0; earlier < home; ++earlier)
      rest = diagrams.subtract(rest, regions_.joined(home, earlier));
    const Set whole = rest;
    for (int first = 0; first <= zone && rest != Set::none; ++first) {
      const Set later = unless_after(rest, regions_.joined(zone, first));
      const Set part = diagrams.subtract(std::exchange(rest, later), later);
      // The plain guard reads fewer levels, and is as good where the node's states meet the rest anyway.
      if (part != Set::none)
        add_staying_deed(index,
                         {deed.from, deed.action,
                          part == whole ? diagrams.subtract(deed.guard, leaves) : part, deed.result},
                         first);
    }
  }
  if (leaves != Set::none)
    node.departures.push_back(
        {{deed.from, deed.action, leaves, deed.result}, abstracted(node, deed.from, leaves)});
}

void Graph::add_staying_deed(int index, const Deed& deed, int home) {
  Diagrams& diagrams = space_.diagrams;
  // A lifted item that ends in the hands, or in an open yard, is loose.
  std::vector<std::pair<Set, std::vector<int>>> parts{{deed.guard, {}}};
  for (const auto& [level, term] : deed.result.writes) {
    if (regions_.lifted_at(level) < 0) continue;
    const auto location = static_cast<Location>(term.offset);
    const auto place = place_at(space_.world, location);
    const auto spot = place ? regions_.spot_at({*place, location}) : std::nullopt;
    const int yard = spot ? regions_.spots()[*spot].yard : -1;
    Set is_loose = location == Location::carried ? Set::all : Set::none;
    const int zone = regions_.spots()[*regions_.spot_at(deed.result.position)].zone;
    if (yard >= 0)
      is_loose = diagrams.preimage(regions_.pool_has(zone, regions_.yards()[yard]), Set::all,
                                   diagrams.rewrite(arrows_of(space_, deed.result.writes)));
    for (auto& [guard, loosened] : std::exchange(parts, {})) {
      if (const Set stays_put = diagrams.subtract(guard, is_loose); stays_put != Set::none)
        parts.emplace_back(stays_put, loosened);
      loosened.push_back(level);
      if (const Set loose = diagrams.intersect(guard, is_loose); loose != Set::none)
        parts.emplace_back(loose, loosened);
    }
  }
  const NodeKey target{NodeKey::Kind::region, {}, home};
  for (auto& [guard, loosened] : parts) {
    Progression abstract = deed.result;
    for (const int level : loosened) abstract.writes[level] = Term::of(space_.loose());
    const Rewrite rewrite = rewrite_of(deed.from, abstract);
    if (rewrite == Rewrite::nothing && target == nodes_[index].key) continue;
    add_event({index,
               target,
               {},
               {abstracted(nodes_[index], deed.from, guard), rewrite},
               Deed{deed.from, deed.action, guard, deed.result},
               std::move(loosened)});
  }
}

void Graph::add_departures(int index) {
  Diagrams& diagrams = space_.diagrams;
  Node& node = nodes_[index];
  for (auto& [deed, waiting] : node.departures) {
    for (Stage spread : spreads(node, diagrams.intersect(node.states, waiting))) {
      spread.before = diagrams.intersect(spread.before, waiting);
      waiting = diagrams.subtract(waiting, spread.before);
      add_event({index,
                 key_at(deed.result.position),
                 spread,
                 {deed.guard, rewrite_of(deed.from, deed.result)},
                 deed});
    }
  }
}

void Graph::add_gatherings(int index) {
  Diagrams& diagrams = space_.diagrams;
  Node& node = nodes_[index];
  for (Set rest{};
       (rest = diagrams.intersect(node.states, node.ungathered)) != Set::none && !diagrams.is_spent();) {
    const int zone = regions_.spots()[*regions_.spot_at(node.key.position)].zone;
    const Signature signature =
        regions_.signature(zone, pick(diagrams, rest, [](int) { return std::vector<Value>{}; }));
    const Stage stage{diagrams.intersect(signature.guard, regions_.is_free(zone)),
                      regions_.gathering(signature)};
    add_event({.source = index,
               .target = {NodeKey::Kind::region, {}, signature.home},
               .stage = stage,
               .pool = signature.pool});
    node.ungathered = diagrams.subtract(node.ungathered, signature.guard);
  }
}

}  // namespace faden::check::symbolic
