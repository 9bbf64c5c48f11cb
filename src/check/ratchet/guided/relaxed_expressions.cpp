#include <algorithm>

#include "check/ratchet/guided/relaxed_code.hpp"

namespace faden::check::ratchet {
namespace {

constexpr std::size_t most_pairs = 8192;
constexpr int most_sums = 256;

ValueList certainly(Number value) { return {{value, Gate::always}}; }
bool is_certain(const Possible& values) {
  return values && values->size() == 1 && values->begin()->second == Gate::always;
}
ValueList either_truth() { return {{0, Gate::always}, {1, Gate::always}}; }

// Collects the ways to each value.
class Ways {
 public:
  void add(Number value, Gate gate) {
    if (gate != Gate::never) ways_[value].push_back(gate);
  }
  ValueList join(Circuit& circuit) && {
    ValueList values;
    for (auto& [value, gates] : ways_)
      values.emplace_hint(values.end(), value, circuit.any(std::move(gates)));
    return values;
  }

 private:
  std::map<Number, std::vector<Gate>> ways_;
};

}  // namespace

template <class Each>
Possible RelaxedCode::for_all(const Possible& values, Each each) {
  if (!values) return std::nullopt;
  if (is_certain(values)) return each(values->begin()->first);
  Ways ways;
  for (const auto& [value, gate] : *values) {
    const Possible results = each(value);
    if (!results) return std::nullopt;
    for (const auto& [result, further] : *results) ways.add(result, circuit_.both(gate, further));
  }
  return std::move(ways).join(circuit_);
}

Gate RelaxedCode::may_be(bool truth, ExprId condition) {
  const Truth both = truth_of(condition);
  return truth ? both.yes : both.no;
}

RelaxedCode::Truth RelaxedCode::truth_of(ExprId id) {
  const Possible values = values_of(id);
  if (!values) return {Gate::always, Gate::always};
  std::vector<Gate> yes;
  Gate no = Gate::never;
  for (const auto& [value, gate] : *values) {
    if (value == 0)
      no = gate;
    else
      yes.push_back(gate);
  }
  return {circuit_.any(std::move(yes)), no};
}

Possible RelaxedCode::as_values(Truth truth) {
  ValueList values;
  if (truth.no != Gate::never) values[0] = truth.no;
  if (truth.yes != Gate::never) values[1] = truth.yes;
  return values;
}

Possible RelaxedCode::values_of(ExprId id) {
  Possible values = evaluate(world_.code[id]);
  work_ += 1 + (values ? values->size() : 0);
  return values;
}

std::optional<Number> RelaxedCode::known_value(VarId variable) const {
  if (variable == world_.player.place && setting_.place) return number(*setting_.place);
  if (variable == world_.player.here && setting_.here) return number(*setting_.here);
  return std::nullopt;
}

Possible RelaxedCode::evaluate(const Expr& expr) {
  if (const Expr& left = world_.code[expr.a]; expr.op == Op::equal && left.op == Op::variable) {
    const auto variable = static_cast<VarId>(left.value);
    const Possible right = values_of(expr.b);
    if (!known_value(variable) && is_certain(right)) {
      const Number value = right->begin()->first;
      return as_values({facts_.is(variable, value), facts_.is_not(variable, value)});
    }
    return calculate(expr.op, values_of(expr.a), right);
  }
  switch (expr.op) {
    case Op::constant: return certainly(expr.value);
    case Op::variable: {
      const auto variable = static_cast<VarId>(expr.value);
      const auto known = known_value(variable);
      return known ? certainly(*known) : facts_.values_of(variable);
    }
    case Op::local: return locals_[expr.value];
    case Op::roll: return roll(expr);
    case Op::negation: {
      const Truth a = truth_of(expr.a);
      return as_values({a.no, a.yes});
    }
    case Op::both:
    case Op::either:
    case Op::choose:
      return for_all(as_values(truth_of(expr.a)), [&](Number holds) -> Possible {
        if (expr.op == Op::choose) return values_of(holds != 0 ? expr.b : expr.c);
        return (holds != 0) == (expr.op == Op::both) ? values_of(expr.b) : certainly(holds);
      });
    case Op::property:
      return for_all(values_of(expr.a), [&](Number of) -> Possible {
        return certainly(property(world_, static_cast<Property>(expr.value), of));
      });
    case Op::dark: return darkness();
    case Op::hand_count: return std::nullopt;
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::divide:
    case Op::remainder:
    case Op::minimum:
    case Op::maximum:
    case Op::bits_in_common:
    case Op::equal:
    case Op::greater:
    case Op::less: return calculate(expr.op, values_of(expr.a), values_of(expr.b));
    case Op::field:
    case Op::lies_in:
    case Op::encloses:
    case Op::has:
    case Op::sees: {
      const Possible values = for_all(values_of(expr.a), [&](Number noun) -> Possible {
        return is_item(world_, noun) ? about_item(expr, static_cast<ItemId>(noun)) : certainly(0);
      });
      return values || expr.op == Op::field ? values : either_truth();
    }
  }
  return std::nullopt;
}

Possible RelaxedCode::roll(const Expr& expr) const {
  if (forced_face_) return certainly(expr.value * std::clamp(*forced_face_, 1, expr.sides));
  if (expr.value * (expr.sides - 1) >= most_sums) return std::nullopt;
  ValueList sums;
  for (Number sum = expr.value; sum <= expr.value * expr.sides; ++sum) sums[sum] = Gate::always;
  return sums;
}

Possible RelaxedCode::calculate(Op op, const Possible& a, const Possible& b) {
  Possible unknown = op >= Op::bits_in_common ? Possible(either_truth()) : std::nullopt;
  if (!a || !b) return unknown;
  if (op == Op::equal && a->size() > 2 && b->size() > 2) return compare(*a, *b);
  if (a->size() * b->size() > most_pairs) return unknown;
  work_ += a->size() * b->size();
  Ways ways;
  for (const auto& [left, if_left] : *a) {
    for (const auto& [right, if_right] : *b)
      ways.add(arithmetic(op, left, right), circuit_.both(if_left, if_right));
  }
  return std::move(ways).join(circuit_);
}

// Two things that both vary can nearly always differ, so that is not worth a gate for each pair.
Possible RelaxedCode::compare(const ValueList& a, const ValueList& b) {
  std::vector<Gate> meetings;
  for (const auto& [value, gate] : a) {
    if (const auto same = b.find(value); same != b.end())
      meetings.push_back(circuit_.both(gate, same->second));
  }
  return as_values({circuit_.any(std::move(meetings)), Gate::always});
}

Possible RelaxedCode::darkness() const {
  if (!setting_.place || world_.places[*setting_.place].kind != PlaceKind::room) return either_truth();
  return as_values({Gate::always, facts_.not_dark(*setting_.place)});
}

Possible RelaxedCode::about_item(const Expr& expr, ItemId item) {
  switch (expr.op) {
    case Op::field: return facts_.values_of(world_.items[item].field(static_cast<Field>(expr.value)));
    case Op::lies_in: return lies_in(item, values_of(expr.b));
    case Op::sees: return as_values({facts_.in_scope(item, Facts::Scope::seen), Gate::always});
    case Op::has: return as_values({facts_.in_scope(item, Facts::Scope::had), facts_.is_out_of_hands(item)});
    case Op::encloses:
    case Op::constant:
    case Op::variable:
    case Op::local:
    case Op::roll:
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::divide:
    case Op::remainder:
    case Op::minimum:
    case Op::maximum:
    case Op::bits_in_common:
    case Op::equal:
    case Op::greater:
    case Op::less:
    case Op::both:
    case Op::either:
    case Op::negation:
    case Op::choose:
    case Op::property:
    case Op::dark:
    case Op::hand_count: break;
  }
  return either_truth();
}

Possible RelaxedCode::lies_in(ItemId item, const Possible& where) {
  if (!where || where->size() > 1) return either_truth();
  return for_all(where, [&](Number wanted) {
    const auto fits = [&](Location at) {
      const Map* map = map_at(world_, at);
      return number(at) == wanted || (map != nullptr && number(location_of(world_, map->place)) == wanted);
    };
    return for_all(
        facts_.values_of(world_.items[item].field(Field::location)), [&](Number value) -> Possible {
          const auto at = static_cast<Location>(value);
          const bool lies =
              at == Location::spread ? std::ranges::any_of(world_.items[item].spread, fits) : fits(at);
          return certainly(lies ? 1 : 0);
        });
  });
}

}  // namespace faden::check::ratchet
