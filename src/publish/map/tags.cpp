#include "publish/map/tags.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <set>

namespace faden::publish {
namespace {

// In tenths of a slot, and in whole numbers so that each platform breaks ties alike.
int slot_distance(grid::Point a, grid::Point b) {
  const int across = std::abs(a.x - b.x);
  const int down = std::abs(a.y - b.y);
  return 10 * std::max(across, down) + 4 * std::min(across, down);
}

class Slots {
 public:
  explicit Slots(const Cells& cells) {
    for (const auto& [place, cell] : cells) taken_.emplace(slot_of(cell).x, slot_of(cell).y);
  }

  // Tags then keep off this line if they can.
  void draw_line(grid::Point from, grid::Point to) {
    const grid::Point offset = to - from;
    const int parts = std::gcd(offset.x, offset.y);
    for (int part = 1; part < parts; ++part)
      crossed_.emplace(from.x + offset.x / parts * part, from.y + offset.y / parts * part);
  }

  // The free slot that makes the least detour.
  grid::Point take_between(grid::Point from, grid::Point to) {
    const grid::Point middle{(from.x + to.x) / 2, (from.y + to.y) / 2};
    std::optional<std::tuple<int, int, int>> best;
    for (int reach = 2; !best; reach *= 2) {
      for (int y = middle.y - reach; y <= middle.y + reach; ++y) {
        for (int x = middle.x - reach; x <= middle.x + reach; ++x) {
          if (taken_.contains({x, y})) continue;
          const int detour = slot_distance(from, {x, y}) + slot_distance({x, y}, to);
          const std::tuple cost{
              4 * detour + slot_distance(middle, {x, y}) + (crossed_.contains({x, y}) ? 200 : 0), y, x};
          best = std::min(best.value_or(cost), cost);
        }
      }
    }
    const grid::Point slot{std::get<2>(*best), std::get<1>(*best)};
    taken_.emplace(slot.x, slot.y);
    draw_line(from, slot);
    draw_line(slot, to);
    return slot;
  }

 private:
  std::set<std::pair<int, int>> taken_;
  std::set<std::pair<int, int>> crossed_;
};

// Graphviz leaves room for the label of a loop.
Tags tags_of_flow(const std::vector<MapLine>& lines) {
  Tags tags;
  for (const MapLine& line : lines) {
    const bool has_tag = !line.from || (line.has_words() && line.from != line.to);
    tags.push_back(has_tag ? std::optional(grid::Point{}) : std::nullopt);
  }
  return tags;
}

}  // namespace

Tags place_tags(const std::vector<MapLine>& lines, const Cells& cells) {
  if (cells.empty()) return tags_of_flow(lines);
  const auto end_of = [&](const MapLine& line) { return slot_of(cells.at(line.to)); };
  const auto start_of = [&](const MapLine& line) { return slot_of(cells.at(line.from.value_or(line.to))); };
  Slots slots(cells);
  std::vector<std::size_t> tagged;
  std::set<std::pair<PlaceId, PlaceId>> joined;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const MapLine& line = lines[index];
    if (line.is_written) continue;
    // Graphviz would draw two lines between the same places side by side, through whatever is in their way.
    if (!line.from || line.has_words() || !joined.insert(std::minmax({*line.from, line.to})).second)
      tagged.push_back(index);
    else
      slots.draw_line(start_of(line), end_of(line));
  }
  // Short lines have the least choice, and a way from anywhere has the most.
  std::ranges::stable_sort(tagged, {}, [&](std::size_t index) {
    return std::pair(!lines[index].from, slot_distance(start_of(lines[index]), end_of(lines[index])));
  });
  Tags tags(lines.size());
  for (const std::size_t index : tagged)
    tags[index] = slots.take_between(start_of(lines[index]), end_of(lines[index]));
  return tags;
}

}  // namespace faden::publish
