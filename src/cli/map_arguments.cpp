#include "cli/map_arguments.hpp"

#include <fmt/core.h>

#include <iterator>
#include <utility>

#include "base/text.hpp"
#include "host/disk.hpp"
#include "import/map_file.hpp"

namespace faden::cli {

Option map_option() { return {"MAP", Takes::text, "", "A text, Moving AI or Tiled map", true}; }

Option walls_option() {
  return {"--walls", Takes::texts, "LAYER", "A Tiled layer that holds walls; may be repeated"};
}

Result<grid::Grid> read_walls(const std::string& path, const Arguments& arguments) {
  const auto bytes = read_file(path, import::max_map_bytes);
  if (!bytes) return bytes.error();
  auto map = import::read_map(path, *bytes, arguments.texts("--walls"));
  if (!map) return map.error();
  return std::move(map->walls);
}

std::optional<grid::Point> parse_pair(std::string_view text, std::string_view separators) {
  const std::size_t middle = text.find_first_of(separators);
  if (middle == std::string_view::npos) return std::nullopt;
  const auto x = parse_integer(trim(text.substr(0, middle)));
  const auto y = parse_integer(trim(text.substr(middle + 1)));
  if (!x || !y || !std::in_range<int>(*x) || !std::in_range<int>(*y)) return std::nullopt;
  return grid::Point{static_cast<int>(*x), static_cast<int>(*y)};
}

Result<grid::Point> position_of(const Arguments& arguments, std::string_view option, const grid::Grid& map) {
  const std::string text = arguments.text(option).value_or("");
  const auto position = parse_pair(text, ",");
  if (position && map.contains(*position)) return *position;
  return Error{
      fmt::format("{} {} is {}", option, text, position ? "off the map" : "not a position X,Y"),
      fmt::format("the map reaches from 0,0 at the top left to {},{}", map.width() - 1, map.height() - 1)};
}

std::string points_as_json(const std::vector<grid::Point>& points) {
  std::string json = "[";
  for (const grid::Point p : points) {
    fmt::format_to(std::back_inserter(json), "{}[{},{}]", json.size() > 1 ? "," : "", p.x, p.y);
  }
  return json + "]";
}

}  // namespace faden::cli
