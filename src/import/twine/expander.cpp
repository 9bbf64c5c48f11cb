#include "import/twine/expander.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <ranges>
#include <utility>

#include "import/twine/operators.hpp"

namespace faden::twine {
namespace {

constexpr std::int64_t cost_of_node = 100;  // against one for a byte of text
constexpr int max_expanded_depth = 48;
constexpr int max_printed_depth = 4;

// Gives whether there is any part that runs later.
bool rename_in_deferred(Nodes& nodes, const std::string& from, const std::string& to) {
  bool found = false;
  for (Node& node : nodes) {
    if (!is_deferred(node)) {
      found = rename_in_deferred(node.body, from, to) || found;
      continue;
    }
    each_node(node.body, [&](Node& inner) { rename_in(inner, from, to); });
    found = true;
  }
  return found;
}

bool is_surely_text(const Expr& expr) { return is_literal(kind_of(expr), "text"); }

bool joins_texts(const Expr& expr) {
  if (expr.op == Op::unite) return is_surely_text(expr.args[0]) || is_surely_text(expr.args[1]);
  const auto is_text = [](const Expr& part) { return is_surely_text(part) || joins_texts(part); };
  return expr.op == Op::add && std::ranges::any_of(expr.args, is_text);
}

}  // namespace

Expander::Expander(const Story& story, const Parsed& parsed, const Observed& observed)
    : parsed_(parsed), observed_(observed), present_(story.passages.data()) {
  for (const Passage& passage : story.passages) budget_ += 10 * std::ssize(passage.text) + 100 * cost_of_node;
  std::vector<const Node*> sets;
  const auto note = [&](const Node& node) {
    if (node.kind == Kind::set) sets.push_back(&node);
  };
  for (const Nodes& body : parsed.passages) each_node(body, note);
  for (const auto& [name, body] : parsed.widgets) each_node(body, note);
  for (std::size_t known = SIZE_MAX;
       std::exchange(known, markup_holders_.size()) != markup_holders_.size();) {
    for (const Node* set : sets) {
      if (may_be_active(set->value)) markup_holders_.insert(set->text);
    }
  }
}

bool Expander::may_be_active(const Expr& value) const {
  if (value.op == Op::constant) return holds_active_markup(shown(value.value));
  if (value.op == Op::variable) return markup_holders_.contains(value.name);
  return std::ranges::any_of(value.args, [&](const Expr& arg) { return may_be_active(arg); });
}

void Expander::enter(const Passage& present) {
  present_ = &present;
  scopes_.assign(1, {});
  names_.clear();
}

const Expr* Expander::meaning_of(const std::string& name) const {
  for (const Scope& scope : std::views::reverse(scopes_)) {
    if (const auto found = scope.find(name); found != scope.end()) return &found->second;
  }
  return nullptr;
}

std::string Expander::fresh_name(const std::string& name) {
  const std::string stem = name.substr(1);
  return fmt::format("_{} ({})", stem, ++names_[stem]);
}

// The variable that setting this name sets.
std::string Expander::declared(const std::string& name, bool is_new) {
  const Expr* meaning = meaning_of(name);
  if (meaning != nullptr && !is_new) return meaning->name;
  const bool is_local = scopes_.size() > 1;
  return scopes_.back()
      .insert_or_assign(name, variable(is_local ? fresh_name(name) : name))
      .first->second.name;
}

Expr Expander::resolved(const Expr& expr) const {
  if (expr.op == Op::variable) {
    if (parsed_.volatile_variables.contains(expr.name)) return {Op::unknown};
    const Expr* meaning = meaning_of(expr.name);
    return meaning != nullptr ? *meaning : expr;
  }
  Expr result{expr.op, {}, expr.name, expr.value};
  for (const Expr& arg : expr.args) result.args.push_back(resolved(arg));
  switch (expr.op) {
    case Op::passage_name: return constant(present_->name);
    case Op::has_tag: return constant(present_->has_tag(expr.name));
    case Op::tagged_visits: return variable(std::string(tagged_prefix) + expr.name);
    case Op::visits: {
      const Expr name = expr.args.empty() ? constant(present_->name) : folded(result.args[0]);
      return name.op == Op::constant ? variable(std::string(visits_prefix) + shown(name.value))
                                     : Expr{Op::unknown};
    }
    case Op::unknown: return {Op::unknown};
    default: return result;
  }
}

Nodes Expander::copy(const Nodes& nodes) {
  Nodes out;
  if (nodes.empty() || is_exhausted()) return out;
  for (const Node& node : nodes) {
    budget_ -= cost_of_node + static_cast<std::int64_t>(node.text.size());
    append(out, copy_one(node));
  }
  return out;
}

Nodes Expander::copy_in_scope(const Nodes& nodes, bool is_scope) {
  if (depth_ >= max_expanded_depth && !nodes.empty())
    return only(untranslated(nodes.front().at, "this is nested or included too deeply"));
  ++depth_;
  if (is_scope) scopes_.emplace_back();
  Nodes out = copy(nodes);
  if (is_scope) scopes_.pop_back();
  --depth_;
  return out;
}

Nodes Expander::copy_one(const Node& node) {
  if (node.kind == Kind::text) return only(node);
  if (node.kind == Kind::branch) return copy_branch(node);
  if (node.kind == Kind::set) return copy_set(node);
  if (node.kind == Kind::capture) return copy_capture(node);
  Expr value = folded(resolved(node.value));
  if (node.kind == Kind::print) return copy_print(node, std::move(value));
  if (node.kind == Kind::include) {
    const auto make = [&](const std::string& name) { return include(node, name); };
    if (value.op == Op::constant) return make(shown(value.value));
    const Node unresolved =
        untranslated(node.at, fmt::format("it is not known which passage {} means", node.text));
    return for_each_value(node, std::move(value), make, only(unresolved));
  }
  Node result = shell_of(node);
  result.value = std::move(value);
  result.label = copy(node.label);
  // The variable of a loop with a scope is the loop's own.
  if (node.is(Trait::declares)) scopes_.emplace_back();
  if (node.kind == Kind::each || node.kind == Kind::input) {
    if (node.text.starts_with('_') && (node.is(Trait::declares) || meaning_of(node.text) != nullptr))
      result.text = declared(node.text, node.is(Trait::declares));
  }
  // A hook stands in its changer, and adds no level to the source.
  const int is_free =
      node.kind == Kind::hook && node.is(Trait::scope) && depth_ > 0 && including_.size() < 8 ? 1 : 0;
  depth_ -= is_free;
  result.body = copy_in_scope(node.body, node.is(Trait::scope));
  depth_ += is_free;
  if (node.is(Trait::declares)) scopes_.pop_back();
  if (node.kind == Kind::hook && node.text.empty() && !node.is(Trait::hidden) && !node.is(Trait::deferred))
    return std::move(result.body);
  return only(std::move(result));
}

Nodes Expander::copy_set(const Node& set) {
  Node result = shell_of(set);
  result.value = folded(resolved(set.value));
  const Expr* meaning = meaning_of(set.text);
  if (meaning != nullptr && meaning->op != Op::variable)
    return only(untranslated(set.at, "a widget changes its arguments"));
  if (meaning != nullptr || set.is(Trait::declares)) result.text = declared(set.text, false);
  return only(std::move(result));
}

Nodes Expander::copy_capture(const Node& capture) {
  Nodes body = copy_in_scope(capture.body, false);
  const Expr original = resolved(variable(capture.text));
  if (original.op != Op::variable) return body;
  const std::string kept = fresh_name(capture.text);
  // What the body sets before a link is shown counts too, so the copy is made last.
  if (rename_in_deferred(body, original.name, kept)) body.push_back(set_node(capture.at, kept, original));
  return body;
}

// Arms that the passage alone decides, as a footer's often are, leave no trace.
Nodes Expander::copy_branch(const Node& branch) {
  Nodes arms;
  for (const Node& arm : branch.body) {
    Expr condition = folded(resolved(arm.value));
    const bool is_decided = condition.op == Op::constant;
    if (is_decided && !counts_as_true(condition.value)) continue;
    Node& result = arms.emplace_back(shell_of(arm));
    result.value = is_decided ? constant(true) : std::move(condition);
    // The arms of a check mostly vanish, so they do not count as nesting.
    result.body = branch.body.front().is(Trait::check) ? copy(arm.body) : copy_in_scope(arm.body, false);
    if (is_decided) break;
  }
  if (arms.empty()) return {};
  return is_else(arms.front()) ? std::move(arms.front().body) : only(branch_node(branch.at, std::move(arms)));
}

Nodes Expander::markup(const Node& print, const std::string& text) {
  if (markup_depth_ >= max_printed_depth)
    return only(untranslated(print.at, "this markup is nested too deeply"));
  ++markup_depth_;
  Nodes out = copy_in_scope(parsed_.read_markup(print.at, text), false);
  --markup_depth_;
  if (print.is_silent) silence(out);
  return out;
}

Nodes Expander::copy_print(const Node& print, Expr value) {
  const bool is_active = !print.is(Trait::plain) && may_be_active(print.value);
  if (const auto* text = literal<std::string>(value)) {
    if (!print.is(Trait::plain)) return markup(print, *text);
    return print.is_silent ? Nodes{} : only(text_node(print.at, *text));
  }
  if (value.op == Op::as_text && value.args[0].op == Op::variable) return copy_print(print, value.args[0]);
  if (joins_texts(value) && !is_active) {
    Node part = shell_of(print);
    Nodes out = copy_print(part, value.args[0]);
    append(out, copy_print(part, value.args[1]));
    return out;
  }
  Node result = print;
  result.value = value;
  if (is_active) result.make(Trait::may_act);
  if (print.is(Trait::plain) || is_literal(kind_of(value), "number")) return only(std::move(result));
  const auto make = [&](const std::string& text) { return markup(print, text); };
  return for_each_value(print, std::move(value), make, only(std::move(result)));
}

// An arm for each value that has been observed here: of a print, only for those with markup.
Nodes Expander::for_each_value(const Node& node, Expr value,
                               const std::function<Nodes(const std::string&)>& make, Nodes otherwise) {
  const bool is_print = node.kind == Kind::print;
  Node observer{Kind::observe, node.at, fmt::format("{} {}", is_print ? "markup" : "passage", markup_depth_),
                value};
  if (is_print) observer.make(Trait::may_act);
  const std::set<Constant>& values = observed_.at(node.at, observer.text);
  Nodes out = only(std::move(observer));
  if (has_dice(value) && !values.empty()) {
    out.push_back(set_node(node.at, fresh_name("_drawn"), std::move(value)));
    value = variable(out.back().text);
    if (is_print) otherwise.front().value = value;
  }
  Nodes arms;
  for (const Constant& each : values)
    arms.push_back(with(Trait::check, arm_node(node.at, is_value(value, each), make(shown(each)))));
  if (arms.empty() && is_print) {
    append(out, std::move(otherwise));
    return out;
  }
  arms.push_back(arm_node(node.at, constant(true), std::move(otherwise)));
  for (Node& arm : arms) arm.is_fallback = true;
  out.push_back(branch_node(node.at, std::move(arms)));
  return out;
}

Nodes Expander::include(const Node& node, const std::string& name) {
  const auto passage = parsed_.index.find(name);
  const auto widget = parsed_.widgets.find(name);
  if (passage == parsed_.index.end() && widget == parsed_.widgets.end()) {
    // The engine shows an error in its place, and the passage goes on.
    if (name.starts_with("<<")) return copy(node.body);
    if (literal<std::string>(node.value) != nullptr) return only({Kind::lost, node.at, name});
    return only(
        {Kind::error, node.at, fmt::format("{} means '{}', which is no passage", node.text, excerpt(name))});
  }
  if (std::ranges::count(including_, name) > 0)
    return only(untranslated(node.at, fmt::format("{} includes itself", node.text)));

  // A widget's arguments keep the values that they have now.
  Nodes out;
  Scope arguments;
  for (const Node& argument : node.label) {
    Expr value = folded(resolved(argument.value));
    for (Expr& part : value.args) {
      if (part.op == Op::constant) continue;
      out.push_back(set_node(node.at, fresh_name("_argument"), std::move(part)));
      part = variable(out.back().text);
    }
    arguments.emplace(argument.text, std::move(value));
  }
  if (!arguments.empty()) arguments["$args"] = arguments.at("_args");
  including_.push_back(name);
  if (name != present_->name) included_.insert(name);
  if (!node.label.empty()) scopes_.push_back(std::move(arguments));
  Nodes body =
      copy_in_scope(passage != parsed_.index.end() ? parsed_.passages[passage->second] : widget->second,
                    node.is(Trait::scope));
  if (!node.label.empty()) scopes_.pop_back();
  including_.pop_back();
  if (node.is_silent) silence(body);
  out.push_back({Kind::included, node.at, name, {}, std::move(body)});
  return out;
}

}  // namespace faden::twine
