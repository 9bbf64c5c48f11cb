#include <vector>

#include "grid/lattice.hpp"
#include "grid/maze_methods.hpp"

namespace faden::grid {
namespace {

// A wall starts on a free post and so meets other walls at one end only: it cannot cut the maze in two.
// It may run into itself and enclose a pocket, which never touches the border.
void grow_wall(Grid& walls, Point post, Random& random) {
  for (Point back; !walls.at(post);) {
    Point step = back;
    while (step == back) step = four_steps[random.below(4)];
    walls.set(post);
    walls.set(post + step);
    post = post + step + step;
    back = Point{} - step;
  }
}

}  // namespace

void grow_walls(Grid& walls, Random& random) {
  std::vector<Point> posts;
  for (int y = 1; y < 2 * cells_across(walls.height()); ++y) {
    for (int x = 1; x < 2 * cells_across(walls.width()); ++x) {
      walls.set({x, y}, false);
      if (x % 2 == 0 && y % 2 == 0) posts.push_back({x, y});
    }
  }
  random.shuffle(posts);
  for (const Point post : posts) grow_wall(walls, post, random);
}

}  // namespace faden::grid
