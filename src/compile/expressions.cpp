#include "compile/expressions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "base/text.hpp"
#include "compile/limits.hpp"
#include "compile/operands.hpp"

namespace faden::compiler {
namespace {

std::string_view description_of(Type type) {
  constexpr std::array<std::string_view, 7> texts{"",        "a number", "a truth value", "a list's value",
                                                  "a place", "an item",  "a text"};
  return texts[number(type)];
}

Typed truth(ExprId expr) { return {Type::truth, expr, 0, 1}; }

class ExpressionReader {
 public:
  ExpressionReader(Compilation& c, Tokens& tokens, const Scope& scope)
      : c_(c), code_(c.code), tokens_(tokens), scope_(scope) {}

  // `model` is what the context expects, which decides what a bare name means.
  Typed disjunction(const Typed& model = {}, std::vector<Requirement>* parts = nullptr) {
    const Token first = tokens_.peek();
    Typed left = conjunction(model, parts);
    if (!tokens_.sees("or")) return left;
    std::vector<ExprId> options{condition(left, first)};
    while (accept_operator("or")) {
      const Token next = tokens_.peek();
      options.push_back(condition(conjunction({}, nullptr), next));
    }
    left = truth(code_.any(options));
    if (parts != nullptr) *parts = {{left.expr, std::string(tokens_.source_since(first))}};
    return left;
  }

  ExprId condition(const Typed& value, const Token& first) {
    require(value, truth({}), first.pos);
    return code_.all({value.present, value.expr});
  }

  void require(const Typed& value, const Typed& model, SourcePos pos) {
    if (value.type == Type::unknown || model.type == Type::unknown) return;
    if (value.type == Type::text || model.type == Type::text) {
      tokens_.fail(pos, "a text variable can only be printed", "test an 'answer' instead");
    } else if (value.type != model.type) {
      const bool wants_test = model.type == Type::truth;
      tokens_.fail(
          pos,
          fmt::format("this is {}, but {} is needed", description_of(value.type), description_of(model.type)),
          wants_test ? "write a test, such as 'gold > 0', 'has lamp' or 'player in hall'" : "");
    } else if (value.type == Type::list && values_of(value) != values_of(model)) {
      tokens_.fail(pos, "this is a value of another list",
                   "the values here are " + join(values_of(model), ", "));
    }
  }

 private:
  const std::vector<std::string>& values_of(const Typed& list) const {
    return c_.world.variables[VarId{list.variable}].values;
  }

  bool accept_operator(std::string_view key) {
    const SourcePos pos = tokens_.peek().pos;
    if (!tokens_.accept(key)) return false;
    if (++operators_ > limits::operators) {
      tokens_.fail(pos, fmt::format("this expression passes the limit of {} operators", limits::operators),
                   "name its parts with 'let'");
    }
    return true;
  }

  Typed conjunction(const Typed& model, std::vector<Requirement>* parts) {
    std::vector<ExprId> conditions;
    do {
      const Token first = tokens_.peek();
      const Typed part = negation(model);
      if (conditions.empty() && parts == nullptr && !tokens_.sees("and")) return part;
      conditions.push_back(condition(part, first));
      if (parts != nullptr) parts->push_back({conditions.back(), std::string(tokens_.source_since(first))});
    } while (accept_operator("and"));
    return truth(code_.all(conditions));
  }

  Typed negation(const Typed& model) {
    int count = 0;
    while (accept_operator("not")) ++count;
    const Token first = tokens_.peek();
    const Typed value = comparison(model);
    if (count == 0) return value;
    const ExprId holds = condition(value, first);
    return truth(count % 2 == 1 ? code_.negation(holds) : holds);
  }

  // In `calm = mood` and `3 = next`, the variable on the right says what the first word means.
  Typed list_on_the_right(const Typed& otherwise) {
    if (tokens_.peek(1).key != "=" && tokens_.peek(1).key != "!=") return otherwise;
    const Symbol* symbol = find_symbol(c_.names, tokens_.peek(2).key);
    return symbol != nullptr && symbol->kind == Symbol::Kind::variable ? value_of(c_, *symbol) : otherwise;
  }

  Typed comparison(const Typed& model) {
    static constexpr std::array<std::string_view, 6> comparisons{"=", "!=", "<", ">", "<=", ">="};
    const Token first = tokens_.peek();
    const bool may_be_value = !sees_variable(c_, tokens_) && find_let(scope_, first.key) == nullptr;
    Typed left = sum(may_be_value ? list_on_the_right(model) : model);
    if (left.type == Type::noun || left.type == Type::unknown) left = item_test(left);
    while (true) {
      const Token sign = tokens_.peek();
      if (std::ranges::find(comparisons, sign.key) == comparisons.end()) return left;
      accept_operator(sign.key);
      if (tokens_.sees("="))
        tokens_.fail(sign.pos, fmt::format("'{}=' is no operator", sign.key), "test with a single '='");
      const SourcePos right_pos = tokens_.peek().pos;
      const Typed right = sum(left);
      if (sign.key != "=" && sign.key != "!=") require(left, {Type::number}, first.pos);
      require(right, left, right_pos);
      left = truth(code_.all({left.present, right.present, compare(sign.key, left.expr, right.expr)}));
    }
  }

  // The left side is always evaluated first, since dice fall from left to right.
  ExprId compare(std::string_view sign, ExprId a, ExprId b) {
    if (sign == "=") return code_.equal(a, b);
    if (sign == "!=") return code_.negation(code_.equal(a, b));
    if (sign == "<") return code_.apply(Op::less, a, b);
    if (sign == ">=") return code_.negation(code_.apply(Op::less, a, b));
    const ExprId greater = code_.apply(Op::greater, a, b);
    return sign == ">" ? greater : code_.negation(greater);
  }

  Typed item_test(const Typed& item) {
    if (tokens_.accept("in")) return truth(lies_in(item.expr));
    if (tokens_.sees("at") && tokens_.peek(1).kind == Token::Kind::string) {
      tokens_.next();
      return truth(read_glyph_test(c_, tokens_, code_.field(item.expr, Field::location)));
    }
    if (!tokens_.accept("is")) return item;
    const auto [field, wanted] = read_item_flag(tokens_);
    ExprId holds = code_.field(item.expr, field);
    if (field == Field::location) holds = code_.is(holds, Location::worn);
    return truth(wanted ? holds : code_.all({is_an_item(c_, item), code_.negation(holds)}));
  }

  ExprId lies_in(ExprId item) {
    const auto at = [&](ExprId location) { return code_.apply(Op::lies_in, item, location); };
    if (tokens_.accept("player")) return code_.in_hands(item);
    if (tokens_.accept("here")) return at(code_.variable(c_.world.player.here));
    if (tokens_.accept("nowhere")) return at(code_.constant(Location::nowhere));
    if (sees_noun(c_, tokens_) && !sees_variable(c_, tokens_)) {
      const Typed holder = read_noun(c_, tokens_, scope_);
      return code_.all({is_an_item(c_, holder), at(code_.property(Property::inside, holder.expr))});
    }
    const ExprId place = read_place(c_, tokens_, scope_);
    return at(code_.apply(Op::add, place, code_.constant(location_of(c_.world, PlaceId{0}))));
  }

  Typed sum(const Typed& model) {
    const SourcePos pos = tokens_.peek().pos;
    Typed left = product(model);
    for (bool adds = false; (adds = accept_operator("+")) || accept_operator("-");) {
      left = numeric(pos, adds ? Op::add : Op::subtract, left, product({}));
    }
    return left;
  }

  Typed product(const Typed& model) {
    const SourcePos pos = tokens_.peek().pos;
    Typed left = signed_value(model);
    while (true) {
      Op op = Op::multiply;
      if (accept_operator("/"))
        op = Op::divide;
      else if (accept_operator("%"))
        op = Op::remainder;
      else if (!accept_operator("*"))
        return left;
      left = numeric(pos, op, left, signed_value({}));
    }
  }

  Typed signed_value(const Typed& model) {
    const SourcePos pos = tokens_.peek().pos;
    int minuses = 0;
    while (accept_operator("-")) ++minuses;
    Typed value = primary(model);
    for (; minuses > 0; --minuses) value = numeric(pos, Op::subtract, {Type::number}, value);
    return value;
  }

  Typed numeric(SourcePos pos, Op op, const Typed& a, const Typed& b) {
    require(a, {Type::number}, pos);
    require(b, {Type::number}, pos);
    return calculate(c_, tokens_, pos, op, a, b);
  }

  Typed primary(const Typed& model) {
    const Token token = tokens_.peek();
    if (token.kind == Token::Kind::dice) return dice();
    if (token.kind == Token::Kind::number && model.type != Type::place) {
      const Number value = tokens_.expect_integer("a number", 0, std::numeric_limits<Number>::max());
      return {Type::number, code_.constant(value), value, value};
    }
    if (tokens_.accept("true") || tokens_.accept("false"))
      return truth(token.key == "true" ? ExprId::one : ExprId::zero);
    if (tokens_.accept("(")) return closing(")", model);
    if ((token.key == "min" || token.key == "max") && tokens_.peek(1).key == "(") {
      tokens_.next();
      accept_operator("(");
      const Typed first = closing(",", {});
      return numeric(token.pos, token.key == "min" ? Op::minimum : Op::maximum, first, closing(")", {}));
    }
    if (const auto holds = test()) return truth(*holds);
    if (token.is_name()) return named(model);
    tokens_.fail_expecting("a value",
                           token.kind == Token::Kind::string ? "write a list's value without quotes" : "");
    return {};
  }

  Typed closing(std::string_view closer, const Typed& model) {
    if (++brackets_ > limits::nesting) {
      tokens_.fail(tokens_.peek().pos,
                   fmt::format("brackets are nested deeper than the limit of {}", limits::nesting),
                   "name a part with 'let'");
    }
    const Typed value = tokens_.failed() ? Typed{} : disjunction(model);
    --brackets_;
    tokens_.expect(closer);
    return value;
  }

  Typed dice() {
    const Token token = tokens_.next();
    const auto parts = split(token.key, 'd');
    const Number count = parse_integer(parts[0]).value_or(0);
    const Number sides = parse_integer(parts[1]).value_or(0);
    if (!scope_.no_dice.empty()) {
      tokens_.fail(token.pos, fmt::format("dice cannot be rolled in {}", scope_.no_dice),
                   "roll them in a 'set' or 'let' beforehand");
    } else if (count < 1 || count > limits::dice || sides < 1 || sides > limits::sides) {
      tokens_.fail(token.pos, fmt::format("dice must be within the limits of 1d1 and {}d{}", limits::dice,
                                          limits::sides));
    }
    if (tokens_.failed()) return {};
    return {Type::number, code_.roll(static_cast<int>(count), static_cast<int>(sides)), count, count * sides};
  }

  std::optional<ExprId> test() {
    const Token token = tokens_.peek();
    if ((token.key == "dark" || token.key == "sees") && !scope_.no_sight.empty()) {
      tokens_.fail(token.pos, fmt::format("'{}' cannot be used in {}", token.key, scope_.no_sight),
                   "test 'has' or 'is lit' instead");
    }
    if (tokens_.accept("dark")) return code_.apply(Op::dark);
    if (tokens_.accept("sees")) return code_.apply(Op::sees, read_noun(c_, tokens_, scope_).expr);
    if (tokens_.accept("has")) return code_.apply(Op::has, read_noun(c_, tokens_, scope_).expr);
    if (tokens_.accept("visited")) {
      const auto place = expect_place(c_, tokens_);
      if (!place) return ExprId::zero;
      c_.world.variables[c_.world.places[*place].visited].is_fact = true;
      return code_.variable(c_.world.places[*place].visited);
    }
    if (!tokens_.accept("player")) return std::nullopt;
    if (tokens_.accept("at")) {
      return code_.all(
          {place_is(c_, PlaceKind::map), read_glyph_test(c_, tokens_, code_.variable(c_.world.player.here))});
    }
    tokens_.expect("in");
    return code_.equal(code_.variable(c_.world.player.place), read_place(c_, tokens_, scope_));
  }

  Typed named(const Typed& model) {
    const Token name = tokens_.peek();
    if (model.type == Type::list && tokens_.peek(1).key != ".") {
      if (const auto value = find_list_value(c_, model.variable, name.key)) {
        tokens_.next();
        return {.type = Type::list, .expr = code_.constant(*value), .variable = model.variable};
      }
    }
    if (const Let* let = find_let(scope_, name.key)) {
      tokens_.next();
      return let->value;
    }
    if (sees_variable(c_, tokens_)) return value_of(c_, read_variable(c_, tokens_, scope_));
    if (sees_noun(c_, tokens_)) return read_noun(c_, tokens_, scope_);
    if (const Symbol* topic = find_symbol(c_.topics, name.key);
        topic != nullptr && model.type == Type::noun) {
      tokens_.next();
      return {Type::noun, code_.constant(c_.world.items.size() + topic->index)};
    }
    return other_name(model);
  }

  Typed other_name(const Typed& model) {
    const Token name = tokens_.peek();
    const bool is_declared = find_symbol(c_.names, name.key) != nullptr;
    if (!is_declared && scope_.lacks_caller) {
      tokens_.next();
    } else if (model.type == Type::list) {
      tokens_.fail(
          name.pos, fmt::format("'{}' is none of this list's values", name.text),
          c_.diagnostics.suggest(name.text, values_of(model), "they are " + join(values_of(model), ", ")));
    } else if (is_declared || model.type == Type::place) {
      return {Type::place, code_.constant(expect_place(c_, tokens_).value_or(PlaceId{}))};
    } else {
      expect_symbol(c_, tokens_, c_.names, {Symbol::Kind::variable, Symbol::Kind::text, Symbol::Kind::item});
    }
    return {};
  }

  Compilation& c_;
  Builder& code_;
  Tokens& tokens_;
  const Scope& scope_;
  int operators_ = 0;
  int brackets_ = 0;
};

// The range of a result, or nothing if it could overflow.
std::optional<std::pair<Number, Number>> range_of(Op op, const Typed& a, const Typed& b) {
  if (op == Op::divide || op == Op::remainder) {
    Number most = std::max(-a.low, a.high);
    if (op == Op::remainder) most = std::min(most, std::max({-b.low, b.high, Number{1}}) - 1);
    if (op == Op::divide && b.low > 0)
      return std::pair(std::min(a.low / b.low, Number{0}), std::max(a.high / b.low, Number{0}));
    return std::pair(a.low >= 0 && b.low >= 0 ? 0 : -most, most);
  }
  std::vector<Number> corners;
  for (const Number x : {a.low, a.high}) {
    for (const Number y : {b.low, b.high}) {
      Number result = 0;
      const bool overflows = (op == Op::add && __builtin_add_overflow(x, y, &result)) ||
                             (op == Op::subtract && __builtin_sub_overflow(x, y, &result)) ||
                             (op == Op::multiply && __builtin_mul_overflow(x, y, &result));
      // The lowest number has no opposite, so it counts as too large.
      if (overflows || result == std::numeric_limits<Number>::min()) return std::nullopt;
      corners.push_back(arithmetic(op, x, y));
    }
  }
  return std::pair(std::ranges::min(corners), std::ranges::max(corners));
}

}  // namespace

Typed calculate(Compilation& c, Tokens& tokens, SourcePos pos, Op op, const Typed& a, const Typed& b) {
  if (a.type != Type::number || b.type != Type::number) return {};
  const auto range = range_of(op, a, b);
  if (!range) {
    tokens.fail(pos, "this could give a number that passes 64 bits",
                "narrow the variables' ranges, or use min()");
    return {};
  }
  return {Type::number, c.code.apply(op, a.expr, b.expr),  range->first, range->second,
          -1,           c.code.all({a.present, b.present})};
}

Typed read_expression(Compilation& c, Tokens& tokens, const Scope& scope) {
  return ExpressionReader(c, tokens, scope).disjunction();
}

Typed read_value_like(Compilation& c, Tokens& tokens, const Scope& scope, const Typed& model) {
  ExpressionReader reader(c, tokens, scope);
  const SourcePos pos = tokens.peek().pos;
  const Typed value = reader.disjunction(model);
  reader.require(value, model, pos);
  return value;
}

ExprId read_condition(Compilation& c, Tokens& tokens, const Scope& scope) {
  ExpressionReader reader(c, tokens, scope);
  const Token first = tokens.peek();
  return reader.condition(reader.disjunction(), first);
}

std::vector<Requirement> read_requirements(Compilation& c, Tokens& tokens, const Scope& scope) {
  std::vector<Requirement> parts;
  ExpressionReader(c, tokens, scope).disjunction({}, &parts);
  return parts;
}

}  // namespace faden::compiler
