#include <algorithm>

#include "check/check.hpp"
#include "check/replay.hpp"
#include "publish/map/graph.hpp"

namespace faden::publish {
namespace {

// A search looks at its clock about once a millisecond, so this clock runs for some seconds on any machine.
check::Limits limits_by_work() {
  check::Limits limits{.seconds = 4, .bytes = 500'000'000};
  limits.elapsed = [looks = 0]() mutable { return ++looks / 1000.0; };
  return limits;
}

// What no chain of jumps leads to. That needs no search, so it holds for a story of any size.
Table<PlaceId, bool> linked_places(const World& world, const StoryGraph& graph) {
  Table<PlaceId, std::vector<PlaceId>> next(world.places.size());
  std::vector<PlaceId> open = world.pages;
  open.push_back(world.start);
  for (const Way& way : graph.ways)
    (way.from && way.item == Noun::none ? next[*way.from] : open).push_back(way.to);
  Table<PlaceId, bool> linked(world.places.size(), graph.has_hidden_ways);
  while (!open.empty()) {
    const PlaceId place = open.back();
    open.pop_back();
    if (linked[place]) continue;
    linked[place] = true;
    open.insert(open.end(), next[place].begin(), next[place].end());
  }
  return linked;
}

// A move with several ways is not marked on them, as only one of them may be the fatal one.
bool mark_way(StoryGraph& graph, const check::FatalMove& move) {
  const auto is_move = [&](const Way& way) {
    if (way.from != move.place || move.cause != check::FatalMove::Cause::action) return false;
    return (way.choice && Action::of(*way.choice) == move.action) ||
           (way.direction && Action::of(*way.verb) == move.action);
  };
  if (std::ranges::count_if(graph.ways, is_move) != 1) return false;
  std::ranges::find_if(graph.ways, is_move)->is_fatal = true;
  return true;
}

}  // namespace

void mark_findings(const World& world, StoryGraph& graph) {
  const auto is_gap = [](const Remark& remark) { return remark.kind == RemarkKind::untranslated; };
  if (std::ranges::any_of(world.remarks, is_gap)) return;

  const check::Limits limits = limits_by_work();
  const check::Evidence evidence = check::search(world, {}, check::Budget(limits));
  graph.is_judged = evidence.saw_all_states && evidence.judged_all_states;
  const Table<PlaceId, bool> linked = linked_places(world, graph);
  for (const PlaceId place : world.places.ids()) {
    graph.spots[place].is_unreachable =
        !evidence.reached_sites[world.places[place].site] && (evidence.saw_all_states || !linked[place]);
  }

  Phraser phraser(world);
  for (const auto& [move, path] : evidence.fatal_moves) {
    if (move.cause == check::FatalMove::Cause::opening || mark_way(graph, move)) continue;
    std::vector<std::string>& moves = graph.spots[move.place].fatal_moves;
    if (const Action& last = path.moves.back().action; last.kind == Action::Kind::choice) {
      moves.push_back(choice_label(world, ChoiceId{last.index}));
    } else if (const auto lines = check::input_lines(world, {}, path, phraser)) {
      moves.push_back(lines->back());
    }
  }
}

}  // namespace faden::publish
