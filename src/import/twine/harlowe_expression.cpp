#include "import/twine/harlowe_expression.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "base/text.hpp"
#include "import/twine/harlowe_names.hpp"
#include "import/twine/harlowe_tokens.hpp"
#include "import/twine/operators.hpp"

// Harlowe converts no value and skips no operand. So each operator brings checks of its operands' kinds.
namespace faden::twine {
namespace {

using Written = HarloweArgument::Form;

enum class Binding { junction = 1, equality, containment, pattern, inequality, sum, product };

struct HarloweOperator {
  Binding rank;
  Op op;
  bool is_negated = false;
  bool is_reversed = false;  // `is in`
};

const std::map<std::string_view, HarloweOperator> harlowe_operators{
    {"and", {Binding::junction, Op::logical_and}},
    {"or", {Binding::junction, Op::logical_or}},
    {"is", {Binding::equality, Op::equal}},
    {"contains", {Binding::containment, Op::contains}},
    {"does", {Binding::containment, Op::contains, true}},
    {"matches", {Binding::pattern, Op::unknown}},
    {"<", {Binding::inequality, Op::less}},
    {"<=", {Binding::inequality, Op::at_most}},
    {">", {Binding::inequality, Op::greater}},
    {">=", {Binding::inequality, Op::at_least}},
    {"+", {Binding::sum, Op::unite}},
    {"-", {Binding::sum, Op::take_away}},
    {"*", {Binding::product, Op::multiply}},
    {"/", {Binding::product, Op::divide}},
    {"%", {Binding::product, Op::remainder}}};

// An operand, with what its neighbours need to know of how it was written.
struct Term {
  Expr value{};
  std::optional<HarloweOperator> comparison{};  // that it is, or that the junction which it is has
  std::optional<Op> junction{};
  std::vector<Expr> parts{};  // the operands of a junction, or the two sides of a comparison
  std::string special{};  // "history", "passage", "tags", "any" or "all", for what has no value of its own
};

Expr is_boolean(const Expr& value) { return is_kind(value, {"truth"}); }
Expr past_arrivals() { return binary(Op::subtract, variable(arrival_count), number(1)); }

// The history lacks the present stay.
Expr earlier_visits(const Expr& name) {
  const Expr present = ternary(Op::choose, binary(Op::equal, {Op::passage_name}, name), number(1), number(0));
  return binary(Op::subtract, unary(Op::visits, name), present);
}

// "2nd" and "2ndlast"
std::optional<Integer> position_named(std::string_view word) {
  if (word == "last") return -1;
  const bool counts_back = word.ends_with("last");
  if (counts_back) word.remove_suffix(4);
  const auto position = word.size() > 2 && std::isalpha(static_cast<unsigned char>(word.back())) != 0
                            ? parse_integer(word.substr(0, word.size() - 2))
                            : std::nullopt;
  return position && *position > 0 && *position < largest_number
             ? std::optional(counts_back ? -*position : *position)
             : std::nullopt;
}

class HarloweParser {
 public:
  HarloweParser(const Context& context, std::string_view source, std::string_view written)
      : context_(context), tokens_(source), written_(excerpt(written)) {}

  HarloweArguments all() {
    HarloweArguments result;
    while (!tokens_.at_end()) {
      operators_ = 0;
      result.all.push_back(argument());
      result.all.back().checks = std::exchange(checks_, {});
      if (!tokens_.take(",") && !tokens_.at_end()) stumble();
    }
    if (tokens_.failed()) result.all = {{.value = {Op::unknown}}};
    if (!mistake_.empty()) result.all.front().checks = {{constant(true), written_ + " " + mistake_}};
    result.may_act = may_act_;
    return result;
  }

 private:
  // Before 3.3, much that was no Harlowe passed as JavaScript.
  bool is_strict() const { return context_.version >= std::pair<Integer, Integer>(3, 3); }

  Term mistaken(std::string why) {
    if (mistake_.empty() && !tokens_.failed()) mistake_ = std::move(why);
    return {tokens_.fail()};
  }

  Term stumble() {
    static const std::set<std::string_view> foreign{"===", "!=", "!==", "&&", "||", "++", "--",
                                                    "+=",  "-=", "*=",  "/=", "!",  "[",  "."};
    static const std::set<std::string_view> misspelt{"==",    "=>",  "gte", "lte", "gt",   "lt", "eq",
                                                     "isnot", "neq", "are", "to",  "into", "="};
    const Token& next = tokens_.peek();
    const bool is_operand = next.type == Token::Type::value || harlowe_variable_length(next.text) > 0;
    if (misspelt.contains(next.key) || (is_strict() && foreign.contains(next.key)))
      return mistaken(fmt::format("cannot have '{}' there", next.text));
    return is_operand ? mistaken(fmt::format("lacks a comma or an operator before {}", excerpt(next.text)))
                      : Term{tokens_.fail()};
  }

  void check(Expr fails, std::string_view why) {
    fails = folded(std::move(fails));
    if (!is_literal(fails, false)) checks_.push_back({std::move(fails), fmt::format("{} {}", written_, why)});
  }

  Expr of_kind(Expr value, std::initializer_list<const char*> kinds, std::string_view what) {
    const std::string name = value.op == Op::variable ? value.name : "a value";
    check(negation(is_kind(value, kinds)), fmt::format("needs {}, which {} is not", what, name));
    return value;
  }
  Expr numeric(Expr value) { return of_kind(std::move(value), {"number"}, "a number"); }
  Expr boolean(Expr value) { return of_kind(std::move(value), {"truth"}, "true or false"); }

  HarloweArgument argument() {
    if (tokens_.take("bind") || tokens_.take("2bind"))
      return {.form = Written::binding, .place = place_of([&] { return prefixed(); })};
    if (tokens_.sees("?")) return hook_name();
    if (tokens_.take("..."))
      return {Written::spread,
              of_kind(operation(Binding::junction).value, {"sequence", "set", "text"}, "an array")};
    if (auto found = lambda()) return *std::move(found);
    const std::size_t first_check = checks_.size();
    Expr left = operation(Binding::junction).value;
    if (tokens_.take("into"))
      return {
          Written::assignment, std::move(left), {}, place_of([&] { return operation(Binding::junction); })};
    const bool steps = !is_strict() &&
                       (tokens_.sees("+=") || tokens_.sees("-=") || tokens_.sees("*=") || tokens_.sees("/="));
    if (!tokens_.sees("to") && !tokens_.sees("=") && !steps) return {Written::value, std::move(left)};
    const std::string sign(tokens_.take().text);
    Expr place = as_place(std::move(left), first_check);
    it_ = place;
    Expr value = operation(Binding::junction).value;
    if (steps) value = arithmetic(harlowe_operators.at(sign.substr(0, 1)).op, place, std::move(value));
    return {Written::assignment, std::move(value), {}, std::move(place)};
  }

  template <class Read>
  Expr place_of(const Read& read) {
    const std::size_t first_check = checks_.size();
    return as_place(read().value, first_check);
  }

  // What is set need not be there yet.
  Expr as_place(Expr place, std::size_t first_check) {
    if (place.op != Op::variable && place.op != Op::element) {
      if (place.op == Op::unknown || place.op == Op::length) return tokens_.fail();
      return mistaken("sets what is no variable").value;
    }
    if (checks_.size() > first_check) checks_.pop_back();
    if (place.op == Op::variable) return place;
    if (place.args[0].op == Op::characters) place.args[0] = Expr(place.args[0].args[0]);
    of_kind(place.args[0], {"sequence", "table", "text"}, "an array or a datamap");
    return place;
  }

  HarloweArgument hook_name() {
    tokens_.take();
    std::string name(tokens_.take().text);
    while (tokens_.sees("-") && tokens_.peek(1).type == Token::Type::word)
      name.append(tokens_.take().text).append(tokens_.take().text);
    // A part of a hook, or a sum of hooks, is not followed.
    if (!tokens_.at_end() && !tokens_.sees(",") && !tokens_.sees(")")) return {.value = tokens_.fail()};
    return {.form = Written::hook_name, .value = {Op::unknown}, .name = "?" + harlowe_name(name)};
  }

  std::optional<HarloweArgument> lambda() {
    const bool is_each = tokens_.take("each");
    const bool has_variable =
        is_each || tokens_.sees("where", 1) || tokens_.sees("via", 1) || tokens_.sees("making", 1);
    if (!has_variable && !tokens_.sees("when") && !tokens_.sees("where") && !tokens_.sees("via"))
      return std::nullopt;
    HarloweArgument result{Written::lambda, constant(true)};
    result.name = has_variable ? tokens_.take().text : "_it";
    it_ = variable(result.name);
    // Its checks would be made before its variable has a value.
    const Checks before = checks_;
    while (tokens_.sees("where") || tokens_.sees("when") || tokens_.sees("via") || tokens_.sees("making")) {
      const bool tests = tokens_.take().key.starts_with('w');
      Expr clause = operation(Binding::junction).value;
      result.value = tests && is_literal(result.value, true) ? std::move(clause) : Expr{Op::unknown};
    }
    checks_ = before;
    return result;
  }

  // Takes nothing. `length` gets the number of its tokens.
  std::optional<HarloweOperator> next_operator(std::size_t& length) const {
    const auto found = harlowe_operators.find(tokens_.peek().key);
    if (found == harlowe_operators.end()) return std::nullopt;
    HarloweOperator sign = found->second;
    length = 1;
    if (tokens_.sees("does")) {
      length = 3;
      if (!tokens_.sees("contain", 2)) sign = {Binding::pattern, Op::unknown};
    }
    if (!tokens_.sees("is")) return sign;
    sign.is_negated = tokens_.sees("not", 1);
    length += sign.is_negated ? 1 : 0;
    const std::string& word = tokens_.peek(length).key;
    const auto inequality = harlowe_operators.find(word);
    if (word == "in") sign = {Binding::containment, Op::contains, sign.is_negated, true};
    if (word == "a" || word == "an") sign = {Binding::pattern, Op::unknown};
    if (inequality != harlowe_operators.end() && inequality->second.rank == Binding::inequality)
      sign = {Binding::inequality, inequality->second.op, sign.is_negated};
    length += sign.rank != Binding::equality ? 1 : 0;
    return sign;
  }

  Term operation(Binding rank) {
    if (++depth_ > 2 * max_expression_depth) return {tokens_.fail()};
    std::size_t length = 0;
    const auto first = next_operator(length);
    Term left =
        first && first->rank > Binding::junction && first->rank < Binding::sum ? Term{it_} : prefixed();
    for (auto sign = next_operator(length); sign && sign->rank >= rank; sign = next_operator(length)) {
      if (++operators_ > max_operators) return {tokens_.fail()};
      for (; length > 0; --length) tokens_.take();
      const auto tighter = static_cast<Binding>(static_cast<int>(sign->rank) + 1);
      if (sign->rank == Binding::junction) {
        const Expr subject = it_;
        // Where `and` meets `or`, the right side is worked out first, with the `it` of some earlier macro.
        if (left.junction && left.junction != sign->op) it_ = {Op::unknown};
        left = joined(sign->op, std::move(left), operation(tighter), subject);
      } else if (sign->rank < Binding::sum) {
        left = comparison(*sign, left, operation(tighter));
      } else {
        left = {arithmetic(sign->op, std::move(left.value), operation(tighter).value)};
      }
    }
    --depth_;
    return left;
  }

  Expr arithmetic(Op op, Expr left, Expr right) {
    const bool has_number = is_literal(kind_of(left), "number") || is_literal(kind_of(right), "number");
    if (op != for_numbers(op) && !has_number) {
      check(negation(binary(Op::equal, kind_of(left), kind_of(right))), "combines values of different kinds");
      if (op == Op::take_away)
        of_kind(left, {"number", "text", "sequence", "set"}, "what can be subtracted from");
      return binary(op, std::move(left), std::move(right));
    }
    Expr result = binary(for_numbers(op), numeric(std::move(left)), numeric(std::move(right)));
    if ((op == Op::divide || op == Op::remainder) && !has_dice(result.args[1]))
      check(is_value(result.args[1], Integer{0}), "divides by zero");
    return result;
  }

  Expr contained(const Term& whole, const Term& part) {
    if (whole.special == "history")
      return binary(Op::greater, unary(Op::visits, part.value), earlier_visits(part.value).args[1]);
    if (whole.special == "tags" && literal<std::string>(part.value) != nullptr)
      return {Op::has_tag, {}, *literal<std::string>(part.value)};
    if (!part.special.empty() && !part.parts.empty()) {
      Expr result = constant(part.special == "all");
      for (const Expr& each : part.parts) {
        Expr has = contained(whole, {each});
        result = part.special == "all" ? conjunction(std::move(result), std::move(has))
                                       : disjunction(std::move(result), std::move(has));
      }
      return result;
    }
    of_kind(whole.value, {"sequence", "set", "table", "text"}, "an array or a string");
    check(conjunction(is_kind(whole.value, {"text"}), negation(is_kind(part.value, {"text"}))),
          "looks for what is no string in a string");
    return binary(Op::contains, whole.value, part.value);
  }

  Expr compared(const HarloweOperator& sign, const Term& left, const Term& right) {
    Expr result{Op::unknown};
    if (sign.op == Op::equal) result = binary(Op::equal, left.value, right.value);
    if (sign.op == Op::contains)
      result = sign.is_reversed
                   ? contained(right, left)
                   : contained(left, right);  // NOLINT(readability-suspicious-call-argument): reversed
    if (sign.rank == Binding::inequality) result = binary(sign.op, numeric(left.value), numeric(right.value));
    return sign.is_negated ? negation(std::move(result)) : result;
  }

  Term comparison(const HarloweOperator& sign, const Term& left, const Term& right) {
    Term result{compared(sign, left, right), sign, {}, {left.value, right.value}};
    // A larger subject, copied again and again, would double the expression each time.
    it_ = size_of(left.value) < 20 && !has_dice(left.value) ? left.value : Expr{Op::unknown};
    it_special_ = left.special;
    return result;
  }

  // Beside a comparison, an operand that is not true or false is short for another comparison.
  Expr elided(Op junction, const Term& operands, const std::function<Expr(const Expr&)>& compare) {
    Expr result = constant(junction == Op::logical_and);
    for (const Expr& operand : operands.junction == junction ? operands.parts : std::vector{operands.value}) {
      const Expr is_plain = is_boolean(operand);
      const std::size_t first_check = checks_.size();
      Expr spelt_out = is_literal(is_plain, true) ? Expr{} : compare(operand);
      for (Check& each : std::span(checks_).subspan(first_check))
        each.fails = conjunction(negation(is_plain), std::move(each.fails));
      spelt_out = junction == Op::logical_and ? conjunction(std::move(result), std::move(spelt_out))
                                              : disjunction(std::move(result), std::move(spelt_out));
      result = folded(ternary(Op::choose, is_plain, operand, std::move(spelt_out)));
    }
    return result;
  }

  Term joined(Op op, Term left, Term right, const Expr& subject) {
    const auto comparison_in = [&](const Term& side) {
      return !side.junction || side.junction == op ? side.comparison : std::nullopt;
    };
    const auto on_left = comparison_in(left);
    const auto on_right = comparison_in(right);
    Term result{
        {}, on_left ? on_left : on_right, op, left.junction == op ? left.parts : std::vector{left.value}};
    result.parts.push_back(right.value);
    if (on_left.has_value() == on_right.has_value()) {
      result.value = binary(op, boolean(std::move(left.value)), boolean(std::move(right.value)));
      return result;
    }
    const HarloweOperator sign = *result.comparison;
    if (sign.op == Op::equal && sign.is_negated)
      check(constant(true), "is ambiguous: write 'is not' on both sides");
    if (on_left) {
      const Term it{.value = subject, .special = it_special_};
      result.value =
          binary(op, std::move(left.value),
                 elided(op, right, [&](const Expr& other) { return compared(sign, it, {other}); }));
    } else {
      // The checks that the left side is true or false were made too soon.
      std::erase_if(checks_, [&](const Check& each) {
        return std::ranges::any_of(
            left.parts, [&](const Expr& part) { return each.fails == folded(negation(is_boolean(part))); });
      });
      const Term it{has_dice(right.parts[1]) ? Expr{Op::unknown} : right.parts[1]};
      result.value = binary(op, std::move(right.value),
                            elided(op, left, [&](const Expr& other) { return compared(sign, {other}, it); }));
    }
    return result;
  }

  Term prefixed() {
    if (tokens_.peek().type != Token::Type::value && ++operators_ > max_operators) return {tokens_.fail()};
    if (tokens_.take("not")) return {unary(Op::logical_not, boolean(prefixed().value))};
    if (tokens_.take("-")) return {folded(binary(Op::subtract, number(0), numeric(prefixed().value)))};
    if (tokens_.take("+")) return {numeric(prefixed().value)};
    if (tokens_.sees("of", 1)) {
      const std::string name(tokens_.take().text);
      tokens_.take();
      return property_of(prefixed(), name);
    }
    Term value = primary();
    if (tokens_.take("of")) return part_of(prefixed(), value.value);
    while (tokens_.take("'s")) {
      if (++operators_ > max_operators) return {tokens_.fail()};
      value = property_after(value);
    }
    return value;
  }

  Term property_after(const Term& object) {
    const bool is_computed = tokens_.sees("(") ||
                             literal<std::string>(constant(tokens_.peek().value)) != nullptr ||
                             tokens_.peek().text.starts_with('$') || tokens_.peek().text.starts_with('_');
    return is_computed ? part_of(object, primary().value)
                       : property_of(object, std::string(tokens_.take().text));
  }

  Term part_of(const Term& object, Expr key) {
    if (!object.special.empty() || has_dice(object.value) || size_of(key) > max_operators)
      return {{Op::unknown}};
    const Expr whole = is_literal(kind_of(key), "text") ? object.value : unary(Op::characters, object.value);
    if (!has_dice(key)) check(negation(binary(Op::has_key, whole, key)), "asks for a part that is not there");
    return {binary(Op::element, whole, std::move(key))};
  }

  Term property_of(const Term& object, const std::string& name) {
    if (object.special == "history" && name == "length") return {past_arrivals()};
    if (object.special == "history" && name == "last") {
      check(is_value(variable(previous_passage), ""), "asks for the passage before the first");
      return {variable(previous_passage)};
    }
    if (object.special == "passage" && name == "name") return {{Op::passage_name}};
    if (object.special == "passage" && name == "tags") return {.value = {Op::unknown}, .special = "tags"};
    if (name == "length")
      return {unary(Op::length,
                    of_kind(object.value, {"sequence", "set", "text", "table"}, "an array or a string"))};
    if (name == "random")
      return part_of(object, binary(Op::random, number(1), unary(Op::length, object.value)));
    if (name == "any" || name == "some" || name == "all") {
      const std::vector<Expr>& items = object.value.args;
      if (object.value.op != Op::collect || items.size() < 2) return {{Op::unknown}};
      return {.value = {Op::unknown},
              .parts = {items.begin() + 1, items.end()},
              .special = name == "all" ? "all" : "any"};
    }
    if (const auto position = position_named(lower_case(name))) return part_of(object, number(*position));
    const bool is_range = name == "start" || name == "end" || name.empty() ||
                          name.find_first_of("0123456789") == 0 || name.starts_with("lastto");
    return is_range ? Term{{Op::unknown}} : part_of(object, constant(name));
  }

  Term bracketed() {
    std::size_t length = 1;
    while (tokens_.sees("-", length) && tokens_.peek(length + 1).type != Token::Type::symbol) length += 2;
    Term result;
    if (tokens_.sees(":", length)) {
      std::string name;
      while (!tokens_.take(":")) name += tokens_.take().text;
      std::vector<HarloweArgument> arguments;
      const Expr subject = it_;
      while (!tokens_.at_end() && !tokens_.sees(")")) {
        arguments.push_back(argument());
        if (!tokens_.take(",")) break;
      }
      it_ = subject;
      result = macro_value(harlowe_name(name), std::move(arguments));
    } else {
      result = {operation(Binding::junction).value};
    }
    return tokens_.take(")") ? result : stumble();
  }

  // Nothing if they are not all values, or are spread from what is not spelt out.
  static std::optional<std::vector<Expr>> values_of(std::vector<HarloweArgument>& arguments) {
    std::vector<Expr> values;
    for (HarloweArgument& each : arguments) {
      const Expr whole = each.form == Written::spread ? folded(each.value) : Expr{};
      if (const auto* items = literal<Collection>(whole)) {
        std::ranges::transform(items->items, std::back_inserter(values), constant);
      } else if (each.form == Written::value) {
        values.push_back(each.value);
      } else {
        return std::nullopt;
      }
    }
    return values;
  }

  Term macro_value(const std::string& name, std::vector<HarloweArgument> arguments) {
    const bool was_history = std::exchange(saw_history_, false);
    if (is_harlowe_style(name)) return {constant(Nothing::style)};
    may_act_ = may_act_ || !is_harlowe_value(name);
    if ((name == "history" || name == "passage") && arguments.empty()) {
      saw_history_ = name == "history";
      return {.value = {Op::unknown}, .special = name};
    }
    if (name == "count" && was_history && arguments.size() == 2) return {earlier_visits(arguments[1].value)};
    if (name == "either" && arguments.size() == 1 && arguments[0].form == Written::spread &&
        arguments[0].value.op == Op::variable)
      return property_of({arguments[0].value}, "random");
    auto values = values_of(arguments);
    if (!values) return {{Op::unknown}};
    const std::map<std::string_view, Shape> shapes{{"a", Shape::sequence}, {"array", Shape::sequence},
                                                   {"ds", Shape::set},     {"dataset", Shape::set},
                                                   {"dm", Shape::table},   {"datamap", Shape::table}};
    if (const auto shape = shapes.find(name); shape != shapes.end()) {
      if (shape->second == Shape::table && values->size() % 2 == 1)
        return mistaken("has a name without a value");
      values->insert(values->begin(), constant(Collection{shape->second}));
      return {{Op::collect, *std::move(values)}};
    }
    if (values->empty()) return {{Op::unknown}};
    auto result = number_value(name, *values);
    return {result ? *std::move(result) : other_value(name, *std::move(values))};
  }

  std::optional<Expr> number_value(const std::string& name, std::vector<Expr> args) {
    static const std::set<std::string_view> names{"random", "min",   "max", "floor",
                                                  "ceil",   "round", "abs", "range"};
    if (!names.contains(name)) return std::nullopt;
    for (const Expr& arg : args) numeric(arg);
    const auto minus = [](const Expr& value) { return binary(Op::subtract, number(0), value); };
    if (name == "random") return binary(Op::random, args.size() == 1 ? number(0) : args.front(), args.back());
    if (name == "floor" || name == "round") return unary(name == "floor" ? Op::floor : Op::round, args[0]);
    if (name == "ceil")
      return minus(unary(Op::floor, args[0].op == Op::divide
                                        ? binary(Op::divide, minus(args[0].args[0]), args[0].args[1])
                                        : minus(args[0])));
    if (name == "abs" && size_of(args[0]) > max_operators) return Expr{Op::unknown};
    if (name == "abs")
      return has_dice(args[0]) ? Expr{Op::unknown} : binary(Op::maximum, args[0], minus(args[0]));
    if (name == "range") return range_value(args.front(), args.back());
    Expr result = args[0];
    for (const Expr& arg : std::span(args).subspan(1))
      result = binary(name == "min" ? Op::minimum : Op::maximum, std::move(result), arg);
    return result;
  }

  static Expr range_value(const Expr& from, const Expr& to) {
    const auto* first = literal<Integer>(from);
    const auto* last = literal<Integer>(to);
    if (first == nullptr || last == nullptr || std::abs(*last - *first) > 128) return {Op::unknown};
    Collection all;
    for (Integer each = std::min(*first, *last); each <= std::max(*first, *last); ++each)
      all.items.emplace_back(each);
    return constant(std::move(all));
  }

  Expr other_value(const std::string& name, std::vector<Expr> args) {
    static const std::map<std::string_view, Op> on_text{{"uppercase", Op::upper},
                                                        {"lowercase", Op::lower},
                                                        {"upperfirst", Op::upper_first},
                                                        {"trimmed", Op::trimmed}};
    if (const auto op = on_text.find(name); op != on_text.end() && args.size() == 1)
      return unary(op->second, of_kind(args[0], {"text"}, "a string"));
    if (name == "either") return {Op::either, std::move(args)};
    if (name == "visited") return binary(Op::greater, unary(Op::visits, args[0]), number(0));
    if (name == "count" && args.size() == 2)
      return binary(Op::count, of_kind(args[0], {"sequence", "text"}, "an array or a string"), args[1]);
    if (name == "num" || name == "number") {
      Expr value = unary(Op::as_number, of_kind(args[0], {"text"}, "a string"));
      if (!has_dice(value))
        check(negation(binary(Op::equal, value, value)), "is given a string that is no number");
      return value;
    }
    const bool is_text = name == "str" || name == "string" || name == "text";
    if ((!is_text && (name != "cond" || args.size() % 2 == 0)) || args.size() > max_expression_depth)
      return {Op::unknown};
    Expr result = is_text ? unary(Op::as_text, args.back()) : args.back();
    for (args.pop_back(); !args.empty(); args.pop_back()) {
      Expr last = args.back();
      if (!is_text) args.pop_back();
      result = is_text ? binary(Op::add, unary(Op::as_text, std::move(last)), std::move(result))
                       : ternary(Op::choose, boolean(args.back()), std::move(last), std::move(result));
    }
    return result;
  }

  Term word_value(const Token& token) {
    const std::string text(token.text);
    if (harlowe_variable_length(text) == text.size()) {
      if (text.starts_with('_'))
        check(is_kind(variable(text), {"unset"}), fmt::format("reads {}, which is not set here", text));
      return {variable(text)};
    }
    if (token.key == "it") return {.value = it_, .special = it_special_};
    if (token.key == "its") return property_after({it_});
    if (token.key == "visits" || token.key == "visit") return {{Op::visits}};
    if (token.key == "turns" || token.key == "turn") return {variable(turn_count)};
    if (tokens_.sees("-") && tokens_.sees("type", 1)) {
      tokens_.take();
      tokens_.take();
      return primary();
    }
    if (is_harlowe_keyword(token.key) || !is_strict()) return {{Op::unknown}};
    return mistaken(fmt::format("has the word {} without quotation marks", excerpt(text)));
  }

  Term primary() {
    if (tokens_.peek().type == Token::Type::word) return word_value(tokens_.take());
    if (tokens_.peek().type == Token::Type::value) return {constant(tokens_.take().value)};
    if (tokens_.take("(")) return bracketed();
    if (tokens_.peek().type != Token::Type::other && !tokens_.take("#")) {
      may_act_ = may_act_ || tokens_.sees("[");
      return {tokens_.fail()};
    }
    tokens_.take();
    return {{Op::unknown}};
  }

  const Context& context_;
  Tokens tokens_;
  std::string written_;
  Checks checks_;
  std::string mistake_;
  Expr it_ = number(0);
  std::string it_special_;
  int depth_ = 0;
  int operators_ = 0;
  bool may_act_ = false;
  bool saw_history_ = false;  // as the last macro
};

}  // namespace

HarloweArguments parse_harlowe_arguments(const Context& context, std::string_view source,
                                         std::string_view written) {
  return HarloweParser(context, source, written).all();
}

Check needs_kind(const Expr& value, std::initializer_list<const char*> kinds, std::string message) {
  return {folded(negation(is_kind(value, kinds))), std::move(message)};
}

}  // namespace faden::twine
