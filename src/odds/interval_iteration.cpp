#include "odds/interval_iteration.hpp"

#include <algorithm>

#include "odds/components.hpp"

namespace faden::odds {
namespace {

class Solver {
 public:
  Solver(const Mdp& mdp, check::Budget& budget)
      : mdp_(mdp), budget_(budget), components_(mdp), groups_(mdp.size()) {
    solution_.chances.resize(mdp.size());
    solution_.chances[won] = surely;
    solution_.chances[lost] = never;
    solution_.policy.resize(mdp.size());
  }

  Solution solve() && {
    const Partition components = components_.strongly_connected();
    for (std::size_t index = 0; index < components.size(); ++index) {
      const std::span<const Node> component = components[index];
      join(component);
      if (component.size() == 1)
        improve(component);
      else
        iterate(component);
      choose_moves(component);
    }
    return std::move(solution_);
  }

 private:
  void join(std::span<const Node> group) {
    for (const Node node : group) groups_[node] = group.front();
  }
  bool is_beside(Node node, Node member) const {
    return node < groups_.size() && groups_[node] == groups_[member];
  }

  bool has_time_after(std::size_t nodes) {
    constexpr std::size_t nodes_between_looks = 20'000;
    work_ += nodes;
    if (work_ >= nodes_between_looks) {
      work_ = 0;
      budget_.has_time();
    }
    return budget_.stop() == check::Stop::none;
  }

  // Play leaves the component sooner or later, or never wins. So its worst and its best way out bound it.
  void start_from_exits(std::span<const Node> component) {
    std::optional<Chance> range;
    for (const Node node : component) {
      for (const Mdp::Index move : mdp_.moves(node)) {
        for (const Mdp::Index branch : mdp_.branches(move)) {
          if (is_beside(mdp_.target(branch), node)) continue;
          const Chance exit = solution_.chance_of(mdp_.target(branch));
          range = range ? Chance{std::min(range->low, exit.low), std::max(range->high, exit.high)} : exit;
        }
      }
    }
    for (const Node node : component) solution_.chances[node] = range.value_or(never);
  }

  // In an end component the upper bounds would hold each other up for ever, so each counts as one node.
  void iterate(std::span<const Node> component) {
    start_from_exits(component);
    if (!has_time_after(component.size())) return;
    const Partition groups = components_.end_components(component);
    for (std::size_t group = 0; group < groups.size(); ++group) join(groups[group]);
    constexpr double negligible = 1e-14;
    for (double gain = 1; gain > negligible && has_time_after(component.size());) {
      gain = 0;
      for (std::size_t group = 0; group < groups.size(); ++group)
        gain = std::max(gain, improve(groups[group]));
    }
  }

  // The group is worth as much as its best move, tried until it leads out. Gives how much closer its bounds
  // are.
  double improve(std::span<const Node> group) {
    Chance best = never;
    for (const Node node : group) {
      for (const Mdp::Index move : mdp_.moves(node)) {
        Chance sum = never;
        double leaving = 0;
        for (const Mdp::Index branch : mdp_.branches(move)) {
          if (is_beside(mdp_.target(branch), node)) continue;
          leaving += mdp_.probability(branch);
          sum.add(mdp_.probability(branch), solution_.chance_of(mdp_.target(branch)));
        }
        if (leaving > 0)
          best = {std::max(best.low, sum.low / leaving), std::max(best.high, sum.high / leaving)};
      }
    }
    const Chance before = solution_.chances[group.front()];
    best.narrow(before);
    for (const Node node : group) solution_.chances[node] = best;
    return before.width() - best.width();
  }

  // Walking to and fro keeps the chance too, and never wins. So the moves are chosen backward from the wins.
  void choose_moves(std::span<const Node> component) {
    std::vector<Node> open(component.begin(), component.end());
    const auto is_settled = [&](Node node) { return solution_.chances[node].low == 0 || choose_move(node); };
    while (std::erase_if(open, is_settled) > 0 && has_time_after(open.size())) {
    }
  }

  // Of the moves that keep the chance, that which most surely leads to a node with a chosen move.
  bool choose_move(Node node) {
    constexpr double rounding = 1e-12;
    double most_progress = 0;
    std::optional<Mdp::Index> chosen;
    for (const Mdp::Index move : mdp_.moves(node)) {
      double low = 0;
      double progress = 0;
      for (const Mdp::Index branch : mdp_.branches(move)) {
        const Node to = mdp_.target(branch);
        low += mdp_.probability(branch) * solution_.chance_of(to).low;
        if (to == won || (to < mdp_.size() && solution_.policy[to])) progress += mdp_.probability(branch);
      }
      if (low < solution_.chances[node].low * (1 - rounding) || progress <= most_progress) continue;
      most_progress = progress;
      chosen = move - mdp_.moves(node).front();
    }
    solution_.policy[node] = chosen;
    return chosen.has_value();
  }

  const Mdp& mdp_;
  check::Budget& budget_;
  Components components_;
  std::vector<Node> groups_;  // by node: the first of those that count as one with it
  Solution solution_;
  std::size_t work_ = 0;
};

}  // namespace

Solution solve(const Mdp& mdp, check::Budget& budget) { return Solver(mdp, budget).solve(); }

}  // namespace faden::odds
