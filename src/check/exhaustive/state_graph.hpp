#pragma once

#include <functional>
#include <vector>

#include "check/observer.hpp"
#include "check/state_store.hpp"

namespace faden::check {

// The states of a story and the moves between them, found breadth first through the engine.
class StateGraph {
 public:
  // What is known of a state without unpacking it.
  enum Mark : std::uint8_t {
    goal = 1,
    way_out = 2,
    not_lost = 4,
    ended = 8,
    walkable = 16,
    allowed_dead = 32
  };

  // Notes in `evidence` what it meets on the way: sites, items, claims, loops and the first win.
  StateGraph(const World& world, const Question& question, Budget& budget, Evidence& evidence);

  // Goes on until all states are expanded, the question is answered, or the budget or `most_states` is
  // reached.
  void expand(std::size_t most_states);
  // Adds a state that play may never reach. From now on nothing is noted as reached.
  StateIndex suppose(const State& state);

  StateIndex size() const { return store_.size(); }
  StateIndex expanded() const { return static_cast<StateIndex>(first_edges_.size() - 1); }
  StateIndex roots() const { return roots_; }
  bool is_complete() const { return expanded() == size() && !is_cut_short_; }
  std::size_t bytes() const;
  bool has(StateIndex index, Mark mark) const { return (marks_[index] & mark) != 0; }

  template <class Visit>
  void for_each_successor(StateIndex index, Visit visit) const {
    for (std::size_t edge = first_edges_[index]; edge < first_edges_[index + 1]; ++edge) visit(edges_[edge]);
  }
  std::size_t edge_count() const { return edges_.size(); }

  // Makes the moves of an expanded state again. `visit` gets the action, what it did, and the state after it.
  // It must not replay moves itself.
  using MoveVisitor = std::function<void(const Action&, const Outcomes&, const State&, StateIndex)>;
  void replay_moves(StateIndex index, const MoveVisitor& visit);
  PlaceId shown_place_of(StateIndex index);

  // A shortest one.
  Path path_to(StateIndex index);

 private:
  void add_roots();
  void load(StateIndex index);
  std::uint8_t marks_of(const State& state) const;
  StateIndex add(std::span<const std::uint64_t> key, std::uint64_t hash, StateIndex parent,
                 std::uint8_t marks);
  StateIndex add(const State& state, StateIndex parent);
  void expand_one(StateIndex index);
  bool within_budget();

  const World& world_;
  const Question& question_;
  Budget& budget_;
  Evidence& evidence_;
  Packer packer_;
  StateStore store_;
  Moves moves_;
  Outcomes outcomes_;
  Outcomes replayed_;  // notes nothing, and is never cut short
  Observer observer_;
  State first_;

  Pile<StateIndex> parents_;  // a root is its own
  Pile<std::uint8_t> marks_;
  Pile<StateIndex> edges_;
  Pile<std::uint32_t> first_edges_;
  StateIndex roots_ = 0;
  bool is_supposing_ = false;
  bool is_cut_short_ = false;  // the opening's outcomes are not all there

  // Paths are made last, since that replays moves.
  std::optional<StateIndex> first_goal_;
  std::vector<std::optional<StateIndex>> claim_states_;
  std::map<SourcePos, std::pair<StateIndex, Move>> loops_;

  // For the state in hand.
  State state_;
  Key key_;
  std::vector<Action> actions_;
  Key successor_keys_;
  std::vector<std::pair<std::uint64_t, std::uint8_t>> successors_;  // hash and marks
};

}  // namespace faden::check
