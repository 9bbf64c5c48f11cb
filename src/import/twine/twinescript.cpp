#include "import/twine/twinescript.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "import/twine/operators.hpp"
#include "import/twine/plain_scripts.hpp"

namespace faden::twine {
namespace {

using JsKind = Js::Type;
using Operands = std::vector<Expr>;

// Later passes recurse over an expression, and so does the compiler over what it becomes.
constexpr int max_value_depth = 24;
constexpr int max_copied_size = 60;
constexpr int max_value_size = 2000;
constexpr std::size_t max_nested_steps = 12;

struct JsOperator {
  Op op;
  bool is_negated = false;
};
const std::map<std::string_view, JsOperator> js_operators{{"===", {Op::equal}},
                                                          {"!==", {Op::equal, true}},
                                                          {"==", {Op::loosely_equal}},
                                                          {"!=", {Op::loosely_equal, true}},
                                                          {"<", {Op::less}},
                                                          {"<=", {Op::at_most}},
                                                          {">", {Op::greater}},
                                                          {">=", {Op::at_least}},
                                                          {"+", {Op::add}},
                                                          {"-", {Op::subtract}},
                                                          {"*", {Op::multiply}},
                                                          {"/", {Op::divide}},
                                                          {"%", {Op::remainder}}};

// The methods that only give a value, with the number of their arguments.
const std::map<std::string_view, std::pair<Op, std::size_t>> reading_calls{
    {"includes", {Op::contains, 1}}, {"contains", {Op::contains, 1}},
    {"indexOf", {Op::index_of, 1}},  {"count", {Op::count, 1}},
    {"join", {Op::joined, 1}},       {"toUpperCase", {Op::upper, 0}},
    {"toLowerCase", {Op::lower, 0}}, {"toUpperFirst", {Op::upper_first, 0}},
    {"trim", {Op::trimmed, 0}},      {"toString", {Op::as_text, 0}},
    {"toFixed", {Op::fixed, 1}},     {"hasOwnProperty", {Op::has_key, 1}}};

Expr folded_over(Op op, Operands parts) {
  Expr result = std::move(parts.front());
  for (std::size_t i = 1; i < parts.size(); ++i) result = binary(op, std::move(result), std::move(parts[i]));
  return result;
}

Expr minus(Expr value) { return binary(Op::subtract, number(0), std::move(value)); }
Expr is_absent(const Expr& value) { return is_kind(value, {"unset", "null"}); }
Expr last_index(const Expr& array) { return binary(Op::subtract, unary(Op::length, array), number(1)); }
bool is_chance(const Js& js) { return js.type == JsKind::call && path_of(js.parts.front()) == "Math.random"; }

Expr type_name(const Expr& value) {
  Expr name = constant("object");
  for (const auto& [kind, word] :
       {std::pair{"unset", "undefined"}, {"number", "number"}, {"text", "string"}, {"truth", "boolean"}})
    name = ternary(Op::choose, is_kind(value, {kind}), constant(word), std::move(name));
  return name;
}

std::optional<Expr> math_value(std::string_view name, Operands args) {
  if (name == "min" || name == "max")
    return folded_over(name == "min" ? Op::minimum : Op::maximum, std::move(args));
  if (name == "clamp" && args.size() == 3)
    return binary(Op::minimum, binary(Op::maximum, args[0], args[1]), args[2]);
  if (name == "floor" || name == "round") return unary(name == "floor" ? Op::floor : Op::round, args[0]);
  Expr ceiling = minus(unary(Op::floor, args[0].op == Op::divide
                                            ? binary(Op::divide, minus(args[0].args[0]), args[0].args[1])
                                            : minus(args[0])));
  if (name == "ceil") return ceiling;
  if (has_dice(args[0])) return std::nullopt;
  if (name == "abs") return binary(Op::maximum, args[0], minus(args[0]));
  if (name != "trunc") return std::nullopt;
  return ternary(Op::choose, binary(Op::less, args[0], number(0)), ceiling, unary(Op::floor, args[0]));
}

Expr one_of_these(Operands args) {
  if (args.size() > 1) return {Op::either, std::move(args)};
  Expr only_one = folded(std::move(args.front()));
  if (only_one.op == Op::collect) return {Op::either, {only_one.args.begin() + 1, only_one.args.end()}};
  if (only_one.op == Op::constant && literal<Collection>(only_one) == nullptr) return only_one;
  return binary(Op::element, only_one, binary(Op::random, number(0), last_index(only_one)));
}

std::optional<Expr> history_value(std::string_view name, Operands args) {
  if (name == "passage") return Expr{Op::passage_name};
  if (name == "previous") return variable(previous_passage);
  if (name == "turns") return variable(turn_count);
  if (name == "visited" && args.empty()) return Expr{Op::visits};
  if (name == "visitedTags" && args.size() == 1 && literal<std::string>(args[0]) != nullptr)
    return Expr{Op::tagged_visits, {}, *literal<std::string>(args[0])};
  const bool has_list = std::ranges::any_of(args, [](const Expr& arg) { return arg.op == Op::collect; });
  if ((name != "visited" && name != "hasVisited") || args.empty() || has_list) return std::nullopt;
  for (Expr& arg : args) {
    arg = unary(Op::visits, std::move(arg));
    if (name == "hasVisited") arg = binary(Op::greater, std::move(arg), number(0));
  }
  return folded_over(name == "visited" ? Op::minimum : Op::logical_and, std::move(args));
}

std::optional<Expr> function_value(std::string_view name, Operands args) {
  if (args.empty()) return history_value(name, {});
  if (name.starts_with("Math.")) return math_value(name.substr(5), std::move(args));
  if (name == "random" && args.size() == 1) args.insert(args.begin(), number(0));
  if (name == "random" && args.size() == 2) return Expr{Op::random, std::move(args)};
  if (name == "either") return one_of_these(std::move(args));
  if (name == "Number") return unary(Op::as_number, args[0]);
  if (name == "String") return unary(Op::as_text, args[0]);
  if (name == "Array.isArray") return is_kind(args[0], {"array"});
  return history_value(name, std::move(args));
}

class JsTranslator {
 public:
  JsTranslator(const Context& context, Spot at, std::string_view written, bool has_sigils)
      : context_(context), at_(at), written_(excerpt(written)), has_sigils_(has_sigils) {}

  Evaluation translated(const Js& js, bool needs_value) {
    result_.value = needs_value ? value_of(js) : run(js);
    return std::move(result_);
  }

 private:
  void check(Expr fails, std::string_view why) {
    fails = folded(std::move(fails));
    if (is_literal(fails, false)) return;
    if (result_.steps.empty() || !result_.steps.back().nodes.empty()) result_.steps.emplace_back();
    result_.steps.back().checks.push_back({std::move(fails), fmt::format("{} {}", written_, why)});
  }

  void emit(Nodes nodes) {
    if (nodes.empty()) return;
    if (result_.steps.empty()) result_.steps.emplace_back();
    append(result_.steps.back().nodes, std::move(nodes));
  }

  Expr kept(Expr value) {
    if (value.op == Op::constant) return value;
    const std::string name = fmt::format("_value {}", ++temporaries_);
    emit(only(set_node(at_, name, std::move(value))));
    return variable(name);
  }

  // For a value that is used more than once.
  Expr settled(Expr value) {
    return has_dice(value) || size_of(value) > max_copied_size ? kept(std::move(value)) : value;
  }

  Operands small(Operands values) {
    for (Expr& value : values) {
      if (size_of(value) > max_copied_size && value.op != Op::collect) value = kept(std::move(value));
    }
    return values;
  }

  Evaluation aside(const Js& js, bool needs_value) {
    Evaluation around = std::exchange(result_, {});
    Expr value = needs_value ? value_of(js) : run(js);
    result_.value = std::move(value);
    return std::exchange(result_, std::move(around));
  }

  Expr opaque(const Js& js) {
    const Effects effects = effects_of(js, has_sigils_, context_.scripts);
    emit(effect_nodes(at_, effects, written_));
    // The mark is for `Trait::may_act`.
    return effects.has_markup ? unary(Op::unknown, constant("[[")) : Expr{Op::unknown};
  }

  Expr run(const Js& js) {
    if (js.type == JsKind::sequence) {
      for (const Js& part : js.parts) run(part);
    } else if (js.type == JsKind::if_statement) {
      Expr condition = value_of(js.parts[0]);
      Nodes first = aside(js.parts[1], false).then(at_, {});
      emit(when(at_, std::move(condition), std::move(first),
                js.parts.size() > 2 ? aside(js.parts[2], false).then(at_, {}) : Nodes{}));
    } else if (js.type == JsKind::update) {
      updated(js, false);
    } else {
      size_ = 0;
      value_of(js);
    }
    return {};
  }

  Expr value_of(const Js& js) {
    if (js.type == JsKind::value) return constant(js.value);
    if (depth_ >= max_value_depth || ++size_ > max_value_size) return opaque(js);
    // A chain of operators needs no brackets, so it may be longer.
    const int step = js.type == JsKind::binary && chain_++ < 200 ? 0 : 1;
    depth_ += step;
    auto value = translated_value(js);
    depth_ -= step;
    return value ? *std::move(value) : opaque(js);
  }

  // What an operand does may change what an earlier one has read.
  Operands values_of(std::span<const Js> all) {
    Operands values;
    for (const Js& js : all) {
      Evaluation next = aside(js, true);
      for (Expr& earlier : values) {
        if (next.has_effects()) earlier = kept(std::move(earlier));
      }
      std::ranges::move(next.steps, std::back_inserter(result_.steps));
      values.push_back(std::move(next.value));
    }
    return values;
  }

  std::optional<Expr> translated_value(const Js& js) {
    if (const std::string name = variable_named_by(js, has_sigils_); name.size() > 1) return variable(name);
    switch (js.type) {
      case JsKind::name: return name_value(js.text);
      case JsKind::template_string: return folded_over(Op::add, values_of(js.parts));
      case JsKind::array:
      case JsKind::object: return literal_value(js);
      case JsKind::unary: return unary_value(js);
      case JsKind::update: return updated(js, true);
      case JsKind::binary: return binary_value(js);
      case JsKind::assign: return assigned(js);
      case JsKind::conditional: return chosen(value_of(js.parts[0]), js.parts[1], js.parts[2]);
      case JsKind::member: return member_value(js);
      case JsKind::call: return call_value(js);
      case JsKind::sequence:
        if (js.parts.empty()) return Expr{};
        std::for_each(js.parts.begin(), js.parts.end() - 1, [&](const Js& part) { run(part); });
        return value_of(js.parts.back());
      default: return std::nullopt;
    }
  }

  std::optional<Expr> name_value(const std::string& name) {
    if (may_be_defined(name, context_.scripts)) return std::nullopt;
    check(constant(true), fmt::format("uses {}, which is not defined", excerpt(name)));
    return Expr{};
  }

  // Of a function, or a method of an object, that neither the browser nor a script at hand defines.
  std::optional<Expr> foreign_call(const Js& callee) {
    const std::string path = path_of(callee);
    const std::string_view own = std::string_view(path).substr(path.starts_with("setup.") ? 6 : 0);
    const std::string name(own.substr(0, own.find('.')));
    const Definitions& scripts = context_.scripts;
    const bool is_variable = has_sigils_ && own.size() == path.size() && variable_length(name) > 0;
    if (name.empty() || is_variable || may_be_defined(name, {}) || scripts.functions.contains(name))
      return std::nullopt;
    if (!scripts.has_unknown_parts && scripts.names.contains(name)) return std::nullopt;
    // A part of `setup` may be an array that a passage has set.
    if (own.size() < path.size() && own != name && !scripts.has_unknown_parts) return std::nullopt;
    if (!scripts.may_lack_files && !scripts.has_unknown_parts) return name_value(name);
    emit(only(untranslated(
        at_, fmt::format("{} calls {}, whose definition is not at hand", written_, excerpt(name)))));
    return Expr{Op::unknown};
  }

  std::optional<Expr> literal_value(const Js& js) {
    std::vector<Js> parts;
    for (const Js& part : js.parts) {
      if (part.type == JsKind::spread) return std::nullopt;
      const bool is_pair = part.type == JsKind::property;
      parts.insert(parts.end(), is_pair ? part.parts.data() : &part,
                   is_pair ? part.parts.data() + 2 : &part + 1);
    }
    Operands args = values_of(parts);
    args.insert(args.begin(), constant(Collection{js.type == JsKind::array ? Shape::array : Shape::object}));
    return Expr{Op::collect, std::move(args)};
  }

  std::optional<Expr> unary_value(const Js& js) {
    const Js& operand = js.parts.front();
    const bool is_bare = operand.type == JsKind::name && variable_named_by(operand, has_sigils_).empty();
    if (js.text == "!") return unary(Op::logical_not, value_of(operand));
    if (js.text == "-") return minus(value_of(operand));
    if (js.text == "+") return unary(Op::as_number, value_of(operand));
    if (js.text == "delete" && variable_named_by(operand, has_sigils_).size() > 1)
      return stored(value_of(operand), {});
    if (is_bare) return std::nullopt;
    if (js.text == "typeof") return type_name(settled(value_of(operand)));
    if (js.text != "def" && js.text != "ndef") return std::nullopt;
    const Expr is_unset = binary(Op::equal, value_of(operand), constant(Nothing::unset));
    return js.text == "def" ? negation(is_unset) : is_unset;
  }

  // One of two values, of which only that one is worked out.
  Expr chosen(Expr condition, const Evaluation& first, const Evaluation& second) {
    if (first.has_effects() || second.has_effects()) {
      const std::string name = fmt::format("_value {}", ++temporaries_);
      emit(when(at_, std::move(condition), first.then(at_, only(set_node(at_, name, first.value))),
                second.then(at_, only(set_node(at_, name, second.value)))));
      return variable(name);
    }
    if (!first.steps.empty() || !second.steps.empty()) condition = settled(std::move(condition));
    add_checks(condition, first);
    add_checks(negation(condition), second);
    return ternary(Op::choose, std::move(condition), first.value, second.value);
  }

  Expr chosen(Expr condition, const Js& first, const Js& second) {
    const Evaluation if_true = aside(first, true);
    return chosen(std::move(condition), if_true, aside(second, true));
  }

  void add_checks(const Expr& condition, const Evaluation& guarded) {
    for (const Check& each : guarded.checks()) {
      check(conjunction(condition, each.fails), std::string_view(each.message).substr(written_.size() + 1));
    }
  }

  Expr short_circuit(std::string_view sign, Expr left, const Js& js) {
    const Evaluation right = aside(js, true);
    if (sign == "??" || !right.steps.empty()) left = settled(std::move(left));
    Expr goes_on = sign == "&&" ? left : negation(left);
    if (sign == "??") goes_on = is_absent(left);
    if (sign == "??" || right.has_effects()) return chosen(goes_on, right, {{}, left});
    add_checks(goes_on, right);
    return binary(sign == "&&" ? Op::logical_and : Op::logical_or, std::move(left), right.value);
  }

  static Expr operation(const JsOperator& sign, Expr left, Expr right) {
    // `indexOf(x) != -1` asks no more than `includes(x)`, which needs no order.
    const bool is_to_none = is_literal(folded(right), Integer{-1});
    const bool is_equality = sign.op == Op::equal || sign.op == Op::loosely_equal;
    if (left.op == Op::index_of && ((is_to_none && (is_equality || sign.op == Op::greater)) ||
                                    (is_literal(right, Integer{0}) && sign.op == Op::at_least))) {
      left.op = Op::contains;
      return is_equality && !sign.is_negated ? negation(std::move(left)) : left;
    }
    Expr result = binary(sign.op, std::move(left), std::move(right));
    return sign.is_negated ? negation(std::move(result)) : result;
  }

  std::optional<Expr> binary_value(const Js& js) {
    if (js.text == "&&" || js.text == "||" || js.text == "??")
      return short_circuit(js.text, value_of(js.parts[0]), js.parts[1]);
    const auto sign = js_operators.find(js.text);
    if (sign == js_operators.end()) return std::nullopt;
    const auto* odds = std::get_if<double>(&js.parts[1].value);
    if (is_chance(js.parts[0]) && odds != nullptr && *odds > 0 && *odds < 1 && sign->second.op >= Op::less) {
      const Expr die = binary(Op::random, number(1), number(100));
      const Expr limit = number(std::clamp<Integer>(std::llround(*odds * 100), 1, 99));
      return binary(sign->second.op < Op::greater ? Op::at_most : Op::greater, die, limit);
    }
    Operands both = values_of(js.parts);
    return operation(sign->second, std::move(both[0]), std::move(both[1]));
  }

  std::optional<Expr> member_value(const Js& js) {
    const std::string path = path_of(js);
    if (path == "State.passage") return Expr{Op::passage_name};
    if (path == "State.turns") return variable(turn_count);
    if (!is_story_value(js.parts[0])) return std::nullopt;
    Operands both = values_of(js.parts);
    const Expr object = settled(std::move(both[0]));
    if (js.value != Constant{true}) check(is_absent(object), "takes a part of what is not defined");
    return js.key() == "length" ? unary(Op::length, object)
                                : binary(Op::element, object, settled(std::move(both[1])));
  }

  // As against one of the engine's or the browser's objects.
  bool is_story_value(const Js& js) const {
    if (variable_named_by(js, has_sigils_).size() > 1) return true;
    if (js.type == JsKind::name) return !may_be_defined(js.text, context_.scripts);
    if (js.type == JsKind::member) return is_story_value(js.parts.front());
    if (js.type != JsKind::call) return js.type != JsKind::function && js.type != JsKind::construct;
    const std::string name = path_of(js.parts.front());
    return name == "passage" || name == "previous" || name == "either" || is_story_value(js.parts.front());
  }

  static const Expr* variable_in(const Expr& place) {
    if (place.op == Op::element || place.op == Op::length) return variable_in(place.args.front());
    return place.op == Op::variable && !place.name.starts_with("_value ") && !place.name.starts_with('#')
               ? &place
               : nullptr;
  }

  bool is_place(const Js& js) const {
    return variable_named_by(js, has_sigils_).size() > 1 ||
           (js.type == JsKind::member && is_place(js.parts.front()));
  }

  // Gives the place, to read the value from.
  Expr stored(const Expr& place, Expr value, bool mutates = false) {
    // `$n = $n || 0` leaves the variable alone, if it has a value.
    const bool gives_default = (value.op == Op::choose && value.args[2] == place) ||
                               (value.op == Op::logical_or && value.args[0] == place);
    if (gives_default && place.op == Op::variable) {
      emit(when(at_, value.op == Op::choose ? value.args[0] : negation(place),
                only(set_node(at_, place.name, value.args[1]))));
    } else if (place.op == Op::element) {
      check(negation(is_kind(place.args[0], {"array", "object"})), "sets a part of what has no parts");
      stored(place.args[0], ternary(Op::with_element, place.args[0], place.args[1], std::move(value)), true);
    } else if (const Expr* root = variable_in(place)) {
      Node set = set_node(at_, root->name, root == &place ? std::move(value) : Expr{Op::unknown});
      if (mutates || root != &place) set.make(Trait::mutates);
      emit(only(std::move(set)));
    } else {
      emit(only(untranslated(at_, fmt::format("{} changes something that is not followed", written_))));
    }
    return place;
  }

  std::optional<Expr> updated(const Js& js, bool needs_value) {
    if (!is_place(js.parts.front())) return opaque(js);
    const Expr place = value_of(js.parts.front());
    const bool gives_old = needs_value && js.value != Constant{true};
    Expr old = gives_old ? kept(place) : place;
    // Unlike "+ 1", this makes a number of a text.
    stored(place, binary(Op::subtract, place, number(js.text == "++" ? -1 : 1)));
    return old;
  }

  std::optional<Expr> assigned(const Js& js) {
    const Js& target = js.parts[0];
    if (target.type == JsKind::name && variable_named_by(target, has_sigils_).empty())
      return name_value(target.text);
    const std::string sign = js.text.substr(0, js.text.size() - 1);
    const bool is_short = sign == "&&" || sign == "||" || sign == "??";
    if (!is_place(target) || (!sign.empty() && !is_short && !js_operators.contains(sign)))
      return std::nullopt;
    const Expr place = value_of(target);
    if (js.parts[1].type == JsKind::function) return stored(place, {Op::unknown});
    if (is_short) return stored(place, short_circuit(sign, place, js.parts[1]));
    Expr value = value_of(js.parts[1]);
    return stored(
        place, sign.empty() ? std::move(value) : binary(js_operators.at(sign).op, place, std::move(value)));
  }

  std::optional<Expr> engine_call(const std::string& name, const Js& js) {
    if (name == "Engine.play" && js.parts.size() == 2) {
      emit(only(with(Trait::immediate, {Kind::jump, at_, written_, value_of(js.parts[1])})));
    } else if (name == "Engine.restart" || name == "UI.restart") {
      emit(only({Kind::finish, at_}));
    } else if (name == "Engine.backward" && !context_.scripts.settings.contains("Config.history.maxStates")) {
      emit(only({Kind::undo, at_, written_}));
    } else {
      return std::nullopt;
    }
    return Expr{};
  }

  // `Math.floor(Math.random() * n)`
  static std::optional<Expr> die_roll(const std::string& name, const Js& js) {
    if ((name != "Math.floor" && name != "Math.ceil") || js.parts.size() != 2 || js.parts[1].text != "*")
      return std::nullopt;
    const std::vector<Js>& factors = js.parts[1].parts;
    const auto* sides =
        factors.size() == 2 && is_chance(factors[0]) ? std::get_if<Integer>(&factors[1].value) : nullptr;
    if (sides == nullptr || *sides < 1) return std::nullopt;
    const Integer first = name == "Math.floor" ? 0 : 1;
    return binary(Op::random, number(first), number(first + *sides - 1));
  }

  std::optional<Expr> call_value(const Js& js) {
    const Js& callee = js.parts.front();
    const std::string name = path_of(callee);
    const auto arguments = std::span(js.parts).subspan(1);
    if (auto value = foreign_call(callee)) return value;
    const bool has_spread = std::ranges::count(arguments, JsKind::spread, &Js::type) > 0;
    if (has_spread || context_.scripts.functions.contains(callee.type == JsKind::name ? name : callee.key()))
      return std::nullopt;
    if (auto known = engine_call(name, js)) return known;
    if (auto known = die_roll(name, js)) return known;

    // What turns out to have no match is done all over by `opaque`.
    Evaluation before = result_;
    std::optional<Expr> value;
    if (callee.type == JsKind::member && is_tag_test(callee, arguments)) {
      value = Expr{Op::has_tag, {}, shown(arguments.front().value)};
    } else if (callee.type == JsKind::member && is_story_value(callee.parts.front())) {
      const Expr object = settled(value_of(callee.parts.front()));
      check(is_absent(object), fmt::format("calls {} of what is not defined", excerpt(callee.key())));
      value = method_value(object, callee.key(), values_of(arguments));
    } else {
      value = function_value(name, small(values_of(arguments)));
    }
    if (!value) result_ = std::move(before);
    return value;
  }

  static bool is_tag_test(const Js& callee, std::span<const Js> arguments) {
    const Js& object = callee.parts.front();
    return object.type == JsKind::call && object.parts.size() == 1 && object.parts[0].is_name("tags") &&
           (callee.key() == "includes" || callee.key() == "contains") && arguments.size() == 1 &&
           arguments[0].type == JsKind::value;
  }

  void check_receiver(const Expr& object, Op method, const std::string& name) {
    const Expr is_text = method != Op::joined ? is_kind(object, {"text"}) : constant(false);
    const Expr is_array = method <= Op::joined ? is_kind(object, {"array"}) : constant(false);
    check(negation(disjunction(is_text, is_array)), fmt::format("calls {} of a value that has none", name));
  }

  std::optional<Expr> method_value(const Expr& object, const std::string& name, Operands args) {
    if (name == "join" && args.empty()) args.push_back(constant(","));
    if (const auto found = reading_calls.find(name);
        found != reading_calls.end() && found->second.second == args.size()) {
      const Op op = found->second.first;
      if (op < Op::as_text && op != Op::has_key) check_receiver(object, op, name);
      args.insert(args.begin(), object);
      return Expr{op, std::move(args)};
    }
    const bool has_list = std::ranges::any_of(args, [](const Expr& arg) { return arg.op == Op::collect; });
    if ((name == "includesAll" || name == "includesAny") && !args.empty() && !has_list) {
      for (Expr& arg : args) arg = binary(Op::contains, object, std::move(arg));
      return folded_over(name == "includesAll" ? Op::logical_and : Op::logical_or, std::move(args));
    }
    if (name == "clamp" && args.size() == 2) return math_value(name, {object, args[0], args[1]});
    if (args.empty() && name == "random") return one_of_these({object});
    if (args.empty() && (name == "first" || name == "last"))
      return binary(Op::element, object, name == "last" ? last_index(object) : number(0));
    return variable_in(object) != nullptr && !has_list ? mutation_value(object, name, std::move(args))
                                                       : std::nullopt;
  }

  std::optional<Expr> mutation_value(const Expr& array, const std::string& name, Operands args) {
    static const std::map<std::string_view, Op> by_item{{"push", Op::with_last},
                                                        {"pushUnique", Op::with_last},
                                                        {"unshift", Op::with_first},
                                                        {"delete", Op::without},
                                                        {"deleteAll", Op::without}};
    const auto changes = by_item.find(name);
    const bool takes_end = args.empty() && (name == "pop" || name == "shift");
    const bool takes_one = (name == "deleteAt" && args.size() == 1) ||
                           (name == "splice" && args.size() == 2 && is_literal(args[1], Integer{1}));
    if (!takes_end && !takes_one && (changes == by_item.end() || (name == "unshift" && args.size() > 1)))
      return std::nullopt;
    check(negation(is_kind(array, {"array"})), fmt::format("calls {} of what is no array", name));
    if (takes_one) stored(array, binary(Op::without_at, array, std::move(args[0])), true);
    if (takes_end) {
      const Expr index = name == "pop" ? last_index(array) : number(0);
      Expr taken = kept(binary(Op::element, array, index));
      stored(array, binary(Op::without_at, array, binary(Op::maximum, index, number(0))), true);
      return taken;
    }
    for (Expr& arg : takes_one ? std::span<Expr>{} : std::span(args)) {
      const Expr item = settled(std::move(arg));
      Evaluation around = std::exchange(result_, {});
      stored(array, binary(changes->second, array, item), true);
      Nodes change = std::exchange(result_, std::move(around)).then(at_, {});
      emit(when(at_, name == "pushUnique" ? negation(binary(Op::contains, array, item)) : constant(true),
                std::move(change)));
    }
    return Expr{Op::unknown};
  }

  const Context& context_;
  Spot at_;
  std::string written_;
  bool has_sigils_;
  Evaluation result_;
  int temporaries_ = 0;
  int depth_ = 0;
  int chain_ = 0;
  int size_ = 0;
};

Evaluation translated(const Context& context, Spot at, std::string_view source, std::string_view written,
                      bool is_twinescript, bool needs_value) {
  const ParsedScript parsed = parse_javascript(source, is_twinescript);
  if (!parsed.script) {
    // This parser is not the browser's, so it is trusted only with what is plain.
    const bool is_plain = is_twinescript && !parsed.is_too_deep &&
                          source.find("function") == std::string_view::npos &&
                          source.find("=>") == std::string_view::npos;
    if (is_plain) return {{{{{constant(true), excerpt(written) + " is no valid expression"}}}}};
    return {{{{}, only(untranslated(at, excerpt(written) + " has a script that cannot be read"))}},
            {Op::unknown}};
  }
  if (const auto plain = plain_script(*parsed.script))
    return JsTranslator(context, at, written, is_twinescript).translated(*plain, needs_value);
  return {{{{}, effect_nodes(at, effects_of(*parsed.script, is_twinescript, context.scripts), written)}},
          {Op::unknown}};
}

}  // namespace

bool Evaluation::has_effects() const {
  return std::ranges::any_of(steps, [](const Step& step) { return !step.nodes.empty(); });
}

Checks Evaluation::checks() const {
  Checks all;
  for (const Step& step : steps) all.insert(all.end(), step.checks.begin(), step.checks.end());
  return all;
}

bool Evaluation::always_fails() const {
  return std::ranges::any_of(checks(), [](const Check& check) { return is_literal(check.fails, true); });
}

Nodes Evaluation::then(Spot at, Nodes last) const {
  for (std::size_t i = steps.size(); i-- > 0;) {
    Nodes nodes = steps[i].nodes;
    // Far down, what follows a failure runs all the same, so that the nesting has an end.
    const bool nests = i < max_nested_steps;
    if (nests) append(nodes, std::exchange(last, {}));
    prepend(last, checked(at, steps[i].checks, std::move(nodes)));
  }
  return last;
}

Evaluation evaluated(const Context& context, Spot at, std::string_view source, std::string_view written,
                     bool is_twinescript) {
  return translated(context, at, source, written, is_twinescript, true);
}

Nodes statements(const Context& context, Spot at, std::string_view source, std::string_view written,
                 bool is_twinescript) {
  Nodes out = translated(context, at, source, written, is_twinescript, false).then(at, {});
  if (out.empty()) out.push_back({Kind::skipped, at, excerpt(written)});
  return out;
}

Nodes statements(const Context& context, Spot at, const Js& script, std::string_view written) {
  return JsTranslator(context, at, written, false).translated(script, false).then(at, {});
}

Nodes effect_nodes(Spot at, const Effects& effects, std::string_view written) {
  Nodes out;
  if (!effects.cause.empty())
    out.push_back(untranslated(at, fmt::format("{} has a script that {}", excerpt(written), effects.cause)));
  const Expr unfollowed = effects.has_markup ? unary(Op::unknown, constant("[[")) : Expr{Op::unknown};
  for (const std::string& name : effects.writes)
    out.push_back(with(Trait::mutates, set_node(at, name, unfollowed)));
  for (const std::string& name : effects.lends) {
    if (name.size() < 2 || effects.writes.contains(name)) continue;
    append(out, when(at, is_kind(variable(name), {"array", "object"}),
                     only(with(Trait::mutates, set_node(at, name, unfollowed)))));
  }
  return out;
}

}  // namespace faden::twine
