#include <algorithm>
#include <numeric>
#include <vector>

#include "grid/lattice.hpp"
#include "grid/maze_methods.hpp"

// The methods that leave exactly one way between any two cells.
namespace faden::grid {
namespace {

class DisjointSets {
 public:
  explicit DisjointSets(int count) : parents_(count, -1) {}

  int root(int member) {
    while (parents_[member] >= 0) {
      if (const int above = parents_[parents_[member]]; above >= 0) parents_[member] = above;
      member = parents_[member];
    }
    return member;
  }

  void prefetch(int member) const { __builtin_prefetch(&parents_[member]); }

  // False if they were one set already.
  bool unite(int a, int b) {
    a = root(a);
    b = root(b);
    if (a == b) return false;
    if (parents_[a] > parents_[b]) std::swap(a, b);
    parents_[a] += parents_[b];
    parents_[b] = a;
    return true;
  }

 private:
  std::vector<int> parents_;  // for a root, its set's size, negated
};

// Leads every set of the row down at least once, and gives the sets of the next row.
DisjointSets lead_sets_down(Lattice& lattice, int y, DisjointSets& sets, Random& random) {
  std::vector<int> last_member(lattice.columns());
  for (int x = 0; x < lattice.columns(); ++x) last_member[sets.root(x)] = x;
  std::vector<int> way_down(lattice.columns(), -1);
  DisjointSets below(lattice.columns());
  for (int x = 0; x < lattice.columns(); ++x) {
    const int set = sets.root(x);
    const bool last_chance = way_down[set] < 0 && last_member[set] == x;
    if (!last_chance && random.below(3) != 0) continue;
    lattice.join({x, y}, south);
    if (way_down[set] >= 0) below.unite(way_down[set], x);
    way_down[set] = x;
  }
  return below;
}

}  // namespace

void carve_backtracker(Grid& walls, Random& random) {
  Lattice lattice(walls);
  std::vector<Point> trail{lattice.cell(random.below(lattice.count()))};
  while (!trail.empty()) {
    const Point at = trail.back();
    if (const auto step =
            lattice.random_step(at, random, [&](Point s) { return !lattice.is_open(at + s); })) {
      lattice.join(at, *step);
      trail.push_back(at + *step);
    } else {
      trail.pop_back();
    }
  }
}

void carve_wilson(Grid& walls, Random& random) {
  Lattice lattice(walls);
  lattice.open(lattice.cell(random.below(lattice.count())));
  // Keeping only the last step out of each cell erases the loops of a walk.
  std::vector<std::uint8_t> last_step(lattice.count());
  for (int start = 0; start < lattice.count(); ++start) {
    Point end = lattice.cell(start);
    while (!lattice.is_open(end)) {
      const int step = random.below(4);
      if (!lattice.contains(end + four_steps[step])) continue;
      last_step[lattice.index(end)] = static_cast<std::uint8_t>(step);
      end = end + four_steps[step];
    }
    for (Point at = lattice.cell(start); at != end;) {
      const Point step = four_steps[last_step[lattice.index(at)]];
      lattice.join(at, step);
      at = at + step;
    }
  }
}

void carve_prim(Grid& walls, Random& random) {
  Lattice lattice(walls);
  std::vector<Point> frontier{lattice.cell(random.below(lattice.count()))};
  Grid listed(lattice.columns(), lattice.rows());
  listed.set(frontier.front());
  while (!frontier.empty()) {
    std::swap(frontier[random.below(static_cast<int>(frontier.size()))], frontier.back());
    const Point at = frontier.back();
    frontier.pop_back();
    lattice.open(at);
    if (const auto step = lattice.random_step(at, random, [&](Point s) { return lattice.is_open(at + s); })) {
      lattice.join(at, *step);
    }
    for (const Point step : four_steps) {
      if (!listed.at(at + step)) frontier.push_back(at + step);
      listed.set(at + step);
    }
  }
}

void carve_kruskal(Grid& walls, Random& random) {
  Lattice lattice(walls);
  std::vector<int> sides(std::size_t{2} * lattice.count());  // each cell's east and south
  std::iota(sides.begin(), sides.end(), 0);
  random.shuffle(sides);
  DisjointSets sets(lattice.count());
  for (std::size_t i = 0; i < sides.size(); ++i) {
    // In this order, a large maze would wait for memory at every side.
    if (constexpr std::size_t ahead = 16; i + ahead < sides.size()) {
      sets.prefetch(sides[i + ahead] / 2);
      sets.prefetch(std::min(sides[i + ahead] / 2 + lattice.columns(), lattice.count() - 1));
    }
    const int side = sides[i];
    const Point at = lattice.cell(side / 2);
    const Point step = side % 2 == 0 ? east : south;
    if (lattice.contains(at + step) && sets.unite(side / 2, lattice.index(at + step))) lattice.join(at, step);
  }
}

void carve_eller(Grid& walls, Random& random) {
  Lattice lattice(walls);
  DisjointSets sets(lattice.columns());
  for (int y = 0; y < lattice.rows(); ++y) {
    const bool last_row = y + 1 == lattice.rows();
    for (int x = 0; x + 1 < lattice.columns(); ++x) {
      if ((last_row || random.below(2) == 0) && sets.unite(x, x + 1)) lattice.join({x, y}, east);
    }
    if (!last_row) sets = lead_sets_down(lattice, y, sets, random);
  }
}

void carve_sidewinder(Grid& walls, Random& random) {
  Lattice lattice(walls);
  for (int y = 0; y < lattice.rows(); ++y) {
    for (int x = 0, run_start = 0; x < lattice.columns(); ++x) {
      if (x + 1 < lattice.columns() && (y == 0 || random.below(2) == 0)) {
        lattice.join({x, y}, east);
      } else if (y > 0) {
        lattice.join({random.between(run_start, x), y}, north);
        run_start = x + 1;
      }
    }
  }
}

// Divides each chamber by a wall with one gap. As the walls stand already, only the gaps are made.
void carve_division(Grid& walls, Random& random) {
  struct Chamber {
    Point first;
    Point last;
  };
  Lattice lattice(walls);
  std::vector<Chamber> chambers{{{0, 0}, {lattice.columns() - 1, lattice.rows() - 1}}};
  while (!chambers.empty()) {
    const auto [first, last] = chambers.back();
    chambers.pop_back();
    if (first == last) continue;
    const Point extent = last - first;
    const bool upright = extent.x == extent.y ? random.below(2) == 0 : extent.x > extent.y;
    const Point across = upright ? east : south;
    const Point gap{random.between(first.x, last.x - across.x), random.between(first.y, last.y - across.y)};
    lattice.join(gap, across);
    chambers.push_back({first, upright ? Point{gap.x, last.y} : Point{last.x, gap.y}});
    chambers.push_back({upright ? Point{gap.x + 1, first.y} : Point{first.x, gap.y + 1}, last});
  }
}

}  // namespace faden::grid
