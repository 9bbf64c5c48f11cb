#include "odds/components.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

namespace faden::odds {

Partition Components::strongly_connected() {
  std::vector<Node> nodes(mdp_.size() - first_state);
  std::iota(nodes.begin(), nodes.end(), first_state);
  return search(nodes, Moves::all);
}

Partition Components::end_components(std::span<const Node> component) {
  Partition found;
  std::deque<std::vector<Node>> waiting{{component.begin(), component.end()}};
  for (; !waiting.empty(); waiting.pop_front()) {
    const Partition parts = search(waiting.front(), Moves::staying);
    for (std::size_t part = 0; part < parts.size(); ++part) {
      if (parts.size() == 1 || parts[part].size() == 1)
        found.add(parts[part]);
      else
        waiting.emplace_back(parts[part].begin(), parts[part].end());
    }
  }
  return found;
}

void Components::add_successors(Node node, Moves moves, std::vector<Node>& successors) const {
  const auto is_inside = [&](Mdp::Index branch) {
    return mdp_.target(branch) < marks_.size() && marks_[mdp_.target(branch)].search == searches_;
  };
  for (const Mdp::Index move : mdp_.moves(node)) {
    if (moves == Moves::staying && !std::ranges::all_of(mdp_.branches(move), is_inside)) continue;
    for (const Mdp::Index branch : mdp_.branches(move)) {
      if (is_inside(branch)) successors.push_back(mdp_.target(branch));
    }
  }
}

// Tarjan's algorithm, without recursion.
Partition Components::search(std::span<const Node> nodes, Moves moves) {
  constexpr Node done = UINT32_MAX;
  struct Frame {
    Node index;
    Node low_link;
    std::size_t first_successor;
  };
  ++searches_;
  for (const Node node : nodes) marks_[node] = {searches_, 0};
  Partition components;
  std::vector<Node> stack;
  std::vector<Frame> frames{{0, 0, 0}};  // The first stands for a root that leads to all nodes.
  std::vector<Node> successors(nodes.rbegin(), nodes.rend());
  while (frames.size() > 1 || !successors.empty()) {
    const Frame frame = frames.back();
    if (successors.size() > frame.first_successor) {
      const Node next = successors.back();
      successors.pop_back();
      if (marks_[next].index != 0) {
        frames.back().low_link = std::min(frame.low_link, marks_[next].index);
        continue;
      }
      stack.push_back(next);
      const Node index = marks_[next].index = static_cast<Node>(stack.size());
      frames.push_back({index, index, successors.size()});
      add_successors(next, moves, successors);
      continue;
    }
    frames.pop_back();
    frames.back().low_link = std::min(frames.back().low_link, frame.low_link);
    if (frame.low_link < frame.index) continue;
    const std::span<const Node> members = std::span(stack).subspan(frame.index - 1);
    for (const Node member : members) marks_[member].index = done;
    components.add(std::vector(members.rbegin(), members.rend()));
    stack.resize(frame.index - 1);
  }
  return components;
}

}  // namespace faden::odds
