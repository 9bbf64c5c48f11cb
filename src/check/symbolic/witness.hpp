#pragma once

#include <optional>
#include <span>

#include "check/evidence.hpp"
#include "check/symbolic/graph.hpp"

namespace faden::check::symbolic {

// What a path is to end with.
struct Finale {
  int node;
  Set states;  // the node's, each of which stands for a real one at `at` in `guard`
  Position at;
  Set guard = Set::all;
  std::optional<Action> action{};
  std::optional<Progression> result{};  // of that action; without one, its jumps go round
};

struct Witness {
  Path path;
  SourcePos first_jump;  // of a loop
};

// Traces the graph's history back to a root, and then plays that forward through the engine, walking and
// carrying where a region needs it. Nothing if the budget runs out.
// Any of the finales will do.
std::optional<Witness> find_witness(Graph& graph, const Question& question, std::span<const Finale> finales);

}  // namespace faden::check::symbolic
