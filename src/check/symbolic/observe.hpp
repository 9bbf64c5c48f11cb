#pragma once

#include "check/evidence.hpp"
#include "check/symbolic/graph.hpp"

namespace faden::check::symbolic {

// Notes the sites and items that the graph's states reach. With `Aim::everything`, also claims and loops.
void observe(Graph& graph, const Question& question, Evidence& evidence);

// Finds the fatal moves and the doomed choices. It may add states that play never rests in, so it comes last.
void judge(Graph& graph, const Question& question, Evidence& evidence);

}  // namespace faden::check::symbolic
