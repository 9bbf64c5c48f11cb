#pragma once

#include <cstdint>
#include <vector>

#include "engine/state.hpp"

namespace faden::odds {

struct Feature {
  std::uint32_t key;
  float size;
};
using Features = std::vector<Feature>;

// Describes a state by those of these variables that have left their first value.
void describe(const World& world, const std::vector<VarId>& variables, const State& state,
              Features& features);

// Many weighted sums of features, told apart by a key. Their weights share one table by hashing, so that a
// story of any size needs the same memory.
class LinearModel {
 public:
  float sum(std::uint32_t key, const Features& features) const;

  // One step of AdaGrad, in which a weight moves less the more it has been moved.
  void raise(std::uint32_t key, const Features& features, float gradient, float rate);

 private:
  struct Weight {
    float value = 0;
    float squares = 0;  // of its gradients so far
  };
  static constexpr std::uint32_t size = 1U << 19U;

  std::vector<Weight> weights_ = std::vector<Weight>(size);
};

}  // namespace faden::odds
