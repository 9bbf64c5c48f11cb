#pragma once

#include <array>
#include <cstdint>

#include "faden/grid.hpp"

// The field of view at a small radius, from a table of what each wall hides.
namespace faden::grid {

// A quadrant then has 16×16 fields, which fill one AVX2 register.
inline constexpr int table_radius = 15;

// Bit |dx| of row |dy| is the field at that offset. The axes belong to both of their quadrants.
using Quadrant = std::array<std::uint16_t, table_radius + 1>;
using Quadrants = std::array<Quadrant, 4>;

constexpr int quadrant_of(Point offset) { return (offset.x < 0 ? 1 : 0) + (offset.y < 0 ? 2 : 0); }

enum class Instructions { portable, avx2 };

// The best that this processor has.
Instructions best_instructions();

// What is seen from a field of the map, at a radius from 0 to `table_radius`. Bits that lie off the map
// mean nothing.
void look_up_sight(const Grid& walls, Point from, int radius, Instructions instructions, Quadrants& seen);

}  // namespace faden::grid
