#include "check/advice.hpp"

#include <algorithm>

#include "check/check.hpp"
#include "check/gaps.hpp"
#include "check/replay.hpp"

namespace faden::check {
namespace {

std::string source_of(const World& world) {
  std::string source;
  for (const SourceFile& file : world.files) source += file.text;
  for (const Map& map : world.maps) source.append(map.tiles.begin(), map.tiles.end());
  return source;
}

}  // namespace

std::optional<bool> Adviser::find_way(const World& world, const State& state, const Budget& budget,
                                      std::optional<int> forced_face) {
  const Question question{Aim::win, state, {}, forced_face};
  const Evidence evidence = search(world, question, budget);
  if (!evidence.win)
    return evidence.has_no_win && !may_meet_gap(world, evidence) ? std::optional(false) : std::nullopt;
  way_ = evidence.win->moves;
  values_.clear();
  replay(world, question, *evidence.win,
         [&](const State& before, const Move&) { values_.push_back(before.values); });
  return true;
}

// What can be won now could be won before, so doubling and then halving finds the last such moment.
int Adviser::steps_back_to_a_win(const Game& game, const Budget& budget, std::optional<int> forced_face) {
  const auto was_winnable = [&](int steps) {
    Game earlier = game;
    for (int step = 0; step < steps; ++step) earlier.undo();
    return find_way(game.world(), earlier.state(), budget, forced_face) == true;
  };
  int lost = 0;
  int winnable = 0;
  while (winnable == 0 && lost < game.depth()) {
    const int steps = std::min(game.depth(), lost * 2 + 1);
    (was_winnable(steps) ? winnable : lost) = steps;
  }
  while (winnable - lost > 1) {
    const int steps = (winnable + lost) / 2;
    (was_winnable(steps) ? winnable : lost) = steps;
  }
  return winnable;
}

Adviser::Advice Adviser::advise(const Game& game, const Limits& limits, std::optional<int> forced_face) {
  const World& world = game.world();
  // Under --watch the story may be another by now.
  if (std::string source = source_of(world); source != source_) {
    source_ = std::move(source);
    values_.clear();
  }
  for (auto step = std::ssize(values_) - 1; step >= 0; --step) {
    const auto has_same_fact = [&](VarId id) {
      return !world.variables[id].is_fact || values_[step][id] == game.state().values[id];
    };
    bool is_same = true;
    for (const VarId id : world.variables.ids()) is_same = is_same && has_same_fact(id);
    if (is_same) return {true, {way_.begin() + step, way_.end()}};
  }
  const Budget budget(limits);
  const std::optional<bool> is_winnable = find_way(world, game.state(), budget, forced_face);
  if (is_winnable == true) return {true, way_};
  return {is_winnable, {}, is_winnable ? steps_back_to_a_win(game, budget, forced_face) : 0};
}

Topic topic_of(const World& world, const State& state, const std::vector<Move>& moves) {
  Topic topic;
  bool is_found = false;  // a move that is more than walking
  replay(world, {.from = state}, {{}, moves}, [&](const State& before, const Move& move) {
    if (is_found) return;
    const bool is_verb = move.action.kind == Action::Kind::verb;
    is_found = !is_verb || !world.verbs[VerbId{move.action.index}].direction;
    topic = {is_verb ? move.action.noun1 : Noun::none, shown_place(world, before)};
  });
  return topic;
}

}  // namespace faden::check
