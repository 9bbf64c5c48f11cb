#pragma once

#include "odds/sampling.hpp"

namespace faden::odds {

// A lower bound that comes from games is wrong at most once in so many times.
inline constexpr double confidence_odds = 1e9;

// The least chance of a win that could have given this score. Any number of games up to `most_games` may have
// been played, so time may cut them short.
double least_chance(Score score, std::int64_t most_games);

}  // namespace faden::odds
