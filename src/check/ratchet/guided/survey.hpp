#pragma once

#include "check/ratchet/guided/rover.hpp"

namespace faden::check::ratchet {

struct SurveyKit {
  const World& world;
  const Question& question;
  const Relaxation& relaxation;
  Rover& rover;
  Budget& budget;
};

// Marks the sites and items that it can reach from the states along the way, and from those that it finds.
void survey(const SurveyKit& kit, const Path& way, Evidence& evidence);

// Marks the items that are seen or had in the state.
void note_items(const World& world, const State& state, Evidence& evidence);

}  // namespace faden::check::ratchet
