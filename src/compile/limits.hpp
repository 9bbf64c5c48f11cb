#pragma once

#include <cstddef>

// All are far above real use. docs/language.md lists them for authors.
namespace faden::compiler::limits {

inline constexpr std::size_t source_bytes = std::size_t{16} << 20U;  // with all includes
inline constexpr int line_characters = 100'000;
inline constexpr int places = 100'000;
inline constexpr int items = 10'000;
inline constexpr int map_side = 1024;
inline constexpr int tiles = 1 << 22;  // of all maps together
inline constexpr int glyphs = 65535;   // counted once for each map; a tile is 16 bits
inline constexpr int dice = 100;
inline constexpr int sides = 10'000;
inline constexpr int value = 2'000'000'000;  // a variable is 32 bits

// The engine and the checker recurse over the code, so these bound their stacks.
inline constexpr int nesting = 64;      // of blocks, brackets, {if}, includes and `like`
inline constexpr int depth = 1000;      // of blocks, with each `elif` and each routine's blocks counted
inline constexpr int operators = 1000;  // in one expression
inline constexpr int lets = 50;         // at a time; each takes a `Local`

// Routines and `like` are expanded where they are used, so a short story could otherwise ask for any size.
inline constexpr int copied_characters = 20'000'000;
inline constexpr int draw_steps = 1'000'000;  // items on a glyph, squared, times its tiles

inline constexpr int errors = 500;

}  // namespace faden::compiler::limits
