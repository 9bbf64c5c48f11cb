#include "check/ratchet/guided/survey.hpp"

#include <algorithm>
#include <set>

#include "check/replay.hpp"
#include "engine/scope.hpp"

namespace faden::check::ratchet {
namespace {

class Surveyor : SurveyKit {
 public:
  Surveyor(const SurveyKit& kit, Evidence& evidence) : SurveyKit(kit), evidence_(evidence) {}

  void survey(const Path& way) {
    follow(way);
    if (world.carry) {
      bases_.clear();
      follow(with_free_hands(way));
    }
    // Most is near, and what is far is often passed on the way to something else.
    for (std::size_t effort = 300; effort < 100'000 && has_time(); effort *= 8, ++round_) {
      for (const ItemId item : world.items.ids()) {
        const auto is_met = [&](const State& state) {
          return sees(world, state, item) || has(world, state, item);
        };
        if (is_open(evidence_, item)) visit_gate(relaxation.reaching(item), is_met, effort);
      }
      for (const SiteId site : world.sites.ids()) {
        const auto is_met = [&](const State&) -> bool { return evidence_.reached_sites[site]; };
        if (is_open(world, evidence_, site)) visit_gate(relaxation.reaching(site), is_met, effort);
      }
    }
  }

 private:
  bool has_time() { return budget.allows({"surveying", std::ssize(bases_), "bases", 0}); }

  // The same way, but that things are put down once it has done with them.
  Path with_free_hands(Path way) {
    const auto drop = std::ranges::find(world.verbs, Builtin::drop, &Verb::builtin);
    const auto end = replay(world, question, way);
    for (const ItemId item : IdRange<ItemId>{end && drop != world.verbs.end() ? world.items.size() : 0}) {
      if (!is_in_hands(where(world, end->before, item))) continue;
      const Move move{Action::of(VerbId{static_cast<int>(drop - world.verbs.begin())}, item), {}};
      for (std::ptrdiff_t at = 0; at < std::ssize(way.moves) && has_time(); ++at) {
        Path lighter = way;
        lighter.moves.insert(lighter.moves.begin() + at, move);
        const auto played = replay(world, question, lighter);
        if (!played || place_of(world, played->after) != place_of(world, end->after) ||
            is_in_hands(where(world, played->before, item)))
          continue;
        way = std::move(lighter);
        break;
      }
    }
    return way;
  }

  // Along the way it tries each move, and then the rest of the way, in which that move may still tell.
  void follow(const Path& way) {
    constexpr std::size_t moves_between_bases = 6;
    std::set<std::pair<PlaceId, Action>> tried;
    std::span<const Move> rest = way.moves;
    const auto end = replay(world, question, way, [&](const State& state, const Move&) {
      if (rest.size() % moves_between_bases == way.moves.size() % moves_between_bases)
        bases_.push_back(state);
      look_around(state, [&](const Action& action, const State& after) {
        if (tried.emplace(place_of(world, state), action).second)
          play_loosely(world, after, rest, question.forced_face, evidence_.reached_sites);
      });
      rest = rest.subspan(1);
    });
    if (end && !way.moves.empty()) bases_.push_back(end->before);
  }

  void look_around(const State& state, const Rover::Visitor& visit) {
    if (!has_time()) return;
    note_items(world, state, evidence_);
    rover.glance(state, evidence_.reached_sites, visit);
  }

  // Sets out from the bases with the fewest tasks left: in the first round from one, and then from more.
  void visit_gate(Gate gate, const std::function<bool(const State&)>& is_met, std::size_t effort) {
    if (!relaxation.may_reach(gate) || !has_time()) return;
    Goal goal{is_met, {relaxation, gate}};
    std::vector<std::pair<std::size_t, std::size_t>> ranking;
    for (std::size_t base = 0; base < bases_.size(); ++base) {
      if (goal.compass.distance_from(bases_[base]))
        ranking.emplace_back(goal.compass.tasks(bases_[base]).size(), base);
    }
    std::ranges::sort(ranking);
    for (std::size_t rank = 0; rank <= round_ && rank < ranking.size(); ++rank) {
      const std::size_t base = ranking[rank].second;
      const auto trip = rover.rove(bases_[base], goal, effort, &evidence_.reached_sites);
      if (!trip) continue;
      look_around(trip->end, [](const Action&, const State&) {});
      // A long trip has led to something unusual, from which more may be near.
      constexpr std::size_t long_trip = 20;
      if (trip->moves.size() > long_trip) bases_.push_back(trip->end);
      return;
    }
  }

  Evidence& evidence_;
  std::vector<State> bases_;
  std::size_t round_ = 0;
};

}  // namespace

void survey(const SurveyKit& kit, const Path& way, Evidence& evidence) {
  Surveyor(kit, evidence).survey(way);
}

void note_items(const World& world, const State& state, Evidence& evidence) {
  for (const ItemId item : world.items.ids()) {
    if (!evidence.reached_items[item])
      evidence.reached_items[item] = sees(world, state, item) || has(world, state, item);
  }
}

}  // namespace faden::check::ratchet
