#pragma once

#include "check/model/model.hpp"

namespace faden::check {

// Fills in the clocks of the model's blocks.
void find_clocks(Model& model);

// Sets the clock to where it counts from. If it had run out, its lights burn again.
void put_back(const Model& model, const Clock& clock, State& state);

}  // namespace faden::check
