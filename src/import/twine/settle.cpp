#include <fmt/core.h>

#include <algorithm>

#include "import/twine/flow.hpp"

namespace faden::twine {
namespace {

// Whether the nodes do more than show text and offer actions.
bool acts_unasked(const Nodes& nodes) {
  return std::ranges::any_of(nodes, [](const Node& node) {
    const bool acts = node.kind == Kind::set || node.kind == Kind::jump || node.kind == Kind::untranslated;
    return acts || (node.kind != Kind::action && acts_unasked(node.body));
  });
}

// As in a gamebook, the player is asked which holds. So the story can be played to its end.
Nodes ask_player(Nodes arms) {
  const Node doubt =
      untranslated(arms.front().at,
                   fmt::format("{} tests a value that is not followed, such as a collection or typed text",
                               arms.front().text));
  // If the arms only offer something, a player who takes none of it is on known ground.
  const bool is_optional = !acts_unasked(arms);
  Nodes out = is_optional ? Nodes{} : Nodes{doubt};
  for (Node& arm : arms) {
    if (is_else(arm) && arm.is_fallback) continue;
    if (is_optional) arm.body.insert(arm.body.begin(), doubt);
    out.push_back(
        button_node(arm.at, is_else(arm) ? "Otherwise" : "Suppose " + arm.text, std::move(arm.body)));
  }
  return out;
}

Nodes leave_out(Nodes arms) {
  Nodes out{{Kind::skipped, arms.front().at, arms.front().text}};
  if (is_else(arms.back())) append(out, std::move(arms.back().body));
  return out;
}

void settle_branch(Node& branch) {
  Nodes& arms = branch.body;
  const bool was_complete = is_else(arms.back()) && arms.back().is_fallback && !arms.back().is_reached;
  std::erase_if(arms, [](const Node& arm) { return arm.is_fallback && !arm.is_reached; });
  const auto doubtful = std::ranges::find_if(arms, [](const Node& arm) { return arm.is_uncertain; });
  if (doubtful != arms.end()) {
    const bool matters = steers(arms);
    Nodes rest(std::make_move_iterator(doubtful), std::make_move_iterator(arms.end()));
    arms.erase(doubtful, arms.end());
    const Spot at = rest.front().at;
    arms.push_back(
        arm_node(at, constant(true), matters ? ask_player(std::move(rest)) : leave_out(std::move(rest))));
  } else if (was_complete && !arms.empty()) {
    arms.back().value = constant(true);
  }
}

}  // namespace

void settle_branches(Nodes& nodes) {
  Nodes out;
  for (Node& node : nodes) {
    if (node.kind == Kind::branch) settle_branch(node);
    settle_branches(node.body);
    settle_branches(node.label);
    if (node.kind != Kind::branch || (!node.body.empty() && !is_else(node.body.front()))) {
      out.push_back(std::move(node));
    } else if (!node.body.empty()) {
      append(out, std::move(node.body.front().body));
    }
  }
  nodes = std::move(out);
}

}  // namespace faden::twine
