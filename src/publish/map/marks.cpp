#include "publish/map/marks.hpp"

#include <algorithm>
#include <set>

#include "check/report.hpp"
#include "publish/phrases.hpp"
#include "shell/session.hpp"

namespace faden::publish {
namespace {

// That needs no search, so it holds for a story of any size, and whatever an import has left out.
void mark_unlinked(const World& world, StoryGraph& graph) {
  if (graph.has_hidden_ways) return;
  Table<PlaceId, std::vector<PlaceId>> next(graph.spots.size());
  std::vector<PlaceId> open = world.pages;
  open.push_back(world.start);
  // A place whose site the opening passes counts as reached, as it does for the checker.
  for (const Case& step : world.code[world.opening].cases) {
    const Stmt& stmt = world.code[step.body];
    if (stmt.op != Do::site) continue;
    const auto place = std::ranges::find(world.places, SiteId{stmt.subject}, &Place::site);
    if (place != world.places.end()) open.push_back(static_cast<PlaceId>(place - world.places.begin()));
  }
  for (const Way& way : graph.ways)
    (way.from && way.item == Noun::none ? next[*way.from] : open).push_back(way.to);
  const bool has_gap = std::ranges::count(world.remarks, RemarkKind::untranslated, &Remark::kind) > 0;
  for (const PlaceId place : world.places.ids())
    graph.spots[place].reach = has_gap ? Reach::unlinked : Reach::unreachable;
  while (!open.empty()) {
    const PlaceId place = open.back();
    open.pop_back();
    if (std::exchange(graph.spots[place].reach, Reach::possible) != Reach::possible)
      open.insert(open.end(), next[place].begin(), next[place].end());
  }
}

struct LastMove {
  PlaceId from{};
  std::string line{};         // empty if there was only the opening
  std::vector<SiteId> ran{};  // in order
};

LastMove last_move_of(const std::shared_ptr<const World>& world, const std::vector<std::string>& lines) {
  LastMove move{world->start};
  const auto listen = [&](const Events& events) {
    for (const Event& event : events) {
      if (const auto* ran = std::get_if<event::Ran>(&event)) move.ran.push_back(ran->site);
    }
  };
  Session session(world, {.listener = listen});
  session.start();
  for (const std::string& line : lines) {
    if (!line.starts_with('@')) move = {session.snapshot().place, line};
    session.input(line);
  }
  return move;
}

// False unless the move took a way that is drawn from where it began.
bool mark_way(const World& world, const LastMove& move, StoryGraph& graph) {
  const auto is_arrival = [&](SiteId site) { return world.sites[site].kind == SiteKind::place; };
  const auto arrival = std::ranges::find_if(move.ran, is_arrival);
  if (arrival == move.ran.end()) return false;
  std::vector<std::optional<SiteId>> causes{std::nullopt};
  causes.insert(causes.end(), move.ran.begin(), arrival);
  // The last of them made the jump.
  for (; !causes.empty(); causes.pop_back()) {
    bool is_found = false;
    for (Way& way : graph.ways) {
      const bool is_taken = way.from == move.from && way.site == causes.back() &&
                            !graph.spots[way.to].is_missing && world.places[way.to].site == *arrival;
      if (is_taken) is_found = way.is_fatal = true;
    }
    if (is_found) return true;
  }
  return false;
}

std::string name_of_move(const World& world, const LastMove& move) {
  for (const ChoiceId choice : world.places[move.from].choices) {
    if (std::ranges::count(move.ran, world.choices[choice].site) > 0) return choice_label(world, choice);
  }
  return move.line;
}

void mark_dead_end(const std::shared_ptr<const World>& story, const check::Finding& finding,
                   StoryGraph& graph) {
  const World& world = *story;
  const LastMove move = last_move_of(story, finding.moves);
  // Then any move would have done.
  const bool is_too_late = std::ranges::any_of(move.ran, [&](SiteId id) {
    const Site& site = world.sites[id];
    return site.kind == SiteKind::every_turn && site.pos.line == finding.line &&
           world.files[site.pos.file].name == finding.file;
  });
  std::string name;
  if (move.line.empty() || is_too_late) {
    name = Phrases(world.language)(move.line.empty() ? "map_fatal_start" : "map_fatal_time");
  } else if (mark_way(world, move, graph)) {
    return;
  } else {
    name = name_of_move(world, move);
  }
  std::vector<std::string>& names = graph.spots[move.from].fatal_moves;
  if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
}

}  // namespace

void mark_findings(const std::shared_ptr<const World>& world, const check::Report& report,
                   StoryGraph& graph) {
  mark_unlinked(*world, graph);
  graph.is_judged = report.complete;
  std::set<std::string> unreachable;
  for (const check::Finding& finding : report.findings) {
    if (finding.kind == check::FindingKind::dead_end) mark_dead_end(world, finding, graph);
    if (finding.kind == check::FindingKind::unreachable && finding.name) unreachable.insert(*finding.name);
  }
  for (const PlaceId place : world->places.ids()) {
    if (unreachable.contains(world->places[place].name)) graph.spots[place].reach = Reach::unreachable;
  }
}

}  // namespace faden::publish
