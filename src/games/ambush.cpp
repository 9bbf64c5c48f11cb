#include "games/ambush.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "games/route.hpp"
#include "games/ruin.hpp"
#include "grid/line.hpp"
#include "grid/sight.hpp"
#include "grid/steps.hpp"

namespace faden::games {
namespace {

using grid::Point;

bool watches(const Ambush& ambush, const Enemy& enemy, Point field) {
  return grid::in_range(enemy.at, field, ambush_sight) && grid::can_see(ambush.maze.walls, enemy.at, field);
}

int watchers(const Ambush& ambush, Point field) {
  return static_cast<int>(std::ranges::count_if(
      ambush.enemies, [&](const Enemy& enemy) { return watches(ambush, enemy, field); }));
}

bool is_free(const Ambush& ambush, Point field) {
  return !ambush.maze.walls.at(field) && std::ranges::count(ambush.enemies, field, &Enemy::at) == 0;
}

void explore(Ambush& ambush) {
  const grid::FieldOfView view(ambush.maze.walls, ambush.player, ambush_sight);
  for (const Point field : grid::fields_to_draw(ambush.maze.walls, view)) ambush.explored.set(field);
}

void place_enemies(Ambush& ambush, Random& random, std::size_t count) {
  std::vector<Point> fields = all_fields(ambush.maze.walls);
  random.shuffle(fields);
  for (const Point field : fields) {
    const auto is_near = [&](const Enemy& other) { return grid::in_range(other.at, field, 4); };
    if (!is_free(ambush, field) || field.x < 4 || watches(ambush, {field}, ambush.player) ||
        std::ranges::any_of(ambush.enemies, is_near)) {
      continue;
    }
    ambush.enemies.push_back({field});
    if (ambush.enemies.size() == count) return;
  }
}

// A deal that the shortest way crosses unseen would be no ambush.
bool is_worth_playing(const Ambush& ambush) {
  const auto safest = safest_crossing(ambush);
  if (!safest || safest->exposure > ambush_health / 2) return false;
  int exposure = 0;
  const auto is_exit = [&](Point field) { return field == ambush.maze.way_out; };
  for (const Point field : route_to_nearest(ambush.maze.walls, ambush.player, is_exit)) {
    exposure += watchers(ambush, field);
  }
  return exposure >= ambush_health;
}

}  // namespace

Ambush deal_ambush(std::uint64_t seed, Difficulty difficulty) {
  for (Random random{seed};;) {
    const grid::Maze maze = make_ruin(random, 5);
    Ambush ambush{maze, {}, maze.way_in, grid::Grid(ruin_width, ruin_height)};
    place_enemies(ambush, random, by_difficulty(difficulty, {5, 7, 9}));
    if (!is_worth_playing(ambush)) continue;
    explore(ambush);
    return ambush;
  }
}

std::optional<Stepped> step(Ambush& ambush, Point direction) {
  const bool is_step = std::ranges::count(grid::four_steps, direction) > 0;
  if (!is_step || is_over(ambush) || !is_free(ambush, ambush.player + direction)) return std::nullopt;
  ambush.player = ambush.player + direction;
  ++ambush.steps;
  explore(ambush);
  Stepped stepped;
  for (Enemy& enemy : ambush.enemies) {
    if (!watches(ambush, enemy, ambush.player)) continue;
    ++(enemy.revealed ? stepped.hits : stepped.revealed);
    enemy.revealed = true;
  }
  ambush.health = std::max(0, ambush.health - stepped.hits);
  return stepped;
}

bool has_escaped(const Ambush& ambush) { return ambush.health > 0 && ambush.player == ambush.maze.way_out; }

bool is_over(const Ambush& ambush) { return ambush.health == 0 || has_escaped(ambush); }

grid::Grid known_danger(const Ambush& ambush) {
  grid::Grid danger(ambush.maze.walls.width(), ambush.maze.walls.height());
  for (const Enemy& enemy : ambush.enemies) {
    if (!enemy.revealed) continue;
    for (const Point field : grid::FieldOfView(ambush.maze.walls, enemy.at, ambush_sight).points()) {
      danger.set(field);
    }
  }
  return danger;
}

std::optional<Crossing> safest_crossing(const Ambush& ambush) {
  // Dijkstra's search, by exposure and then by length. The last two are a field and the one before it.
  std::set<std::tuple<int, int, Point, Point>> open{{0, 0, ambush.maze.way_in, ambush.maze.way_in}};
  std::map<Point, Point> came_from;
  while (!open.empty()) {
    const auto [exposure, length, at, previous] = open.extract(open.begin()).value();
    if (!came_from.emplace(at, previous).second) continue;
    if (at == ambush.maze.way_out) {
      Crossing crossing{{at}, exposure};
      while (crossing.fields.back() != ambush.maze.way_in) {
        crossing.fields.push_back(came_from[crossing.fields.back()]);
      }
      std::ranges::reverse(crossing.fields);
      return crossing;
    }
    for (const Point direction : grid::four_steps) {
      const Point next = at + direction;
      if (is_free(ambush, next)) open.emplace(exposure + watchers(ambush, next), length + 1, next, at);
    }
  }
  return std::nullopt;
}

}  // namespace faden::games
