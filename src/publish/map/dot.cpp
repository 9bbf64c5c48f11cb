#include "publish/map/dot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "publish/map/label.hpp"
#include "publish/map/layout.hpp"
#include "publish/map/lines.hpp"
#include "publish/phrases.hpp"

namespace faden::publish {
namespace {

constexpr std::string_view ink = "#2b2620";
constexpr std::string_view faint = "#665e53";
constexpr std::string_view item_colour = "#8a5a00";
constexpr std::string_view door_colour = "#6a45a0";
constexpr std::string_view way_colour = "#35597d";
constexpr std::string_view alarm = "#d0261a";

// Beyond this many lines Graphviz takes minutes to bend them round the places.
constexpr std::size_t most_bent_lines = 400;

std::string_view look_of(const Place& place, const Spot& spot) {
  if (spot.is_unreachable) return R"(style="filled,dashed" fillcolor="#eeeeee" color="#999999")";
  switch (place.kind) {
    case PlaceKind::room: return R"(fillcolor="#fff6dc")";
    case PlaceKind::map: return R"(shape=box3d fillcolor="#f0e4c8")";
    case PlaceKind::passage: return R"(style="filled,rounded" fillcolor="#e6eff8" color="#56738f")";
    case PlaceKind::page: return R"(shape=note fillcolor="#ffffff" color="#56738f")";
    case PlaceKind::ending: break;
  }
  if (place.outcome == Outcome::win)
    return R"(style="filled,rounded" peripheries=2 fillcolor="#d5eed0" color="#2f7d3a")";
  if (place.outcome == Outcome::lose)
    return R"(style="filled,rounded" peripheries=2 fillcolor="#f8dcd8" color="#a8443a")";
  return R"(style="filled,rounded" peripheries=2 fillcolor="#e9e4f2")";
}

const std::string& title_of(const Place& place) {
  return place.plain_title.empty() ? place.name : place.plain_title;
}

// The middle of each column or row, given their sizes.
std::map<int, int> middles_of(const std::map<int, int>& sizes, int gap) {
  std::map<int, int> middles;
  int edge = 0;
  for (const auto& [index, size] : sizes) {
    middles[index] = edge + size / 2;
    edge += size + gap;
  }
  return middles;
}

class DotWriter {
 public:
  DotWriter(const World& world, const StoryGraph& graph)
      : world_(world),
        graph_(graph),
        phrases_(world.language),
        cells_(lay_out(world, graph)),
        lines_(lines_of(world, graph, cells_)) {}

  std::string write() && {
    write_places();
    for (const MapLine& line : lines_) {
      if (!line.is_far) write_line(line);
    }
    const std::string_view layout =
        cells_.empty() ? "layout=dot nodesep=0.35 ranksep=0.45 nslimit=4" : "layout=nop esep=\"+3\"";
    return fmt::format(R"(digraph map {{
  graph [{} splines={} pad=0.4 bgcolor="#fdfcf8" fontname="Helvetica" labelloc=t label={}]
  node [shape=box style=filled color="#6b5f4b" fontname="Helvetica" margin="0.14,0.09" width=1.3 height=0.55]
  edge [color="#6b5f4b" fontname="Helvetica" arrowsize=0.8 penwidth=1.2]
{}}}
)",
                       layout, lines_.size() > most_bent_lines ? "line" : "true", heading(), body_);
  }

 private:
  void add_signpost(MapLabel& label, const MapLine& line) const {
    const Place& end = world_.places[line.to];
    const std::string door = line.door == Noun::none ? "" : " (" + world_.items[line.door].shown + ")";
    const std::string text = fmt::format("{}{}{} {} {}", line.is_fatal ? "⚠ " : "", join(line.labels, " / "),
                                         door, line.is_conditional ? "⇢" : "→", title_of(end));
    label.add(text, {10, line.is_fatal || end.outcome == Outcome::lose ? alarm : way_colour}, 28, 3);
  }

  MapLabel label_of(PlaceId id) {
    const Place& place = world_.places[id];
    const Spot& spot = graph_.spots[id];
    MapLabel label;
    label.add((id == world_.start ? "▶ " : "") + title_of(place),
              {13, spot.is_unreachable ? faint : ink, "b"}, 18, 3);
    if (place.kind == PlaceKind::ending)
      label.add(phrases_(std::array{"map_end", "map_win", "map_lose"}[number(place.outcome)]), {10, faint},
                26, 1);
    if (place.dark != ExprId::zero) label.add(phrases_("map_dark"), {10, faint}, 26, 1);
    std::vector<std::string> items;
    items.reserve(spot.items.size());
    for (const ItemId item : spot.items) items.push_back(world_.items[item].shown);
    label.add(join(items, ", "), {10, item_colour, "i"}, 26, 5);
    for (const MapLine& line : lines_) {
      if (line.is_far && line.from == id) add_signpost(label, line);
    }
    if (spot.is_unreachable) label.add(phrases_("map_unreachable"), {10, alarm}, 26, 1);
    if (!spot.fatal_moves.empty()) {
      label.add("⚠ " + join(spot.fatal_moves, ", "), {10, alarm, "b"}, 26, 4);
      legend_.insert(Sign::fatal);
    }
    return label;
  }

  void write_places() {
    Table<PlaceId, MapLabel> labels;
    for (const PlaceId place : world_.places.ids()) labels.add(label_of(place));
    std::map<int, int> widths;
    std::map<int, int> heights;
    for (const auto& [place, cell] : cells_) {
      widths[cell.x] = std::max({widths[cell.x], labels[place].size().x + 24, 96});
      heights[cell.y] = std::max({heights[cell.y], labels[place].size().y + 16, 42});
    }
    const bool has_labels = std::ranges::any_of(
        lines_, [](const MapLine& line) { return !line.labels.empty() || line.door != Noun::none; });
    const std::map<int, int> columns = middles_of(widths, has_labels ? 76 : 44);
    const std::map<int, int> rows = middles_of(heights, has_labels ? 60 : 44);
    for (const auto& [place, cell] : cells_) points_[place] = {columns.at(cell.x), -rows.at(cell.y)};
    for (const PlaceId place : world_.places.ids()) {
      body_ += fmt::format(
          "  p{} [{}{}{} label={}]\n", number(place), look_of(world_.places[place], graph_.spots[place]),
          place == world_.start ? " penwidth=2.5" : "", position(place), labels[place].markup());
    }
  }

  std::string position(PlaceId place, grid::Point offset = {}) const {
    if (points_.empty()) return "";
    const grid::Point at = points_.at(place) + offset;
    return fmt::format(R"( pos="{},{}")", at.x, at.y);
  }

  // A way from anywhere begins at a star beside its end, so that it crosses nothing.
  std::string origin_of(const MapLine& line) {
    if (line.from) return fmt::format("p{}", number(*line.from));
    legend_.insert(Sign::anywhere);
    body_ += fmt::format(
        R"(  any{} [shape=plain style="" width=0 height=0 fontsize=16 fontcolor="{}" label="✱"{}])",
        number(line.to), faint, position(line.to, {-70, 62}));
    body_ += "\n";
    return fmt::format("any{}", number(line.to));
  }

  void write_line(const MapLine& line) {
    const std::string from = origin_of(line);
    MapLabel label;
    std::string look = line.is_two_way ? "dir=none" : "dir=forward";
    if (line.door != Noun::none) {
      const Item& door = world_.items[line.door];
      const bool is_locked = world_.variables[door.field(Field::locked)].first != 0;
      label.add((is_locked ? "■ " : "□ ") + door.shown, {10, door_colour}, 12, 3);
      look += fmt::format(R"( color="{}" penwidth=2)", door_colour);
      legend_.insert(is_locked ? Sign::locked : Sign::door);
    }
    if (line.is_conditional) {
      look += " style=dashed";
      legend_.insert(Sign::conditional);
    }
    if (line.is_fatal) {
      look += fmt::format(R"( color="{}" penwidth=2.5)", alarm);
      legend_.insert(Sign::fatal);
    } else if (world_.places[line.to].outcome == Outcome::lose) {
      look += R"( color="#a8443a")";
    }
    label.add((line.is_fatal ? "⚠ " : "") + join(line.labels, " / "), {10, line.is_fatal ? alarm : faint},
              cells_.empty() ? 22 : 14, 3);
    if (label.size().y > 0) look += " label=" + label.markup();
    body_ += fmt::format("  {} -> p{} [{}]\n", from, number(line.to), look);
  }

  std::string heading() const {
    constexpr std::array keys{"map_start",  "map_conditional", "map_door",
                              "map_locked", "map_anywhere",    "map_fatal"};
    std::vector<std::string> legend;
    legend.reserve(legend_.size());
    for (const Sign sign : legend_) legend.push_back(phrases_(keys[number(sign)]));
    MapLabel label;
    label.add(world_.title, {24, ink, "b"}, 50, 2);
    label.add(world_.author, {13, ink}, 80, 1);
    label.add(join(legend, " · "), {10, faint}, 140, 2);
    if (!graph_.is_judged) label.add(phrases_("map_unjudged"), {10, faint, "i"}, 140, 1);
    return label.markup(24);
  }

  enum class Sign : std::uint8_t { start, conditional, door, locked, anywhere, fatal };

  const World& world_;
  const StoryGraph& graph_;
  Phrases phrases_;
  Cells cells_;
  std::vector<MapLine> lines_;
  Cells points_;
  std::set<Sign> legend_{Sign::start};
  std::string body_;
};

}  // namespace

std::string map_as_dot(const World& world, const StoryGraph& graph) {
  return DotWriter(world, graph).write();
}

}  // namespace faden::publish
