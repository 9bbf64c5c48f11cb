#include "publish/map/lines.hpp"

#include <algorithm>
#include <cstdlib>

#include "words/narrator.hpp"

namespace faden::publish {
namespace {

std::string label_of(const World& world, const Way& way, const Cells& cells) {
  if (way.choice) return choice_label(world, *way.choice);
  if (way.direction) {
    const bool is_plain = way.from && way.from != way.to &&
                          points_like(cells.at(way.to) - cells.at(*way.from), step_of(*way.direction));
    return is_plain ? "" : Narrator(world).name(*way.direction);
  }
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
  bool is_plain = false;
  for (const Way* way : ways) {
    if (has_exit && !is_exit(way)) continue;
    line.is_conditional = line.is_conditional && way->is_conditional;
    if (way->door != Noun::none) line.door = way->door;
    std::string label = label_of(world, *way, cells);
    is_plain = is_plain || (has_exit && label.empty());
    const bool is_wanted = line.labels.empty() || !way->verb || has_exit;
    if (is_wanted && !label.empty() && std::ranges::count(line.labels, label) == 0)
      line.labels.push_back(std::move(label));
  }
  if (is_plain) {
    line.labels.clear();
  } else if (line.from && !cells.empty()) {
    constexpr int longest_drawn = 3;
    const grid::Point offset = cells.at(line.to) - cells.at(*line.from);
    line.is_far = std::abs(offset.x) + std::abs(offset.y) > longest_drawn;
  }
  line.is_two_way = has_exit;  // until `lines_of` has looked for the way back
  return line;
}

}  // namespace

std::vector<MapLine> lines_of(const World& world, const StoryGraph& graph, const Cells& cells) {
  using Ends = std::tuple<std::optional<PlaceId>, PlaceId, bool>;
  std::map<Ends, std::vector<const Way*>> groups;
  for (const Way& way : graph.ways) groups[{way.from, way.to, way.is_fatal}].push_back(&way);
  std::map<Ends, MapLine> one_way;
  for (const auto& [ends, ways] : groups) one_way[ends] = line_for(world, ways, cells);

  std::vector<MapLine> lines;
  while (!one_way.empty()) {
    MapLine line = std::move(one_way.extract(one_way.begin()).mapped());
    const bool can_pair = line.is_two_way && line.from && !line.is_fatal && !line.is_far;
    const auto back = can_pair ? one_way.find({line.to, *line.from, false}) : one_way.end();
    line.is_two_way = back != one_way.end() && back->second.is_two_way;
    if (line.is_two_way) {
      const MapLine other = std::move(one_way.extract(back).mapped());
      line.is_conditional = line.is_conditional || other.is_conditional;
      if (line.door == Noun::none) line.door = other.door;
      line.labels.insert(line.labels.end(), other.labels.begin(), other.labels.end());
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace faden::publish
