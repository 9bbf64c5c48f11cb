#include <fmt/core.h>
#include <libtcod/fov.h>
#include <libtcod/path.h>

#include <cmath>
#include <fstream>
#include <numbers>
#include <span>

#include "base/source.hpp"
#include "cpu_time.hpp"
#include "host/disk.hpp"
#include "import/map_file.hpp"

namespace faden::bench {
namespace {

struct Scenario {
  grid::Point from;
  grid::Point to;
  double length = 0;
};

// Scenarios are sorted by length, so this is an even sample of short and long ones.
std::vector<Scenario> every_twentieth_scenario(const std::string& path) {
  std::ifstream file(path);
  std::string skipped;
  std::getline(file, skipped);
  std::vector<Scenario> sample;
  Scenario next;
  for (int i = 0; file >> skipped >> skipped >> skipped >> skipped >> next.from.x >> next.from.y >>
                  next.to.x >> next.to.y >> next.length;
       ++i) {
    if (i % 20 == 0) sample.push_back(next);
  }
  return sample;
}

// Making the finder is part of the time.
bool search_with_faden(const grid::Grid& walls, const std::vector<Scenario>& scenarios) {
  grid::PathFinder finder(walls, grid::Neighbours::eight);
  return std::ranges::all_of(scenarios, [&](const Scenario& scenario) {
    const auto path = finder.find(scenario.from, scenario.to);
    return path && std::abs(path->length - scenario.length) < 0.001;
  });
}

// On its own map type, which is its fastest way. There it cuts corners, so its lengths cannot be checked.
bool search_with_tcod(TCOD_Map* map, const std::vector<Scenario>& scenarios) {
  auto* const search = TCOD_path_new_using_map(map, std::numbers::sqrt2_v<float>);
  const bool found = std::ranges::all_of(scenarios, [&](const Scenario& scenario) {
    return TCOD_path_compute(search, scenario.from.x, scenario.from.y, scenario.to.x, scenario.to.y);
  });
  TCOD_path_delete(search);
  return found;
}

Result<std::string> compare_paths(const std::string& path) {
  const auto bytes = read_file(path, import::max_map_bytes);
  const auto map = bytes ? import::read_map(path, *bytes, {}) : bytes.error();
  if (!map) return map.error();
  const std::vector<Scenario> scenarios = every_twentieth_scenario(path + ".scen");
  if (scenarios.empty()) return Error{fmt::format("there are no scenarios in {}.scen", path)};
  const grid::Grid& walls = map->walls;
  const std::unique_ptr<TCOD_Map, decltype(&TCOD_map_delete)> copy{
      TCOD_map_new(walls.width(), walls.height()), TCOD_map_delete};
  for (int y = 0; y < walls.height(); ++y) {
    for (int x = 0; x < walls.width(); ++x)
      TCOD_map_set_properties(copy.get(), x, y, true, !walls.at({x, y}));
  }
  bool right = true;
  const auto seconds = least_seconds(3, {[&] { right = search_with_faden(walls, scenarios) && right; },
                                         [&] { right = search_with_tcod(copy.get(), scenarios) && right; }});
  if (!right) return Error{"a path is missing or has the wrong length", "", path};
  const double to_milliseconds = 1e3 / static_cast<double>(scenarios.size());
  return fmt::format("{}\t{:.3f}\t{:.3f}\t{:.1f}\n", path.substr(path.rfind('/') + 1),
                     seconds[0] * to_milliseconds, seconds[1] * to_milliseconds, seconds[1] / seconds[0]);
}

}  // namespace
}  // namespace faden::bench

int main(int count, char** words) {
  std::puts("case\tfaden (ms)\tlibtcod (ms)\tratio");
  for (const char* path : std::span(words, count).subspan(1)) {
    const auto row = faden::bench::compare_paths(path);
    if (!row) {
      std::fputs(faden::format_error(row.error()).c_str(), stderr);
      return 1;
    }
    std::fputs(row->c_str(), stdout);
  }
}
