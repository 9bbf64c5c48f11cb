#include "check/ratchet/guided/guided_search.hpp"

#include <algorithm>
#include <bit>

#include "check/ratchet/guided/survey.hpp"
#include "check/replay.hpp"
#include "check/usage.hpp"

namespace faden::check::ratchet {
namespace {

// 1, 1, 2, 1, 1, 2, 4, …: the restarts of Luby, Sinclair and Zuckerman, for runs whose length is unknown.
std::size_t luby(std::size_t attempt) {
  const std::size_t half = std::bit_floor(attempt);
  return attempt == 2 * half - 1 ? half : luby(attempt - half + 1);
}

bool seeks_a_win(const World& world, const Question& question) {
  return question.ending || has_winning_ending(world);
}

Goal goal_of(const World& world, const Question& question, const Relaxation& relaxation) {
  if (!seeks_a_win(world, question))
    return {[&](const State& state) { return is_way_out(world, state); }, {relaxation, relaxation.way_out()}};
  const auto is_won = [&](const State& state) {
    return outcome_of(world, state) && is_goal(world, question, place_of(world, state));
  };
  return {is_won, {relaxation, relaxation.win()}};
}

}  // namespace

GuidedSearch::GuidedSearch(const World& world, const Question& question, const Budget& budget)
    : world_(world),
      question_(question),
      budget_(budget),
      evidence_(world),
      moves_(world),
      starts_(starts_of(world, question, &evidence_.reached_sites)),
      phase_(budget.share(0.5)),
      relaxation_(world, question_, starts_, moves_, phase_),
      seeker_(world, question.forced_face, relaxation_, moves_, phase_),
      rover_(world, question.forced_face, moves_, phase_),
      good_(goal_of(world, question_, relaxation_)) {
  rule_out();
  if (question.aim != Aim::everything) return;
  seeker_.on_loop = [this](SourcePos first_jump, const std::function<Sought()>& way) {
    if (evidence_.loops.contains(first_jump)) return;
    if (Sought sought = way(); sought.answer == Sought::Answer::found)
      evidence_.loops.emplace(first_jump, path_of(std::move(sought)));
  };
}

void GuidedSearch::find_way() {
  const bool wants_all = question_.aim == Aim::everything;
  const bool has_win = seeks_a_win(world_, question_);
  begin_phase(wants_all && !world_.claims.empty() ? 0.7 : 0.95);
  if (has_win || wants_all) way_ = find(good_, SIZE_MAX);
  if (has_win) evidence_.win = way_;
  evidence_.has_no_win = has_win && !way_ && is_settled_;
}

void GuidedSearch::find_examples() { find_witnesses(true); }

void GuidedSearch::find_witnesses(bool of_possible) {
  constexpr std::size_t attempts_for_a_claim = 1;
  for (std::size_t index = 0; index < world_.claims.size(); ++index) {
    const Claim& claim = world_.claims[index];
    if ((claim.kind == ClaimKind::possible) != of_possible ||
        !relaxation_.may_reach(relaxation_.witness(index)))
      continue;
    begin_phase(0.5 / static_cast<double>(world_.claims.size() - index));
    const auto is_witness = [&](const State& state) { return check::is_witness(world_, state, claim); };
    Goal goal{is_witness, {relaxation_, relaxation_.witness(index)}};
    evidence_.claim_witnesses[index] = find(goal, attempts_for_a_claim);
  }
}

void GuidedSearch::survey() {
  begin_phase(0.75);
  if (way_) ratchet::survey({world_, question_, relaxation_, rover_, phase_}, *way_, evidence_);
}

void GuidedSearch::find_faults() {
  find_witnesses(false);
  seeker_.on_loop = nullptr;
  begin_phase(1);
  if (way_) find_dead_ends(hunt(), *way_, evidence_.fatal_moves);
}

void GuidedSearch::pursue(std::span<const Lead> leads) {
  seeker_.on_loop = nullptr;
  begin_phase(0.75);
  if (way_) pursue_leads(hunt(), *way_, leads, evidence_.fatal_moves);
}

Hunt GuidedSearch::hunt() {
  return {world_, question_, starts_, relaxation_, seeker_, rover_, good_, phase_};
}

Evidence& GuidedSearch::evidence() {
  evidence_.stop = std::max(evidence_.stop, phase_.stop());
  return evidence_;
}

void GuidedSearch::begin_phase(double share) {
  evidence_.stop = std::max(evidence_.stop, phase_.stop());
  if (phase_.stop() != Stop::interrupted) phase_ = budget_.share(share);
}

Path GuidedSearch::path_of(Sought sought) const {
  return {starts_.rolls[sought.start], std::move(sought.moves)};
}

// A bad early turn can cost an attempt all its time, so many short ones do better than one long one.
std::optional<Path> GuidedSearch::find(Goal& goal, std::size_t most_attempts) {
  constexpr std::size_t least_effort = 100'000;
  const double began = budget_.now();
  Sought sought;
  constexpr std::size_t effort_to_rove = 10'000;
  if (!starts_.states.empty()) {
    if (auto trip = rover_.rove(starts_.states.front(), goal, effort_to_rove))
      sought = {Sought::Answer::found, 0, std::move(trip->moves)};
  }
  for (std::size_t attempt = 1;
       attempt <= most_attempts && sought.answer == Sought::Answer::unknown && phase_.stop() == Stop::none;
       ++attempt)
    sought = seeker_.seek(starts_.states, goal, least_effort * luby(attempt));
  is_settled_ = sought.answer == Sought::Answer::impossible && starts_.are_all;
  if (sought.answer != Sought::Answer::found) return std::nullopt;
  const auto is_kept = [&](const State&, const Move*, const State& end) { return goal.is_met(end); };
  // Shortening is worth about as long as finding took.
  Path path = without_needless_moves(world_, question_, path_of(std::move(sought)), is_kept,
                                     budget_.share(0.5, std::max(1.0, budget_.now() - began)));
  note_reached(path);
  return path;
}

void GuidedSearch::rule_out() {
  if (!relaxation_.is_whole()) return;
  for (const SiteId site : world_.sites.ids())
    evidence_.unreachable_sites[site] = !evidence_.reached_sites[site] && !relaxation_.may_reach(site);
  for (const ItemId item : world_.items.ids())
    evidence_.unreachable_items[item] = !relaxation_.may_reach(item);
  for (std::size_t claim = 0; claim < world_.claims.size(); ++claim)
    evidence_.has_no_witness[claim] = !relaxation_.may_reach(relaxation_.witness(claim));
}

void GuidedSearch::note_reached(const Path& path) {
  const auto note = [&](const State& state) {
    note_items(world_, state, evidence_);
    evidence_.reached_sites[world_.places[place_of(world_, state)].site] = true;
  };
  if (const auto end = replay(world_, question_, path, [&](const State& state, const Move&) { note(state); }))
    note(end->after);
}

Evidence search_guided(const World& world, const Question& question, const Budget& budget) {
  GuidedSearch search(world, question, budget);
  search.find_way();
  if (question.aim == Aim::everything) {
    search.find_examples();
    search.find_faults();
  }
  return search.evidence();
}

}  // namespace faden::check::ratchet
