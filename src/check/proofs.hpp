#pragma once

#include "check/evidence.hpp"

// The searches that visit every state, and the pooling of evidence.
namespace faden::check {

// The symbolic search, and if that gives up, the exhaustive one.
Evidence prove(const World& world, const Question& question, const Budget& budget);

// Where the story is small enough, the exhaustive search adds them to the evidence of a complete one.
Evidence with_shortest_paths(const World& world, const Question& question, const Budget& budget,
                             Evidence evidence);

bool is_answered(const Question& question, const Evidence& evidence);

// Adds what holds however far a search came.
void add_to(Evidence& known, Evidence more);

}  // namespace faden::check
