#include "check/model/term.hpp"

#include <algorithm>
#include <climits>
#include <unordered_set>

#include "check/hashing.hpp"

namespace faden::check {
namespace {

constexpr Bounds truth_bounds{0, 1};

Bounds truth_if(bool is_sure, bool is_possible) { return {is_sure ? 1 : 0, is_possible ? 1 : 0}; }

Bounds bounds_of(Op op, Bounds a, Bounds b) {
  if (a.low == a.high && b.low == b.high) return {arithmetic(op, a.low, b.low), arithmetic(op, a.low, b.low)};
  if (op == Op::equal) return truth_if(false, a.low <= b.high && b.low <= a.high);
  if (op == Op::greater) return truth_if(a.low > b.high, a.high > b.low);
  if (op == Op::less) return truth_if(a.high < b.low, a.low < b.high);
  if (op == Op::bits_in_common) return truth_bounds;
  if (op == Op::divide || op == Op::remainder) {
    const Number most = std::max(std::abs(a.low), std::abs(a.high));
    return {a.low >= 0 && b.low >= 0 ? 0 : -most, most};
  }
  // The others are monotonic in each operand.
  const auto [low, high] = std::minmax({arithmetic(op, a.low, b.low), arithmetic(op, a.low, b.high),
                                        arithmetic(op, a.high, b.low), arithmetic(op, a.high, b.high)});
  return {low, high};
}

}  // namespace

std::size_t Terms::Hash::operator()(const Term& term) const {
  return hash_of(number(term.kind), number(term.a), number(term.b), number(term.c), term.value);
}

Terms::Terms(const World& world) : world_(&world) {
  constant(0);
  constant(1);
}

std::optional<Number> Terms::constant_value(TermId id) const {
  return terms_[id].kind == Term::Kind::constant ? std::optional(terms_[id].value) : std::nullopt;
}

std::size_t Terms::bytes() const { return static_cast<std::size_t>(size()) * 5 * sizeof(Term); }

TermId Terms::intern(const Term& term, Bounds bounds) {
  if (bounds.low == bounds.high && term.kind != Term::Kind::constant) return constant(bounds.low);
  const auto [entry, is_new] = ids_.try_emplace(term, TermId{size()});
  if (is_new) {
    terms_.add(term);
    bounds_.add(bounds);
  }
  return entry->second;
}

TermId Terms::constant(Number value) { return intern({.value = value}, {value, value}); }

TermId Terms::variable(VarId id, Bounds bounds) {
  return intern({.kind = Term::Kind::variable, .value = number(id)}, bounds);
}

TermId Terms::arithmetic(Op op, TermId a, TermId b) {
  if (op == Op::equal && a == b) return TermId::yes;
  if (op == Op::equal && constant_value(a)) std::swap(a, b);
  if ((op == Op::add || op == Op::subtract) && b == TermId::no) return a;
  if (op == Op::add && a == TermId::no) return b;
  if (op == Op::maximum && bounds_[a].low >= bounds_[b].high) return a;
  if (op == Op::maximum && bounds_[b].low >= bounds_[a].high) return b;
  if (const auto limit = constant_value(b); limit && is_count(a)) {
    if (const auto condition = all_or_none(op, a, *limit)) return *condition;
  }
  return intern({Term::Kind::arithmetic, a, b, {}, number(op)}, bounds_of(op, bounds_[a], bounds_[b]));
}

bool Terms::is_count(TermId id) const {
  const Term& term = terms_[id];
  const auto counts = [&](TermId part) {
    return (bounds_[part].low == 0 && bounds_[part].high == 1 && terms_[part].kind != Term::Kind::choose) ||
           is_count(part);
  };
  return term.kind == Term::Kind::arithmetic && term.value == number(Op::add) && counts(term.b) &&
         counts(term.a);
}

std::optional<TermId> Terms::all_or_none(Op op, TermId count, Number limit) {
  const Number most = bounds_[count].high;
  if ((op == Op::equal && limit == most) || (op == Op::greater && limit == most - 1))
    return all_counted(count, true);
  if (op == Op::less && limit == most) return negation(all_counted(count, true));
  if ((op == Op::equal && limit == 0) || (op == Op::less && limit == 1)) return all_counted(count, false);
  if (op == Op::greater && limit == 0) return negation(all_counted(count, false));
  return std::nullopt;
}

TermId Terms::all_counted(TermId count, bool truth) {
  if (bounds_[count].high == 1) return truth ? count : negation(count);
  const Term sum = terms_[count];
  const TermId first = all_counted(sum.a, truth);
  return both(first, all_counted(sum.b, truth));
}

TermId Terms::both(TermId a, TermId b) {
  if (const auto known = constant_value(a)) return *known != 0 ? b : a;
  if (const auto known = constant_value(b)) return *known != 0 ? a : b;
  return a == b ? a : intern({Term::Kind::both, a, b}, truth_bounds);
}

TermId Terms::either(TermId a, TermId b) {
  if (const auto known = constant_value(a)) return *known != 0 ? TermId::yes : b;
  if (const auto known = constant_value(b)) return *known != 0 ? TermId::yes : a;
  const auto are_opposite = [&](TermId one, TermId other) {
    return (terms_[one].kind == Term::Kind::negation && terms_[one].a == other) ||
           (terms_[other].kind == Term::Kind::negation && terms_[other].a == one);
  };
  if (are_opposite(a, b)) return TermId::yes;
  // Three-valued logic would not see that "x or (not x and y)" holds where y does.
  for (const auto& [one, other] : {std::pair(a, b), std::pair(b, a)}) {
    if (terms_[other].kind == Term::Kind::both && are_opposite(one, terms_[other].a))
      return either(one, terms_[other].b);
  }
  return a == b ? a : intern({Term::Kind::either, a, b}, truth_bounds);
}

TermId Terms::negation(TermId a) {
  if (const auto known = constant_value(a)) return *known != 0 ? TermId::no : TermId::yes;
  return terms_[a].kind == Term::Kind::negation ? terms_[a].a
                                                : intern({Term::Kind::negation, a}, truth_bounds);
}

TermId Terms::choose(TermId condition, TermId then, TermId otherwise) {
  if (const auto known = constant_value(condition)) return *known != 0 ? then : otherwise;
  if (then == otherwise) return then;
  return intern({Term::Kind::choose, condition, then, otherwise},
                {std::min(bounds_[then].low, bounds_[otherwise].low),
                 std::max(bounds_[then].high, bounds_[otherwise].high)});
}

TermId Terms::property(Property which, TermId of) {
  if (const auto known = constant_value(of)) return constant(faden::property(*world_, which, *known));
  const Number high = which == Property::traits ? SHRT_MAX : location_count(*world_) - 1;
  const bool is_location = which >= Property::north || which == Property::landing;
  return intern({Term::Kind::property, of, {}, {}, number(which)}, {is_location ? 0 : -1, high});
}

TermId Terms::related(TileRelation relation, TermId from, TermId to) {
  const auto is_no_tile = [&](TermId id) {
    return world_->maps.empty() || bounds_[id].high < number(world_->maps.front().first_tile);
  };
  if (is_no_tile(from) || is_no_tile(to)) return TermId::no;
  const auto a = constant_value(from);
  const auto b = constant_value(to);
  if (a && b)
    return constant(are_related(*world_, relation, static_cast<Location>(*a), static_cast<Location>(*b)) ? 1
                                                                                                         : 0);
  return intern({Term::Kind::related, from, to, {}, number(relation)}, truth_bounds);
}

TermId Terms::all(std::span<const TermId> conditions) {
  TermId result = TermId::yes;
  for (const TermId condition : conditions) result = both(result, condition);
  return result;
}

TermId Terms::clamped(TermId a, Bounds bounds) {
  if (bounds_[a].low < bounds.low) a = arithmetic(Op::maximum, a, constant(bounds.low));
  return bounds_[a].high > bounds.high ? arithmetic(Op::minimum, a, constant(bounds.high)) : a;
}

std::vector<VarId> Terms::reads(std::span<const TermId> roots) const {
  std::vector<VarId> variables;
  std::vector<bool> is_seen(terms_.size());
  for (std::vector<TermId> open(roots.begin(), roots.end()); !open.empty();) {
    const TermId id = open.back();
    open.pop_back();
    const Term& term = terms_[id];
    if (term.kind == Term::Kind::constant || is_seen[number(id)]) continue;
    is_seen[number(id)] = true;
    if (term.kind == Term::Kind::variable) variables.push_back(static_cast<VarId>(term.value));
    open.insert(open.end(), {term.a, term.b, term.c});
  }
  std::ranges::sort(variables);
  return variables;
}

std::optional<Number> Terms::evaluate(TermId id, const Valuation& value_of) const {
  Results results;
  return evaluate(id, value_of, results);
}

std::optional<Number> Terms::evaluate(TermId id, const Valuation& value_of, Results& results) const {
  const Term& term = terms_[id];
  const auto operand = [&](TermId part) -> std::optional<Number> {
    if (terms_[part].kind <= Term::Kind::variable) return evaluate(part, value_of, results);
    if (const auto known = results.find(part); known != results.end()) return known->second;
    return results[part] = evaluate(part, value_of, results);
  };
  const auto connective = [&](bool decisive) -> std::optional<Number> {
    const auto a = operand(term.a);
    if (a && (*a != 0) == decisive) return decisive;
    const auto b = operand(term.b);
    if (b && (*b != 0) == decisive) return decisive;
    return a && b ? std::optional<Number>(!decisive) : std::nullopt;
  };
  const auto with = [&](TermId part, auto use) -> std::optional<Number> {
    const auto value = operand(part);
    return value ? std::optional<Number>(use(*value)) : std::nullopt;
  };
  switch (term.kind) {
    case Term::Kind::constant: return term.value;
    case Term::Kind::variable: return value_of(static_cast<VarId>(term.value));
    case Term::Kind::arithmetic:
      return with(term.a, [&](Number a) {
        return with(term.b, [&](Number b) { return faden::arithmetic(static_cast<Op>(term.value), a, b); });
      });
    case Term::Kind::both: return connective(false);
    case Term::Kind::either: return connective(true);
    case Term::Kind::negation: return with(term.a, [](Number a) { return a == 0; });
    case Term::Kind::choose: return with(term.a, [&](Number a) { return operand(a != 0 ? term.b : term.c); });
    case Term::Kind::property:
      return with(term.a,
                  [&](Number a) { return faden::property(*world_, static_cast<Property>(term.value), a); });
    case Term::Kind::related: {
      const auto a = operand(term.a);
      const auto b = operand(term.b);
      if (a && b)
        return are_related(*world_, static_cast<TileRelation>(term.value), static_cast<Location>(*a),
                           static_cast<Location>(*b));
      const auto known = a ? a : b;
      return known && map_at(*world_, static_cast<Location>(*known)) == nullptr ? std::optional<Number>(0)
                                                                                : std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace faden::check
