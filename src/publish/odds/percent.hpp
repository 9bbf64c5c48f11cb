#pragma once

#include <string>

#include "odds/chance.hpp"

namespace faden::publish {

// With as many decimals as it takes not to read as 0% or 100%.
std::string percent(double share);

// One figure if the bounds agree in it, and else both, rounded outward.
std::string percent(odds::Chance chance);

}  // namespace faden::publish
