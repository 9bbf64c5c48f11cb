#include "check/ratchet/symbolic/space.hpp"

#include <algorithm>

namespace faden::check::ratchet::symbolic {
namespace {

// From the first possible value in the interval, up to just before the first one after it.
std::optional<Interval> snapped(const Space& space, int level, Number low, Number high) {
  const Interval domain = space.diagrams.domain(level);
  const std::vector<Value>& possible = space.possible_values[level];
  const auto first = std::ranges::lower_bound(possible, low);
  const auto end = std::ranges::upper_bound(possible, high);
  if (first >= end) return std::nullopt;
  return Interval{first == possible.begin() ? domain.low : *first,
                  end == possible.end() ? domain.high : *end - 1};
}

}  // namespace

Assumptions first_assumptions(const World& world, const State& first) {
  Assumptions assumptions;
  for (const ItemId id : world.items.ids()) {
    const Item& item = world.items[id];
    if (item.is(Trait::container) || item.is(Trait::surface) || item.is(Trait::person))
      assumptions.new_holders.insert(id);
    const ItemId holder = holder_at(world, where(world, first, id));
    assumptions.new_holders.insert(holder);
    if (!item.is(Trait::fixed) || holder != Noun::none) assumptions.nested.insert(id);
  }
  for (const Expr& expr : world.code.exprs) {
    const bool is_inside = expr.op == Op::property && expr.value == number(Property::inside) &&
                           world.code[expr.a].op == Op::constant;
    if (is_inside && is_item(world, world.code[expr.a].value))
      assumptions.new_holders.insert(static_cast<ItemId>(world.code[expr.a].value));
  }
  assumptions.new_holders.erase(Noun::none);
  return assumptions;
}

Space make_space(const World& world, const std::vector<VarId>& order, std::optional<int> forced_face,
                 Assumptions assumptions, std::function<bool()> keep_going) {
  Table<VarId, int> levels(world.variables.size(), -1);
  std::vector<Interval> domains;
  for (const VarId id : order) {
    const Variable& variable = world.variables[id];
    levels[id] = static_cast<int>(domains.size());
    domains.push_back({variable.low, variable.high});
  }
  return {world,
          order,
          std::move(levels),
          Diagrams(std::move(domains), std::move(keep_going)),
          forced_face,
          std::move(assumptions),
          std::vector<std::vector<Value>>(order.size())};
}

Position position_of(const World& world, const State& state) {
  return {place_of(world, state), here_of(world, state), state.values[world.player.page],
          state.values[world.player.gave_up]};
}

Point point_of(const Space& space, const State& state) {
  Point point(space.variables.size());
  std::ranges::transform(space.variables, point.begin(),
                         [&](VarId variable) { return state.values[variable]; });
  return point;
}

std::vector<int> levels_of(const Space& space, const std::vector<VarId>& variables) {
  std::set<int> levels;
  for (const VarId id : variables) levels.insert(space.levels[id]);
  levels.erase(-1);
  return {levels.begin(), levels.end()};
}

bool is_possible(const Space& space, int level, Number value) {
  return space.possible_values[level].empty() ||
         std::ranges::binary_search(space.possible_values[level], value);
}

Set among(Space& space, int level, std::span<const Interval> values) {
  if (space.possible_values[level].empty()) return space.diagrams.among(level, values);
  std::vector<Interval> wider;
  for (const Interval& interval : values) {
    if (const auto one = snapped(space, level, interval.low, interval.high)) wider.push_back(*one);
  }
  return space.diagrams.among(level, wider);
}

Term term_of(const Space& space, const Progression& done, VarId variable) {
  if (const int level = space.levels[variable]; level >= 0) {
    const auto written = done.writes.find(level);
    const Interval domain = space.diagrams.domain(level);
    return written != done.writes.end() ? written->second : Term{level, 0, domain.low, domain.high};
  }
  const Player& player = space.world.player;
  if (variable == player.place) return Term::of(number(done.position.place));
  if (variable == player.here) return Term::of(number(done.position.here));
  if (variable == player.page) return Term::of(done.position.page);
  if (variable == player.gave_up) return Term::of(done.position.gave_up);
  // A constant; or what is not relevant, which only feeds its like.
  return Term::of(space.world.variables[variable].first);
}

Set within(Space& space, const Term& term, Number low, Number high) {
  if (low > high || high < term.low || low > term.high) return Set::none;
  if (term.is_constant()) return Set::all;
  const Interval domain = space.diagrams.domain(term.level);
  low = low <= term.low ? domain.low : low - term.offset;
  high = high >= term.high ? domain.high : high - term.offset;
  if (space.possible_values[term.level].empty()) return space.diagrams.between(term.level, low, high);
  const auto wider = snapped(space, term.level, low, high);
  return wider ? space.diagrams.between(term.level, wider->low, wider->high) : Set::none;
}

Term clamped(Term term, Number low, Number high) {
  term.low = std::clamp(term.low, low, high);
  term.high = std::clamp(term.high, low, high);
  return term.low == term.high ? Term::of(term.low) : term;
}

Arrows arrows_of(const Space& space, const std::map<int, Term>& writes) {
  const auto interval = [](Number low, Number high) {
    return Interval{static_cast<Value>(low), static_cast<Value>(high)};
  };
  Arrows arrows;
  for (const auto& [level, term] : writes) {
    const Interval domain = space.diagrams.domain(level);
    std::vector<Arrow>& list = arrows[level];
    if (term.is_constant()) {
      list.push_back({domain, interval(term.offset, term.offset)});
      continue;
    }
    const Interval moved = interval(term.low - term.offset, term.high - term.offset);
    if (moved.low > domain.low) list.push_back({{domain.low, moved.low - 1}, interval(term.low, term.low)});
    list.push_back({moved, interval(term.low, term.high), true});
    if (moved.high < domain.high)
      list.push_back({{moved.high + 1, domain.high}, interval(term.high, term.high)});
  }
  return arrows;
}

}  // namespace faden::check::ratchet::symbolic
