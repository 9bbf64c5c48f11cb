#include "check/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "check/gaps.hpp"
#include "check/model/moves.hpp"
#include "check/outcomes.hpp"
#include "check/script.hpp"
#include "check/usage.hpp"

namespace faden::check {
namespace {

// A path that has lost its way is given up early.
constexpr int most_skips = 8;

// Whether the dice fell as given, or else the jumps never ended and all was taken back.
bool play(const World& world, State& state, StmtId program, Nouns nouns, const Rolls& rolls, Changes& changes,
          Replay* log) {
  Script script(rolls, std::nullopt, nullptr, log);
  const std::size_t before = changes.size();
  if (run(world, state, program, nouns, script, changes, nullptr)) return script.was_followed();
  revert(state, changes, before);
  if (log != nullptr && program == world.opening) log->has_begun = false;
  return true;
}

bool play(const World& world, State& state, const Move& move, Changes& changes, Replay* log = nullptr) {
  const Action& action = move.action;
  return is_offered(world, state, action) && play(world, state, program_of(world, action),
                                                  {action.noun1, action.noun2}, move.rolls, changes, log);
}

// Deletes `count` moves at `first`, and every later one that is then not on offer, if the end is still kept.
// Dice that are rolled only now come out lowest. `state` is the one before `first`, and stays so.
bool leave_out(const World& world, const Question& question, State& state, std::vector<Move>& moves,
               std::size_t first, std::size_t count, const PathTest& is_kept) {
  Changes changes;
  std::vector<Move> kept;
  std::size_t before_last = 0;
  int skips_left = most_skips;
  for (std::size_t at = first + count; at < moves.size() && skips_left >= 0; ++at) {
    const Action& action = moves[at].action;
    if (!is_offered(world, state, action)) {
      --skips_left;
      continue;
    }
    before_last = changes.size();
    Script script(moves[at].rolls, question.forced_face);
    if (!run(world, state, program_of(world, action), {action.noun1, action.noun2}, script, changes, nullptr))
      revert(state, changes, before_last);
    kept.push_back({action, script.rolled()});
  }
  const State after = skips_left >= 0 ? state : State{};
  revert(state, changes, before_last);
  const bool works = skips_left >= 0 && is_kept(state, kept.empty() ? nullptr : &kept.back(), after);
  revert(state, changes);
  if (!works) return false;
  moves.resize(first);
  moves.insert(moves.end(), kept.begin(), kept.end());
  return true;
}

// Whether all that steers play is the same however the move's dice fall.
bool only_chooses_prose(const World& world, const Table<VarId, bool>& relevant, Outcomes& outcomes,
                        State state, const Action& action) {
  constexpr int most_outcomes = 1000;
  std::optional<Table<VarId, Value>> first;
  int count = 0;
  bool is_same = true;
  outcomes.for_each(state, action, [&] {
    if (!first) first = state.values;
    for (const VarId id : world.variables.ids())
      is_same = is_same && (!relevant[id] || state.values[id] == (*first)[id]);
    return is_same = is_same && ++count < most_outcomes;
  });
  return is_same && first && !outcomes.loop();
}

std::string dice_line(std::string line, const Rolls& rolls) {
  for (const int face : faces_of(rolls)) line += fmt::format(" {}", face);
  return line;
}

}  // namespace

Path path_through(const World& world, const Question& question, std::span<const Table<VarId, Value>> states) {
  const Table<VarId, bool> relevant = relevant_variables(world);
  Outcomes outcomes(world, question.forced_face);
  Moves moves(world);
  State state = question.from.value_or(blank_state(world));
  // Makes the program's outcome that leads to these values.
  const auto follow = [&](StmtId program, Nouns nouns, const Table<VarId, Value>& wanted) {
    constexpr int most_outcomes = 100'000;
    std::optional<std::pair<Rolls, State>> found;
    int count = 0;
    outcomes.for_each(state, program, nouns, [&] {
      bool is_same = true;
      for (const VarId id : world.variables.ids())
        is_same = is_same && (!relevant[id] || state.values[id] == wanted[id]);
      if (is_same) found.emplace(outcomes.rolls(), state);
      return !found && ++count < most_outcomes;
    });
    if (found) state = found->second;
    return found ? std::optional(found->first) : std::nullopt;
  };
  Path path;
  if (!question.from) {
    const auto rolls = states.empty() ? std::nullopt : follow(world.opening, {}, states.front());
    if (!rolls) return path;
    path.opening = *rolls;
    states = states.subspan(1);
  }
  std::vector<Action> actions;
  for (const Table<VarId, Value>& wanted : states) {
    moves.collect(state, actions);
    const auto leads_there = [&](const Action& action) {
      const auto rolls = follow(program_of(world, action), {action.noun1, action.noun2}, wanted);
      if (rolls) path.moves.push_back({action, *rolls});
      return rolls.has_value();
    };
    if (!follow(StmtId::nothing, {}, wanted) && std::ranges::none_of(actions, leads_there)) break;
  }
  return path;
}

void play_loosely(const World& world, State state, std::span<const Move> moves,
                  std::optional<int> forced_face, Table<SiteId, bool>& reached) {
  int skips_left = most_skips;
  for (const auto& [action, rolls] : moves) {
    Replay log;
    Script script(rolls, forced_face, nullptr, &log);
    const bool is_on_offer = is_offered(world, state, action);
    const Nouns nouns{action.noun1, action.noun2};
    if (is_on_offer && !run(world, state, program_of(world, action), nouns, script, log.changes, nullptr))
      revert(state, log.changes);
    for (const SiteId site : log.sites) reached[site] = true;
    if (!(is_on_offer && script.was_followed()) && --skips_left < 0) return;
  }
}

std::vector<int> faces_of(const Rolls& rolls) {
  std::vector<int> faces;
  for (const Roll& roll : rolls) {
    for (int die = 0; die < roll.count; ++die) faces.push_back((roll.sum + die) / roll.count);
  }
  return faces;
}

std::optional<Replay> replay(const World& world, const Question& question, const Path& path,
                             const std::function<void(const State&, const Move&)>& before_move,
                             Table<SiteId, bool>* reached) {
  Replay log{.after = question.from.value_or(blank_state(world))};
  const auto note_gaps = [&] {
    for (const SiteId site : reached != nullptr ? log.sites : std::vector<SiteId>{}) (*reached)[site] = true;
    log.passed_a_gap = log.passed_a_gap || std::ranges::any_of(log.sites, [&](SiteId site) {
                         return is_untranslated(world, site);
                       });
  };
  log.before = log.after;
  if (!question.from && !play(world, log.after, world.opening, {}, path.opening, log.changes, &log))
    return std::nullopt;
  if (!log.has_begun && !path.moves.empty()) return std::nullopt;
  note_gaps();
  for (const Move& move : path.moves) {
    if (before_move) before_move(log.after, move);
    if (&move == &path.moves.back()) log.before = log.after;
    log.sites.clear();
    log.changes.clear();
    log.changes_at_site.clear();
    if (!play(world, log.after, move, log.changes, &log)) return std::nullopt;
    note_gaps();
  }
  return log;
}

std::optional<std::vector<std::string>> input_lines(const World& world, const Question& question,
                                                    const Path& path, Phraser& phraser) {
  // With a forced face the lines are for a game that forces it too, and are plainer without dice.
  const bool tells_dice = !question.forced_face;
  std::vector<std::string> lines;
  if (tells_dice && !path.opening.empty()) lines.push_back(dice_line("@start", path.opening));
  bool can_be_typed = true;
  const Table<VarId, bool> relevant = relevant_variables(world);
  Outcomes outcomes(world, question.forced_face);
  const auto add_lines = [&](const State& state, const Move& move) {
    if (!is_offered(world, state, move.action)) return;
    // The last move may be wanted for a line that it runs.
    if (tells_dice && !move.rolls.empty() &&
        (&move == &path.moves.back() || !only_chooses_prose(world, relevant, outcomes, state, move.action)))
      lines.push_back(dice_line("@roll", move.rolls));
    lines.push_back(phraser.phrase(state, move.action));
    can_be_typed = can_be_typed && !lines.back().empty();
    if (move.action.kind != Action::Kind::choice) return;
    if (const auto asks = world.choices[ChoiceId{move.action.index}].asks) {
      const std::string& usual = world.text_variables[*asks].first;
      const bool is_plain =
          !usual.empty() && usual.find_first_of("@\n") == std::string::npos && usual.front() != ' ';
      lines.push_back(is_plain ? usual : "X");
    }
  };
  if (!replay(world, question, path, add_lines) || !can_be_typed) return std::nullopt;
  return lines;
}

Path without_needless_moves(const World& world, const Question& question, Path path, const PathTest& is_kept,
                            Budget budget) {
  const auto start = replay(world, question, {path.opening, {}});
  if (!start) return path;
  std::vector<Move>& moves = path.moves;
  for (std::size_t length = 0; length != moves.size();) {
    length = moves.size();
    State state = start->after;
    for (std::size_t first = 0; first < moves.size();) {
      if (!budget.allows({"shortening", std::ssize(moves), "moves", 0})) return path;
      // Detours mostly go and come back, so beyond one move only even counts are tried.
      constexpr std::array<std::size_t, 8> counts{1, 2, 4, 6, 8, 10, 12, 16};
      const auto can_leave_out = [&](std::size_t count) {
        return first + count <= moves.size() &&
               leave_out(world, question, state, moves, first, count, is_kept);
      };
      Changes changes;
      if (std::ranges::none_of(counts, can_leave_out)) play(world, state, moves[first++], changes);
    }
  }
  return path;
}

}  // namespace faden::check
