#include "odds/confidence.hpp"

#include <cmath>

namespace faden::odds {

// Chernoff's bound: a chance p gives a share q or more of n games with a probability below exp(-n KL(q, p)).
double least_chance(Score score, std::int64_t most_games) {
  if (score.wins == 0) return 0;
  const auto games = static_cast<double>(score.games);
  const double share = static_cast<double>(score.wins) / games;
  const auto term = [](double q, double p) { return q == 0 ? 0 : q * std::log(q / p); };
  const double most_divergence = std::log(confidence_odds * static_cast<double>(most_games)) / games;
  double low = 0;
  double high = share;
  constexpr int halvings = 50;
  for (int step = 0; step < halvings; ++step) {
    const double middle = (low + high) / 2;
    (term(share, middle) + term(1 - share, 1 - middle) > most_divergence ? low : high) = middle;
  }
  return low;
}

}  // namespace faden::odds
