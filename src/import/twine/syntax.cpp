#include "import/twine/syntax.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace faden::twine {

bool operator==(const Expr& left, const Expr& right) {
  return left.op == right.op && left.name == right.name && left.value == right.value &&
         left.args == right.args;
}

Expr constant(Constant value) { return {Op::constant, {}, "", std::move(value)}; }
Expr number(Integer value) { return constant(value); }
Expr variable(std::string name) { return {Op::variable, {}, std::move(name)}; }

Expr unary(Op op, Expr operand) {
  Expr result{op};
  result.args.push_back(std::move(operand));
  return result;
}

Expr binary(Op op, Expr left, Expr right) {
  Expr result = unary(op, std::move(left));
  result.args.push_back(std::move(right));
  return result;
}

Expr ternary(Op op, Expr first, Expr second, Expr third) {
  Expr result = binary(op, std::move(first), std::move(second));
  result.args.push_back(std::move(third));
  return result;
}

Expr negation(Expr condition) {
  if (condition.op == Op::constant) return constant(!counts_as_true(condition.value));
  return unary(Op::logical_not, std::move(condition));
}

Expr conjunction(Expr left, Expr right) {
  if (is_literal(left, true) || is_literal(right, false)) return right;
  if (is_literal(right, true) || is_literal(left, false)) return left;
  return binary(Op::logical_and, std::move(left), std::move(right));
}

Expr disjunction(Expr left, Expr right) {
  if (is_literal(left, false) || is_literal(right, true)) return right;
  if (is_literal(right, false) || is_literal(left, true)) return left;
  return binary(Op::logical_or, std::move(left), std::move(right));
}

Expr is_value(Expr subject, Constant value) {
  if (subject.op == Op::constant) return constant(subject.value == value);
  return binary(Op::equal, std::move(subject), constant(std::move(value)));
}

const std::set<Constant>& Observed::at(Spot spot, const std::string& what) const {
  static const std::set<Constant> none;
  const auto found = values_.find({spot, what});
  return found != values_.end() ? found->second : none;
}

bool Observed::add(Spot spot, const std::string& what, const Constant& value) {
  return values_[{spot, what}].insert(value).second;
}

Node with(Trait trait, Node node) {
  node.make(trait);
  return node;
}

Node shell_of(const Node& node) {
  return {node.kind,    node.at,      node.text,        node.value,     {},          {},
          node.trigger, node.repeats, node.is_fallback, node.is_silent, node.traits, node.id};
}

Nodes only(Node node) {
  Nodes nodes;
  nodes.push_back(std::move(node));
  return nodes;
}

Node text_node(Spot at, std::string text) { return {Kind::text, at, std::move(text)}; }
Node untranslated(Spot at, std::string cause) { return {Kind::untranslated, at, std::move(cause)}; }
Node set_node(Spot at, std::string name, Expr value) {
  return {Kind::set, at, std::move(name), std::move(value)};
}
Node arm_node(Spot at, Expr condition, Nodes body) {
  return {Kind::arm, at, "", std::move(condition), std::move(body)};
}
Node branch_node(Spot at, Nodes arms) { return {Kind::branch, at, "", {}, std::move(arms)}; }
Node action_node(Spot at, Nodes label, Nodes body, Trigger trigger) {
  return {Kind::action, at, "", constant(true), std::move(body), std::move(label), trigger};
}
Node button_node(Spot at, std::string label, Nodes body) {
  return action_node(at, only(text_node(at, std::move(label))), std::move(body), Trigger::button);
}

Nodes when(Spot at, Expr condition, Nodes body, Nodes otherwise) {
  if (condition.op == Op::constant) return counts_as_true(condition.value) ? body : otherwise;
  if (body.empty() && otherwise.empty()) return {};
  Nodes arms = only(arm_node(at, std::move(condition), std::move(body)));
  if (!otherwise.empty()) arms.push_back(arm_node(at, constant(true), std::move(otherwise)));
  for (Node& arm : arms) arm.is_fallback = true;
  return only(branch_node(at, std::move(arms)));
}

Nodes checked(Spot at, const Checks& checks, Nodes body) {
  Nodes arms;
  for (const Check& check : checks) {
    const auto is_same = [&](const Node& arm) { return arm.value == check.fails; };
    if (is_literal(check.fails, false) || std::ranges::any_of(arms, is_same)) continue;
    Nodes error = check.message.empty() ? Nodes{} : only({Kind::error, at, check.message});
    if (is_literal(check.fails, true)) {
      body = std::move(error);
      break;
    }
    arms.push_back(with(Trait::check, arm_node(at, check.fails, std::move(error))));
    arms.back().is_fallback = true;
  }
  if (arms.empty()) return body;
  if (!body.empty()) arms.push_back(arm_node(at, constant(true), std::move(body)));
  return only(branch_node(at, std::move(arms)));
}

void append(Nodes& nodes, Nodes more) {
  nodes.insert(nodes.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

void prepend(Nodes& nodes, Nodes more) {
  nodes.insert(nodes.begin(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

bool holds_any(const Nodes& nodes, std::initializer_list<Kind> kinds) {
  return std::ranges::any_of(nodes, [&](const Node& node) {
    return std::ranges::count(kinds, node.kind) > 0 ||
           (node.kind != Kind::undo && holds_any(node.body, kinds));
  });
}

bool holds_any(const Expr& expr, std::initializer_list<Op> ops) {
  return std::ranges::count(ops, expr.op) > 0 ||
         std::ranges::any_of(expr.args, [&](const Expr& arg) { return holds_any(arg, ops); });
}

bool has_dice(const Expr& expr) { return holds_any(expr, {Op::random, Op::either}); }

int size_of(const Expr& expr) {
  int size = 0;
  each_part(expr, [&](const Expr&) { ++size; });
  return size;
}

bool is_else(const Node& arm) { return is_literal(arm.value, true); }

bool is_deferred(const Node& node) {
  return node.kind == Kind::action || node.kind == Kind::click || node.kind == Kind::timer ||
         node.kind == Kind::watch || node.kind == Kind::input;
}

bool steers(const Nodes& nodes) {
  return holds_any(nodes, {Kind::action, Kind::label, Kind::jump, Kind::untranslated, Kind::include,
                           Kind::click, Kind::input, Kind::undo, Kind::finish});
}

bool has_effects(const Nodes& nodes) { return steers(nodes) || holds_any(nodes, {Kind::set}); }

bool always_jumps(const Nodes& nodes) {
  const auto body_jumps = [](const Node& node) { return always_jumps(node.body); };
  return std::ranges::any_of(nodes, [&](const Node& node) {
    if (node.kind == Kind::included) return body_jumps(node);
    if (node.kind != Kind::branch || node.body.empty())
      return node.kind == Kind::jump || node.kind == Kind::finish;
    return is_else(node.body.back()) && std::ranges::all_of(node.body, body_jumps);
  });
}

void silence(Nodes& nodes) {
  std::erase_if(nodes, [](const Node& node) {
    return node.kind == Kind::text || node.kind == Kind::action || node.kind == Kind::label;
  });
  for (Node& node : nodes) {
    // What these put on the page is seen, whatever runs them.
    if (node.kind == Kind::replace || node.kind == Kind::append) continue;
    node.is_silent = true;
    if (node.kind == Kind::hook) node.text.clear();
    silence(node.body);
  }
}

std::set<std::string> variables_in(const Expr& expr) {
  std::set<std::string> names;
  each_part(expr, [&](const Expr& part) {
    if (part.op == Op::variable) names.insert(part.name);
  });
  return names;
}

void rename_in(Node& node, const std::string& from, const std::string& to) {
  const bool names_variable = node.kind == Kind::set || node.kind == Kind::input;
  if (names_variable && node.text == from) node.text = to;
  each_part(node.value, [&](Expr& part) {
    if (part.op == Op::variable && part.name == from) part.name = to;
  });
}

std::set<std::string> variables_set_by(const Nodes& nodes) {
  std::set<std::string> names;
  each_node(nodes, [&](const Node& node) {
    if (node.kind == Kind::set) names.insert(node.text);
  });
  return names;
}

bool holds_active_markup(std::string_view text) {
  for (std::size_t at = text.find('('); at != std::string_view::npos; at = text.find('(', at + 1)) {
    const std::string_view name = text.substr(at + 1, text.find_first_of(" :()", at + 1) - at - 1);
    if (!name.empty() && text.substr(at + 1 + name.size()).starts_with(':')) return true;
  }
  return text.find("[[") != std::string_view::npos || text.find("<<") != std::string_view::npos ||
         text.find("data-passage") != std::string_view::npos;
}

bool holds_markup(std::string_view text) {
  const auto has = [&](std::string_view sign) { return text.find(sign) != std::string_view::npos; };
  return text.find_first_of("$<&*\n") != std::string_view::npos || has("''") || has("//") || has("@@") ||
         holds_active_markup(text);
}

std::string excerpt(std::string_view source) {
  constexpr int length = 60;
  std::string line;
  for (const std::string_view word : split_words(first_characters(source, 4 * length))) {
    line.append(line.empty() ? "" : " ").append(word);
  }
  const std::string_view start = first_characters(line, length);
  return printable(start) + (start.size() < line.size() ? "…" : "");
}

}  // namespace faden::twine
