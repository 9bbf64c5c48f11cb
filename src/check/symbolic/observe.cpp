#include "check/symbolic/observe.hpp"

#include "check/symbolic/witness.hpp"

namespace faden::check::symbolic {
namespace {

class Observer {
 public:
  Observer(Graph& graph, const Question& question, Evidence& evidence)
      : graph_(graph),
        space_(graph.space()),
        world_(space_.world),
        question_(question),
        evidence_(evidence) {}

  void observe_node(int index) {
    const Node& node = graph_.nodes()[index];
    for (std::size_t at = 0; at < node.stands.size(); ++at) {
      const Position& stand = node.stands[at];
      // In a room, what is out of reach is out of sight too.
      const bool is_room = node.key.kind == NodeKey::Kind::region && map_at(world_, stand.here) == nullptr;
      observe_state(stand, is_room ? node.nearness[at] : std::vector<Node::Nearness>{},
                    [&](Set guard) { return Finale{index, meeting(node, stand, guard), stand, guard}; });
      const StmtId look = world_.places[shown_place(stand)].look;
      note_sites(node, stand, graph_.executor().run(stand, look, {Noun::none, Noun::none}, Set::all).sites);
    }
    for (std::size_t at = 0; at < node.stands.size(); ++at) observe_asides(node, at);
    for (const Attempt& attempt : node.attempts) {
      note_sites(node, attempt.from, attempt.sites);
      for (const Set guard : attempt.loops) {
        const Finale finale{index, meeting(node, attempt.from, guard), attempt.from, guard, attempt.action};
        if (auto witness = witness_of(finale))
          evidence_.loops.try_emplace(witness->first_jump, std::move(witness->path));
      }
    }
  }

  // An ending keeps no states, so they are looked at on the way there.
  void observe_ending(const Event& event) {
    const Deed& deed = *event.deed;
    const Rewrite rewrite = space_.diagrams.rewrite(arrows_of(space_, deed.result.writes));
    observe_state(deed.result.position, {}, [&](Set after) {
      const Set guard = space_.diagrams.preimage(after, deed.guard, rewrite);
      return Finale{event.source, meeting(graph_.nodes()[event.source], deed.from, guard),
                    deed.from,    guard,
                    deed.action,  deed.result};
    });
  }

 private:
  Set meeting(const Node& node, const Position& at, Set guard) {
    return space_.diagrams.intersect(node.states, graph_.abstracted(node, at, guard));
  }

  void observe_asides(const Node& node, std::size_t at) {
    const Position& stand = node.stands[at];
    const PlaceKind kind = world_.places[shown_place(stand)].kind;
    if (!node.has_moves || (kind != PlaceKind::room && kind != PlaceKind::map)) return;
    const auto is_near = [&](ItemId item) {
      return item == Noun::none || node.nearness[at][number(item)] != Node::Nearness::out_of_reach;
    };
    const auto try_each = [&](Sieve::Uses& uses) {
      for (const Sieve::Use& aside : Sieve::open_asides(uses, evidence_.reached_sites)) {
        if (is_near(aside.also_in_reach))
          note_sites(node, stand, graph_.executor().move(stand, aside.action).sites);
      }
    };
    try_each(graph_.sieve().without_reach(stand.place));
    for (const ItemId item : world_.items.ids()) {
      if (is_near(item)) try_each(graph_.sieve().with(item, stand.place));
    }
  }

  std::optional<Witness> witness_of(const Finale& finale) {
    return finale.states != Set::none && question_.aim == Aim::everything
               ? find_witness(graph_, question_, {&finale, 1})
               : std::nullopt;
  }

  void note_sites(const Node& node, const Position& at, const std::map<SiteId, Set>& sites) {
    for (const auto& [site, guard] : sites) {
      if (!evidence_.reached_sites[site] && meeting(node, at, guard) != Set::none)
        evidence_.reached_sites[site] = true;
    }
  }

  // `finale_for` gives the way to the states at this position that are in a guard.
  template <class FinaleFor>
  void observe_state(const Position& position, const std::vector<Node::Nearness>& nearness,
                     FinaleFor finale_for) {
    Diagrams& diagrams = space_.diagrams;
    Evaluator& evaluator = graph_.executor().evaluator();
    for (const ItemId item : world_.items.ids()) {
      const bool is_far = !nearness.empty() && nearness[number(item)] == Node::Nearness::out_of_reach;
      if (is_far || evidence_.reached_items[item]) continue;
      Reach& reach = evaluator.reach({position, {}});
      const Set guard = diagrams.unite(reach.sees(item), reach.has(item));
      if (guard != Set::none && finale_for(guard).states != Set::none) evidence_.reached_items[item] = true;
    }
    for (std::size_t index = 0; index < world_.claims.size() && question_.aim == Aim::everything; ++index) {
      if (evidence_.claim_witnesses[index]) continue;
      const Claim& claim = world_.claims[index];
      const Set holds = evaluator.holds(claim.condition, position);
      const auto witness =
          witness_of(finale_for(claim.kind == ClaimKind::always ? diagrams.complement(holds) : holds));
      if (witness) evidence_.claim_witnesses[index] = witness->path;
    }
  }

  Graph& graph_;
  Space& space_;
  const World& world_;
  const Question& question_;
  Evidence& evidence_;
};

}  // namespace

void observe(Graph& graph, const Question& question, Evidence& evidence) {
  Observer observer(graph, question, evidence);
  for (int index = 0; index < std::ssize(graph.nodes()); ++index) observer.observe_node(index);
  for (const Event& event : graph.events()) {
    if (event.target.kind == NodeKey::Kind::ending && event.target_node >= 0) observer.observe_ending(event);
  }
}

}  // namespace faden::check::symbolic
