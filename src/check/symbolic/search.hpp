#pragma once

#include <vector>

#include "check/symbolic/encoding.hpp"

namespace faden::check {

struct Relations {
  std::vector<Node> steps;
  std::vector<Node> endings;

  void add(const Model& model, const Transition& transition, Node relation) {
    (model.leads_to(transition, PlaceKind::ending) ? endings : steps).push_back(relation);
  }
};

enum class Towards : bool { future, past };

// A fixed point of relations. No play makes many steps that end the story, so those are kept out of the
// saturation, which would try them on every node that it builds.
class Search {
 public:
  Search(Encoding& encoding, const Relations& relations, Towards direction);

  Node closure(Node states, Node within);

 private:
  Encoding& encoding_;
  Saturation steps_;
  std::vector<Node> endings_;
};

}  // namespace faden::check
