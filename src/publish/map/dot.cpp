#include "publish/map/dot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "publish/map/label.hpp"
#include "publish/map/layout.hpp"
#include "publish/map/lines.hpp"
#include "publish/map/tags.hpp"
#include "publish/odds/percent.hpp"
#include "publish/phrases.hpp"

namespace faden::publish {
namespace {

constexpr std::string_view ink = "#2b2620";
constexpr std::string_view faint = "#665e53";
constexpr std::string_view item_colour = "#8a5a00";
constexpr std::string_view door_colour = "#6a45a0";
constexpr std::string_view way_colour = "#35597d";
constexpr std::string_view alarm = "#d0261a";

std::string_view look_of(const Spot& place) {
  if (place.is_missing) return R"(style="rounded,dashed" color="#d0261a")";
  if (place.reach != Reach::possible) return R"(style="filled,dashed" fillcolor="#eeeeee" color="#999999")";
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

// From white to amber, in place of the usual colour. The root keeps the rare places apart.
std::string shade_of(const Spot& place) {
  if (!place.seen || place.reach != Reach::possible) return "";
  const auto mix = [&](double full) { return std::lround(std::lerp(0xff, full, std::sqrt(*place.seen))); };
  return fmt::format(R"( fillcolor="#{:02x}{:02x}{:02x}")", mix(0xf7), mix(0xbd), mix(0x5c));
}

// The columns or the rows of slots. Each is as large as the largest thing in it.
class Lanes {
 public:
  void make_room(int lane, int size) { sizes_[lane] = std::max(sizes_[lane], size); }

  std::map<int, int> middles() const {
    constexpr int gap = 18;
    constexpr int empty_lane = 8;
    std::map<int, int> middles;
    int edge = 0;
    for (const auto& [lane, size] : sizes_) {
      if (!sizes_.contains(lane - 1)) edge += empty_lane + gap;
      middles[lane] = edge + size / 2;
      edge += size + gap;
    }
    return middles;
  }

 private:
  std::map<int, int> sizes_;
};

class DotWriter {
 public:
  DotWriter(const World& world, const StoryGraph& graph)
      : world_(world),
        graph_(graph),
        phrases_(world.language),
        cells_(lay_out(world, graph)),
        lines_(lines_of(world, graph, cells_)) {}

  std::string write() && {
    add_places();
    const Tags tags = place_tags(lines_, cells_);
    for (std::size_t index = 0; index < lines_.size(); ++index) {
      if (!lines_[index].is_written) add_line(lines_[index], fmt::format("t{}", index), tags[index]);
    }
    const bool is_large = is_crowded(graph_);
    const std::string layout =
        cells_.empty() ? fmt::format("layout=dot nodesep=0.35 ranksep=0.25 nslimit={}", is_large ? 1 : 4)
                       : fmt::format(R"(layout=nop esep="+7" splines={})", is_large ? "line" : "true");
    return fmt::format(R"(digraph map {{
  graph [{} pad=0.4 bgcolor="#fdfcf8" fontname="Helvetica" labelloc=t label={}]
  node [shape=box style=filled color="#6b5f4b" fontname="Helvetica" margin="0.14,0.09" width=1.3 height=0.55]
  edge [color="#6b5f4b" fontname="Helvetica" arrowsize=0.8 penwidth=1.2]
{}{}}}
)",
                       layout, heading(), write_nodes(), edges_);
  }

 private:
  struct Node {
    std::string name;
    std::string look;
    MapLabel label;
    grid::Point slot;
    grid::Point size;  // with the space that it needs around it
  };

  void note_signs(const MapLine& line) {
    if (!line.from) legend_.insert(Sign::anywhere);
    if (line.is_fatal) legend_.insert(Sign::fatal);
    if (line.is_conditional && !line.is_written) legend_.insert(Sign::conditional);
  }

  void add_signpost(MapLabel& label, const MapLine& line) {
    note_signs(line);
    const Spot& end = graph_.spots[line.to];
    const std::string door = line.door == Noun::none ? "" : " (" + world_.items[line.door].shown + ")";
    const std::string text =
        fmt::format("{}{}{}{} {} {}", line.from ? "" : "✱ ", line.is_fatal ? "⚠ " : "",
                    join(line.labels, " / "), door, line.is_conditional ? "⇢" : "→", end.title);
    label.add(text, {10, line.is_fatal || end.outcome == Outcome::lose ? alarm : way_colour}, 28, 3);
  }

  MapLabel label_of(PlaceId id, const std::vector<const MapLine*>& signposts) {
    const Spot& spot = graph_.spots[id];
    MapLabel label;
    const auto add_note = [&](std::string_view key, std::string_view colour) {
      label.add(phrases_(key), {10, colour}, 26, 2);
    };
    const bool is_out_of_play = spot.is_missing || spot.reach != Reach::possible;
    label.add((id == world_.start ? "▶ " : "") + spot.title, {13, is_out_of_play ? faint : ink, "b"}, 18, 3);
    if (spot.kind == PlaceKind::ending)
      add_note(std::array{"map_end", "map_win", "map_lose"}[number(spot.outcome)], faint);
    if (spot.dark != ExprId::zero) add_note(spot.dark == ExprId::one ? "map_dark" : "map_can_be_dark", faint);
    if (spot.seen) {
      label.add("◔ " + percent(*spot.seen), {10, ink}, 26, 1);
      legend_.insert(Sign::seen);
    }
    std::vector<std::string> items;
    items.reserve(spot.items.size());
    for (const ItemId item : spot.items) items.push_back(world_.items[item].shown);
    label.add(join(items, ", "), {10, item_colour, "i"}, 26, 5);
    for (const MapLine* line : signposts) add_signpost(label, *line);
    if (spot.has_gap) add_note("map_untranslated", item_colour);
    if (spot.is_missing) add_note("map_missing", alarm);
    if (spot.reach != Reach::possible)
      add_note(spot.reach == Reach::unlinked ? "map_unlinked" : "map_unreachable", alarm);
    if (!spot.fatal_moves.empty()) {
      label.add("⚠ " + join(spot.fatal_moves, ", "), {10, alarm, "b"}, 26, 4);
      legend_.insert(Sign::fatal);
    }
    return label;
  }

  void add_places() {
    Table<PlaceId, std::vector<const MapLine*>> signposts(graph_.spots.size());
    for (const MapLine& line : lines_) {
      if (line.is_written) signposts[line.from.value_or(line.to)].push_back(&line);
    }
    for (const PlaceId place : graph_.spots.ids()) {
      const MapLabel label = label_of(place, signposts[place]);
      nodes_.push_back({fmt::format("p{}", number(place)),
                        fmt::format("{}{}{}", look_of(graph_.spots[place]), shade_of(graph_.spots[place]),
                                    place == world_.start ? " penwidth=2.5" : ""),
                        label,
                        cells_.empty() ? grid::Point{} : slot_of(cells_.at(place)),
                        {std::max(label.size().x + 28, 96), std::max(label.size().y + 22, 42)}});
    }
  }

  // Its style, and the words on it.
  std::string look_of_line(const MapLine& line, MapLabel& label) {
    note_signs(line);
    std::string look = line.is_conditional ? " style=dashed" : "";
    if (line.door != Noun::none) {
      const Item& door = world_.items[line.door];
      const bool is_locked = world_.variables[door.field(Field::locked)].first != 0;
      label.add((is_locked ? "■ " : "□ ") + door.shown, {10, door_colour}, 12, 3);
      look += fmt::format(R"( color="{}" penwidth=2)", door_colour);
      legend_.insert(is_locked ? Sign::locked : Sign::door);
    }
    if (line.is_fatal) {
      look += fmt::format(R"( color="{}" penwidth=2.5)", alarm);
    } else if (graph_.spots[line.to].outcome == Outcome::lose || graph_.spots[line.to].is_missing) {
      look += R"( color="#a8443a")";
    }
    label.add((line.is_fatal ? "⚠ " : "") + join(line.labels, " / "), {10, line.is_fatal ? alarm : faint},
              cells_.empty() ? 22 : 14, 3);
    return look;
  }

  // A way from anywhere begins at its tag, which shows a star.
  void add_line(const MapLine& line, const std::string& tag, std::optional<grid::Point> slot) {
    MapLabel label;
    if (!line.from) label.add("✱", {16, faint}, 2, 1);
    const std::string look = look_of_line(line, label);
    const auto add_edge = [&](const std::string& from, const std::string& to, bool has_arrow,
                              const std::string& more) {
      edges_ +=
          fmt::format("  {} -> {} [dir={}{}{}]\n", from, to, has_arrow ? "forward" : "none", look, more);
    };
    const std::string from = line.from ? fmt::format("p{}", number(*line.from)) : "";
    const std::string to = fmt::format("p{}", number(line.to));
    const bool has_words = label.size().y > 0;
    if (!slot) {
      add_edge(from, to, !line.is_two_way, has_words ? " label=" + label.markup() : " minlen=2");
      return;
    }
    nodes_.push_back(
        {tag, has_words ? R"(shape=none style="" margin=0.03 width=0 height=0)" : "shape=point width=0.02",
         label, *slot, label.size() + grid::Point{12, 16}});
    if (line.from) add_edge(from, tag, false, "");
    add_edge(tag, to, !line.is_two_way, "");
  }

  std::string write_nodes() const {
    Lanes columns;
    Lanes rows;
    for (const Node& node : nodes_) {
      columns.make_room(node.slot.x, node.size.x);
      rows.make_room(node.slot.y, node.size.y);
    }
    const std::map<int, int> across = columns.middles();
    const std::map<int, int> down = rows.middles();
    std::string text;
    for (const Node& node : nodes_) {
      const std::string position =
          cells_.empty() ? "" : fmt::format(R"( pos="{},{}")", across.at(node.slot.x), -down.at(node.slot.y));
      text += fmt::format("  {} [{}{} label={}]\n", node.name, node.look, position, node.label.markup());
    }
    return text;
  }

  std::string heading() const {
    constexpr std::array keys{"map_start",    "map_conditional", "map_door", "map_locked",
                              "map_anywhere", "map_fatal",       "map_seen"};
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

  enum class Sign : std::uint8_t { start, conditional, door, locked, anywhere, fatal, seen };

  const World& world_;
  const StoryGraph& graph_;
  Phrases phrases_;
  Cells cells_;
  std::vector<MapLine> lines_;
  std::set<Sign> legend_{Sign::start};
  std::vector<Node> nodes_;
  std::string edges_;
};

}  // namespace

std::string map_as_dot(const World& world, const StoryGraph& graph) {
  return DotWriter(world, graph).write();
}

}  // namespace faden::publish
