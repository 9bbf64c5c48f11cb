#include "import/twine/fractions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "import/twine/operators.hpp"
#include "import/twine/values.hpp"

namespace faden::twine {
namespace {

constexpr Integer finest_scale = 16;
constexpr Integer no_scale = 2 * finest_scale;

bool is_whole(const Expr& expr) { return literal<Integer>(expr) != nullptr; }
bool is_number_literal(const Expr& expr) { return is_whole(expr) || literal<double>(expr) != nullptr; }

Expr times(const Expr& amount, Integer scale) { return folded(binary(Op::multiply, amount, number(scale))); }

// The number that a set gives its variable, adds to it or takes from it; null if it does anything else.
Expr* amount_of(Node& set) {
  Expr& value = set.value;
  const bool is_step = (for_numbers(value.op) == Op::add || for_numbers(value.op) == Op::subtract) &&
                       value.args[0] == variable(set.text);
  Expr& amount = is_step ? value.args[1] : value;
  return is_number_literal(amount) ? &amount : nullptr;
}

// For each variable, what makes whole numbers of all its amounts.
std::map<std::string, Integer> scales_in(Program& program) {
  std::map<std::string, Integer> scales;
  for (Place& place : program.places) {
    each_node(place.body, [&](Node& node) {
      if (node.kind != Kind::set && node.kind != Kind::input && node.kind != Kind::each) return;
      Integer& scale = scales.emplace(node.text, 1).first->second;
      const Expr* amount = node.kind == Kind::set ? amount_of(node) : nullptr;
      if (amount == nullptr) scale = no_scale;
      while (scale < no_scale && !is_whole(times(*amount, scale))) scale *= 2;
    });
  }
  std::erase_if(scales, [](const auto& entry) {
    return entry.second == 1 || entry.second == no_scale || !entry.first.starts_with('$');
  });
  return scales;
}

// What a whole number is to be compared with in place of `bound`.
Expr whole_bound(Op op, const Expr& bound) {
  if (is_whole(bound) || op == Op::equal || op == Op::loosely_equal) return bound;
  const Expr below = folded(unary(Op::floor, bound));
  return op == Op::greater || op == Op::at_most ? below : folded(binary(Op::add, below, number(1)));
}

void scale_reads(Expr& expr, const Expr& original, const Expr& scaled, Integer scale) {
  if (expr == original) {
    expr =
        ternary(Op::choose, is_kind(scaled, {"number"}), binary(Op::divide, scaled, number(scale)), scaled);
  } else if (is_comparison(expr.op) && std::ranges::count(expr.args, original) == 1 &&
             std::ranges::any_of(expr.args, is_number_literal)) {
    const Op op = expr.args[0] == original ? expr.op : mirrored(expr.op);
    for (Expr& side : expr.args) side = side == original ? scaled : whole_bound(op, times(side, scale));
  } else if (expr.op == Op::kind && expr.args[0] == original) {
    expr.args[0] = scaled;
  } else {
    for (Expr& arg : expr.args) scale_reads(arg, original, scaled, scale);
  }
}

void scale_variable(Nodes& nodes, const std::string& name, Integer scale) {
  const std::string scaled = fmt::format("{}_times_{}", name, scale);
  each_node(nodes, [&](Node& node) {
    Expr* amount = node.kind == Kind::set && node.text == name ? amount_of(node) : nullptr;
    if (amount == nullptr) {
      scale_reads(node.value, variable(name), variable(scaled), scale);
      return;
    }
    *amount = times(*amount, scale);
    rename_in(node, name, scaled);
  });
}

}  // namespace

void scale_fractions(Program& program, const Observed& observed) {
  for (const auto& [name, scale] : scales_in(program)) {
    program.countable.insert(name);
    if (!observed.at({}, too_many_values).contains(name)) continue;
    for (Place& place : program.places) scale_variable(place.body, name, scale);
  }
}

}  // namespace faden::twine
