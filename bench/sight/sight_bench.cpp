#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <libtcod/fov.h>

#include <memory>
#include <string_view>

#include "base/random.hpp"
#include "cpu_time.hpp"
#include "faden/grid.hpp"
#include "grid/sight_table.hpp"
#include "grid/steps.hpp"

namespace faden::bench {
namespace {

using grid::Grid;
using grid::Point;

constexpr int radius = 10;
constexpr int window = 2 * radius + 1;
constexpr int views = 20'000;
constexpr int rounds = 15;

struct Scene {
  Grid walls;
  std::vector<Point> viewers;  // on random floor, with the whole window on the map
};

Scene scene_of(Grid walls) {
  Random random{2};
  Scene scene{std::move(walls)};
  const auto coordinate = [&] { return random.between(radius, scene.walls.width() - 1 - radius); };
  while (scene.viewers.size() < views) {
    if (const Point p{coordinate(), coordinate()}; !scene.walls.at(p)) scene.viewers.push_back(p);
  }
  return scene;
}

Scene scattered(int side, int percent) {
  Random random{1};
  Grid walls(side, side);
  for (int i = 0; i < side * side; ++i) walls.set({i % side, i / side}, random.below(100) < percent);
  return scene_of(std::move(walls));
}

// The viewer walks at random, as in a game, instead of turning up anywhere on the map.
Scene walked(Scene scene) {
  Random random{3};
  for (std::size_t i = 1; i < scene.viewers.size(); ++i) {
    const Point next = scene.viewers[i - 1] + grid::four_steps[random.below(4)];
    scene.viewers[i] = scene.walls.at(next) ? scene.viewers[i - 1] : next;
  }
  return scene;
}

void look_with_faden(const Scene& scene) {
  for (const Point viewer : scene.viewers) {
    grid::FieldOfView view(scene.walls, viewer, radius);
    benchmark::DoNotOptimize(view);
  }
}

void look_without_avx2(const Scene& scene) {
  for (const Point viewer : scene.viewers) {
    grid::Quadrants seen;
    grid::look_up_sight(scene.walls, viewer, radius, grid::Instructions::portable, seen);
    benchmark::DoNotOptimize(seen);
  }
}

// libtcod clears its whole map for each view, so it is fastest on a copy of the window. The map is kept in
// libtcod's own layout, which makes that copy one memcpy a row.
class TcodWindow {
 public:
  explicit TcodWindow(const Scene& scene) : scene_(scene), side_(scene.walls.width()) {
    for (int i = 0; i < side_ * side_; ++i)
      cells_.push_back({!scene.walls.at({i % side_, i / side_}), false, false});
  }

  void look() const {
    for (const Point viewer : scene_.viewers) {
      for (std::ptrdiff_t y = 0; y < window; ++y) {
        std::copy_n(&cells_[(viewer.y - radius + y) * side_ + viewer.x - radius], window,
                    map_->cells + y * window);
      }
      TCOD_map_compute_fov(map_.get(), radius, radius, radius, true, FOV_SHADOW);
    }
  }

 private:
  const Scene& scene_;
  int side_;
  std::vector<TCOD_MapCell> cells_;
  std::unique_ptr<TCOD_Map, decltype(&TCOD_map_delete)> map_{TCOD_map_new(window, window), TCOD_map_delete};
};

void print_views(std::string_view name, double ours, double peers) {
  fmt::print("{}\t{:.3f}\t{:.3f}\t{:.2f}\n", name, ours / views * 1e6, peers / views * 1e6, peers / ours);
}

void compare_with_tcod(std::string_view name, const Scene& scene) {
  const TcodWindow peer(scene);
  const auto seconds = least_seconds(
      rounds, {[&] { look_with_faden(scene); }, [&] { look_without_avx2(scene); }, [&] { peer.look(); }});
  print_views(name, seconds[0], seconds[2]);
  print_views(fmt::format("{}, without AVX2", name), seconds[1], seconds[2]);
}

void compare_sizes(std::string_view viewer, const Scene& large, const Scene& small) {
  const auto seconds =
      least_seconds(10 * rounds, {[&] { look_with_faden(large); }, [&] { look_with_faden(small); }});
  print_views(fmt::format("4096x4096 beside faden on 64x64, {}", viewer), seconds[0], seconds[1]);
}

}  // namespace
}  // namespace faden::bench

int main() {
  using namespace faden::bench;
  fmt::print("case\tfaden (µs)\tlibtcod (µs)\tratio\n");
  for (const char* method : {"ariadne", "backtracker"}) {
    compare_with_tcod(fmt::format("maze ({})", method),
                      scene_of(faden::grid::make_maze({method, 256, 256, 1})->walls));
  }
  compare_with_tcod("30% walls", scattered(256, 30));
  compare_with_tcod("10% walls", scattered(256, 10));
  const Scene large = scattered(4096, 30);
  const Scene small = scattered(64, 30);
  compare_sizes("walking", walked(large), walked(small));
  compare_sizes("anywhere", large, small);
}
