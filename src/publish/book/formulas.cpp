#include "publish/book/formulas.hpp"

#include <fmt/core.h>

namespace faden::publish {
namespace {

int rank_of(const Expr& expr) {
  if (expr.op == Op::add || expr.op == Op::subtract || (expr.op == Op::constant && expr.value < 0)) return 1;
  return expr.op == Op::multiply || expr.op == Op::divide ? 2 : 3;
}

// The item, if the expression tests that it is in the player's hands.
std::optional<ItemId> tested_in_hands(const World& world, const Expr& test) {
  const Code& code = world.code;
  const auto item_of = [&](const Expr& expr) {
    const Expr& noun = code[expr.a];
    return noun.op == Op::constant && is_item(world, noun.value)
               ? std::optional(static_cast<ItemId>(noun.value))
               : std::nullopt;
  };
  if (test.op == Op::has) return item_of(test);
  if (test.op != Op::either || code[test.a].op != Op::equal) return std::nullopt;
  const Expr& field = code[code[test.a].a];
  const bool is_carried = field.op == Op::field && field.value == number(Field::location) &&
                          code[code[test.a].b].value == number(Location::carried);
  return is_carried ? item_of(field) : std::nullopt;
}

bool is_truth(const Draft& draft, ExprId id) {
  const Expr& expr = draft.world.code[id];
  if (expr.op != Op::variable) return (expr.op >= Op::equal && expr.op <= Op::negation) || expr.op == Op::has;
  const Variable& variable = draft.world.variables[static_cast<VarId>(expr.value)];
  return variable.type == VarType::truth || variable.role == VarRole::visited;
}

// The variable whose type the expression has, if it is no mere number.
std::optional<VarId> model_of(const Draft& draft, ExprId id) {
  const Expr& expr = draft.world.code[id];
  if (expr.op == Op::variable) return static_cast<VarId>(expr.value);
  const auto let = expr.op == Op::local ? draft.lets.find(expr.value) : draft.lets.end();
  return let != draft.lets.end() ? model_of(draft, let->second) : std::nullopt;
}

std::string refuse_test(Draft& draft) {
  draft.refuse("keep track of this", "on paper an item is had or not; test 'has ITEM', or use a variable");
  return "";
}

std::string word_sum(Draft& draft, const Expr& expr) {
  const Code& code = draft.world.code;
  const auto operand = [&](ExprId id, int least) {
    const std::string words = word_value(draft, id);
    return rank_of(code[written_out(draft, id)]) < least ? "(" + words + ")" : words;
  };
  const int rank = rank_of(expr);
  if (expr.op == Op::subtract && expr.a == ExprId::zero) return "−" + operand(expr.b, 3);
  const std::string left = operand(expr.a, rank);
  constexpr std::array signs{"+", "−", "×", "÷"};
  return fmt::format("{} {} {}", left, signs[number(expr.op) - number(Op::add)], operand(expr.b, rank + 1));
}

std::string word_junction(Draft& draft, const Expr& test, bool holds) {
  const Code& code = draft.world.code;
  const bool is_and = (test.op == Op::both) == holds;
  const auto operand = [&](ExprId id) {
    bool sense = holds;
    for (; code[id].op == Op::negation; id = code[id].a) sense = !sense;
    const Expr& inner = code[id];
    const bool is_junction =
        (inner.op == Op::both || inner.op == Op::either) && !tested_in_hands(draft.world, inner);
    const std::string words = word_condition(draft, id, sense);
    return is_junction && ((inner.op == Op::both) == sense) != is_and ? "(" + words + ")" : words;
  };
  const std::string left = operand(test.a);
  return draft.phrases(is_and ? "book_and" : "book_or", {left, operand(test.b)});
}

std::string word_certainty(const Draft& draft, bool is_so) {
  return draft.phrases(is_so ? "book_equal" : "book_unequal", {"1", "1"});
}

std::string word_comparison(Draft& draft, const Expr& test, bool holds) {
  if (model_of(draft, test.a) == draft.world.player.place) {
    draft.needs.insert(Need::bookmark);
    return draft.phrases(holds ? "book_at" : "book_not_at",
                         {word_value(draft, test.b, draft.world.player.place)});
  }
  const Expr& a = draft.world.code[written_out(draft, test.a)];
  const Expr& b = draft.world.code[written_out(draft, test.b)];
  if (test.op == Op::equal && a.op == Op::constant && b.op == Op::constant)
    return word_certainty(draft, holds == (a.value == b.value));
  if (is_truth(draft, test.a) && b.op == Op::constant)
    return word_condition(draft, test.a, holds == (b.value != 0));
  constexpr std::array<std::array<const char*, 2>, 3> keys{
      {{"book_unequal", "book_equal"}, {"book_at_most", "book_greater"}, {"book_at_least", "book_less"}}};
  const std::string left = word_value(draft, test.a, model_of(draft, test.b));
  return draft.phrases(keys[number(test.op) - number(Op::equal)][holds],
                       {left, word_value(draft, test.b, model_of(draft, test.a))});
}

std::string word_flag(Draft& draft, VarId flag, bool holds) {
  if (draft.world.variables[flag].role != VarRole::visited)
    return draft.phrases(holds ? "book_ticked" : "book_unticked", {draft.terms.variable(flag)});
  PlaceId place{};
  while (draft.world.places[place].visited != flag) place = PlaceId{number(place) + 1};
  draft.visits_asked.insert(place);
  draft.needs.insert(Need::visits);
  return draft.phrases(holds ? "book_visited" : "book_unvisited", {draft.section_of(place)});
}

}  // namespace

ExprId written_out(const Draft& draft, ExprId id) {
  const Code& code = draft.world.code;
  const auto let = code[id].op == Op::local ? draft.lets.find(code[id].value) : draft.lets.end();
  return let != draft.lets.end() && code[let->second].op == Op::constant ? let->second : id;
}

std::string word_dice(const Draft& draft, int count, int sides) {
  return fmt::format(R"(<span class="dice">{}</span>)",
                     draft.phrases("book_dice", {std::to_string(count), std::to_string(sides)}));
}

std::string word_constant(const Draft& draft, Number value, std::optional<VarId> like) {
  const VarType type = like ? draft.world.variables[*like].type : VarType::number;
  if (type == VarType::list) return draft.terms.list_value(draft.world.variables[*like].values[value]);
  if (type == VarType::place) return draft.section_of(static_cast<PlaceId>(value));
  return value < 0 ? fmt::format("−{}", -value) : std::to_string(value);
}

std::string word_value(Draft& draft, ExprId value, std::optional<VarId> like) {
  const Expr& expr = draft.world.code[written_out(draft, value)];
  if (is_truth(draft, value)) return draft.phrases("book_one_if", {word_condition(draft, value)});
  switch (expr.op) {
    case Op::constant: return word_constant(draft, expr.value, like);
    case Op::local: return draft.terms.note(expr.value);
    case Op::variable:
      if (draft.world.variables[static_cast<VarId>(expr.value)].role != VarRole::declared) break;
      return draft.terms.variable(static_cast<VarId>(expr.value));
    case Op::roll:
      draft.dice.try_emplace(expr.sides, static_cast<int>(expr.value));
      return word_dice(draft, static_cast<int>(expr.value), expr.sides);
    case Op::divide: draft.needs.insert(Need::division); [[fallthrough]];
    case Op::add:
    case Op::subtract:
    case Op::multiply: return word_sum(draft, expr);
    case Op::remainder: draft.needs.insert(Need::remainder); [[fallthrough]];
    case Op::minimum:
    case Op::maximum: {
      constexpr std::array keys{"book_remainder", "book_minimum", "book_maximum"};
      const std::string left = word_value(draft, expr.a);
      return draft.phrases(keys[number(expr.op) - number(Op::remainder)], {left, word_value(draft, expr.b)});
    }
    default: break;
  }
  return refuse_test(draft);
}

std::string word_condition(Draft& draft, ExprId condition, bool holds) {
  const Expr& test = draft.world.code[written_out(draft, condition)];
  if (const auto item = tested_in_hands(draft.world, test))
    return draft.phrases(holds ? "book_has" : "book_lacks", {draft.item_term(*item)});
  switch (test.op) {
    case Op::constant: return word_certainty(draft, holds == (test.value != 0));
    case Op::negation: return word_condition(draft, test.a, !holds);
    case Op::both:
    case Op::either: return word_junction(draft, test, holds);
    case Op::equal:
    case Op::greater:
    case Op::less: return word_comparison(draft, test, holds);
    case Op::variable: return word_flag(draft, static_cast<VarId>(test.value), holds);
    case Op::local:
      return draft.phrases(holds ? "book_equal" : "book_unequal", {draft.terms.note(test.value), "1"});
    default: return refuse_test(draft);
  }
}

}  // namespace faden::publish
