#include "odds/linear_model.hpp"

#include <cmath>

#include "check/hashing.hpp"

namespace faden::odds {

void describe(const World& world, const std::vector<VarId>& variables, const State& state,
              Features& features) {
  features.assign({{0, 3}});  // for the bias
  for (const VarId id : variables) {
    const Variable& variable = world.variables[id];
    const Number value = state.values[id];
    if (value == variable.first) continue;
    const auto add = [&](Number which, float size) {
      features.push_back({static_cast<std::uint32_t>(check::hash_of(id, which)), size});
    };
    if (variable.type != VarType::number) {
      // There are many visited places, and most say the same.
      add(value, variable.role == VarRole::visited ? 0.3F : 1);
      continue;
    }
    // A number counts by its size, and by the part of its range that it lies in.
    constexpr Number parts = 6;
    const Number values = Number{variable.high} - variable.low + 1;
    add(parts, 6 * (static_cast<float>(value - variable.low) / static_cast<float>(values) - 0.5F));
    add((value - variable.low) * parts / values, 1);
  }
}

float LinearModel::sum(std::uint32_t key, const Features& features) const {
  float sum = 0;
  for (const Feature& feature : features) sum += feature.size * weights_[(key + feature.key) % size].value;
  return sum;
}

void LinearModel::raise(std::uint32_t key, const Features& features, float gradient, float rate) {
  for (const Feature& feature : features) {
    Weight& weight = weights_[(key + feature.key) % size];
    weight.squares += gradient * gradient;
    weight.value += rate * gradient * feature.size / std::sqrt(weight.squares + 1);
  }
}

}  // namespace faden::odds
