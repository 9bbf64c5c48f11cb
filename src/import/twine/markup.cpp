#include "import/twine/markup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "import/twine/constants.hpp"
#include "import/twine/expression.hpp"
#include "import/twine/tokens.hpp"

namespace faden::twine {
namespace {

bool holds_active_markup(std::string_view text) {
  for (std::size_t at = text.find('('); at != std::string_view::npos; at = text.find('(', at + 1)) {
    const std::string_view name = text.substr(at + 1, text.find_first_of(" :()", at + 1) - at - 1);
    if (!name.empty() && text.substr(at + 1 + name.size()).starts_with(':')) return true;
  }
  return text.find("[[") != std::string_view::npos || text.find("<<") != std::string_view::npos ||
         text.find("data-passage") != std::string_view::npos;
}

// A string with a link or a macro in it acts wherever it comes to be printed.
bool builds_markup(const Expr& expr) {
  bool found = false;
  each_part(expr, [&](const Expr& part) {
    if (const auto* text = literal<std::string>(part)) found = found || holds_active_markup(*text);
  });
  return found;
}

// Null if the target is no part of a variable.
const Expr* variable_behind(const Expr& target) {
  if (target.op == Op::member) return variable_behind(target.args.front());
  return target.op == Op::variable ? &target : nullptr;
}

bool is_harmless_setting(const Expr& target) {
  if (target.op != Op::member) return false;
  const Expr& group = target.args.front();
  if (group.op == Op::call)
    return group.name == "setup" || (group.name == "Config" && target.name == "debug");
  if (group.op != Op::member || group.args.front().name != "Config") return is_harmless_setting(group);
  return group.name == "history" || group.name == "ui" || group.name == "saves" || group.name == "audio" ||
         (group.name == "passages" && target.name == "nobr");
}

bool is_harmless_statement(const Expr& expr) {
  if (expr.op == Op::assign) return is_harmless_setting(expr.args[0]) && is_harmless_statement(expr.args[1]);
  if (expr.op == Op::script) return expr.args.size() == 1 && expr.args[0].name == "UIBar";
  return !holds_any(expr, {Op::assign, Op::script});
}

bool add_assignment(Nodes& out, Spot at, Expr expr) {
  const Expr* target = variable_behind(expr.args[0]);
  if (target == nullptr) return is_harmless_statement(expr);
  Expr& value = expr.args[1];
  if (value.op == Op::assign && value.args[0].op == Op::variable) {
    Expr inner = value.args[0];
    if (!add_assignment(out, at, std::exchange(value, std::move(inner)))) return false;
  }
  const bool is_whole = expr.args[0].op == Op::variable;
  const bool is_plain = !holds_any(value, {Op::assign, Op::script}) && !builds_markup(value) &&
                        !holds_any(expr.args[0], {Op::assign, Op::script});
  out.push_back(set_node(at, target->name, is_whole && is_plain ? std::move(value) : Expr{Op::unknown}));
  return is_plain;
}

}  // namespace

bool Scanner::take(std::string_view word) {
  if (!sees(word)) return false;
  at += word.size();
  return true;
}

std::optional<std::string_view> Scanner::take_enclosed(std::string_view opener, std::string_view closer) {
  if (!sees(opener) || absent.contains(closer)) return std::nullopt;
  const std::size_t start = at + opener.size();
  const std::size_t end = text.find(closer, start);
  if (end == std::string_view::npos) {
    absent.emplace(closer);
    return std::nullopt;
  }
  at = end + closer.size();
  return text.substr(start, end - start);
}

bool Scanner::descend() {
  if (++depth <= max_markup_depth) return true;
  if (!too_deep) too_deep = spot();
  at = text.size();
  return false;
}

void add_text(Nodes& out, Spot at, std::string_view text) {
  if (out.empty() || out.back().kind != Kind::text) out.push_back(text_node(at, ""));
  out.back().text += text;
}

Nodes read_string(const Scanner& around, Spot at, std::string_view text) {
  Scanner in{text, around.dialect, around.passages, around.passage, around.joins_lines, around.depth + 1, 0,
             at};
  std::vector<Widget> widgets;
  Nodes nodes = in.dialect == Dialect::harlowe ? read_harlowe(in) : read_sugarcube(in, widgets);
  if (in.too_deep) return {untranslated(at, "this markup is nested too deeply")};
  return nodes;
}

Nodes printed(const Scanner& around, Spot at, Expr value) {
  value = folded(std::move(value), around.dialect);
  if (const auto* text = literal<std::string>(value)) return read_string(around, at, *text);
  if (builds_markup(value))
    return {untranslated(at, "this prints a link or a macro that is put together in play")};
  return {{Kind::print, at, "", std::move(value)}};
}

Node jump_node(Spot at, Expr target, std::string_view written) {
  return {Kind::jump, at, excerpt(written), std::move(target)};
}

Node link_node(Spot at, Nodes label, Nodes body, Expr target, std::string_view written) {
  body.push_back(jump_node(at, std::move(target), written));
  return {Kind::action, at, "", {}, std::move(body), std::move(label)};
}

Nodes statements(Spot at, std::vector<Expr> exprs, std::string_view written) {
  Nodes out;
  bool understood = true;
  for (Expr& expr : exprs) {
    if (expr.op == Op::assign) {
      understood = add_assignment(out, at, std::move(expr)) && understood;
    } else {
      understood = understood && is_harmless_statement(expr) && !builds_markup(expr);
    }
  }
  if (!understood) {
    out.push_back(untranslated(at, fmt::format("{} runs a script or makes markup", excerpt(written))));
  } else if (out.empty()) {
    out.push_back({Kind::skipped, at, excerpt(written)});
  }
  return out;
}

bool script_may_matter(std::string_view script) {
  const std::vector<Expr> all = parse_javascript(script);
  return !std::ranges::all_of(all, is_harmless_statement);
}

}  // namespace faden::twine
