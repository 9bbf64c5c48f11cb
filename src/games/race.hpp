#pragma once

#include <cstdint>
#include <vector>

#include "games/difficulty.hpp"
#include "grid/thread.hpp"

// People and the computer's mouse cross one maze from left to right. Time passes in fixed ticks.
namespace faden::games {

inline constexpr int ticks_per_second = 60;
inline constexpr int countdown_ticks = 3 * ticks_per_second;
inline constexpr int ticks_per_stride = 7;
inline constexpr int max_runners = 4;

struct Runner {
  grid::Point at;
  grid::Grid trodden;
  grid::Point heading{};          // of the last stride
  grid::Point turn{};             // asked for, and not yet taken
  std::vector<grid::Point> held;  // the directions whose keys are down, newest first
  bool cruising = false;          // goes on with no key down
  int rest = 0;                   // ticks until the next stride

  bool operator==(const Runner&) const = default;
};

struct Race {
  grid::Maze maze;
  grid::ThreadSearcher mouse;
  int mouse_speed = 0;  // in fields a second
  std::vector<Runner> runners;
  int clock = -countdown_ticks;
};

Race start_race(const grid::Maze& maze, int people, Difficulty difficulty);

// Where it can, a maze in which the mouse walks three to five times the shortest way. Any size will do.
grid::Maze race_maze(int width, int height, std::uint64_t seed);

// Turns at the first field that allows it, and goes on until a wall. For devices that report no release.
void steer(Runner& runner, grid::Point direction);

// Goes this way until `release`, and by one field at least.
void hold(Runner& runner, grid::Point direction);
void release(Runner& runner, grid::Point direction);

// Does nothing once the race is over, which it is when anyone is through.
void tick(Race& race);

bool is_through(const Race& race, grid::Point at);
bool is_over(const Race& race);

// From this field to the nearest one on the right edge, with both ends. Empty if there is no way.
std::vector<grid::Point> shortest_way_out(const grid::Grid& walls, grid::Point from);

}  // namespace faden::games
