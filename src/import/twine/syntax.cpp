#include "import/twine/syntax.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace faden::twine {

void append(Nodes& nodes, Nodes more) {
  nodes.insert(nodes.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

bool holds_any(const Nodes& nodes, std::initializer_list<Kind> kinds) {
  return std::ranges::any_of(nodes, [&](const Node& node) {
    return std::ranges::count(kinds, node.kind) > 0 || holds_any(node.body, kinds);
  });
}

bool holds_any(const Expr& expr, std::initializer_list<Op> ops) {
  return std::ranges::count(ops, expr.op) > 0 ||
         std::ranges::any_of(expr.args, [&](const Expr& arg) { return holds_any(arg, ops); });
}

bool has_dice(const Expr& expr) { return holds_any(expr, {Op::random, Op::either}); }

bool is_else(const Node& arm) { return literal<bool>(arm.value) != nullptr && *literal<bool>(arm.value); }

bool steers(const Nodes& nodes) {
  return holds_any(nodes, {Kind::action, Kind::jump, Kind::untranslated, Kind::include, Kind::click,
                           Kind::input, Kind::undo});
}

bool has_effects(const Nodes& nodes) { return steers(nodes) || holds_any(nodes, {Kind::set}); }

bool always_jumps(const Nodes& nodes) {
  const auto body_jumps = [](const Node& node) { return always_jumps(node.body); };
  return std::ranges::any_of(nodes, [&](const Node& node) {
    if (node.kind == Kind::included) return body_jumps(node);
    if (node.kind != Kind::branch || node.body.empty()) return node.kind == Kind::jump;
    return is_else(node.body.back()) && std::ranges::all_of(node.body, body_jumps);
  });
}

std::set<std::string> variables_in(const Expr& expr) {
  std::set<std::string> names;
  each_part(expr, [&](const Expr& part) {
    if (part.op == Op::variable) names.insert(part.name);
  });
  return names;
}

std::set<std::string> variables_set_by(const Nodes& nodes) {
  std::set<std::string> names;
  each_node(nodes, [&](const Node& node) {
    if (node.kind == Kind::set) names.insert(node.text);
  });
  return names;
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
