#pragma once

#include <optional>
#include <vector>

#include "check/ratchet/guided/seeker.hpp"

namespace faden::check::ratchet {

// Looks for a way to a goal as a player with a to-do list would: it walks about, tries what is at hand, and
// consults the compass again only when it has ticked something off. Where the relaxation knows the way, that
// takes a few hundred measurements. It skips most states, so failing proves nothing.
class Rover {
 public:
  Rover(const World& world, std::optional<int> forced_face, Moves& moves, Budget& budget);

  struct Trip {
    std::vector<Move> moves;
    State end;
  };
  // It looks at no more than `effort` states. With `reached`, it tries asides too and marks each site that
  // runs, so that the goal may be such a mark.
  std::optional<Trip> rove(const State& start, Goal& goal, std::size_t effort,
                           Table<SiteId, bool>* reached = nullptr);

  // Marks the sites that any one move runs, and calls `visit` for each outcome that is no aside.
  using Visitor = std::function<void(const Action&, const State& after)>;
  void glance(State state, Table<SiteId, bool>& reached, const Visitor& visit);

 private:
  class Tour;

  void try_asides(State& state);

  const World& world_;
  Moves& moves_;
  Budget& budget_;
  Packer packer_;
  Outcomes outcomes_;
  Table<VarId, bool> relevant_;
  Table<VarId, bool> is_clock_;  // turns may change it by themselves, and more than once
  std::vector<Action> actions_;
};

}  // namespace faden::check::ratchet
