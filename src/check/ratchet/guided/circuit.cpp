#include "check/ratchet/guided/circuit.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace faden::check::ratchet {
namespace {

// In place of a cause.
constexpr int is_source = -1;
constexpr int is_traced = -2;

}  // namespace

void Circuit::connect(Gate from, Gate junction) {
  if (from != Gate::never) wires_.push_back({from, junction});
}

Gate Circuit::both(Gate a, Gate b) {
  if (a > b) std::swap(a, b);
  if (a == Gate::never) return a;
  if (a == Gate::always || a == b) return b;
  const auto key = static_cast<std::uint64_t>(a) << 32U | static_cast<std::uint64_t>(b);
  const auto [entry, is_new] = conjunctions_.try_emplace(key);
  if (is_new) {
    entry->second = needs_.add(2);
    wires_.insert(wires_.end(), {{a, entry->second}, {b, entry->second}});
  }
  return entry->second;
}

Gate Circuit::any(std::vector<Gate> inputs) {
  std::erase(inputs, Gate::never);
  if (inputs.empty()) return Gate::never;
  std::ranges::sort(inputs);
  inputs.erase(std::ranges::unique(inputs).begin(), inputs.end());
  if (inputs.size() == 1 || inputs.front() == Gate::always) return inputs.front();
  const auto [entry, is_new] = disjunctions_.try_emplace(std::move(inputs));
  if (is_new) {
    entry->second = junction();
    for (const Gate input : entry->first) connect(input, entry->second);
  }
  return entry->second;
}

Flood::Flood(const Circuit& circuit, std::span<const Circuit::Wire> wires, Gate first_instant,
             std::span<const Gate> watched)
    : nodes_(circuit.size()), gates_{Gate::never}, outputs_(wires.size()), needs_{1} {
  for (const auto& [from, to] : wires) nodes_[from] = nodes_[to] = 1;
  for (const Gate gate : watched) nodes_[gate] = gate == Gate::never ? 0 : 1;
  for (const Gate gate : nodes_.ids()) {
    if (nodes_[gate] == 0) continue;
    nodes_[gate] = static_cast<int>(gates_.size());
    if (gate < first_instant) first_instant_ = nodes_[gate] + 1;
    gates_.push_back(gate);
    needs_.push_back(circuit.needs(gate));
  }
  first_output_.resize(gates_.size() + 2);
  slow_.resize(gates_.size() + 1);
  input_sums_ = causes_ = instant_ = slow_;
  for (const auto& wire : wires) ++first_output_[nodes_[wire.from] + 2];
  std::partial_sum(first_output_.begin(), first_output_.end(), first_output_.begin());
  for (const auto& [from, to] : wires) {
    outputs_[first_output_[nodes_[from] + 1]++] = nodes_[to];
    if (circuit.needs(to) == 2) input_sums_[nodes_[to]] += nodes_[from];
  }
}

// Most of a search's time goes here. Hence the queues that never grow, and the loop without branches.
void Flood::run(std::span<const Gate> sources, Gate goal) {
  missing_ = needs_;
  int slow_end = 0;
  const auto begin_at = [&](Gate source) {
    const int node = nodes_[source];
    if (node == 0 || missing_[node] == 0) return;
    missing_[node] = 0;
    causes_[node] = is_source;
    slow_[slow_end++] = node;
  };
  begin_at(Gate::always);
  std::ranges::for_each(sources, begin_at);
  for (int next = 0; next < slow_end && !is_on(goal);) {
    int instant_end = 0;
    while (next < slow_end) instant_[instant_end++] = slow_[next++];
    for (int at = 0; at < instant_end; ++at) {
      const int node = instant_[at];
      for (int wire = first_output_[node], end = first_output_[node + 1]; wire < end; ++wire) {
        const int output = outputs_[wire];
        const int comes_on = --missing_[output] == 0 ? 1 : 0;
        const int is_slow = output < first_instant_ ? 1 : 0;
        causes_[output] += (node - causes_[output]) * comes_on;
        slow_[slow_end] = instant_[instant_end] = output;
        slow_end += comes_on & is_slow;
        instant_end += comes_on & ~is_slow;
      }
    }
  }
}

const std::vector<Gate>& Flood::steps_to(Gate goal) {
  steps_.clear();
  premises_.clear();
  if (goal == Gate::always) return steps_;
  for (std::vector<int> open{nodes_[goal]}; !open.empty();) {
    const int node = open.back();
    open.pop_back();
    const int cause = causes_[node];
    causes_[node] = is_traced;
    if (cause == is_source && gates_[node] != Gate::always) premises_.push_back(gates_[node]);
    if (cause < 0) continue;
    if (node < first_instant_) steps_.push_back(gates_[node]);
    open.push_back(cause);
    if (needs_[node] == 2) open.push_back(input_sums_[node] - cause);
  }
  return steps_;
}

std::vector<Circuit::Wire> wires_toward(Gate goal, std::span<const Circuit::Wire> wires, int gates) {
  Table<Gate, std::vector<Gate>> inputs(gates);
  for (const auto& [from, to] : wires) inputs[to].push_back(from);
  std::vector<Circuit::Wire> helping;
  for (std::vector<Gate> open{goal}; !open.empty();) {
    const Gate to = open.back();
    open.pop_back();
    for (const Gate from : inputs[to]) {
      helping.push_back({from, to});
      open.push_back(from);
    }
    inputs[to].clear();
  }
  return helping;
}

}  // namespace faden::check::ratchet
