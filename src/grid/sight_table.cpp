#include "grid/sight_table.hpp"

#include <cstring>

#include "grid/line.hpp"
#include "grid/packed_rows.hpp"

namespace faden::grid {
namespace {

// The compiler gives this one AVX2 register, or as many smaller ones as it needs.
using Mask = std::uint64_t __attribute__((vector_size(sizeof(Quadrant)), aligned(sizeof(Quadrant))));

// A wall hides only fields of its own quadrant, and the quadrants mirror each other, so one table serves
// all four. It holds what every pattern of eight walls in a row hides. That makes a field of view a fixed
// number of loads and ORs, with no branch that depends on the map.
class SightTable {
 public:
  SightTable() {
    for (int y = 0; y <= table_radius; ++y) {
      for (int x = 0; x <= table_radius; ++x) add_target({x, y});
    }
    for (unsigned byte = 0; byte < 256; ++byte) {
      for (unsigned bit = 0; bit < 8; ++bit) mirrored_[byte] |= (byte >> bit & 1U) << (7 - bit);
    }
    for (auto& row : hidden_) {
      for (Patterns& patterns : row) combine_single_walls(patterns);
    }
  }

  [[gnu::always_inline]] void look(const Grid& walls, Point from, int radius, Quadrants& seen) const {
    // On a large map the rows may be in no near cache. Asked for together, they arrive together.
    for (int y = 1 - radius; y < radius; ++y) PackedRows::prefetch(walls, from + Point{0, y});
    const Quadrant& disc = discs_[radius];
    Mask south_east{};
    Mask south_west{};
    Mask north_east{};
    Mask north_west{};
    for (int y = 0; y < radius; ++y) {  // The disc's last row hides nothing in it.
      add_row(PackedRows::from(walls, from + Point{-table_radius, y}), y, disc[y], south_east, south_west);
      add_row(PackedRows::from(walls, from + Point{-table_radius, -y}), y, disc[y], north_east, north_west);
    }
    subtract(disc, south_east, seen[quadrant_of({1, 1})]);
    subtract(disc, south_west, seen[quadrant_of({-1, 1})]);
    subtract(disc, north_east, seen[quadrant_of({1, -1})]);
    subtract(disc, north_west, seen[quadrant_of({-1, -1})]);
  }

 private:
  using Patterns = std::array<Quadrant, 256>;

  void add_target(Point target) {
    const unsigned bit = 1U << target.x;
    for (int radius = 0; radius <= table_radius; ++radius) {
      if (in_range({}, target, radius)) discs_[radius][target.y] |= bit;
    }
    line_is_clear({}, target, [&](Point wall) {
      hidden_[wall.y][wall.x / 8][1U << (wall.x % 8)][target.y] |= bit;
      return false;
    });
  }

  static void combine_single_walls(Patterns& patterns) {
    for (unsigned pattern = 1; pattern < patterns.size(); ++pattern) {
      const unsigned rest = pattern & (pattern - 1);
      for (int y = 0; y <= table_radius; ++y)
        patterns[pattern][y] = patterns[rest][y] | patterns[pattern - rest][y];
    }
  }

  // The viewer's column is bit 15 of `row`. Leaving out the walls beyond the disc keeps less of the table
  // in the cache.
  [[gnu::always_inline]] void add_row(std::uint64_t row, int y, unsigned in_disc, Mask& east,
                                      Mask& west) const {
    const auto& [inner, outer] = hidden_[y];
    add(inner[row >> 15U & in_disc & 0xffU], east);
    add(inner[mirrored_[row >> 8U & 0xffU] & in_disc], west);
    if (in_disc <= 0xffU) return;
    add(outer[row >> 23U & in_disc >> 8U], east);
    add(outer[mirrored_[row & 0xffU] & in_disc >> 8U], west);
  }

  [[gnu::always_inline]] static void add(const Quadrant& more, Mask& hidden) {
    Mask mask;
    std::memcpy(&mask, more.data(), sizeof mask);
    hidden |= mask;
  }

  [[gnu::always_inline]] static void subtract(const Quadrant& disc, const Mask& hidden, Quadrant& seen) {
    Mask mask;
    std::memcpy(&mask, disc.data(), sizeof mask);
    mask &= ~hidden;
    std::memcpy(seen.data(), &mask, sizeof mask);
  }

  alignas(Mask) std::array<std::array<Patterns, 2>, table_radius + 1> hidden_{};  // by row and half of it
  std::array<Quadrant, table_radius + 1> discs_{};                                // by radius
  std::array<std::uint8_t, 256> mirrored_{};
};

#if defined(__x86_64__)
bool processor_has_avx2() { return __builtin_cpu_supports("avx2"); }
[[gnu::target("avx2")]]
#else
bool processor_has_avx2() { return false; }
#endif
void look_with_avx2(const SightTable& table, const Grid& walls, Point from, int radius, Quadrants& seen) {
  table.look(walls, from, radius, seen);
}

}  // namespace

Instructions best_instructions() {
  return processor_has_avx2() ? Instructions::avx2 : Instructions::portable;
}

void look_up_sight(const Grid& walls, Point from, int radius, Instructions instructions, Quadrants& seen) {
  static_assert(table_radius <= PackedRows::rim_rows);
  static const SightTable table;
  if (instructions == Instructions::avx2) {
    look_with_avx2(table, walls, from, radius, seen);
  } else {
    table.look(walls, from, radius, seen);
  }
}

}  // namespace faden::grid
