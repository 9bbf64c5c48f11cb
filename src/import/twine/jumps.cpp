#include <fmt/core.h>

#include "import/twine/constants.hpp"
#include "import/twine/program.hpp"

namespace faden::twine {
namespace {

constexpr std::size_t max_joined_candidates = 200;

Expr is_value(Expr subject, Constant value) {
  return binary(Op::equal, std::move(subject), constant(std::move(value)));
}

// A link's own jump, whose target is worked out when the link is shown.
bool has_own_jump(const Node& node) {
  return node.kind == Kind::action && !node.body.empty() && node.body.back().kind == Kind::jump &&
         node.body.back().at == node.at;
}

void resolve_targets(Nodes& nodes, Candidates& candidates) {
  Nodes out;
  for (Node& node : nodes) {
    const bool is_link = has_own_jump(node);
    const Node jump = is_link ? node.body.back() : Node{node.kind, node.at, node.text, node.value};
    if (is_link) node.body.pop_back();
    resolve_targets(node.body, candidates);
    if (is_link) node.body.push_back(jump);
    if (jump.kind != Kind::jump || literal<std::string>(jump.value) != nullptr) {
      out.push_back(std::move(node));
      continue;
    }
    Nodes resolved = candidates.enumerate(jump, [&](const std::string& name) {
      Nodes copy{node};
      Node& target = is_link ? copy[0].body.back() : copy[0];
      target.value = constant(name);
      target.is_fallback = jump.value.name == previous_passage;
      return copy;
    });
    append(out, std::move(resolved));
  }
  nodes = std::move(out);
}

void mark_lost_jumps(Nodes& nodes, const PassageIndex& passages, bool last_is_link) {
  for (Node& node : nodes) {
    mark_lost_jumps(node.body, passages, has_own_jump(node));
    if (node.kind == Kind::jump && !passages.contains(target_of(node)) &&
        (!last_is_link || &node != &nodes.back())) {
      node = {Kind::lost, node.at, target_of(node)};
    }
  }
}

// Whether a jump has run before something that has an effect. `jumped` is whether one may have run so far.
bool acts_after_jump(const Nodes& nodes, bool& jumped) {
  for (const Node& node : nodes) {
    if (jumped && (node.kind == Kind::set || node.kind == Kind::jump || node.kind == Kind::untranslated))
      return true;
    if (node.kind == Kind::branch) {
      const bool before = jumped;
      for (const Node& arm : node.body) {
        bool in_arm = before;
        if (acts_after_jump(arm.body, in_arm)) return true;
        jumped = jumped || in_arm;
      }
    } else if (node.kind != Kind::action && acts_after_jump(node.body, jumped)) {
      return true;
    }
    jumped = jumped || node.kind == Kind::jump;
  }
  return false;
}

void collect_jumps(Nodes& nodes, const std::string& holder, std::map<std::string, Node>& jumps) {
  for (Node& node : nodes) {
    if (node.kind == Kind::jump) {
      jumps.emplace(target_of(node), node);
      node = set_node(node.at, holder, node.value);
    } else if (node.kind != Kind::action) {
      collect_jumps(node.body, holder, jumps);
    }
  }
}

// After SugarCube's <<goto>> the rest of the passage still runs, and the last one counts.
void defer_jumps(Nodes& nodes, Spot at) {
  bool jumped = false;
  if (!acts_after_jump(nodes, jumped)) return;
  const std::string holder = "_next passage";
  std::map<std::string, Node> jumps;
  collect_jumps(nodes, holder, jumps);
  Nodes arms;
  for (const auto& [name, jump] : jumps) {
    arms.push_back(arm_node(jump.at, is_value(variable(holder), name), {jump}));
    arms.back().is_fallback = true;
  }
  nodes.insert(nodes.begin(), set_node(at, holder, constant("")));
  nodes.push_back(branch_node(at, std::move(arms)));
}

void defer_all_jumps(Place& place) {
  each_node(place.body, [](Node& node) {
    if (node.kind != Kind::action) return;
    Nodes own;
    if (has_own_jump(node)) {
      own.push_back(std::move(node.body.back()));
      node.body.pop_back();
    }
    defer_jumps(node.body, node.at);
    append(node.body, std::move(own));
  });
  defer_jumps(place.body, {place.passage});
}

// The player can always undo, and the proof leaves that aside. But where it is the only way on, it is a link
// back.
void lower_undo(Program& program) {
  std::set<std::string> changed;  // places that set a variable, or that such a place leads to
  for (const Place& place : program.places) {
    if (!holds_any(place.body, {Kind::set})) continue;
    changed.insert(place.name);
    each_node(place.body, [&](const Node& node) {
      if (node.kind == Kind::jump && literal<std::string>(node.value) != nullptr)
        changed.insert(target_of(node));
    });
  }
  for (Place& place : program.places) {
    const bool is_only_way = !place.ends && !holds_any(place.body, {Kind::jump});
    each_node(place.body, [&](Node& node) {
      if (node.kind != Kind::undo) return;
      node.kind = is_only_way ? Kind::action : Kind::skipped;
      if (!is_only_way) return;
      if (changed.contains(place.name))
        node.body.push_back(untranslated(node.at, fmt::format("{} also takes back what was set", node.text)));
      node.body.push_back({Kind::jump, node.at, node.text, variable(previous_passage)});
    });
  }
}

// Only the jumps to a place that asks where the player came from need to tell it.
void tell_origin(Nodes& nodes, const std::string& origin, const std::set<std::string>& asking,
                 Dialect dialect) {
  Nodes out;
  for (Node& node : nodes) {
    tell_origin(node.body, origin, asking, dialect);
    if (node.kind == Kind::jump && asking.contains(target_of(node)) &&
        (dialect == Dialect::harlowe || target_of(node) != origin)) {
      out.push_back(set_node(node.at, previous_passage, constant(origin)));
    }
    out.push_back(std::move(node));
  }
  nodes = std::move(out);
}

}  // namespace

Candidates::Candidates(const std::vector<const Nodes*>& bodies, const PassageIndex& passages) {
  for (const auto& [name, index] : passages) variables_[previous_passage].insert(name);
  // A value that takes more steps than this to reach a variable falls to the arm for all others.
  for (int round = 0; round < 3; ++round) {
    for (const Nodes* body : bodies) {
      each_node(*body, [&](const Node& node) {
        if (node.kind == Kind::set &&
            variables_[node.text].size() <= passages.size() + max_joined_candidates) {
          variables_[node.text].merge(of(node.value));
        }
      });
    }
  }
}

std::set<Constant> Candidates::of(const Expr& expr) const {
  if (expr.op == Op::constant) return {expr.value};
  if (const auto found = variables_.find(expr.name); expr.op == Op::variable && found != variables_.end())
    return found->second;
  std::set<Constant> all;
  if (expr.op == Op::either || expr.op == Op::choose) {
    for (std::size_t i = expr.op == Op::choose ? 1 : 0; i < expr.args.size(); ++i)
      all.merge(of(expr.args[i]));
  } else if (expr.op == Op::random && literal<Integer>(expr.args[0]) != nullptr &&
             literal<Integer>(expr.args[1]) != nullptr) {
    for (Integer n = *literal<Integer>(expr.args[0]);
         n <= *literal<Integer>(expr.args[1]) && all.size() < max_joined_candidates; ++n)
      all.insert(n);
  } else if (expr.op == Op::add) {
    const auto lefts = of(expr.args[0]);
    const auto rights = of(expr.args[1]);
    if (lefts.size() * rights.size() > max_joined_candidates) return {};
    for (const Constant& left : lefts) {
      for (const Constant& right : rights)
        all.insert(apply(Op::add, left, right, Dialect::sugarcube).value_or(left));
    }
  }
  return all;
}

Nodes Candidates::enumerate(const Node& node, const std::function<Nodes(const std::string&)>& make) {
  const Node unresolved =
      untranslated(node.at, fmt::format("it is not known which passage {} means", node.text));
  const std::set<Constant> values = of(node.value);
  if (values.empty() || std::ssize(values) > arms_left_) return {unresolved};
  arms_left_ -= static_cast<int>(values.size());

  Nodes out;
  Expr subject = node.value;
  if (has_dice(subject)) {
    out.push_back(set_node(node.at, "_drawn passage", subject));
    subject = variable(out.back().text);
  }
  Nodes arms;
  for (const Constant& value : values) {
    arms.push_back(arm_node(node.at, is_value(subject, value), make(shown(value))));
    arms.back().text = fmt::format("{} means '{}'", node.text, excerpt(shown(value)));
  }
  arms.push_back(arm_node(node.at, constant(true), {unresolved}));
  for (Node& arm : arms) arm.is_fallback = true;
  out.push_back(branch_node(node.at, std::move(arms)));
  return out;
}

void lower_jumps(Program& program, const PassageIndex& passages) {
  lower_undo(program);
  std::vector<const Nodes*> bodies{&program.first_values};
  for (const Place& place : program.places) bodies.push_back(&place.body);
  Candidates candidates(bodies, passages);
  std::set<std::string> asking;
  for (Place& place : program.places) {
    resolve_targets(place.body, candidates);
    mark_lost_jumps(place.body, passages, false);
    if (program.dialect == Dialect::sugarcube) defer_all_jumps(place);
    each_node(place.body, [&](const Node& node) {
      if (variables_in(node.value).contains(previous_passage)) asking.insert(place.name);
    });
  }
  if (asking.empty()) return;
  for (Place& place : program.places) tell_origin(place.body, place.name, asking, program.dialect);
}

}  // namespace faden::twine
