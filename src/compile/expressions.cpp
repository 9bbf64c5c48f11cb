#include "compile/expressions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "base/text.hpp"
#include "compile/all_or_any.hpp"
#include "compile/definitions.hpp"
#include "compile/kinds.hpp"
#include "compile/limits.hpp"
#include "compile/offers.hpp"
#include "compile/operands.hpp"
#include "compile/predicates.hpp"
#include "compile/types.hpp"

namespace faden::compiler {
namespace {

class ExpressionReader {
 public:
  ExpressionReader(Compilation& c, Tokens& tokens, const Scope& scope)
      : c_(c), code_(c.code), tokens_(tokens), scope_(scope) {}

  // `model` is what the context expects, which decides what a bare name means.
  Typed disjunction(const Typed& model = {}, std::vector<Requirement>* parts = nullptr) {
    const Token first = tokens_.peek();
    Typed left = conjunction(model, parts);
    if (!tokens_.may_take("or")) return left;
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
    require_type(c_, tokens_, first.pos, value, truth({}));
    return code_.all({value.present, value.expr});
  }

 private:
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
      if (conditions.empty() && parts == nullptr && !tokens_.may_take("and")) return part;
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
    return symbol != nullptr && symbol->kind == NameKind::variable ? value_of(c_, *symbol) : otherwise;
  }

  Typed comparison(const Typed& model) {
    static constexpr std::array<std::string_view, 6> comparisons{"=", "!=", "<", ">", "<=", ">="};
    const Token first = tokens_.peek();
    const bool may_be_value = !sees_variable(c_, tokens_, scope_) && find_let(scope_, first.key) == nullptr;
    Typed left = sum(may_be_value ? list_on_the_right(model) : model);
    if (left.type == Type::noun || left.type == Type::unknown) {
      if (const auto holds = read_item_test(c_, tokens_, scope_, left)) left = truth(*holds);
    }
    while (true) {
      const Token sign = tokens_.peek();
      if (!is_among(sign.key, comparisons)) return left;
      accept_operator(sign.key);
      if (tokens_.sees("="))
        tokens_.fail(sign.pos, fmt::format("'{}=' is no operator", sign.key), "test with a single '='");
      const SourcePos right_pos = tokens_.peek().pos;
      const Typed right = sum(left);
      if (sign.key != "=" && sign.key != "!=") require_type(c_, tokens_, first.pos, left, {Type::number});
      require_type(c_, tokens_, right_pos, right, left);
      const auto test = [&](ExprId value) { return compare(sign.key, value, right.expr); };
      const auto plain = left.type == Type::number ? as_all_or_any(c_, left.expr, test) : std::nullopt;
      left = truth(code_.all({left.present, right.present, plain ? *plain : test(left.expr)}));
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
    require_type(c_, tokens_, pos, a, {Type::number});
    require_type(c_, tokens_, pos, b, {Type::number});
    return calculate(c_, tokens_, pos, op, a, b);
  }

  Typed primary(const Typed& model) {
    const Token token = tokens_.peek();
    offer_values(c_, tokens_, scope_, model);
    // No keyword gives a value of these types, so none is to be offered.
    if (tokens_.at_cursor() && (model.type == Type::list || model.type == Type::place))
      return other_name(model);
    if (token.kind == Token::Kind::dice) return dice();
    if (token.kind == Token::Kind::number && model.type != Type::place) {
      const Number value = tokens_.expect_integer("a number", 0, std::numeric_limits<Number>::max());
      return {Type::number, code_.constant(value), value, value};
    }
    if (tokens_.accept("true") || tokens_.accept("false"))
      return truth(token.key == "true" ? ExprId::one : ExprId::zero);
    if (tokens_.accept("(")) return closing(")", model);
    if ((tokens_.may_take("min") || tokens_.may_take("max")) && tokens_.peek(1).key == "(") {
      tokens_.next();
      accept_operator("(");
      const Typed first = closing(",", {});
      return numeric(token.pos, token.key == "min" ? Op::minimum : Op::maximum, first, closing(")", {}));
    }
    if (tokens_.may_take("count") && tokens_.peek(1).key == "(") {
      tokens_.next();
      accept_operator("(");
      return read_count(c_, tokens_, scope_);
    }
    if (const auto holds = read_player_test(c_, tokens_, scope_)) return truth(*holds);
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

  Typed named(const Typed& model) {
    const Token name = tokens_.peek();
    if (model.type == Type::list && tokens_.peek(1).key != ".") {
      if (const auto value = find_list_value(c_, model.variable, name.key)) {
        c_.index.mention_value(tokens_.next(), model.variable, *value);
        return {.type = Type::list, .expr = code_.constant(*value), .variable = model.variable};
      }
    }
    if (const Let* let = find_let(scope_, name.key); let != nullptr && tokens_.peek(1).key != ".") {
      c_.index.mention(tokens_.next(), let->name.pos);
      return let->value;
    }
    if (const Symbol* constant = accept_symbol(c_, tokens_, NameKind::constant))
      return value_of_constant(c_, *constant);
    if (const Symbol* definition = accept_symbol(c_, tokens_, NameKind::definition))
      return expand(*definition, name.pos, model);
    if (sees_variable(c_, tokens_, scope_)) return value_of(c_, read_variable(c_, tokens_, scope_));
    if (sees_noun(c_, tokens_, scope_)) return read_noun(c_, tokens_, scope_);
    if (const Symbol* topic = find_symbol(c_.topics, name.key);
        topic != nullptr && model.type == Type::noun) {
      c_.index.mention(tokens_.next(), topic->pos);
      return {Type::noun, code_.constant(c_.world.items.size() + topic->index)};
    }
    return other_name(model);
  }

  // Its operators count as those of this expression, which bounds the depth of the whole.
  Typed expand(const Symbol& definition, SourcePos pos, const Typed& model) {
    if (!begin_definition(c_, definition)) return {};
    Tokens tokens = c_.definitions[definition.index].rest;
    const Token first = tokens.peek();
    Scope scope = scope_;
    scope.lets.clear();
    ExpressionReader inner(c_, tokens, scope);
    inner.operators_ = operators_;
    const Typed value = inner.disjunction(model);
    operators_ = inner.operators_;
    tokens.expect_end();
    end_definition(c_, definition);
    if (tokens.failed() || !may_copy(c_, std::ssize(tokens.source_since(first)), pos)) {
      tokens_.give_up();
      return {};
    }
    return value;
  }

  Typed other_name(const Typed& model) {
    const Token name = tokens_.peek();
    const bool is_declared = find_symbol(c_.names, name.key) != nullptr;
    if (!is_declared && scope_.lacks_caller) {
      c_.index.mention(tokens_.next(), {}, Mention::Kind::unresolved);
    } else if (model.type == Type::list) {
      tokens_.fail(name.pos, fmt::format("'{}' is none of this list's values", name.text),
                   c_.diagnostics.suggest(name.text, values_of(c_, model),
                                          "they are " + join(values_of(c_, model), ", ")));
    } else if (is_declared || model.type == Type::place) {
      return {Type::place, code_.constant(expect_place(c_, tokens_).value_or(PlaceId{}))};
    } else {
      expect_symbol(c_, tokens_, c_.names, {NameKind::variable, NameKind::text, NameKind::item});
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

}  // namespace

Typed read_expression(Compilation& c, Tokens& tokens, const Scope& scope) {
  return ExpressionReader(c, tokens, scope).disjunction();
}

Typed read_value_like(Compilation& c, Tokens& tokens, const Scope& scope, const Typed& model) {
  ExpressionReader reader(c, tokens, scope);
  const SourcePos pos = tokens.peek().pos;
  const Typed value = reader.disjunction(model);
  require_type(c, tokens, pos, value, model);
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
