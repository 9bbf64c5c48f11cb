#pragma once

#include <string>

#include "odds/odds.hpp"

namespace faden::publish {

std::string odds_as_text(const World& world, const odds::Odds& odds);
std::string odds_as_json(const World& world, const odds::Odds& odds);

}  // namespace faden::publish
