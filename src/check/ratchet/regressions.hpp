#pragma once

#include "check/ratchet/refuter.hpp"
#include "check/ratchet/tactician.hpp"

namespace faden::check::ratchet {

// The states at which the proof still has to look, and the regressions that excuse them.
class Regressions {
 public:
  Regressions(Atlas& atlas, const Sets& envelope, const Stages& stages, Tactician& tactician,
              Refuter& refuter);

  // Excuses the passages and pages from which the player can get to a spot, and the spots at which something
  // can be put down, both with nothing taken up.
  void unburden();
  // Excuses the states from which a landmark can be gained, or the story won.
  void advance(bool is_thorough);

  // If so, every state that play reaches can be won.
  bool are_done() const;
  const std::vector<Lead>& leads() const { return leads_; }

 private:
  struct Ways {
    Sets hopeful;
    std::optional<std::set<int>> taken_up;  // if there must be room for these
  };

  template <class Test>
  Sets at_vertices(Set states, Test test) const;
  Set can_put_down(int vertex, Approach& way_out);
  std::optional<Ways> find_ways(const Landmark* landmark, Set stages, bool is_thorough,
                                std::size_t most_nodes);
  bool gain(const Landmark* landmark, bool is_thorough, std::size_t most_nodes);
  Set has_room_for(const std::set<int>& levels);
  void refute(Sets& doubts, const Sets& hopeful, const Landmark* landmark);
  void note_lead(const symbolic::Point& state, Set hopeful, const Landmark* landmark);

  Atlas& atlas_;
  Space& space_;
  symbolic::Diagrams& diagrams_;
  const Stages& stages_;
  Tactician& tactician_;
  Refuter& refuter_;
  std::vector<Lead> leads_;
  Sets open_;
  Sets met_;  // the stages in which play may be at each vertex
};

}  // namespace faden::check::ratchet
