#include "check/symbolic/search.hpp"

namespace faden::check {

Search::Search(Encoding& encoding, const Relations& relations, Towards direction)
    : encoding_(encoding),
      steps_(direction == Towards::future ? Saturation(encoding.forest, relations.steps)
                                          : encoding.backward(relations.steps)) {
  for (const Node ending : relations.endings)
    endings_.push_back(direction == Towards::future ? ending : encoding.inverted(ending));
}

Node Search::closure(Node states, Node within) {
  Forest& forest = encoding_.forest;
  for (Node known = Node::empty; states != known && !forest.is_spent();) {
    states = known = steps_.closure(states, within);
    for (const Node ending : endings_) states = forest.unite(states, encoding_.image(known, ending, within));
  }
  return states;
}

}  // namespace faden::check
