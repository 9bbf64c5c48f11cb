#include "import/twine/expander.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "import/twine/constants.hpp"
#include "import/twine/sugarcube_macros.hpp"

namespace faden::twine {
namespace {

constexpr std::int64_t cost_of_node = 100;  // against one for a byte of text
constexpr int max_expanded_depth = max_markup_depth + 8;

std::vector<const Nodes*> bodies_of(const Parsed& parsed) {
  std::vector<const Nodes*> bodies;
  bodies.reserve(parsed.passages.size() + parsed.widgets.size());
  for (const Nodes& body : parsed.passages) bodies.push_back(&body);
  for (const auto& [name, body] : parsed.widgets) bodies.push_back(&body);
  return bodies;
}

// A prompt holds up the rest of its passage; a text field does not.
bool is_prompt(const Node& node) { return node.kind == Kind::input && !node.label.empty(); }

}  // namespace

Expander::Expander(const Story& story, const Parsed& parsed)
    : parsed_(parsed), candidates_(bodies_of(parsed), parsed.index), present_(story.passages.data()) {
  for (const Passage& passage : story.passages) budget_ += 10 * std::ssize(passage.text) + 100 * cost_of_node;
  const auto note_comparison = [&](const Expr& part) {
    if (part.op != Op::equal && part.op != Op::loosely_equal) return;
    for (const int side : {0, 1}) {
      const Expr& other = part.args[1 - side];
      const bool can_be_typed = literal<Integer>(other) != nullptr || literal<std::string>(other) != nullptr;
      if (part.args[side].op == Op::variable && can_be_typed && !trim(shown(other.value)).empty()) {
        compared_with_[part.args[side].name].insert(other.value);
      }
    }
  };
  for (const Nodes* body : bodies_of(parsed)) {
    each_node(*body, [&](const Node& node) { each_part(node.value, note_comparison); });
  }
}

Nodes Expander::run(int part, const Passage& present) {
  present_ = &present;
  return copy(parsed_.passages[part]);
}

Expr Expander::resolved(const Expr& expr) const {
  Expr result{expr.op, {}, expr.name, expr.value};
  for (const Expr& arg : expr.args) result.args.push_back(resolved(arg));
  switch (expr.op) {
    case Op::passage_name: return constant(present_->name);
    case Op::has_tag: return constant(present_->has_tag(expr.name));
    case Op::visits: {
      const std::string* name = expr.args.empty() ? &present_->name : literal<std::string>(result.args[0]);
      return name != nullptr ? variable(std::string(visits_prefix) + *name) : Expr{Op::unknown};
    }
    case Op::unknown:
    case Op::script:
    case Op::assign:
    case Op::member:
    case Op::call:
    case Op::it: return {Op::unknown};
    default: return result;
  }
}

Nodes Expander::copy(std::span<const Node> nodes) {
  Nodes out;
  if (nodes.empty() || is_exhausted()) return out;
  if (depth_ >= max_expanded_depth)
    return {untranslated(nodes.front().at, "this is nested or included too deeply")};
  ++depth_;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Node& node = nodes[i];
    budget_ -= cost_of_node + static_cast<std::int64_t>(node.text.size());
    if (is_prompt(node)) {
      append(out, input(node, nodes.subspan(i + 1)));
      break;
    }
    append(out, copy_one(node));
  }
  --depth_;
  return out;
}

Nodes Expander::copy_one(const Node& node) {
  if (node.kind == Kind::branch) return copy_branch(node);
  if (node.kind == Kind::input) return input(node, node.body);
  Nodes out;
  if (holds_any(node.value, {Op::script, Op::assign})) {
    out.push_back(
        untranslated(node.at, fmt::format("{} runs a script", node.text.empty() ? "this" : node.text)));
  }
  Node result{node.kind,       node.at,          node.text,    folded(resolved(node.value), parsed_.dialect),
              copy(node.body), copy(node.label), node.trigger, node.repeats};
  if (node.kind != Kind::include) {
    out.push_back(std::move(result));
  } else if (const auto* name = literal<std::string>(result.value)) {
    append(out, include(node, *name));
  } else {
    append(out, candidates_.enumerate(result, [&](const std::string& each) { return include(node, each); }));
  }
  return out;
}

// Arms that the passage alone decides, as a footer's often are, leave no trace.
Nodes Expander::copy_branch(const Node& branch) {
  Nodes out;
  Nodes arms;
  for (const Node& arm : branch.body) {
    if (holds_any(arm.value, {Op::script, Op::assign})) {
      out.push_back(untranslated(arm.at, fmt::format("{} runs a script or assigns", arm.text)));
    }
    Expr condition = folded(resolved(arm.value), parsed_.dialect);
    const bool is_decided = condition.op == Op::constant;
    if (is_decided && !counts_as_true(condition.value, parsed_.dialect)) continue;
    arms.push_back(
        {Kind::arm, arm.at, arm.text, is_decided ? constant(true) : std::move(condition), copy(arm.body)});
    if (is_decided) break;
  }
  if (arms.empty()) return out;
  if (is_else(arms.front())) {
    append(out, std::move(arms.front().body));
  } else {
    out.push_back(branch_node(branch.at, std::move(arms)));
  }
  return out;
}

Nodes Expander::include(const Node& node, const std::string& name) {
  const auto passage = parsed_.index.find(name);
  const auto widget = parsed_.widgets.find(name);
  if (passage == parsed_.index.end() && widget == parsed_.widgets.end()) {
    if (name.starts_with("<<"))
      return {untranslated(node.at, fmt::format("the macro {} is not translated", node.text))};
    // An error is shown in its place, and the passage goes on.
    return {{Kind::lost, node.at, name}};
  }
  if (std::ranges::count(including_, name) > 0) {
    return {untranslated(node.at, fmt::format("{} includes itself", node.text))};
  }
  including_.push_back(name);
  if (name != present_->name) included_.insert(name);
  Nodes body = copy(passage != parsed_.index.end() ? parsed_.passages[passage->second] : widget->second);
  including_.pop_back();
  if (node.is_silent) silence(body);
  Nodes out;
  out.push_back({Kind::included, node.at, name, {}, std::move(body)});
  return out;
}

// Text that is only shown is asked for as such. Where it is compared, each text that counts is an answer.
Nodes Expander::input(const Node& node, std::span<const Node> then) {
  const auto reply = [&](Trigger trigger, std::string text, Expr value) {
    Node action{Kind::action, node.at, std::move(text), {}, {set_node(node.at, node.text, std::move(value))},
                {},           trigger, !is_prompt(node)};
    append(action.body, copy(then));
    return action;
  };
  const auto expected = compared_with_.find(node.text);
  if (expected == compared_with_.end()) {
    Node asks = reply(Trigger::asks, node.text, {Op::unknown});
    asks.value = node.value;
    asks.label =
        is_prompt(node) ? copy(node.label) : Nodes{text_node(node.at, "Type in: " + node.text.substr(1))};
    return {set_node(node.at, node.text, {Op::unknown}), std::move(asks)};
  }
  Nodes out = copy(node.label);
  const Node doubt = untranslated(node.at, fmt::format("what the player types into {} is tested", node.text));
  out.push_back(set_node(node.at, node.text, resolved(node.value)));
  for (const Constant& answer : expected->second)
    out.push_back(reply(Trigger::answer, shown(answer), constant(answer)));
  out.push_back(reply(Trigger::answer, "", constant("…")));
  for (Node& answer : out) {
    if (answer.trigger == Trigger::answer) answer.body.insert(answer.body.begin(), doubt);
  }
  return out;
}

}  // namespace faden::twine
