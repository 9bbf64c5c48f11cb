#include "check/symbolic/options.hpp"

namespace faden::check {

std::vector<Option> options_of(Abstraction& a) {
  std::map<std::tuple<Control, std::optional<Action>, std::size_t>, Node> relations;
  for (std::size_t index = 0; index < a.model.transitions.size(); ++index) {
    const Transition& transition = a.model.transitions[index];
    if (transition.action && !a.model.offers.contains(*transition.action)) continue;
    for (std::size_t luck = 0; luck < transition.luck.size(); ++luck) {
      Node& relation = relations[{transition.from, transition.action, luck}];
      if (transition.luck[luck]) relation = a.forest.unite(relation, a.whole_relation(index));
    }
  }
  std::vector<Option> options;
  for (const auto& [origin, relation] : relations) {
    const auto& [control, action, luck] = origin;
    Node holds = a.at(control);
    for (const TermId condition : action ? a.model.offers.at(*action) : Conjunction{})
      holds = a.forest.intersect(holds, a.encoder.must_hold(condition));
    const Node offered = a.with_only(holds);
    if (options.empty() || options.back().offered != offered || options.back().relation != relation)
      options.push_back({offered, relation});
  }
  return options;
}

Node attractor(Abstraction& a, std::span<const Option> options, Node target, Node states) {
  Forest& forest = a.forest;
  for (Node known = Node::empty; known != target && !forest.is_spent();) {
    known = target;
    for (const auto& [offered, relation] : options) {
      const Node hopeful =
          a.preimage(target, relation, forest.subtract(forest.intersect(states, offered), target));
      const Node failures = forest.subtract(a.image(hopeful, relation), target);
      target = forest.unite(target, forest.subtract(hopeful, a.preimage(failures, relation, hopeful)));
    }
  }
  return target;
}

}  // namespace faden::check
