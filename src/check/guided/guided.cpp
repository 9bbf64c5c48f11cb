#include "check/guided/guided.hpp"

#include <algorithm>
#include <bit>

#include "check/guided/dead_ends.hpp"
#include "check/guided/rover.hpp"
#include "check/replay.hpp"
#include "check/usage.hpp"
#include "engine/scope.hpp"

namespace faden::check {
namespace {

// 1, 1, 2, 1, 1, 2, 4, …: the restarts of Luby, Sinclair and Zuckerman, for runs whose length is unknown.
std::size_t luby(std::size_t attempt) {
  const std::size_t half = std::bit_floor(attempt);
  return attempt == 2 * half - 1 ? half : luby(attempt - half + 1);
}

class GuidedSearch {
 public:
  GuidedSearch(const World& world, const Question& question, Budget& budget, Evidence& evidence)
      : world_(world),
        question_(question),
        budget_(budget),
        evidence_(evidence),
        sieve_(world),
        starts_(starts_of(world, question, &evidence.reached_sites)),
        phase_(budget.share(0.5)),
        relaxation_(world, question, starts_, sieve_, phase_),
        seeker_(world, question.forced_face, relaxation_, sieve_, phase_),
        rover_(world, question.forced_face, sieve_, phase_) {}

  void run() {
    const bool wants_all = question_.aim == Aim::everything;
    const bool has_win = question_.ending || has_winning_ending(world_);
    const auto is_good = [&](const State& state) {
      if (!has_win) return is_way_out(world_, state);
      return outcome_of(world_, state) && is_goal(world_, question_, place_of(world_, state));
    };
    Goal good{is_good, {relaxation_, has_win ? relaxation_.win() : relaxation_.way_out()}};
    if (wants_all) note_loops();
    begin_phase(wants_all && !world_.claims.empty() ? 0.7 : 0.95);
    const std::optional<Path> way = has_win || wants_all ? find(good, SIZE_MAX) : std::nullopt;
    if (has_win) evidence_.win = way;
    evidence_.saw_all_states = question_.aim == Aim::win && !way && is_settled_;
    if (wants_all) find_witnesses();
    seeker_.on_loop = nullptr;
    begin_phase(1);
    if (wants_all && way)
      find_dead_ends({world_, question_, starts_, relaxation_, seeker_, good, phase_}, *way,
                     evidence_.fatal_moves);
    begin_phase(1);
    evidence_.states = seeker_.most_states();
  }

 private:
  void begin_phase(double share) {
    evidence_.stop = std::max(evidence_.stop, phase_.stop());
    if (phase_.stop() != Stop::interrupted) phase_ = budget_.share(share);
  }

  Path path_of(Sought sought) const { return {starts_.rolls[sought.start], std::move(sought.moves)}; }

  void note_loops() {
    seeker_.on_loop = [&](SourcePos first_jump, const std::function<Sought()>& way) {
      if (evidence_.loops.contains(first_jump)) return;
      if (Sought sought = way(); sought.answer == Sought::Answer::found)
        evidence_.loops.emplace(first_jump, path_of(std::move(sought)));
    };
  }

  // A bad early turn can cost an attempt all its time, so many short ones do better than one long one.
  std::optional<Path> find(Goal& goal, std::size_t most_attempts) {
    constexpr std::size_t least_effort = 100'000;
    const double began = budget_.now();
    Sought sought;
    constexpr std::size_t effort_to_rove = 10'000;
    if (!starts_.states.empty()) {
      if (auto moves = rover_.rove(starts_.states.front(), goal, effort_to_rove))
        sought = {Sought::Answer::found, 0, *std::move(moves)};
    }
    for (std::size_t attempt = 1;
         attempt <= most_attempts && sought.answer == Sought::Answer::unknown && phase_.stop() == Stop::none;
         ++attempt)
      sought = seeker_.seek(starts_.states, goal, least_effort * luby(attempt));
    is_settled_ = sought.answer == Sought::Answer::impossible && starts_.are_all;
    if (sought.answer != Sought::Answer::found) return std::nullopt;
    // Shortening is worth about as long as finding took.
    Path path = without_needless_moves(world_, question_, path_of(std::move(sought)), 0, goal.is_met,
                                       budget_.share(0.5, std::max(1.0, budget_.now() - began)));
    note_reached(path);
    return path;
  }

  void note_reached(const Path& path) {
    const auto note = [&](const State& state) {
      for (const ItemId item : world_.items.ids()) {
        if (sees(world_, state, item) || has(world_, state, item)) evidence_.reached_items[item] = true;
      }
      evidence_.reached_sites[world_.places[place_of(world_, state)].site] = true;
    };
    if (const auto end =
            replay(world_, question_, path, [&](const State& state, const Move&) { note(state); }))
      note(end->after);
  }

  void find_witnesses() {
    constexpr std::size_t attempts_for_a_claim = 1;
    for (std::size_t index = 0; index < world_.claims.size(); ++index) {
      if (!relaxation_.may_reach(relaxation_.witness(index))) continue;
      begin_phase(0.5 / static_cast<double>(world_.claims.size() - index));
      const Claim& claim = world_.claims[index];
      const auto is_witness = [&](const State& state) {
        return holds(world_, state, claim.condition) != (claim.kind == ClaimKind::always);
      };
      Goal goal{is_witness, {relaxation_, relaxation_.witness(index)}};
      evidence_.claim_witnesses[index] = find(goal, attempts_for_a_claim);
    }
  }

  const World& world_;
  const Question& question_;
  Budget& budget_;
  Evidence& evidence_;
  Sieve sieve_;
  Starts starts_;
  Budget phase_;  // the share that is being spent
  Relaxation relaxation_;
  Seeker seeker_;
  Rover rover_;
  bool is_settled_ = false;  // the last `find` proved that there is no way
};

}  // namespace

Evidence search_guided(const World& world, const Question& question, Budget budget) {
  Evidence evidence(world);
  evidence.search = "guided";
  GuidedSearch(world, question, budget, evidence).run();
  return evidence;
}

Evidence relaxed_coverage(const World& world, const Question& question, Budget budget) {
  Evidence evidence(world);
  evidence.search = "relaxed";
  Sieve sieve(world);
  const Relaxation relaxation(world, question, starts_of(world, question, &evidence.reached_sites), sieve,
                              budget);
  for (const SiteId site : world.sites.ids()) {
    if (relaxation.may_reach(site)) evidence.reached_sites[site] = true;
  }
  for (const ItemId item : world.items.ids()) evidence.reached_items[item] = relaxation.may_reach(item);
  evidence.saw_all_states = relaxation.is_whole();
  evidence.stop = budget.stop();
  return evidence;
}

}  // namespace faden::check
