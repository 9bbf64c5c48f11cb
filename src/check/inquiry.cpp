#include "check/inquiry.hpp"

#include <algorithm>

#include "check/planner/scoring.hpp"
#include "world/walkable.hpp"

namespace faden::check {

Inquiry::Inquiry(const Model& story, Relaxation relaxed, Question asked, Evidence known)
    : model(story),
      world(*model.world),
      question(std::move(asked)),
      evidence(std::move(known)),
      relaxation(std::move(relaxed)),
      start(first_values(model, question)),
      causes(relaxation.causal_graph(start)),
      planner(model, relaxation, question, evidence),
      slicer(model, causes, start) {}

void Inquiry::exchange() {
  if (shared == nullptr) return;
  std::vector<Path> news;
  {
    const std::scoped_lock lock(shared->mutex);
    add_to(shared->evidence, evidence);
    shared->evidence.fatal_moves.clear();
    add_to(evidence, shared->evidence);
    news.assign(shared->plays.begin() + static_cast<std::ptrdiff_t>(plays_heard_), shared->plays.end());
    std::ranges::copy(planner.plays().subspan(plays_told_), std::back_inserter(shared->plays));
    plays_heard_ = shared->plays.size();
  }
  for (const Path& play : news) planner.learn(play);
  plays_told_ = planner.plays().size();
}

Path Inquiry::shortened(Path path, const Goal& goal, const Budget& budget) const {
  return without_needless_moves(world, question, std::move(path), goal.is_met, budget.share(0.2, 1));
}

void Inquiry::add_fatal_move(const FatalMove& move, Path path) {
  if (evidence.fatal_moves.emplace(move, std::move(path)).second && on_fault) on_fault(evidence);
}

void Inquiry::improve_guide(const Target& target, const std::set<VarId>& numbers, Attempts& attempts,
                            const Budget& budget) const {
  if (attempts.guide && numbers == attempts.guide_slice) return;
  if (std::optional<Target> guide =
          slicer.leading_to(target, numbers, budget.share(0.6, 5.0 * attempts.round))) {
    attempts.guide = std::move(guide);
    attempts.guide_slice = numbers;
  }
}

// A climb cannot tell how near a place is, so it aims at the conditions of the moves that lead there.
Target Inquiry::with_numbers(const Target& target) {
  if (!std::ranges::all_of(variables_of(target), [&](VarId id) { return model.is_bookkeeping(id); }))
    return target;
  Target ways;
  for (const PlaceId place : world.places.ids()) {
    const auto value_of = [&](VarId id) {
      return id == world.player.place ? std::optional<Number>(number(place)) : std::nullopt;
    };
    if (!may_hold(target, value_of)) continue;
    for (const Trigger& trigger : model.triggers[world.places[place].site])
      ways.push_back({relaxation.predicates(trigger.guard)});
  }
  return ways;
}

// A book seldom lets its reader go back for what they have passed, so its searches keep to a guide.
std::optional<Path> Inquiry::climb(Goal goal, Attempts& attempts, Budget& budget) {
  if (!attempts.guide) improve_guide(goal.target, {}, attempts, budget);
  goal.within = attempts.guide;
  const Goal approach{with_numbers(goal.target), {}, attempts.guide};
  const int round = std::min(attempts.round, 8);
  const int tries = static_cast<int>(model.transitions.size()) << round;
  for (int ascent = 0; ascent < round; ++ascent) {
    const auto way = planner.climb_to(approach, false, tries, budget.share(0.25, 0.15 * round));
    if (auto path = way ? finished(*way, goal, attempts.least_effort, budget) : std::nullopt) return path;
  }
  // Where one fight serves many passages, numbers make a guide too dear.
  if (model.jump_targets.empty()) {
    std::set<VarId> numbers = variables_of(goal.target);
    numbers.insert(attempts.slice.begin(), attempts.slice.end());
    improve_guide(goal.target, numbers, attempts, budget);
  }
  return std::nullopt;
}

std::optional<Path> Inquiry::attempt(const Goal& wanted, Attempts& attempts, Budget& budget,
                                     bool from_start) {
  Goal goal = wanted;
  attempts.is_unreachable = !planner.distance_to(goal.target);
  if (attempts.is_unreachable) return std::nullopt;
  const int round = attempts.round++;
  if (round > 0 && !has_walkable_place(world)) {
    if (std::optional<Path> path = climb(goal, attempts, budget)) return path;
  }
  goal.within = attempts.guide;
  attempts.is_unreachable = goal.within && !holds(*goal.within, start);
  if (attempts.is_unreachable) return std::nullopt;
  std::optional<Goal> scoring;
  if (auto guide =
          round > 0 && has_walkable_place(world) ? with_all_points_earned(model, goal.target) : std::nullopt)
    scoring = {*std::move(guide), goal.is_met};
  // Many short searches do better than one long one, since a bad early step can cost one all its time.
  const int least_effort = attempts.least_effort;
  const double began = budget.now();
  for (int search = 0; search < 1 << (round / 2) && budget.has_time(); ++search) {
    const int effort = least_effort << std::min((round + 1) / 2 + (search == 0 ? round / 2 : 0), 20);
    const bool is_fresh = from_start ? search % 2 == 0 : (round + search) % 3 == 2;
    const Goal& aim = scoring && search % 2 == 0 ? *scoring : goal;
    if (auto path =
            is_fresh ? planner.find_from_start(aim, effort, budget) : planner.find(aim, effort, budget))
      return path;
  }
  if (round == 0) return std::nullopt;
  // In rooms, the search for dead ends rules out most of what cannot happen.
  const bool slicing_pays =
      has_walkable_place(world) ? round >= 2 && evidence.win : model.jump_targets.empty();
  const double slicing_per_search = slicing_pays ? 2.5 : 0.3;
  const Slicer::Answer answer = slicer.decide(
      goal.target, attempts.slice, budget.share(0.5, slicing_per_search * (budget.now() - began) + 0.1));
  attempts.is_unreachable = answer.is_unreachable;
  if (!answer.states) return std::nullopt;
  return finished(path_through(world, question, *answer.states), goal, least_effort, budget);
}

// The way reaches the target, and the goal is at most a move away.
std::optional<Path> Inquiry::finished(Path way, const Goal& goal, int effort, Budget& budget) {
  planner.learn(way);
  const std::optional<Replay> end = replay(world, question, way);
  const auto rest =
      end && end->has_begun ? planner.find_from(end->after, goal, effort, budget) : std::nullopt;
  if (!rest) return std::nullopt;
  way.moves.insert(way.moves.end(), rest->begin(), rest->end());
  return way;
}

}  // namespace faden::check
