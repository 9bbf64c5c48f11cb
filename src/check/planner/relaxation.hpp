#pragma once

#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "check/diagrams/encoder.hpp"
#include "check/diagrams/variable_order.hpp"

namespace faden::check {

// A variable with one of its values.
enum class Fact : int { none = -1 };

// The delete relaxation: the story as it would be if a variable kept every value that it has ever had. What
// it cannot reach, no play can. It is a graph of "and" and "or" gates, made from the transitions' diagrams.
class Relaxation {
 public:
  // It is built within `limit`, and makes predicates within `whole`. Copies share what was built.
  Relaxation(const Model& model, Budget limit, const Budget& whole);

  // False if the budget ran out while it was built. It is then of no use.
  bool is_whole() const { return is_whole_; }
  std::size_t bytes() const;
  // Of all explorations so far, in gates and wires.
  std::int64_t work() const { return work_; }

  // The states in which all of these may hold.
  std::vector<Predicate> predicates(const Conjunction& conditions);

  Fact fact(VarId variable, Number value) const;
  int fact_count() const { return static_cast<int>(meanings_.size()); }
  std::pair<VarId, Value> meaning(Fact fact) const { return meanings_[number(fact)]; }

  // By fact: after how many steps it first holds.
  using Layers = std::vector<std::uint16_t>;
  static constexpr std::uint16_t never = std::numeric_limits<std::uint16_t>::max();

  // `random` breaks ties between ways to a fact. A brief exploration puts nothing down where no rule looks
  // for it, and does not "take all", which is most of the work. So it may miss facts.
  const Layers& explore(const Values& values, Random& random, bool is_brief = false);
  // The sum of the layers of the facts that the nearest way needs. Nothing if the target is out of reach.
  std::optional<int> distance(const Target& target, const Layers& layers) const;

  struct Plan {
    std::vector<Fact> facts;  // that must still come true
    std::vector<Action> actions;
  };
  // From the state that was explored last (Hoffmann and Nebel's relaxed plan).
  std::optional<Plan> plan(const Target& target);

  CausalGraph causal_graph(const Values& values);

 private:
  enum class Gate : int { always };
  struct Wiring {
    std::vector<int> first_outputs;
    std::vector<Gate> outputs;
  };
  struct Nearest {
    int cost = 0;
    std::vector<Fact> facts{};
  };

  Layout lay_out() const;
  std::vector<Node> sets_of(const Conjunction& conditions);
  Gate add_gate(bool needs_all, std::vector<Gate> inputs);
  static Gate gate_of(Fact fact) { return Gate{number(fact) + 1}; }
  Gate gate_of(Node set);
  Gate gate_of(VarId variable, int begin, int end);
  Gate gate_of_guard(const Transition& move, const std::vector<Node>& sets);
  bool is_of_use(const Transition& move, VarId variable, Number value) const;
  void add(const Transition& move, bool is_roundabout);
  Wiring wiring(bool is_brief) const;
  void pass_on(Gate from, Gate to, int depth);
  template <class Visit>
  void trace_back(std::vector<Gate> open, Visit visit) const;
  std::optional<Nearest> nearest(const Predicate& predicate, const Layers& layers) const;
  std::optional<std::pair<const Way*, Nearest>> nearest(const Target& target, const Layers& layers) const;

  const Model& model_;
  struct Diagrams {
    Diagrams(const Model& model, const Layout& layout, const Budget& limit)
        : budget(limit), forest(layout.sizes, budget, "planning"), encoder(model, forest, layout.slots) {}
    Budget budget;
    Forest forest;
    Encoder encoder;
    std::mutex mutex;
  };
  Layout layout_;
  std::shared_ptr<Diagrams> diagrams_;
  Forest& forest_ = diagrams_->forest;
  Encoder& encoder_ = diagrams_->encoder;
  bool is_whole_ = false;
  Table<VarId, int> first_facts_;
  std::vector<std::pair<VarId, Value>> meanings_;

  // Gate 0 is always on, and the facts follow it.
  Table<Gate, std::vector<Gate>> inputs_;
  Table<Gate, char> needs_all_;
  std::unordered_map<Gate, Action> actions_;  // of the gates that enable one
  std::set<VarId> needed_on_floor_;
  std::set<Gate> roundabout_;  // the effects that a brief exploration leaves out
  Wiring whole_;
  Wiring brief_;
  std::unordered_map<Node, Gate> set_gates_;
  std::map<std::tuple<VarId, int, int>, Gate> range_gates_;
  std::unordered_map<Node, std::vector<std::pair<Number, Gate>>> value_gates_;

  // Of the last exploration.
  Layers layers_;
  struct Mark {
    int is_on_in = 0;  // the number of the exploration
    int is_awaited_in = 0;
    Gate cause{};          // the input that turned it on
    Gate first_waiting{};  // a list of the gates that wait for it
    Gate next_waiting{};
  };
  Table<Gate, Mark> marks_;
  std::vector<Gate> layer_;
  std::vector<Gate> next_;
  int exploration_ = 0;
  std::int64_t work_ = 0;
};

}  // namespace faden::check
