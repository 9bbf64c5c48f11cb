#include <map>

#include "import/twine/expression.hpp"
#include "import/twine/tokens.hpp"

// SugarCube's expressions: JavaScript, with words for some operators.
namespace faden::twine {
namespace {

struct JsOperator {
  int rank;
  Op op;
  bool negated = false;
};

const std::map<std::string_view, JsOperator> js_operators{
    {"||", {1, Op::logical_or}},
    {"or", {1, Op::logical_or}},
    {"&&", {2, Op::logical_and}},
    {"and", {2, Op::logical_and}},
    {"===", {3, Op::equal}},
    {"is", {3, Op::equal}},
    {"!==", {3, Op::equal, true}},
    {"isnot", {3, Op::equal, true}},
    {"==", {3, Op::loosely_equal}},
    {"eq", {3, Op::loosely_equal}},
    {"!=", {3, Op::loosely_equal, true}},
    {"neq", {3, Op::loosely_equal, true}},
    {"<", {4, Op::less}},
    {"lt", {4, Op::less}},
    {"<=", {4, Op::at_most}},
    {"lte", {4, Op::at_most}},
    {">", {4, Op::greater}},
    {"gt", {4, Op::greater}},
    {">=", {4, Op::at_least}},
    {"gte", {4, Op::at_least}},
    {"+", {5, Op::add}},
    {"-", {5, Op::subtract}},
    {"*", {6, Op::multiply}},
    {"/", {6, Op::divide}},
    {"%", {6, Op::remainder}},
};

Expr combined(Op op, std::vector<Expr> parts) {
  Expr result = std::move(parts.front());
  for (std::size_t i = 1; i < parts.size(); ++i) result = binary(op, std::move(result), std::move(parts[i]));
  return result;
}

// The fewest visits to any of these passages.
Expr fewest_visits(std::vector<Expr> names) {
  if (names.empty()) return {Op::visits};
  for (Expr& name : names) name = unary(Op::visits, std::move(name));
  return combined(Op::minimum, std::move(names));
}

Expr math_call(const std::string& name, std::vector<Expr> args) {
  if (args.empty()) return {Op::unknown};
  if (name == "min" || name == "max")
    return combined(name == "min" ? Op::minimum : Op::maximum, std::move(args));
  if (name == "clamp" && args.size() == 3) {
    return binary(Op::minimum, binary(Op::maximum, std::move(args[0]), std::move(args[1])),
                  std::move(args[2]));
  }
  if ((name == "floor" || name == "trunc") && args[0].op == Op::divide) {
    return {Op::quotient, std::move(args[0].args)};
  }
  return {Op::unknown, std::move(args)};
}

Expr function_call(const std::string& name, std::vector<Expr> args) {
  static const std::set<std::string_view> harmless{
      "Number",      "String", "parseInt", "parseFloat", "isNaN",   "randomFloat", "lastVisited",
      "visitedTags", "time",   "clone",    "prompt",     "confirm", "alert",       "tags"};
  if (name == "random" && args.size() == 1) args.insert(args.begin(), constant(Integer{0}));
  if (name == "random" && args.size() == 2) return {Op::random, std::move(args)};
  if (name == "either" && args.size() == 1 && args[0].name == "[]")
    args = std::vector(std::move(args[0].args));
  if (name == "either" && !args.empty()) return {Op::either, std::move(args)};
  if (name == "visited") return fewest_visits(std::move(args));
  if (name == "hasVisited") {
    for (Expr& arg : args) arg = binary(Op::greater, unary(Op::visits, std::move(arg)), constant(Integer{0}));
    return args.empty() ? Expr{Op::unknown} : combined(Op::logical_and, std::move(args));
  }
  if (name == "passage") return {Op::passage_name};
  if (name == "previous") return variable(previous_passage);
  if (name == "turns") return variable(turn_count);
  if (name == "tags" && args.empty()) return {Op::unknown, {}, "tags()"};
  return {harmless.contains(name) ? Op::unknown : Op::script, std::move(args)};
}

Expr member_of(Expr object, const std::string& name) {
  if (object.op == Op::member && object.args[0].op == Op::script && object.args[0].name == "State") {
    if (object.name == "variables") return variable("$" + name);
    if (object.name == "temporary") return variable("_" + name);
  }
  Expr member = unary(Op::member, std::move(object));
  member.name = name;
  return member;
}

Expr method_call(Expr object, const std::string& name, std::vector<Expr> args) {
  if (object.op == Op::call && object.name == "Math") return math_call(name, std::move(args));
  if (object.op == Op::call && object.name == "console") return {Op::unknown, std::move(args)};
  if (object.name == "tags()" && (name == "includes" || name == "contains") && args.size() == 1) {
    if (const auto* tag = literal<std::string>(args[0])) return {Op::has_tag, {}, *tag};
  }
  if (object.name == "[]" && name == "random" && !object.args.empty()) return {Op::either, object.args};
  // A method changes only its object, and no object is followed. What is called on a global may do anything.
  const Op op = holds_any(object, {Op::call}) ? Op::script : Op::unknown;
  args.push_back(std::move(object));
  return {op, std::move(args)};
}

class JavaScriptParser {
 public:
  explicit JavaScriptParser(std::string_view source) : tokens_(source, Dialect::sugarcube) {}

  std::vector<Expr> statements() {
    std::vector<Expr> all;
    while (!tokens_.at_end()) {
      operators_ = 0;
      if (!tokens_.take(",") && !tokens_.take(";")) all.push_back(assignment());
    }
    if (tokens_.failed()) return {{Op::script}};
    return all;
  }

 private:
  Expr assignment() {
    if (++depth_ > max_expression_depth) return tokens_.fail();
    Expr left = operation(1);
    const std::string_view next = tokens_.peek().text;
    if (tokens_.take("?")) {
      left = binary(Op::choose, std::move(left), assignment());
      tokens_.expect(":");
      left.args.push_back(assignment());
    } else if (tokens_.take("=") || tokens_.take("to")) {
      left = binary(Op::assign, std::move(left), assignment());
    } else if (next.size() == 2 && next[1] == '=' && js_operators.contains(next.substr(0, 1))) {
      tokens_.take();
      left = update(left, js_operators.at(next.substr(0, 1)).op, assignment());
    }
    --depth_;
    return left;
  }

  Expr update(const Expr& target, Op op, Expr amount) {
    if (holds_any(target, {Op::assign})) return tokens_.fail();
    return binary(Op::assign, target, binary(op, target, std::move(amount)));
  }

  Expr operation(int rank) {
    Expr left = prefixed();
    for (;;) {
      const auto found = js_operators.find(tokens_.peek().text);
      if (found == js_operators.end() || found->second.rank < rank) return left;
      const bool is_not = tokens_.take().text == "is" && tokens_.take("not");
      left = binary(found->second.op, std::move(left), operation(found->second.rank + 1));
      if (found->second.negated || is_not) left = unary(Op::logical_not, std::move(left));
    }
  }

  Expr prefixed() {
    if (++operators_ > max_operators) return tokens_.fail();
    if (tokens_.take("!") || tokens_.take("not")) return unary(Op::logical_not, prefixed());
    if (tokens_.take("-") || tokens_.sees("+")) {
      const Op op = tokens_.take("+") ? Op::multiply : Op::subtract;
      return binary(op, constant(Integer{op == Op::multiply ? 1 : 0}), prefixed());
    }
    if (tokens_.take("ndef")) return binary(Op::equal, prefixed(), constant(Nothing::unset));
    if (tokens_.take("def")) {
      return unary(Op::logical_not, binary(Op::equal, prefixed(), constant(Nothing::unset)));
    }
    if (tokens_.take("typeof") || tokens_.take("new")) return unary(Op::unknown, prefixed());
    if (tokens_.take("++")) return update(prefixed(), Op::subtract, constant(Integer{-1}));
    if (tokens_.take("--")) return update(prefixed(), Op::subtract, constant(Integer{1}));
    return suffixed();
  }

  Expr suffixed() {
    Expr value = primary();
    while (++operators_ <= max_operators) {
      if (tokens_.take(".")) {
        const std::string name(tokens_.take().text);
        value = tokens_.take("(") ? method_call(std::move(value), name, list(")"))
                                  : member_of(std::move(value), name);
      } else if (tokens_.take("[")) {
        value = binary(Op::member, std::move(value), assignment());
        tokens_.expect("]");
      } else if (tokens_.sees("++") || tokens_.sees("--")) {
        return update(value, tokens_.take().text == "++" ? Op::add : Op::subtract, constant(Integer{1}));
      } else {
        return value;
      }
    }
    return tokens_.fail();
  }

  // The items of an array or a call, or the keys and values of an object.
  std::vector<Expr> list(std::string_view closer) {
    std::vector<Expr> items;
    const int before = operators_;
    while (!tokens_.at_end() && !tokens_.sees(closer)) {
      if (tokens_.sees(":", 1)) tokens_.take(), tokens_.take();
      // The items of a literal stand side by side, so their number adds no depth.
      if (closer != ")") operators_ = before;
      items.push_back(assignment());
      if (!tokens_.take(",")) break;
    }
    tokens_.expect(closer);
    return items;
  }

  Expr primary() {
    const Token token = tokens_.take();
    const std::string text(token.text);
    if (token.type == Token::Type::value) return constant(token.value);
    if (token.type == Token::Type::other) return {Op::unknown};
    if (text == "[") return {Op::unknown, list("]"), "[]"};
    if (text == "{") return {Op::unknown, list("}")};
    if (text == "(") {
      Expr inner = assignment();
      tokens_.expect(")");
      return inner;
    }
    if (token.type != Token::Type::word) return tokens_.fail();
    if (variable_length(text) > 0) return tokens_.sees("(") ? tokens_.fail() : variable(text);
    if (text == "undefined") return constant(Nothing::unset);
    // Through these, a story reaches its variables under other names.
    if (text == "State" || text == "state" || text == "SugarCube" || text == "window")
      return {Op::script, {}, text};
    if (text == "null") return constant(Nothing::null);
    return tokens_.take("(") ? function_call(text, list(")")) : Expr{Op::call, {}, text};
  }

  Tokens tokens_;
  int depth_ = 0;
  int operators_ = 0;
};

}  // namespace

std::vector<Expr> parse_javascript(std::string_view source) { return JavaScriptParser(source).statements(); }

}  // namespace faden::twine
