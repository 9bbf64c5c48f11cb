#pragma once

#include "check/ratchet/guided/rover.hpp"

namespace faden::check::ratchet {

// What the search for dead ends works with.
struct Hunt {
  const World& world;
  const Question& question;
  const Starts& starts;
  const Relaxation& relaxation;
  Seeker& seeker;
  Rover& rover;
  Goal& good;  // a win, or in a story without one, a way out
  Budget& budget;
};

// Strays from a way to the goal, and adds the fatal moves that it can prove.
void find_dead_ends(const Hunt& hunt, const Path& way, std::map<FatalMove, Path>& fatal_moves);

bool is_way_out(const World& world, const State& state);

// The same, where another search suspects them.
void pursue_leads(const Hunt& hunt, const Path& way, std::span<const Lead> leads,
                  std::map<FatalMove, Path>& fatal_moves);

}  // namespace faden::check::ratchet
