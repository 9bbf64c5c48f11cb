#include "check/symbolic/search.hpp"

namespace faden::check {

bool ends_the_story(const Model& model, const Transition& transition) {
  const Update* update = transition.update_of(model.world->player.place);
  const auto place = update != nullptr ? model.terms.constant_value(update->value) : std::nullopt;
  return place && model.world->places[static_cast<PlaceId>(*place)].kind == PlaceKind::ending;
}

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
