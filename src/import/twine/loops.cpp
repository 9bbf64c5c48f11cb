#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "import/twine/operators.hpp"
#include "import/twine/program.hpp"

// faden has no loops, so each round stands as a branch of its own. There are as many as play has been
// observed to need.
namespace faden::twine {
namespace {

constexpr Integer fewest_rounds = 4;
constexpr Integer most_rounds = 128;
constexpr Integer most_nodes_in_loop = 4000;

bool leaves_loop(const Nodes& nodes) {
  return std::ranges::any_of(nodes, [](const Node& node) {
    const bool is_own = node.kind != Kind::loop && node.kind != Kind::each && !is_deferred(node);
    return node.kind == Kind::leave || (is_own && leaves_loop(node.body));
  });
}

// `state` becomes "left" or "skipping", and the rest of the round then does not run.
void lower_leaves(Nodes& nodes, const std::string& state) {
  for (auto node = nodes.begin(); node != nodes.end(); ++node) {
    if (!leaves_loop(Nodes{*node})) continue;
    if (node->kind == Kind::leave) {
      *node = set_node(node->at, state, constant(node->repeats ? "skipping" : "left"));
    } else if (node->kind == Kind::branch) {
      for (Node& arm : node->body) lower_leaves(arm.body, state);
    } else {
      lower_leaves(node->body, state);
    }
    Nodes rest(std::make_move_iterator(node + 1), std::make_move_iterator(nodes.end()));
    const Spot at = node->at;
    nodes.erase(node + 1, nodes.end());
    lower_leaves(rest, state);
    append(nodes, when(at, is_value(variable(state), "running"), std::move(rest)));
    return;
  }
}

// The variables that the expander has made for scopes and captures have a blank in their names. Each round
// has its own, if a link may use them later.
void separate_scopes(Nodes& round, const std::set<std::string>& own, Integer number) {
  const auto rename = [&](std::string& name) {
    if (own.contains(name)) name += fmt::format(" {}", number);
  };
  each_node(round, [&](Node& node) {
    if (node.kind == Kind::set) rename(node.text);
    each_part(node.value, [&](Expr& part) { rename(part.name); });
  });
}

class Unroller {
 public:
  Unroller(const Observed& observed, const Nodes& page) : observed_(observed) { count_sets(page, sets_); }

  void unroll(Nodes& nodes) {
    rewrite(nodes, [&](Node& node) -> Nodes {
      if (node.kind == Kind::leave) return only({Kind::error, node.at, node.text + " stands in no loop"});
      if (node.kind == Kind::each) return over_items(node);
      if (node.kind == Kind::loop) return unrolled(node);
      unroll(node.body);
      return only(std::move(node));
    });
  }

 private:
  static void count_sets(const Nodes& nodes, std::map<std::string, int>& counts) {
    each_node(nodes, [&](const Node& node) {
      if (node.kind == Kind::set) ++counts[node.text];
    });
  }

  Nodes over_items(Node& each) {
    const Spot at = each.at;
    const std::string index = fmt::format("_index {}", ++loops_);
    Nodes out = only(set_node(at, index, number(0)));
    Expr items = std::move(each.value);
    if (items.op != Op::constant) {
      out.push_back(set_node(at, fmt::format("_items {}", loops_), std::move(items)));
      items = variable(out.back().text);
    }
    const Expr position = binary(Op::add, variable(index), number(1));
    Node loop{Kind::loop, at, "", binary(Op::less, variable(index), folded(unary(Op::length, items)))};
    const Expr counts_from_one = is_kind(items, {"sequence"});
    loop.body = only(set_node(
        at, each.text,
        folded(binary(Op::element, items, ternary(Op::choose, counts_from_one, position, variable(index))))));
    ++sets_[each.text];
    append(loop.body, std::move(each.body));
    loop.label = only(set_node(at, index, position));
    append(out, unrolled(loop));
    return out;
  }

  Integer rounds_of(const Node& loop) const {
    Integer rounds = fewest_rounds;
    each_part(loop.value, [&](const Expr& part) {
      if (const auto* bound = literal<Integer>(part)) rounds = std::max(rounds, *bound + 1);
    });
    for (const Constant& wanted : observed_.at(loop.at, "rounds"))
      rounds = std::max(rounds, *std::get_if<Integer>(&wanted));
    return rounds;
  }

  std::set<std::string> own_variables(const Nodes& body) const {
    std::set<std::string> own;
    if (!holds_any(body, {Kind::action, Kind::click, Kind::timer, Kind::watch, Kind::input})) return own;
    std::map<std::string, int> inside;
    count_sets(body, inside);
    for (const auto& [name, count] : inside) {
      const auto all = sets_.find(name);
      const bool is_made = name.starts_with('_') && name.find(' ') != std::string::npos;
      if (is_made && (all == sets_.end() || all->second <= count)) own.insert(name);
    }
    return own;
  }

  Nodes unrolled(Node& loop) {
    const Spot at = loop.at;
    Nodes out;
    const std::set<std::string> own = own_variables(loop.body);
    if (has_dice(loop.value)) return only(untranslated(at, "the condition of this loop rolls dice"));
    if (leaves_loop(loop.body)) {
      const std::string state = fmt::format("_loop {}", ++loops_);
      const Expr goes_on = negation(is_value(variable(state), "left"));
      out.push_back(set_node(at, state, constant("running")));
      lower_leaves(loop.body, state);
      prepend(loop.body, out);
      loop.value = conjunction(goes_on, std::move(loop.value));
      loop.label = when(at, goes_on, std::move(loop.label));
    }
    unroll(loop.body);
    append(loop.body, std::move(loop.label));
    Integer size = 1;
    each_node(loop.body, [&](const Node&) { ++size; });
    const Integer limit = std::clamp(most_nodes_in_loop / size, Integer{1}, most_rounds);
    const Integer rounds = std::min(rounds_of(loop), limit);
    if (loop.value.op == Op::constant && !counts_as_true(loop.value.value)) return out;
    const std::size_t first_round = out.size();
    for (Integer round = 1; round <= rounds; ++round) {
      Nodes body = loop.body;
      separate_scopes(body, own, round);
      append(out, when(at, loop.value, std::move(body)));
    }
    if (rounds < limit)
      out.push_back({Kind::observe, at, "rounds",
                     ternary(Op::choose, loop.value, number(4 * rounds), constant(Nothing::failure))});
    append(out, when(at, loop.value, beyond_reach(loop, rounds)));
    for (Node& round : std::span(out).subspan(first_round)) {
      if (loop.value.op != Op::constant) round.make(Trait::round);
    }
    // This parts the rounds from those of a loop that follows.
    out.push_back({Kind::observe, at, "end", constant(Nothing::failure)});
    return out;
  }

  // What a loop that only tells something leaves in its variables is simply not followed.
  static Nodes beyond_reach(const Node& loop, Integer rounds) {
    const auto is_story_variable = [](const std::string& name) { return name.starts_with('$'); };
    if (steers(loop.body) || std::ranges::any_of(variables_set_by(loop.body), is_story_variable))
      return only(untranslated(loop.at, fmt::format("this loop is not followed past {} rounds", rounds)));
    Nodes out;
    for (const std::string& name : variables_set_by(loop.body))
      out.push_back(set_node(loop.at, name, {Op::unknown}));
    return out;
  }

  const Observed& observed_;
  std::map<std::string, int> sets_;
  int loops_ = 0;
};

}  // namespace

void unroll_loops(Nodes& nodes, const Observed& observed) {
  if (holds_any(nodes, {Kind::loop, Kind::each, Kind::leave})) Unroller(observed, nodes).unroll(nodes);
}

}  // namespace faden::twine
