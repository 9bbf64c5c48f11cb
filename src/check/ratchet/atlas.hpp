#pragma once

#include <deque>
#include <map>
#include <set>
#include <vector>

#include "check/ratchet/repertoire.hpp"
#include "check/ratchet/symbolic/executor.hpp"

// What each move does at each position, in all states at once. The move's own part and each block that ends
// the turn are kept apart, so that their outcomes add up and do not multiply.
namespace faden::check::ratchet {

using symbolic::Position;
using symbolic::Rewrite;
using symbolic::Set;
using symbolic::Space;

using Sets = std::vector<Set>;  // by vertex

using MidTurn = std::map<std::pair<int, std::size_t>, Set>;  // by vertex and block

// One thing that a program can do, with some luck, in the states of `guard`.
struct Step {
  Set guard;
  Rewrite rewrite;
  int target;  // a vertex
};
using Steps = std::vector<Step>;

struct Option {
  Action action;
  bool passes_turn = false;
  Steps steps{};
  // The carry limit is no part of any guard: with it, `steps` suppose a free hand, and these full hands.
  bool needs_a_hand = false;
  Steps steps_if_full{};
};

struct Vertex {
  Position position;
  std::vector<Option> options{};
  std::vector<Steps> turn{};  // one after the other
  Set loops = Set::none;      // where any of these may jump for ever
};

class Atlas {
 public:
  explicit Atlas(Space& space);

  // Adds this position, and all to which some move may lead from it.
  int chart_from(const Position& position);
  const std::deque<Vertex>& vertices() const { return vertices_; }
  int size() const { return static_cast<int>(vertices_.size()); }
  // A room or tile, with no page open.
  bool is_spot(int vertex) const;
  const Place& place_of(int vertex) const { return world_.places[vertices_[vertex].position.place]; }

  const symbolic::Arrows& arrows_of(Rewrite rewrite) const { return arrows_.at(rewrite); }
  // The levels of the items that it may put into the hands.
  std::vector<int> taken_up_by(const Step& step) const;
  // The counters that turns count, and the flags that turns change along with them.
  const std::set<int>& clockwork() const { return clockwork_; }
  Set is_held(int level) { return symbolic::among(space_, level, {&symbolic::in_hands, 1}); }
  Space& space() { return space_; }
  symbolic::Executor& executor() { return executor_; }
  std::size_t bytes() const { return options_ * 3 * sizeof(Option); }

 private:
  int vertex_at(const Position& position);
  void chart(int index);
  void note_clockwork(const Steps& block);
  const std::vector<Action>& without_reach(PlaceId place);
  std::vector<Action> actions_at(const Position& position);
  void add_option(int vertex, const Action& action);
  Steps steps_of(int vertex, const symbolic::Transition& transition);
  Step step_of(Set guard, const symbolic::Arrows& arrows, int target);

  Space& space_;
  const World& world_;
  symbolic::Executor executor_;
  Moves moves_;
  Repertoire repertoire_;
  std::map<PlaceId, std::vector<Action>> without_reach_;
  std::vector<StmtId> turn_blocks_;
  std::deque<Vertex> vertices_;
  std::map<Position, int> indices_;
  std::map<Rewrite, symbolic::Arrows> arrows_;
  std::set<int> clockwork_;
  int charted_ = 0;
  std::size_t options_ = 0;
};

inline bool has_noun(const Action& action) {
  return action.kind == Action::Kind::verb && action.noun1 != Noun::none;
}
inline bool is_bag(const Item& item) { return item.is(Trait::container) || item.is(Trait::surface); }
inline bool is_builtin(const World& world, const Action& action, Builtin builtin) {
  return action.kind == Action::Kind::verb && world.verbs[VerbId{action.index}].builtin == builtin;
}

// Calls `visit(step)` for all that can happen at the vertex.
template <class Visit>
void for_each_step(const Vertex& vertex, Visit visit) {
  for (const Option& option : vertex.options) {
    for (const Step& step : option.steps) visit(step);
    for (const Step& step : option.steps_if_full) visit(step);
  }
  for (const Steps& block : vertex.turn) {
    for (const Step& step : block) visit(step);
  }
}

}  // namespace faden::check::ratchet
