#include "check/ratchet/symbolic/evaluator.hpp"

#include <algorithm>
#include <limits>

#include "check/ratchet/symbolic/queries.hpp"

namespace faden::check::ratchet::symbolic {
namespace {

constexpr Number lowest_number = std::numeric_limits<Number>::min();
constexpr Number highest_number = std::numeric_limits<Number>::max();

// Beyond this many values of one variable, or outcomes of one expression, trying each is hopeless.
constexpr Number most_options = 1 << 14;

// The values of x for which `x op constant` holds.
std::pair<Number, Number> solutions(Op op, Number constant) {
  if (op == Op::equal) return {constant, constant};
  if (op == Op::less) return {lowest_number, constant - 1};
  return constant == highest_number ? std::pair{Number{1}, Number{0}}
                                    : std::pair{constant + 1, highest_number};
}

Op mirrored(Op op) {
  if (op == Op::equal) return op;
  return op == Op::less ? Op::greater : Op::less;
}

// `term op constant` as a term, where that needs no look at each value.
std::optional<Term> with_constant(Op op, Term term, Number constant) {
  constexpr Number safe = Number{1} << 40U;
  if (std::max({std::abs(constant), std::abs(term.offset), std::abs(term.low), std::abs(term.high)}) > safe)
    return std::nullopt;
  if (op == Op::minimum) return clamped(term, lowest_number, constant);
  if (op == Op::maximum) return clamped(term, constant, highest_number);
  if (op != Op::add && op != Op::subtract) return std::nullopt;
  const Number step = op == Op::add ? constant : -constant;
  return Term{term.level, term.offset + step, term.low + step, term.high + step};
}

}  // namespace

Reach& Evaluator::reach(const Progression& done) {
  std::unique_ptr<Reach>& known = reaches_[done];
  if (known) return *known;
  known = std::make_unique<Reach>(space_, done, [this, done] {
    const auto room = place_at(space_.world, done.position.here);
    return room ? test(space_.world.places[*room].dark, {done, {}}, Set::all).yes : Set::none;
  });
  return *known;
}

void Evaluator::forget_reaches() {
  constexpr std::size_t worth_keeping = 1024;
  if (reaches_.size() > worth_keeping) reaches_.clear();
}

std::vector<Option> Evaluator::merged(std::vector<Option> options) {
  std::erase_if(options, [](const Option& option) { return option.states == Set::none; });
  if (options.size() < 2) return options;
  std::ranges::sort(options, {}, &Option::term);
  std::vector<Option> result;
  for (const Option& option : options) {
    if (result.empty() || result.back().term != option.term)
      result.push_back(option);
    else
      result.back().states = space_.diagrams.unite(result.back().states, option.states);
  }
  return result;
}

std::vector<Option> Evaluator::constants(const Option& option) {
  const Term& term = option.term;
  if (term.is_constant()) return {option};
  const Variable& variable = space_.world.variables[space_.variables[term.level]];
  const std::vector<ItemId>& holders = space_.assumptions.holders;
  const auto is_never_had = [&](Number value) {
    if (variable.role != VarRole::item_field || variable.type != VarType::location) return false;
    const ItemId holder = holder_at(space_.world, static_cast<Location>(value));
    return !is_possible(space_, term.level, value - term.offset) ||
           (holder != Noun::none && std::ranges::find(holders, holder) == holders.end());
  };
  std::vector<Option> results;
  for (const Interval& interval : values_in(space_.diagrams, option.states, term.level)) {
    const Number last = std::clamp(interval.high + term.offset, term.low, term.high);
    for (Number value = std::clamp(interval.low + term.offset, term.low, term.high); value <= last; ++value) {
      if (std::ssize(results) > most_options) {
        space_.diagrams.give_up();
        return {};
      }
      if (!is_never_had(value))
        results.push_back(
            {space_.diagrams.intersect(option.states, within(space_, term, value, value)), Term::of(value)});
    }
  }
  return merged(std::move(results));
}

std::vector<Option> Evaluator::constants(ExprId id, const Frame& frame, Set states) {
  std::vector<Option> found = options(id, frame, states);
  if (std::ranges::all_of(found, [](const Option& option) { return option.term.is_constant(); }))
    return found;
  std::vector<Option> results;
  for (const Option& option : found) std::ranges::copy(constants(option), std::back_inserter(results));
  return merged(std::move(results));
}

void Evaluator::calculate(Op op, const Option& a, const Option& b, std::vector<Option>& results) {
  if (a.term.is_constant() && b.term.is_constant()) {
    results.push_back({b.states, Term::of(arithmetic(op, a.term.offset, b.term.offset))});
    return;
  }
  std::optional<Term> term;
  if (b.term.is_constant())
    term = with_constant(op, a.term, b.term.offset);
  else if (a.term.is_constant() && op != Op::subtract)
    term = with_constant(op, b.term, a.term.offset);
  if (term) {
    results.push_back({b.states, *term});
  } else if (!b.term.is_constant()) {
    for (const Option& one : constants(b)) calculate(op, a, one, results);
  } else {
    for (const Option& one : constants({b.states, a.term})) calculate(op, one, {one.states, b.term}, results);
  }
  if (std::ssize(results) > most_options * 64) space_.diagrams.give_up();
}

std::vector<Option> Evaluator::calculate(const Expr& expr, const Frame& frame, Set states) {
  std::vector<Option> results;
  for (const Option& a : options(expr.a, frame, states)) {
    for (const Option& b : options(expr.b, frame, a.states)) calculate(expr.op, a, b, results);
  }
  return merged(std::move(results));
}

std::vector<Option> Evaluator::options(ExprId id, const Frame& frame, Set states) {
  if (states == Set::none || space_.diagrams.is_spent()) return {};
  const World& world = space_.world;
  const Expr& expr = world.code[id];
  std::vector<Option> results;
  switch (expr.op) {
    case Op::constant: return {{states, Term::of(expr.value)}};
    case Op::variable: return {{states, term_of(space_, frame.done, static_cast<VarId>(expr.value))}};
    case Op::local:
      return {{states, expr.value < std::ssize(frame.locals) ? frame.locals[expr.value] : Term::of(0)}};
    case Op::roll: {
      const Number lowest = expr.value * std::clamp(space_.forced_face.value_or(1), 1, expr.sides);
      const Number highest = space_.forced_face ? lowest : expr.value * expr.sides;
      if (highest - lowest > most_options) space_.diagrams.give_up();
      for (Number sum = lowest; sum <= highest && !space_.diagrams.is_spent(); ++sum)
        results.push_back({states, Term::of(sum)});
      return results;
    }
    case Op::choose: {
      const Split split = test(expr.a, frame, states);
      results = options(expr.b, frame, split.yes);
      std::ranges::copy(options(expr.c, frame, split.no), std::back_inserter(results));
      break;
    }
    case Op::property:
      results = constants(expr.a, frame, states);
      for (Option& option : results)
        option.term = Term::of(property(world, static_cast<Property>(expr.value), option.term.offset));
      break;
    case Op::field:
      results = constants(expr.a, frame, states);
      for (Option& option : results) {
        const auto item = static_cast<ItemId>(option.term.offset);
        option.term = is_item(world, item) ? term_of(space_, frame.done,
                                                     world.items[item].field(static_cast<Field>(expr.value)))
                                           : Term::of(0);
      }
      break;
    case Op::hand_count:
      for (int count = 0; count <= world.items.size(); ++count) {
        Reach& hands = reach(frame.done);
        results.push_back(
            {space_.diagrams.subtract(space_.diagrams.intersect(states, hands.holds_fewer_than(count + 1)),
                                      hands.holds_fewer_than(count)),
             Term::of(count)});
      }
      break;
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::divide:
    case Op::remainder:
    case Op::minimum:
    case Op::maximum:
    case Op::bits_in_common: return calculate(expr, frame, states);
    case Op::equal:
    case Op::greater:
    case Op::less:
    case Op::both:
    case Op::either:
    case Op::negation:
    case Op::lies_in:
    case Op::encloses:
    case Op::has:
    case Op::sees:
    case Op::dark:
      const Split split = test(id, frame, states);
      results = {{split.no, Term::of(0)}, {split.yes, Term::of(1)}};
  }
  return merged(std::move(results));
}

void Evaluator::add_to(Split& split, Set states, Set holding) {
  split.yes = space_.diagrams.unite(split.yes, space_.diagrams.intersect(states, holding));
  split.no = space_.diagrams.unite(split.no, space_.diagrams.subtract(states, holding));
}

Split Evaluator::compare(const Expr& expr, const Frame& frame, Set states) {
  Split split;
  const Code& code = space_.world.code;
  if (code[expr.a].op == Op::hand_count && code[expr.b].op == Op::constant && expr.op != Op::greater) {
    const bool is_supposed =
        supposed_load && supposed_load->limit == code[expr.b].value && expr.op == Op::less;
    if (is_supposed && frame.done.writes.empty())
      return supposed_load->holds ? Split{states, {}} : Split{{}, states};
    // A carry limit, which is one small diagram rather than one for each count.
    Reach& hands = reach(frame.done);
    const Set fewer = hands.holds_fewer_than(code[expr.b].value);
    add_to(split, states,
           expr.op == Op::less
               ? fewer
               : space_.diagrams.subtract(hands.holds_fewer_than(code[expr.b].value + 1), fewer));
    return split;
  }
  const auto add = [&](Op op, Set where, const Term& term, Number constant) {
    const auto [low, high] = solutions(op, constant);
    add_to(split, where, within(space_, term, low, high));
  };
  for (const Option& a : options(expr.a, frame, states)) {
    for (const Option& b : options(expr.b, frame, a.states)) {
      if (a.term.is_constant()) {
        add(mirrored(expr.op), b.states, b.term, a.term.offset);
        continue;
      }
      for (const Option& one : constants(b)) add(expr.op, one.states, a.term, one.term.offset);
    }
  }
  return split;
}

// Of all the locations that the term may be, only those in a holder can be enclosed.
Set Evaluator::enclosing(ItemId item, const Term& location, Reach& scope) {
  if (location.is_constant()) return scope.encloses(item, static_cast<Location>(location.offset));
  Set states = Set::none;
  for (const ItemId holder : space_.assumptions.holders) {
    const Location inside = location_of(holder);
    const Set is_there = within(space_, location, number(inside), number(inside));
    if (is_there != Set::none)
      states =
          space_.diagrams.unite(states, space_.diagrams.intersect(is_there, scope.encloses(item, inside)));
  }
  return states;
}

Split Evaluator::test_item(const Expr& expr, const Frame& frame, Set states) {
  Split split;
  for (const Option& noun : constants(expr.a, frame, states)) {
    const auto item = static_cast<ItemId>(noun.term.offset);
    Reach& scope = reach(frame.done);
    if (!is_item(space_.world, item)) {
      add_to(split, noun.states, Set::none);
    } else if (expr.op == Op::has || expr.op == Op::sees) {
      add_to(split, noun.states, expr.op == Op::has ? scope.has(item) : scope.sees(item));
    } else if (expr.op == Op::encloses) {
      for (const Option& where : options(expr.b, frame, noun.states))
        add_to(split, where.states, enclosing(item, where.term, scope));
    } else {
      for (const Option& where : constants(expr.b, frame, noun.states))
        add_to(split, where.states, scope.lies_in(item, static_cast<Location>(where.term.offset)));
    }
  }
  return split;
}

Split Evaluator::test(ExprId id, const Frame& frame, Set states) {
  if (states == Set::none || space_.diagrams.is_spent()) return {};
  const Expr& expr = space_.world.code[id];
  Split split;
  switch (expr.op) {
    case Op::both: {
      const Split first = test(expr.a, frame, states);
      const Split second = test(expr.b, frame, first.yes);
      return {second.yes, space_.diagrams.unite(first.no, second.no)};
    }
    case Op::either: {
      const Split first = test(expr.a, frame, states);
      const Split second = test(expr.b, frame, first.no);
      return {space_.diagrams.unite(first.yes, second.yes), second.no};
    }
    case Op::negation: split = test(expr.a, frame, states); return {split.no, split.yes};
    case Op::dark: add_to(split, states, reach(frame.done).is_dark()); return split;
    case Op::lies_in:
    case Op::encloses:
    case Op::has:
    case Op::sees: return test_item(expr, frame, states);
    case Op::equal:
    case Op::greater:
    case Op::less: return compare(expr, frame, states);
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
    case Op::choose:
    case Op::property:
    case Op::field:
    case Op::hand_count: break;
  }
  for (const Option& option : options(id, frame, states))
    add_to(split, option.states, within(space_, option.term, 0, 0));
  return {split.no, split.yes};
}

}  // namespace faden::check::ratchet::symbolic
