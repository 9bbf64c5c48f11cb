#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "check/budget.hpp"
#include "check/sieve.hpp"
#include "check/symbolic/liveness.hpp"
#include "check/symbolic/regions.hpp"

// The story as a graph whose nodes hold sets of states, and whose edges rewrite them.
namespace faden::check::symbolic {

struct NodeKey {
  enum class Kind : std::uint8_t {
    position,  // real states
    region,    // states with loose items, whose player is anywhere in the region with this `home`
    ending,    // all states or none: nothing is read there any more
  };
  Kind kind = Kind::position;
  Position position{};
  int home = 0;
  auto operator<=>(const NodeKey&) const = default;
};

struct Stage {
  Set before = Set::all;
  Rewrite rewrite{};
  Set after = Set::all;
};

// A real move, and the real states in which it has this result.
struct Deed {
  Position from;
  Action action;
  Set guard;
  Progression result;
};

struct Event {
  int source = 0;
  NodeKey target;
  std::optional<Stage> spread;  // makes the loose items real first
  Stage stage;
  std::optional<Deed> deed;      // none for entering a region
  std::vector<int> loosened{};   // the levels that the deed leaves loose
  std::vector<Interval> pool{};  // for entering a region: what becomes loose
  int target_node = -1;          // once it has been taken
  Set last_input = Set::none;
};

// A move that has been run at a node, for its sites and loops.
struct Attempt {
  Position from;
  Action action;
  std::map<SiteId, Set> sites;
  std::vector<Set> loops;
};

struct Node {
  // How the states came to be there, which paths are traced back through.
  struct Growth {
    Set states;
    int event;  // -1 for a root
    Set input;  // the source's states at that time
  };
  // Deeds that leave a region, or shrink it. They become events once for each shape that it is seen to have.
  struct Departure {
    Deed deed;
    Set waiting;
  };

  NodeKey key;
  Set states = Set::none;
  std::vector<Growth> history;
  std::vector<int> own_events;
  std::vector<int> leaving_events;
  std::vector<int> arriving_events;
  std::vector<Attempt> attempts;
  std::vector<Departure> departures;
  Set ungathered = Set::none;  // of a spot: the free states for which it has no way into a region yet

  // Moves are run only once their nouns may be in reach. By stand and item:
  enum class Nearness : std::uint8_t { out_of_reach, only_loose, in_reach };
  std::vector<Position> stands;
  std::vector<std::vector<Nearness>> nearness;
  std::vector<std::vector<Interval>> locations;  // by item, when that was found
  bool has_moves = false;                        // those that need nothing in reach
};

using Sets = std::vector<Set>;  // by node

class Graph {
 public:
  Graph(Space& space, const Table<PlaceId, int>& ranks, Reductions reductions, const Budget& budget);

  // Adds real states, as `result` leaves those of `states`. They are explored by the next `explore`.
  void add_roots(Set states, const Progression& result);
  // Adds all that can be reached, or stops once `is_done` holds for a node that has grown.
  void explore(const std::function<bool(const Node&)>& is_done);
  // The states from which one of `targets` can be reached without leaving `within`.
  Sets leading_to(Sets targets, const Sets& within);

  Set forward(const Event& event, Set states);
  Set backward(const Event& event, Set targets, Set within);
  // The states of `within` from which the result is in `sets`.
  Set leading_into(const Progression& result, const Sets& sets, Set within);

  // The node's states that stand for a real one at this position in `guard`.
  Set abstracted(const Node& node, const Position& from, Set guard);
  // The real states that a region's stand for, shape by shape.
  std::vector<Stage> spreads(const Node& node, Set states);

  const std::deque<Node>& nodes() const { return nodes_; }
  const std::deque<Event>& events() const { return events_; }
  std::optional<int> find_node(const Position& position) const;
  // Besides the diagrams, roughly.
  std::size_t bytes() const {
    return (events_.size() + attempts_) * 2 * sizeof(Event) + growths_ * 2 * sizeof(Node::Growth);
  }
  const Budget& budget() const { return budget_; }
  Space& space() { return space_; }
  Executor& executor() { return executor_; }
  Sieve& sieve() { return sieve_; }
  Regions& regions() { return regions_; }
  const Liveness& liveness() const { return liveness_; }

 private:
  NodeKey key_at(const Position& position) const;
  int node_for(const NodeKey& key);
  int rank_of(const NodeKey& key) const;
  Set acting_states(const Node& node);
  bool grow(int index, Set more, int event, Set input);
  void check_locations(const Progression& result);
  bool take(int index, Set input);
  void settle(int index);

  // graph_events.cpp
  void add_moves(int index);
  void add_item_moves(int index, std::size_t stand);
  void add_move(int index, const Position& from, const Action& action);
  void add_region_deed(int index, const Deed& deed);
  void add_staying_deed(int index, const Deed& deed, int home);
  void add_departures(int index);
  void add_gatherings(int index);
  void add_event(Event event);
  Rewrite rewrite_of(const Position& from, const Progression& result);
  void check_assumptions(const Position& from, Set guard);

  Space& space_;
  const Table<PlaceId, int>& ranks_;
  const Budget& budget_;
  Executor executor_;
  Liveness liveness_;
  Regions regions_;
  Sieve sieve_;
  std::deque<Node> nodes_;
  std::map<NodeKey, int> node_indices_;
  std::deque<Event> events_;
  std::size_t attempts_ = 0;
  std::size_t growths_ = 0;
  std::set<std::pair<int, int>> dirty_;  // by rank
};

}  // namespace faden::check::symbolic
