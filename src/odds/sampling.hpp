#pragma once

#include <functional>
#include <map>
#include <optional>

#include "check/budget.hpp"
#include "odds/playout.hpp"

namespace faden::odds {

// A variable's value after the opening.
using OpeningRoll = std::pair<VarId, Value>;

struct Score {
  std::int64_t games = 0;
  std::int64_t wins = 0;

  void operator+=(Score more) {
    games += more.games;
    wins += more.wins;
  }
};

// The place of a game's last move, and that before it, which tells the fights of one combat passage apart.
struct Scene {
  PlaceId place{};
  std::optional<PlaceId> after{};
  auto operator<=>(const Scene&) const = default;
};

// Counts of games.
struct Tally {
  Score score;
  std::map<OpeningRoll, Score> by_roll;
  std::map<PlaceId, std::int64_t> endings;
  std::map<PlaceId, std::int64_t> seen;
  std::map<int, std::int64_t> lengths;  // of those that ended
  std::map<Scene, std::int64_t> losses;

  double share(std::int64_t games) const;
  double share_ending_in(PlaceId ending) const {
    return endings.contains(ending) ? share(endings.at(ending)) : 0;
  }
  double share_seeing(PlaceId place) const { return seen.contains(place) ? share(seen.at(place)) : 0; }
  std::int64_t unfinished() const;
  // So many moves were enough for this share of the games that ended.
  int length_of(double quantile) const;
};

// Picks one of the actions, of which there is at least one, or gives up. A game begins at length 0.
using Policy = std::function<std::optional<Action>(Playout&, const std::vector<Action>&)>;

struct Sampling {
  std::int64_t games = 0;
  std::uint64_t seed = 0;
  int most_moves = 0;
  std::vector<VarId> rolled{};   // for `Tally::by_roll`
  bool uses_two_threads = true;  // each has a copy of the policy
};

// Plays fewer games if the budget runs out.
Tally sample(const World& world, const Policy& policy, const Sampling& sampling, const check::Budget& budget);

// Takes each choice or command as often as any other, and opens a page only if there is nothing else to do.
std::optional<Action> choose_at_random(Playout& game, const std::vector<Action>& actions);

}  // namespace faden::odds
