#include "publish/map/lines.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "words/narrator.hpp"

namespace faden::publish {
namespace {

// Whether a line's course tells the exit's direction.
bool is_plain_exit(const Way& way, const Cells& cells) {
  return way.direction && way.from && way.from != way.to &&
         points_like(cells.at(way.to) - cells.at(*way.from), step_of(*way.direction));
}

std::string label_of(const World& world, const Way& way) {
  if (way.choice) return choice_label(world, *way.choice);
  if (way.direction) return Narrator(world).name(*way.direction);
  if (!way.verb) return "";
  // The story's own verbs are named in its language, and the built-in ones in English.
  const Verb& verb = world.verbs[*way.verb];
  std::string item = way.item == Noun::none ? "" : world.items[way.item].shown;
  if (const auto [first, second] = way.nouns; first != Noun::none && second != Noun::none)
    item = world.items[first].shown + " → " + world.items[second].shown;
  if (verb.builtin && world.language != "en" && !item.empty()) return item;
  return item.empty() ? verb.name : verb.name + " " + item;
}

// Where an exit leads there, the commands that do the same are not worth their labels.
MapLine line_for(const World& world, const std::vector<const Way*>& ways, const Cells& cells) {
  const auto is_exit = [](const Way* way) { return way->direction.has_value(); };
  const bool has_exit = std::ranges::any_of(ways, is_exit);
  MapLine line{.from = ways.front()->from,
               .to = ways.front()->to,
               .is_conditional = true,
               .is_fatal = ways.front()->is_fatal};
  for (const Way* way : ways) {
    if (has_exit && !is_exit(way)) continue;
    line.is_conditional = line.is_conditional && way->is_conditional;
    if (way->door != Noun::none) line.door = way->door;
    std::string label = label_of(world, *way);
    line.is_plain = line.is_plain || is_plain_exit(*way, cells);
    const bool is_wanted = line.labels.empty() || !way->verb || has_exit;
    if (is_wanted && !label.empty() && std::ranges::count(line.labels, label) == 0)
      line.labels.push_back(std::move(label));
  }
  line.is_two_way = has_exit;  // until `lines_of` has looked for the way back
  return line;
}

bool can_be_drawn(const MapLine& line, const Cells& cells, bool only_neighbours) {
  if (cells.empty()) return true;
  constexpr int longest_drawn = 3;
  const grid::Point offset = cells.at(line.to) - cells.at(line.from.value_or(line.to));
  const int length = std::abs(offset.x) + std::abs(offset.y);
  if (only_neighbours) return length == 1;
  return line.from != line.to && (line.is_plain || length <= longest_drawn);
}

void add_way_back(MapLine& line, const MapLine& back) {
  line.is_conditional = line.is_conditional || back.is_conditional;
  if (line.door == Noun::none) line.door = back.door;
  if (!back.is_plain) line.labels.insert(line.labels.end(), back.labels.begin(), back.labels.end());
}

}  // namespace

bool is_crowded(const StoryGraph& graph) {
  constexpr std::size_t most_bent_lines = 400;
  std::set<std::pair<PlaceId, PlaceId>> joined;
  for (const Way& way : graph.ways) joined.insert(std::minmax({way.from.value_or(way.to), way.to}));
  return std::max<std::size_t>(joined.size(), graph.spots.size()) > most_bent_lines;
}

std::vector<MapLine> lines_of(const World& world, const StoryGraph& graph, const Cells& cells) {
  using Ends = std::tuple<std::optional<PlaceId>, PlaceId, bool>;
  std::map<Ends, std::vector<const Way*>> groups;
  for (const Way& way : graph.ways) groups[{way.from, way.to, way.is_fatal}].push_back(&way);
  const bool only_neighbours = !cells.empty() && is_crowded(graph);
  std::map<Ends, MapLine> one_way;
  for (const auto& [ends, ways] : groups) one_way[ends] = line_for(world, ways, cells);

  std::vector<MapLine> lines;
  std::set<std::pair<PlaceId, PlaceId>> joined;
  while (!one_way.empty()) {
    MapLine line = std::move(one_way.extract(one_way.begin()).mapped());
    line.is_written = !can_be_drawn(line, cells, only_neighbours) ||
                      (only_neighbours && !joined.insert(std::minmax({*line.from, line.to})).second);
    if (line.is_plain && !line.is_written) line.labels.clear();
    const bool can_pair = line.is_two_way && line.from && !line.is_fatal && !line.is_written;
    const auto back = can_pair ? one_way.find({line.to, *line.from, false}) : one_way.end();
    line.is_two_way = back != one_way.end() && back->second.is_two_way;
    if (line.is_two_way) add_way_back(line, one_way.extract(back).mapped());
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace faden::publish
