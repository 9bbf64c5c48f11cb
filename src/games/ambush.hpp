#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "faden/grid.hpp"
#include "games/difficulty.hpp"

// The ambush for one: cross a maze in which enemies stand hidden.
namespace faden::games {

inline constexpr int ambush_sight = 10;
inline constexpr int ambush_health = 10;

struct Enemy {
  grid::Point at;
  bool revealed = false;

  bool operator==(const Enemy&) const = default;
};

struct Ambush {
  grid::Maze maze;
  std::vector<Enemy> enemies;
  grid::Point player;
  grid::Grid explored;
  int health = ambush_health;
  int steps = 0;
};

// The enemies leave a way that costs at most half the player's health.
Ambush deal_ambush(std::uint64_t seed, Difficulty difficulty);

struct Stepped {
  int revealed = 0;
  int hits = 0;
};

// Each enemy that sees the new field is revealed, or hits if it was revealed before.
// Nothing happens if a wall or an enemy is in the way, or the game is over.
std::optional<Stepped> step(Ambush& ambush, grid::Point direction);

bool has_escaped(const Ambush& ambush);
bool is_over(const Ambush& ambush);

// The fields that revealed enemies see.
grid::Grid known_danger(const Ambush& ambush);

// The way out that is least in the enemies' sight, hidden or not, and how often it is.
struct Crossing {
  std::vector<grid::Point> fields;
  int exposure = 0;
};
std::optional<Crossing> safest_crossing(const Ambush& ambush);

}  // namespace faden::games
