#pragma once

#include <span>
#include <vector>

#include "odds/mdp.hpp"

namespace faden::odds {

// Nodes in groups.
class Partition {
 public:
  void add(auto&& group) {
    nodes_.insert(nodes_.end(), group.begin(), group.end());
    ends_.push_back(static_cast<Node>(nodes_.size()));
  }
  std::size_t size() const { return ends_.size() - 1; }
  std::span<const Node> operator[](std::size_t group) const {
    return std::span(nodes_).subspan(ends_[group], ends_[group + 1] - ends_[group]);
  }

 private:
  std::vector<Node> nodes_;
  std::vector<Node> ends_{0};
};

class Components {
 public:
  explicit Components(const Mdp& mdp) : mdp_(mdp), marks_(mdp.size()) {}

  // The strongly connected components, each after those that it leads to.
  Partition strongly_connected();

  // Cuts one of those into its maximal end components and the single nodes that are in none. In an end
  // component the player can stay for ever, and surely get from any node to any other.
  Partition end_components(std::span<const Node> component);

 private:
  enum class Moves : std::uint8_t { all, staying };
  struct Mark {
    Node search = 0;  // the last one that had this node
    Node index = 0;   // on the stack, from 1; 0 before that
  };

  Partition search(std::span<const Node> nodes, Moves moves);
  void add_successors(Node node, Moves moves, std::vector<Node>& successors) const;

  const Mdp& mdp_;
  std::vector<Mark> marks_;
  Node searches_ = 0;
};

}  // namespace faden::odds
