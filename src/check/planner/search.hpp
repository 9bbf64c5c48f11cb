#pragma once

#include <climits>
#include <map>
#include <set>
#include <unordered_set>
#include <vector>

#include "check/planner/planner.hpp"

namespace faden::check {

// One search. Walking costs it no estimate: from a state it walks breadth first to every place, and only what
// the player does there is a step. It *dives* along the steps that the relaxed plan asks for, even uphill,
// since the relaxation overlooks what gets used up. Where a dive ends it goes back to the state with the best
// estimate and novelty, and tries everything.
class Planner::Search {
 public:
  Search(Planner& planner, const Goal& goal, std::vector<Origin> origins, bool is_real, Budget& budget);
  ~Search() { p_.outcomes_.keep_going = nullptr; }
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  std::optional<Path> run(int effort);

 private:
  struct Trace {
    StateIndex parent;  // for an origin, its index among those
    Move move;
    bool is_origin = false;
    bool has_dived = false;
    bool is_expanded = false;
    int estimate = unmeasured;
  };
  static constexpr int unmeasured = -1;
  static constexpr int hopeless = -2;

  // The states that wait, by their estimate and by how new they were.
  struct Bucket {
    std::vector<StateIndex> states;
    int taken = 0;
  };
  struct Walk;

  bool goes_on();
  void load(StateIndex index);
  std::pair<StateIndex, bool> add(StateIndex parent, const Action& action);
  Path path_to(StateIndex index) const;
  bool measure(StateIndex index);
  void wait(StateIndex index, int estimate, int staleness);
  std::optional<StateIndex> take();

  void dive(StateIndex from);
  StateIndex with_hand_free(StateIndex from);
  bool is_bag(Noun item) const;
  void note_tabu(const Action& action);
  std::optional<StateIndex> best_step(StateIndex from, bool lights_up);
  std::optional<StateIndex> with_light_out(StateIndex from);
  void walk(Walk& walk);
  void try_moves(Walk& walk, StateIndex at);
  void sort_outcome(Walk& walk, StateIndex at, const Action& action);
  bool is_helpful(const Walk& walk, const Change& change) const;
  int staleness_of(const Change& change, int estimate);
  bool is_tabu(const Action& action) const;
  bool is_worth_trying(const Walk& walk, const Action& action) const;

  Planner& p_;
  const World& world_;
  const Goal& goal_;
  std::vector<Origin> origins_;
  bool is_real_;
  Budget& budget_;
  StateStore store_;
  std::vector<Trace> traces_;
  std::map<std::pair<int, int>, Bucket> buckets_;
  std::unordered_set<std::uint64_t> features_;
  std::map<Action, int> tabu_;  // how often the dive has made each move since it last gained
  std::optional<Path> found_;
  std::int64_t work_ = 0;
  std::int64_t patience_ = 0;  // the work that it may do without coming nearer
  int least_estimate_ = INT_MAX;
  std::int64_t most_work_ = 0;
  std::int64_t next_look_ = 0;
  // How this dive goes about it.
  bool is_thrifty_ = false;
  bool packs_ = false;

  State state_;
  State before_;
  Key key_;
  Relaxation::Plan plan_;  // of the state that was measured last
  StateIndex planned_ = -1;
  std::vector<Action> actions_;
};

}  // namespace faden::check
