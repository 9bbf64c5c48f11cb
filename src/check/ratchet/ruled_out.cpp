#include "check/ratchet/ruled_out.hpp"

#include <algorithm>

namespace faden::check::ratchet {
namespace {

// Whether `guard(vertex)` meets no state of the envelope.
template <class Guard>
bool is_ruled_out(Atlas& atlas, const Sets& envelope, Guard guard) {
  symbolic::Diagrams& diagrams = atlas.space().diagrams;
  for (int vertex = 0; vertex < atlas.size(); ++vertex) {
    if (envelope[vertex] != Set::none &&
        diagrams.intersect(envelope[vertex], guard(atlas.vertices()[vertex])) != Set::none)
      return false;
  }
  return !diagrams.is_spent();
}

// The states in which the blocks of the turn, from this one on, can pass without losing.
Set outlives_turn(Atlas& atlas, int vertex, std::size_t block, MidTurn& known) {
  if (atlas.place_of(vertex).outcome == Outcome::lose) return Set::none;
  if (block == atlas.vertices()[vertex].turn.size()) return Set::all;
  symbolic::Diagrams& diagrams = atlas.space().diagrams;
  if (const auto entry = known.find({vertex, block}); entry != known.end()) return entry->second;
  Set states = Set::none;
  for (const Step& step : atlas.vertices()[vertex].turn[block]) {
    const Set rest = outlives_turn(atlas, step.target, block + 1, known);
    states = diagrams.unite(states, diagrams.preimage(rest, step.guard, step.rewrite));
  }
  return known[{vertex, block}] = states;
}

}  // namespace

bool has_no_loops(Atlas& atlas, const Sets& envelope) {
  return is_ruled_out(atlas, envelope, [](const Vertex& vertex) { return vertex.loops; });
}

bool has_no_witness(Atlas& atlas, const Sets& envelope, const Claim& claim) {
  return is_ruled_out(atlas, envelope, [&](const Vertex& vertex) {
    const Set holds = atlas.executor().evaluator().holds(claim.condition, vertex.position);
    return claim.kind == ClaimKind::always ? atlas.space().diagrams.complement(holds) : holds;
  });
}

std::optional<std::set<ChoiceId>> losing_choices(Atlas& atlas, const Sets& envelope) {
  symbolic::Diagrams& diagrams = atlas.space().diagrams;
  MidTurn outliving;
  std::set<ChoiceId> may_lose;
  std::set<ChoiceId> may_go_on;
  for (int vertex = 0; vertex < atlas.size(); ++vertex) {
    for (const Option& option : atlas.vertices()[vertex].options) {
      if (option.action.kind != Action::Kind::choice) continue;
      Set offered = Set::none;
      Set hopeful = Set::none;
      for (const Step& step : option.steps) {
        const Set after = outlives_turn(
            atlas, step.target, option.passes_turn ? 0 : atlas.vertices()[vertex].turn.size(), outliving);
        offered = diagrams.unite(offered, step.guard);
        hopeful = diagrams.unite(hopeful, diagrams.preimage(after, step.guard, step.rewrite));
      }
      const auto meets = [&](Set states) {
        return diagrams.intersect(envelope[vertex], states) != Set::none;
      };
      if (meets(diagrams.subtract(offered, hopeful))) may_lose.insert(ChoiceId{option.action.index});
      if (meets(hopeful)) may_go_on.insert(ChoiceId{option.action.index});
    }
  }
  const auto does_both = [&](ChoiceId choice) { return may_go_on.contains(choice); };
  if (diagrams.is_spent() || std::ranges::any_of(may_lose, does_both)) return std::nullopt;
  return may_lose;
}

}  // namespace faden::check::ratchet
