#include "publish/book/formulas.hpp"

#include <fmt/core.h>

namespace faden::publish {
namespace {

int rank_of(Op op) {
  if (op == Op::add || op == Op::subtract) return 1;
  return op == Op::multiply || op == Op::divide ? 2 : 3;
}

// The variable whose type the expression has, if it is no mere number.
std::optional<VarId> model_of(const Draft& draft, ExprId id) {
  const Expr& expr = draft.world.code[id];
  if (expr.op == Op::variable) return static_cast<VarId>(expr.value);
  const auto let = expr.op == Op::local ? draft.lets.find(expr.value) : draft.lets.end();
  return let != draft.lets.end() && let->second < id ? model_of(draft, let->second) : std::nullopt;
}

std::string refuse_test(Draft& draft) {
  draft.refuse("keep track of this", "on paper an item is had or not; test 'has ITEM', or use a variable");
  return "";
}

std::string word_sum(Draft& draft, const Expr& expr) {
  const Code& code = draft.world.code;
  const auto operand = [&](ExprId id, int least) {
    const std::string words = word_value(draft, id);
    return rank_of(code[id].op) < least ? "(" + words + ")" : words;
  };
  const int rank = rank_of(expr.op);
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
        (inner.op == Op::both || inner.op == Op::either) && !tested_in_hands(code, inner);
    const std::string words = word_condition(draft, id, sense);
    return is_junction && ((inner.op == Op::both) == sense) != is_and ? "(" + words + ")" : words;
  };
  const std::string left = operand(test.a);
  return draft.phrases(is_and ? "book_and" : "book_or", {left, operand(test.b)});
}

std::string word_comparison(Draft& draft, const Expr& test, bool holds) {
  if (model_of(draft, test.a) == draft.world.player.place)
    return draft.phrases(holds ? "book_at" : "book_not_at",
                         {word_value(draft, test.b, draft.world.player.place)});
  if (is_truth(draft, test.a) && draft.world.code[test.b].op == Op::constant)
    return word_condition(draft, test.a, holds == (test.b == ExprId::one));
  constexpr std::array<std::array<const char*, 2>, 3> keys{
      {{"book_unequal", "book_equal"}, {"book_at_most", "book_greater"}, {"book_at_least", "book_less"}}};
  const std::string left = word_value(draft, test.a, model_of(draft, test.b));
  return draft.phrases(keys[number(test.op) - number(Op::equal)][holds],
                       {left, word_value(draft, test.b, model_of(draft, test.a))});
}

std::string word_flag(Draft& draft, VarId flag, bool holds) {
  if (draft.world.variables[flag].role != VarRole::visited)
    return draft.phrases(holds ? "book_ticked" : "book_unticked", {draft.term(flag)});
  PlaceId place{};
  while (draft.world.places[place].visited != flag) place = PlaceId{number(place) + 1};
  draft.visits_asked.insert(place);
  return draft.phrases(holds ? "book_visited" : "book_unvisited", {draft.section_of(place)});
}

}  // namespace

std::optional<ItemId> tested_in_hands(const Code& code, const Expr& test) {
  if (test.op == Op::has && code[test.a].op == Op::constant) return static_cast<ItemId>(code[test.a].value);
  if (test.op != Op::either) return std::nullopt;
  const Expr& first = code[test.a];
  const bool is_carried = first.op == Op::equal && code[first.a].op == Op::field &&
                          code[first.b].value == number(Location::carried);
  return is_carried ? std::optional(static_cast<ItemId>(code[code[first.a].a].value)) : std::nullopt;
}

bool is_truth(const Draft& draft, ExprId id) {
  const Expr& expr = draft.world.code[id];
  if (expr.op == Op::variable) {
    const Variable& variable = draft.world.variables[static_cast<VarId>(expr.value)];
    return variable.type == VarType::truth || variable.role == VarRole::visited;
  }
  if (expr.op != Op::local) return (expr.op >= Op::equal && expr.op <= Op::negation) || expr.op == Op::has;
  const auto let = draft.lets.find(expr.value);
  return let != draft.lets.end() && let->second < id && is_truth(draft, let->second);
}

std::string let_term(Number local) {
  const Number index = local - number(Local::first_let);
  return sheet_term(index < 3 ? std::string(1, static_cast<char>('X' + index))
                              : fmt::format("X{}", index - 1));
}

std::string word_constant(const Draft& draft, Number value, std::optional<VarId> like) {
  const VarType type = like ? draft.world.variables[*like].type : VarType::number;
  if (type == VarType::list) return sheet_term(draft.world.variables[*like].values[value]);
  if (type == VarType::place) return draft.section_of(static_cast<PlaceId>(value));
  return value < 0 ? fmt::format("−{}", -value) : std::to_string(value);
}

std::string word_value(Draft& draft, ExprId value, std::optional<VarId> like) {
  const Expr& expr = draft.world.code[value];
  if (is_truth(draft, value)) return draft.phrases("book_one_if", {word_condition(draft, value)});
  switch (expr.op) {
    case Op::constant: return word_constant(draft, expr.value, like);
    case Op::local: return let_term(expr.value);
    case Op::variable:
      if (draft.world.variables[static_cast<VarId>(expr.value)].role != VarRole::declared) break;
      return draft.term(static_cast<VarId>(expr.value));
    case Op::roll:
      draft.has_dice = true;
      return fmt::format(
          R"(<span class="dice">{}</span>)",
          draft.phrases("book_dice", {std::to_string(expr.value), std::to_string(expr.sides)}));
    case Op::divide: draft.has_division = true; [[fallthrough]];
    case Op::add:
    case Op::subtract:
    case Op::multiply: return word_sum(draft, expr);
    case Op::remainder:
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
  const Expr& test = draft.world.code[condition];
  if (const auto item = tested_in_hands(draft.world.code, test))
    return draft.phrases(holds ? "book_has" : "book_lacks", {draft.item_term(*item)});
  switch (test.op) {
    case Op::constant:
      return draft.phrases(holds == (test.value != 0) ? "book_equal" : "book_unequal", {"1", "1"});
    case Op::negation: return word_condition(draft, test.a, !holds);
    case Op::both:
    case Op::either: return word_junction(draft, test, holds);
    case Op::equal:
    case Op::greater:
    case Op::less: return word_comparison(draft, test, holds);
    case Op::variable: return word_flag(draft, static_cast<VarId>(test.value), holds);
    case Op::local: return draft.phrases(holds ? "book_equal" : "book_unequal", {let_term(test.value), "1"});
    default: return refuse_test(draft);
  }
}

}  // namespace faden::publish
