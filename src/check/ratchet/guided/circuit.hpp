#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/ids.hpp"

namespace faden::check::ratchet {

enum class Gate : int { never, always };

// Gates of "and" and "or", with no "not": a gate that is on stays on. There may be cycles.
class Circuit {
 public:
  struct Wire {
    Gate from;
    Gate to;
  };

  // An "or" to which inputs can be connected at any time.
  Gate junction() { return needs_.add(1); }
  void connect(Gate from, Gate junction);

  Gate both(Gate a, Gate b);
  Gate any(std::vector<Gate> inputs);

  int size() const { return needs_.size(); }
  const std::vector<Wire>& wires() const { return wires_; }
  // How many of its inputs switch a gate on.
  int needs(Gate gate) const { return needs_[gate]; }

 private:
  Table<Gate, std::uint8_t> needs_{2, 1};
  std::vector<Wire> wires_;
  std::unordered_map<std::uint64_t, Gate> conjunctions_;
  std::map<std::vector<Gate>, Gate> disjunctions_;
};

// Switches on all that follows from some gates, through some of a circuit's wires.
class Flood {
 public:
  // The gates before `first_instant` take a step to come on, so each is reached in the fewest such steps.
  // `watched` are those that `is_on` must know even if they have no wire.
  Flood(const Circuit& circuit, std::span<const Circuit::Wire> wires, Gate first_instant,
        std::span<const Gate> watched);

  // Stops as soon as `goal` is on.
  void run(std::span<const Gate> sources, Gate goal = Gate::never);
  bool is_on(Gate gate) const { return gate == Gate::always || missing_[nodes_[gate]] <= 0; }

  // The gates before `first_instant` that had to come on for this one, the sources aside. Once for each run.
  const std::vector<Gate>& steps_to(Gate goal);
  // The sources that those steps rest on.
  const std::vector<Gate>& premises() const { return premises_; }

 private:
  // Only gates with wires have a node, so that a run stays in the cache. Node 0 stands for all the others.
  Table<Gate, int> nodes_;
  std::vector<Gate> gates_;
  int first_instant_ = 0;
  std::vector<int> first_output_;
  std::vector<int> outputs_;
  std::vector<int> needs_;
  std::vector<int> input_sums_;  // of an "and", so that one input gives the other

  std::vector<int> missing_;
  std::vector<int> causes_;
  std::vector<int> slow_;
  std::vector<int> instant_;
  std::vector<Gate> steps_;
  std::vector<Gate> premises_;
};

// Those of the wires that can help to switch this gate on.
std::vector<Circuit::Wire> wires_toward(Gate goal, std::span<const Circuit::Wire> wires, int gates);

}  // namespace faden::check::ratchet
