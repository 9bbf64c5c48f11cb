#pragma once

#include <map>
#include <vector>

#include "check/evidence.hpp"
#include "check/ratchet/guided/relaxation.hpp"

namespace faden::check::ratchet {

// What a known win suggests trying. The proof is sound whatever this says.
struct Plan {
  // The values that the win ends with and did not begin with, in the order in which they came.
  std::vector<Task> gains;
  std::multimap<Action, Location> moves;  // the win's, and where it makes them
  std::vector<VarId> order;               // of the levels
  std::vector<VarId> portable;            // the locations of the items that the player can move
  std::vector<VarId> tools;               // those of them that are lights or bags
  std::vector<VarId> idle;                // those of them that the win does without, but for keys and bags
  std::vector<VarId> outline;             // what the first envelope follows
  std::vector<VarId> frame;               // what each later one follows too: bags, lids and locks
};

Plan plan_from(const World& world, const Question& question, const Relaxation& relaxation, const Path& win,
               std::vector<VarId> order);

}  // namespace faden::check::ratchet
