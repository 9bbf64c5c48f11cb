#include <map>

#include "base/text.hpp"
#include "import/twine/expression.hpp"
#include "import/twine/tokens.hpp"

namespace faden::twine {
namespace {

struct HarloweOperator {
  int rank;
  Op op;
};

// `Op::member` stands for "contains", and `Op::unknown` for what works on collections and patterns only.
const std::map<std::string_view, HarloweOperator> harlowe_operators{
    {"where", {1, Op::unknown}},   {"via", {1, Op::unknown}},     {"making", {1, Op::unknown}},
    {"and", {2, Op::logical_and}}, {"or", {2, Op::logical_or}},   {"is", {3, Op::equal}},
    {"matches", {3, Op::unknown}}, {"contains", {4, Op::member}}, {"does", {4, Op::member}},
    {"<", {5, Op::less}},          {"<=", {5, Op::at_most}},      {">", {5, Op::greater}},
    {">=", {5, Op::at_least}},     {"+", {6, Op::add}},           {"-", {6, Op::subtract}},
    {"*", {7, Op::multiply}},      {"/", {7, Op::divide}},        {"%", {7, Op::remainder}},
};

bool is_call_of(const Expr& expr, std::string_view name) { return expr.op == Op::call && expr.name == name; }

Expr containment(Expr whole, Expr part) {
  const auto* name = literal<std::string>(part);
  if (name != nullptr && is_call_of(whole, "history") && whole.args.empty()) {
    // The history lacks the present stay.
    Expr present = binary(Op::choose, binary(Op::equal, {Op::passage_name}, part), constant(Integer{1}));
    present.args.push_back(constant(Integer{0}));
    return binary(Op::greater, unary(Op::visits, std::move(part)), std::move(present));
  }
  if (name != nullptr && whole.op == Op::member && whole.name == "tags" &&
      is_call_of(whole.args[0], "passage")) {
    return {Op::has_tag, {}, *name};
  }
  return binary(Op::unknown, std::move(whole), std::move(part));
}

Expr property_of(Expr object, const std::string& name) {
  if (!object.args.empty() && object.op == Op::call) return unary(Op::unknown, std::move(object));
  if (is_call_of(object, "history") && name == "last") return variable(previous_passage);
  if (is_call_of(object, "passage") && name == "name") return {Op::passage_name};
  return {Op::member, {std::move(object)}, name};
}

Expr macro_value(const std::string& name, std::vector<Expr> args) {
  static const std::set<std::string_view> acting{"loadgame", "set",     "put",  "move",
                                                 "goto",     "display", "macro"};
  // A style that is kept in a variable shows the hook that it is attached to, as true does.
  if (is_harlowe_style(name)) return constant(true);
  if (acting.contains(name) || name.starts_with("link") || name.starts_with('$')) return {Op::script};
  if (args.empty()) return {Op::call, {}, name};
  if (name == "random" && args.size() == 1) args.insert(args.begin(), constant(Integer{0}));
  if (name == "random" && args.size() == 2) return {Op::random, std::move(args)};
  if (name == "either") return {Op::either, std::move(args)};
  if (name == "visited")
    return binary(Op::greater, unary(Op::visits, std::move(args[0])), constant(Integer{0}));
  if (name == "floor" && args[0].op == Op::divide) return {Op::quotient, std::move(args[0].args)};
  if (name == "cond" && args.size() == 3) return {Op::choose, std::move(args)};
  if (name == "min" || name == "max") {
    Expr result = std::move(args[0]);
    for (std::size_t i = 1; i < args.size(); ++i) {
      result = binary(name == "min" ? Op::minimum : Op::maximum, std::move(result), std::move(args[i]));
    }
    return result;
  }
  return {Op::call, std::move(args), name};
}

// The last comparison that a condition spells out, or null.
const Expr* last_comparison(const Expr& expr) {
  if (is_comparison(expr.op)) return &expr;
  return is_logical(expr.op) ? last_comparison(expr.args.back()) : nullptr;
}

void replace_it(Expr& expr, const Expr& subject) {
  if (expr.op == Op::it) {
    // A larger subject, copied again and again, would double the expression each time.
    expr = subject.args.size() <= 2 && !holds_any(subject, {Op::it, Op::equal, Op::random, Op::either})
               ? subject
               : Expr{Op::unknown};
  } else {
    for (Expr& arg : expr.args) replace_it(arg, subject);
  }
}

// Spells out the short forms "$n > 1 and < 5" and "$n is 1 or 2".
Expr junction(Op op, Expr left, Expr right) {
  if (const Expr* before = last_comparison(left)) {
    if (literal<Integer>(right) != nullptr || literal<std::string>(right) != nullptr) {
      if (left.op == Op::logical_not) return {Op::unknown};
      right = binary(before->op, {Op::it}, std::move(right));
    }
    replace_it(right, before->args[0]);
  }
  return binary(op, std::move(left), std::move(right));
}

class HarloweParser {
 public:
  explicit HarloweParser(std::string_view source) : tokens_(source, Dialect::harlowe) {}

  std::vector<Expr> all() {
    std::vector<Expr> args = arguments();
    if (tokens_.failed() || !tokens_.at_end()) return {{Op::unknown}};
    return args;
  }

 private:
  std::vector<Expr> arguments() {
    std::vector<Expr> args;
    while (!tokens_.at_end() && !tokens_.sees(")")) {
      args.push_back(argument());
      if (!tokens_.take(",")) break;
    }
    return args;
  }

  Expr argument() {
    if (++depth_ > max_expression_depth) return tokens_.fail();
    if (depth_ == 1) operators_ = 0;
    Expr result = operation(1);
    if (tokens_.sees("to") || tokens_.sees("into")) {
      const bool mirrored = tokens_.take().text == "into";
      result = binary(Op::assign, std::move(result), operation(1));
      if (mirrored) std::swap(result.args[0], result.args[1]);
      replace_it(result.args[1], result.args[0]);
    }
    --depth_;
    return result;
  }

  int rank_of_next(const HarloweOperator& next) const {
    const bool is_in = tokens_.sees("in", 1) || (tokens_.sees("not", 1) && tokens_.sees("in", 2));
    return next.op == Op::equal && is_in ? harlowe_operators.at("contains").rank : next.rank;
  }

  Expr operation(int rank) {
    Expr left = prefixed();
    for (;;) {
      const auto found = harlowe_operators.find(tokens_.peek().text);
      if (found == harlowe_operators.end() || rank_of_next(found->second) < rank) return left;
      if (++operators_ > max_operators) return tokens_.fail();
      left = infix(std::move(left), found->second.op, rank_of_next(found->second));
    }
  }

  Expr infix(Expr left, Op op, int rank) {
    const std::string_view word = tokens_.take().text;
    const bool negated = (word == "is" || word == "does") && tokens_.take("not");
    if (word == "does" && !tokens_.take("contain")) return tokens_.fail();
    Expr result;
    if (word == "is" && tokens_.take("in")) {
      result = containment(operation(rank + 1), std::move(left));
    } else if (word == "is" && (tokens_.take("a") || tokens_.take("an"))) {
      result = binary(Op::unknown, std::move(left), operation(rank + 1));
    } else if (word == "is" && !negated && starts_comparison() && !tokens_.sees("is")) {
      return infix(std::move(left), harlowe_operators.at(tokens_.peek().text).op, rank);
    } else if (op == Op::member) {
      result = containment(std::move(left), operation(rank + 1));
    } else if (is_logical(op)) {
      result = junction(op, std::move(left), operation(rank + 1));
    } else {
      result = binary(op, std::move(left), operation(rank + 1));
    }
    return negated ? unary(Op::logical_not, std::move(result)) : result;
  }

  bool starts_comparison() const {
    const auto found = harlowe_operators.find(tokens_.peek().text);
    return found != harlowe_operators.end() &&
           (is_comparison(found->second.op) || found->second.op == Op::member);
  }

  Expr prefixed() {
    if (starts_comparison()) return {Op::it};
    if (tokens_.peek().type != Token::Type::value && ++operators_ > max_operators) return tokens_.fail();
    if (tokens_.take("not")) return unary(Op::logical_not, prefixed());
    if (tokens_.take("-")) return binary(Op::subtract, constant(Integer{0}), prefixed());
    if (tokens_.take("bind") || tokens_.take("2bind")) return {Op::call, {prefixed()}, "bind"};
    if (tokens_.take("...") || tokens_.take("each") || tokens_.take("when") || tokens_.take("#")) {
      return unary(Op::unknown, prefixed());
    }
    if (tokens_.sees("of", 1)) {
      const std::string name(tokens_.take().text);
      tokens_.take();
      return ++operators_ > max_operators ? tokens_.fail() : property_of(prefixed(), name);
    }
    Expr value = primary();
    while (tokens_.take("'s")) {
      if (++operators_ > max_operators) return tokens_.fail();
      value = tokens_.sees("(") ? binary(Op::member, std::move(value), primary())
                                : property_of(std::move(value), std::string(tokens_.take().text));
    }
    return value;
  }

  Expr bracketed() {
    std::size_t length = 1;
    while (tokens_.sees("-", length) && tokens_.peek(length + 1).type == Token::Type::word) length += 2;
    Expr result;
    if (tokens_.sees(":", length)) {
      std::string name;
      while (!tokens_.take(":")) name += tokens_.take().text;
      result = macro_value(harlowe_name(name), arguments());
    } else {
      result = argument();
    }
    tokens_.expect(")");
    return result;
  }

  Expr primary() {
    const Token token = tokens_.take();
    const std::string text(token.text);
    if (token.type == Token::Type::value) return constant(token.value);
    if (text == "(") return bracketed();
    if (text == "?") return {Op::call, {}, "?" + harlowe_name(tokens_.take().text)};
    if (token.type == Token::Type::other) return {Op::unknown};
    if (token.type != Token::Type::word) return tokens_.fail();
    if (variable_length(text) > 0) return variable(text);
    if (text == "it") return {Op::it};
    if (text == "visits" || text == "visit") return {Op::visits};
    if (text == "turns" || text == "turn") return variable(turn_count);
    return text == "its" ? Expr{Op::member, {{Op::it}}, std::string(tokens_.take().text)} : Expr{Op::unknown};
  }

  Tokens tokens_;
  int depth_ = 0;
  int operators_ = 0;
};

}  // namespace

std::vector<Expr> parse_harlowe_arguments(std::string_view source) { return HarloweParser(source).all(); }

std::string harlowe_name(std::string_view written) {
  std::string name = lower_case(written);
  std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
  return name;
}

bool is_harlowe_style(std::string_view name) {
  static const std::set<std::string_view> styles{
      "align",     "b4r",   "background", "bg",           "border", "box",      "button",    "charstyle",
      "collapse",  "color", "colour",     "cornerradius", "css",    "floatbox", "font",      "hoverstyle",
      "linestyle", "nobr",  "linkstyle",  "opacity",      "size",   "t8n",      "transition"};
  const auto extends = [&](std::string_view stem) { return name.starts_with(stem) && name != stem; };
  return styles.contains(name) || extends("text") || extends("t8n") || extends("transition") ||
         extends("border") || extends("b4r");
}

}  // namespace faden::twine
