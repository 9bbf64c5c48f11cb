#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "faden/result.hpp"

/// Sight, mazes and paths for any game on square tiles.
namespace faden::grid {

/// A field, counted from 0 at the top left, or the offset between two fields.
struct Point {
  int x = 0;
  int y = 0;

  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  auto operator<=>(const Point&) const = default;
};

/// The greatest width and height of a maze or a map file.
inline constexpr int max_side = 8192;

/// One bit for each field. In a map, a field that is set is a wall.
class Grid {
 public:
  Grid() : Grid(0, 0) {}
  /// A negative width or height counts as 0.
  Grid(int width, int height, bool value = false);

  int width() const { return width_; }
  int height() const { return height_; }
  bool contains(Point p) const { return p.x >= 0 && p.y >= 0 && p.x < width_ && p.y < height_; }

  /// All that lies off the grid reads as set, so a map needs no wall around it.
  bool at(Point p) const { return !contains(p) || (bytes_[bit(p) / 8] >> (bit(p) % 8) & 1) != 0; }

  /// Does nothing off the grid.
  void set(Point p, bool value = true) {
    if (!contains(p)) return;
    std::uint8_t& byte = bytes_[bit(p) / 8];
    const unsigned mask = 1U << (bit(p) % 8);
    byte = static_cast<std::uint8_t>(value ? byte | mask : byte & ~mask);
  }

  bool operator==(const Grid&) const = default;

 private:
  friend class PackedRows;

  // A rim of set fields lets sight and paths read many bits at once without minding the edges.
  static constexpr int rim_columns = 64;
  static constexpr int rim_rows = 16;

  std::size_t bit(Point p) const {
    return static_cast<std::size_t>(p.y + rim_rows) * row_bytes_ * 8 + (p.x + rim_columns);
  }

  int width_;
  int height_;
  std::size_t row_bytes_;
  std::vector<std::uint8_t> bytes_;
};

/// Whether no wall lies on the line between the centres of two fields. The ends themselves may be walls.
/// The answer is the same both ways, and false if either end is off the map.
bool can_see(const Grid& walls, Point from, Point to);

/// The fields with dx² + dy² ≤ radius² for which `can_see` holds, walls among them.
class FieldOfView {
 public:
  /// Any radius will do. Nothing is seen with a negative one, or from off the map.
  FieldOfView(const Grid& walls, Point from, int radius);

  bool contains(Point p) const;
  /// Row by row from the top left.
  std::vector<Point> points() const;

 private:
  Point from_;
  Point first_;  // the corners of the box that holds all that is seen
  Point last_{-1, -1};
  std::array<std::array<std::uint16_t, 16>, 4> near_;  // by quadrant, if the radius is small
  std::optional<Grid> far_;                            // the box, if it is not
};

struct MazeOptions {
  /// ariadne, walls, backtracker, wilson, prim, kruskal, eller, sidewinder or division.
  std::string method = "ariadne";
  int width = 160;
  int height = 100;
  /// The same options give the same maze on every platform and in every release.
  std::uint64_t seed = 0;
  /// The share of the blind alleys to open, from 0 to 1.
  double braid = 0;
};

struct Maze {
  Grid walls;
  Point way_in;   ///< On the left edge.
  Point way_out;  ///< On the right edge, and reached from the way in.
};

Result<Maze> make_maze(const MazeOptions& options);

/// A diagonal step has the length √2, and needs both fields beside it to be free.
enum class Neighbours { four, eight };

struct Path {
  double length = 0;
  std::vector<Point> points;  ///< Every field on the way, with both ends.
};

/// Finds shortest paths on its own copy of a map. Keep it for many searches, one at a time.
class PathFinder {
 public:
  explicit PathFinder(const Grid& walls, Neighbours neighbours = Neighbours::four);
  PathFinder(PathFinder&& other) noexcept;
  PathFinder& operator=(PathFinder&& other) noexcept;
  ~PathFinder();

  /// Nothing if there is no way, or if either end is a wall or off the map.
  std::optional<Path> find(Point from, Point to);

 private:
  class Search;
  std::unique_ptr<Search> search_;
};

}  // namespace faden::grid
