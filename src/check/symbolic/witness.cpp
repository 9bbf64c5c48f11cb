#include "check/symbolic/witness.hpp"

#include <algorithm>
#include <deque>

#include "check/outcomes.hpp"
#include "check/replay.hpp"
#include "check/symbolic/queries.hpp"
#include "engine/scope.hpp"

namespace faden::check::symbolic {
namespace {

// An event, and the states that it has to lead into.
struct Waypoint {
  const Event* event;
  Set targets;
};

struct Route {
  int root = 0;
  Set roots = Set::none;
  std::vector<Waypoint> waypoints;
};

// Taking the earliest growth that meets the states leaves out most of what they do not need.
std::optional<Route> trace_back(Graph& graph, int node, Set states) {
  Diagrams& diagrams = graph.space().diagrams;
  Route route;
  while (!diagrams.is_spent()) {
    const auto& history = graph.nodes()[node].history;
    const auto growth = std::ranges::partition_point(history, [&](const Node::Growth& early) {
      return diagrams.intersect(early.states, states) == Set::none;
    });
    if (growth == history.end()) break;
    states = diagrams.intersect(growth->states, states);
    if (growth->event < 0) {
      std::ranges::reverse(route.waypoints);
      return Route{node, states, std::move(route.waypoints)};
    }
    const Event& event = graph.events()[growth->event];
    route.waypoints.push_back({&event, states});
    states = graph.backward(event, states, growth->input);
    node = event.source;
  }
  return std::nullopt;
}

// Plays real moves, and knows which items the graph takes for loose. Each function is false if it fails.
class Walker {
 public:
  Walker(Graph& graph, const Question& question, const Budget& budget)
      : graph_(graph),
        space_(graph.space()),
        world_(space_.world),
        regions_(graph.regions()),
        question_(question),
        budget_(budget),
        outcomes_(world_, question.forced_face),
        state_(question.from.value_or(blank_state(world_))),
        is_loose_(space_.variables.size()) {}

  bool start(int node, Set roots) {
    const auto is_root = [&] {
      return graph_.find_node(position_of(world_, state_)) == node &&
             contains(space_.diagrams, roots, point_of(space_, state_));
    };
    return play_until(question_.from ? StmtId::nothing : world_.opening, {}, is_root, witness.path.opening);
  }

  bool pass(const Waypoint& waypoint) {
    const Event& event = *waypoint.event;
    if (!event.deed) {
      for (const ItemId item : regions_.lifted()) {
        const Value at = number(where(world_, state_, item));
        is_loose_[space_.level_of(item)] = covers(event.pool, at);
      }
      return true;
    }
    const Deed& deed = *event.deed;
    const Set guard = event.spread
                          ? space_.diagrams.preimage(waypoint.targets, deed.guard, event.stage.rewrite)
                          : deed.guard;
    if (!prepare(event.source, deed.from, guard) || !act(deed.action, deed.result)) return false;
    for (const auto& [level, term] : deed.result.writes) is_loose_[level] = false;
    for (const int level : event.loosened) is_loose_[level] = true;
    if (event.spread) is_loose_.assign(is_loose_.size(), false);
    return true;
  }

  bool finish(const Finale& aim, std::span<const Finale> finales) {
    if (!prepare(aim.node, aim.at, aim.guard)) return false;
    const auto served_by = [&](const State& state) {
      return std::ranges::find_if(finales, [&](const Finale& finale) { return serves(finale, state); });
    };
    const auto is_as_good = [&](const State& state) { return served_by(state) != finales.end(); };
    constexpr double most_seconds = 2;
    witness.path = without_needless_moves(world_, question_, std::move(witness.path), 0, is_as_good,
                                          budget_.share(0.1, most_seconds));
    const auto played = replay(world_, question_, witness.path);
    if (!played) return false;
    state_ = played->after;
    const Finale& finale = is_as_good(state_) ? *served_by(state_) : aim;
    if (!finale.action) return true;
    if (finale.result) return act(*finale.action, *finale.result);
    outcomes_.for_each(state_, *finale.action, [] { return true; });
    const auto loop = outcomes_.loop();
    if (!loop) return false;
    witness.path.moves.push_back({*finale.action, loop->rolls});
    witness.first_jump = loop->first_jump;
    return true;
  }

  Witness witness;

 private:
  template <class Test>
  bool play_until(StmtId program, Nouns nouns, Test is_wanted, Rolls& rolls) {
    std::optional<State> found;
    outcomes_.for_each(state_, program, nouns, [&] {
      if (!is_wanted()) return true;
      found = state_;
      rolls = outcomes_.rolls();
      return false;
    });
    if (!found) return false;
    state_ = *std::move(found);
    return true;
  }

  bool act(const Action& action, const Progression& result) {
    const Point before = point_of(space_, state_);
    Point after = before;
    for (const auto& [level, term] : result.writes) after[level] = static_cast<Value>(value_at(term, before));
    const auto is_result = [&] {
      return position_of(world_, state_) == result.position && point_of(space_, state_) == after;
    };
    witness.path.moves.push_back({action, {}});
    return play_until(program_of(world_, action), {action.noun1, action.noun2}, is_result,
                      witness.path.moves.back().rolls);
  }

  // Whether the finale can start from this state as well.
  bool serves(const Finale& finale, const State& state) {
    const NodeKey& key = graph_.nodes()[finale.node].key;
    const Position position = position_of(world_, state);
    if (key.kind == NodeKey::Kind::ending) return graph_.find_node(position) == finale.node;
    Diagrams& diagrams = space_.diagrams;
    const Point point = point_of(space_, state);
    if (position != finale.at || !contains(diagrams, finale.guard, point)) return false;
    if (key.kind == NodeKey::Kind::position) return contains(diagrams, finale.states, point);
    const int zone = regions_.spots()[*regions_.spot_at(position)].zone;
    const Signature signature = regions_.signature(zone, point);
    if (signature.home != key.home || !contains(diagrams, regions_.is_free(zone), point)) return false;
    Set standing_for = Set::all;
    for (int level = diagrams.levels() - 1; level >= 0; --level) {
      std::vector<Value> values{point[level]};
      if (regions_.lifted_at(level) >= 0 && covers(signature.pool, point[level]))
        values.push_back(space_.loose());
      standing_for = diagrams.among(level, as_intervals(std::move(values)), standing_for);
    }
    return diagrams.intersect(standing_for, finale.states) != Set::none;
  }

  int spot() const { return *regions_.spot_at(position_of(world_, state_)); }

  // To the nearest spot of the region that passes the test.
  template <class Test>
  bool walk(Test is_goal) {
    const std::vector<Spot>& spots = regions_.spots();
    const Point point = point_of(space_, state_);
    const int start = spot();
    std::map<int, std::pair<int, const Spot::Way*>> came_by{{start, {}}};
    std::deque<int> open{start};
    for (; !open.empty() && !is_goal(open.front()); open.pop_front()) {
      for (const Spot::Way& way : spots[open.front()].ways) {
        const bool leads_back =
            contains(space_.diagrams, regions_.joined(spots[start].zone, spots[way.to].zone), point);
        if (leads_back && contains(space_.diagrams, way.guard, point) &&
            came_by.try_emplace(way.to, open.front(), &way).second)
          open.push_back(way.to);
      }
    }
    if (open.empty()) return false;
    std::vector<const Spot::Way*> ways;
    for (int at = open.front(); at != start; at = came_by[at].first) ways.push_back(came_by[at].second);
    return std::all_of(ways.rbegin(), ways.rend(), [&](const Spot::Way* way) { return follow(*way); });
  }

  bool follow(const Spot::Way& way) {
    const Position& to = regions_.spots()[way.to].position;
    if (way.actions.size() == 1) return act(way.actions[0], {to, {}});
    const int door = space_.level_of(way.actions[0].noun1, Field::open);
    return act(way.actions[0], {position_of(world_, state_), {{door, Term::of(1)}}}) &&
           act(way.actions[1], {to, {}}) && act(way.actions[2], {to, {{door, Term::of(0)}}});
  }

  bool walk_to(Location location) {
    return walk([&](int index) { return regions_.spots()[index].position.here == location; });
  }

  bool handle(Builtin verb, ItemId item) {
    const Position here = position_of(world_, state_);
    const Location result = verb == Builtin::take ? Location::carried : here.here;
    return act(Action::of(*find_verb(world_, verb), item),
               {here, {{space_.level_of(item), Term::of(number(result))}}});
  }

  bool fetch(ItemId item) { return walk_to(where(world_, state_, item)) && handle(Builtin::take, item); }
  bool stow(ItemId item, Location site) { return walk_to(site) && handle(Builtin::drop, item); }

  // Sets something down, if the hands are full. The player stands in a yard.
  bool free_a_hand() {
    if (!world_.carry || hand_count(world_, state_) < *world_.carry) return true;
    const auto held = std::ranges::find_if(
        regions_.lifted(), [&](ItemId item) { return where(world_, state_, item) == Location::carried; });
    return held != regions_.lifted().end() && handle(Builtin::drop, *held);
  }

  bool rearrange(const Point& wanted) {
    const auto goal_of = [&](ItemId item) { return Location{wanted[space_.level_of(item)]}; };
    const auto for_each_astray = [&](auto applies, auto step) {
      return std::ranges::all_of(regions_.lifted(), [&](ItemId item) {
        const Location now = where(world_, state_, item);
        return now == goal_of(item) || !applies(now, goal_of(item)) || step(item);
      });
    };
    return for_each_astray([](Location now, Location) { return now == Location::carried; },
                           [&](ItemId item) { return stow(item, goal_of(item)); }) &&
           for_each_astray([](Location, Location goal) { return goal != Location::carried; },
                           [&](ItemId item) {
                             return walk_to(where(world_, state_, item)) && free_a_hand() && fetch(item) &&
                                    stow(item, goal_of(item));
                           }) &&
           for_each_astray([](Location, Location) { return true; }, [&](ItemId item) { return fetch(item); });
  }

  // Brings about a state at this position in `guard`, with as little carrying as a greedy choice gives.
  bool prepare(int node, const Position& at, Set guard) {
    if (graph_.nodes()[node].key.kind != NodeKey::Kind::region) return true;
    Diagrams& diagrams = space_.diagrams;
    const Point now = point_of(space_, state_);
    const Signature signature = regions_.signature(regions_.spots()[spot()].zone, now);
    Set members = Set::all;
    for (int level = diagrams.levels() - 1; level >= 0; --level) {
      members = is_loose_[level] ? diagrams.among(level, signature.pool, members)
                                 : diagrams.between(level, now[level], now[level], members);
    }
    members = diagrams.intersect(diagrams.intersect(members, guard), regions_.within_carry_limit());
    if (members == Set::none) return false;
    const Point wanted = pick(diagrams, members, [&](int level) {
      return is_loose_[level] ? std::vector{now[level], number(Location::carried),
                                            number(here_of(world_, state_)), number(at.here)}
                              : std::vector{now[level]};
    });
    return rearrange(wanted) && walk_to(at.here);
  }

  Graph& graph_;
  Space& space_;
  const World& world_;
  Regions& regions_;
  const Question& question_;
  const Budget& budget_;
  Outcomes outcomes_;
  State state_;
  std::vector<bool> is_loose_;  // by level
};

}  // namespace

std::optional<Witness> find_witness(Graph& graph, const Question& question, std::span<const Finale> finales) {
  // Whether the turn changes anything can depend on a forgotten level, of which play has just one value.
  for (const Finale& aim : finales) {
    const auto route = trace_back(graph, aim.node, aim.states);
    Walker walker(graph, question, graph.budget());
    const auto passes = [&](const Waypoint& waypoint) { return walker.pass(waypoint); };
    if (route && walker.start(route->root, route->roots) && std::ranges::all_of(route->waypoints, passes) &&
        walker.finish(aim, finales)) {
      return std::move(walker.witness);
    }
  }
  refuse(graph.space(),
         "the symbolic search found a way that the engine does not play; please report this fault with the "
         "story");
  return std::nullopt;
}

}  // namespace faden::check::symbolic
