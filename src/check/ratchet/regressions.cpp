#include "check/ratchet/regressions.hpp"

#include <algorithm>
#include <ranges>

#include "check/ratchet/symbolic/queries.hpp"

namespace faden::check::ratchet {

Regressions::Regressions(Atlas& atlas, const Sets& envelope, const Stages& stages, Tactician& tactician,
                         Refuter& refuter)
    : atlas_(atlas),
      space_(atlas.space()),
      diagrams_(space_.diagrams),
      stages_(stages),
      tactician_(tactician),
      refuter_(refuter),
      open_(envelope) {
  for (int vertex = 0; vertex < atlas.size(); ++vertex) {
    met_.push_back(stages.of(envelope[vertex]));
    if (atlas.place_of(vertex).kind == PlaceKind::ending) open_[vertex] = Set::none;
  }
}

bool Regressions::are_done() const {
  return !diagrams_.is_spent() && std::ranges::all_of(open_, [](Set states) { return states == Set::none; });
}

template <class Test>
Sets Regressions::at_vertices(Set states, Test test) const {
  Sets sets;
  for (int vertex = 0; vertex < atlas_.size(); ++vertex) sets.push_back(test(vertex) ? states : Set::none);
  return sets;
}

void Regressions::unburden() {
  const auto is_safe = [&](int vertex) {
    return atlas_.is_spot(vertex) || atlas_.place_of(vertex).outcome == Outcome::win;
  };
  const auto allowed = [&](int vertex, const Option* option, const Step& step) {
    const bool is_needed = option == nullptr || !atlas_.is_spot(vertex);
    return is_needed && atlas_.taken_up_by(step).empty() ? step.guard : Set::none;
  };
  Approach way_out(atlas_, at_vertices(Set::all, is_safe), {allowed, met_});
  way_out.widen();
  for (int vertex = 0; vertex < atlas_.size(); ++vertex)
    open_[vertex] = diagrams_.subtract(
        open_[vertex], atlas_.is_spot(vertex) ? can_put_down(vertex, way_out) : way_out.at(vertex));
}

Set Regressions::can_put_down(int vertex, Approach& way_out) {
  Set states = Set::none;
  for (const Option& option : atlas_.vertices()[vertex].options) {
    if (!is_builtin(space_.world, option.action, Builtin::drop) ||
        !is_item(space_.world, option.action.noun1))
      continue;
    const int level = space_.level_of(option.action.noun1);
    for (const Step& step : option.steps) {
      if (!atlas_.arrows_of(step.rewrite).contains(level) || !atlas_.taken_up_by(step).empty()) continue;
      const Set after = way_out.after(option, step);
      const Set guard = diagrams_.intersect(step.guard, atlas_.is_held(level));
      states = diagrams_.unite(states, diagrams_.preimage(after, guard, step.rewrite));
    }
  }
  return states;
}

// A regression is cheap once the others have left it few stages, so one that grows large waits for them.
void Regressions::advance(bool is_thorough) {
  std::vector<const Landmark*> waiting;
  for (const Landmark& landmark : stages_.landmarks()) waiting.push_back(&landmark);
  waiting.push_back(nullptr);
  for (std::size_t most_nodes = 300'000; !waiting.empty() && !diagrams_.is_spent(); most_nodes *= 30) {
    std::erase_if(waiting, [&](const Landmark* landmark) { return gain(landmark, is_thorough, most_nodes); });
    // What is left by then is mostly a dead end, which other searches can show.
    if (is_thorough) break;
  }
}

// Nothing if it was put off.
std::optional<Regressions::Ways> Regressions::find_ways(const Landmark* landmark, Set stages,
                                                        bool is_thorough, std::size_t most_nodes) {
  Sets met;
  for (const Set known : met_) met.push_back(diagrams_.intersect(stages, known));
  const auto is_target = [&](int vertex) {
    return landmark != nullptr ? atlas_.is_spot(vertex) : atlas_.place_of(vertex).outcome == Outcome::win;
  };
  Approach approach(atlas_, at_vertices(landmark != nullptr ? landmark->is_gained : Set::all, is_target),
                    tactician_.tactics_for(landmark, met, is_thorough));
  const symbolic::Diagrams::Mark mark = diagrams_.mark();
  if (!(is_thorough || tactician_.has_commotion(met) ? approach.widen(most_nodes) : approach.widen())) {
    diagrams_.sweep(mark, {});
    return std::nullopt;
  }
  Ways ways;
  for (int vertex = 0; vertex < atlas_.size(); ++vertex) ways.hopeful.push_back(approach.at(vertex));
  if (approach.needs_hands()) ways.taken_up = approach.taken_up();
  diagrams_.sweep(mark, ways.hopeful);
  return ways;
}

// Without a landmark, the regression is to win. False if it was put off.
bool Regressions::gain(const Landmark* landmark, bool is_thorough, std::size_t most_nodes) {
  const Set stages =
      diagrams_.subtract(stages_.of(open_), landmark != nullptr ? landmark->is_gained : Set::none);
  if (stages == Set::none) return true;
  const std::optional<Ways> ways = find_ways(landmark, stages, is_thorough, most_nodes);
  if (!ways) return false;
  const auto& [hopeful, taken_up] = *ways;
  const Set asked = diagrams_.intersect(stages, taken_up ? has_room_for(*taken_up) : Set::all);
  Sets able;
  for (int vertex = 0; vertex < atlas_.size(); ++vertex)
    able.push_back(diagrams_.intersect(diagrams_.intersect(open_[vertex], asked), hopeful[vertex]));
  const Set helped = stages_.of(able);
  Sets doubts;
  for (int vertex = 0; vertex < atlas_.size(); ++vertex)
    doubts.push_back(diagrams_.subtract(diagrams_.intersect(open_[vertex], helped), able[vertex]));
  refute(doubts, hopeful, landmark);
  for (int vertex = 0; vertex < atlas_.size(); ++vertex)
    open_[vertex] = diagrams_.intersect(
        diagrams_.unite(diagrams_.subtract(open_[vertex], helped), doubts[vertex]), met_[vertex]);
  return true;
}

// The states in which the items of these levels could all be in hand, along with those that are.
Set Regressions::has_room_for(const std::set<int>& levels) {
  const World& world = space_.world;
  Number room = *world.carry - std::ssize(levels);
  std::vector<int> others;
  for (const ItemId item : world.items.ids()) {
    const int level = space_.level_of(item);
    if (level >= 0 && !levels.contains(level) && atlas_.is_held(level) != Set::none) others.push_back(level);
    if (level < 0 && is_in_hands(Location{world.variables[world.items[item].field(Field::location)].first}))
      --room;
  }
  std::ranges::sort(others);
  return symbolic::fewer_than(diagrams_, others, symbolic::in_hands, room + 1);
}

// Takes out of `doubts` what no play reaches. A stage is given up at the first state that may be reached.
void Regressions::refute(Sets& doubts, const Sets& hopeful, const Landmark* landmark) {
  const auto first_value = [&](int level) {
    return std::vector{space_.world.variables[space_.variables[level]].first};
  };
  Set given_up = Set::none;
  std::set<const Sets*> used;
  for (int vertex = 0; vertex < atlas_.size(); ++vertex) {
    while (!diagrams_.is_spent()) {
      const Set rest = diagrams_.subtract(doubts[vertex], given_up);
      if (rest == Set::none) break;
      const symbolic::Point state = symbolic::pick(diagrams_, rest, first_value);
      if (const Sets* tighter = refuter_.envelope_without(vertex, state, hopeful[vertex], met_)) {
        doubts[vertex] = diagrams_.intersect(doubts[vertex], (*tighter)[vertex]);
        used.insert(tighter);
      } else {
        note_lead(state, hopeful[vertex], landmark);
        given_up = diagrams_.unite(given_up, stages_.of(symbolic::set_of(diagrams_, state)));
      }
    }
  }
  for (const Sets* tighter : used) {
    for (int vertex = 0; vertex < atlas_.size(); ++vertex)
      met_[vertex] = diagrams_.intersect(met_[vertex], stages_.of((*tighter)[vertex]));
  }
}

void Regressions::note_lead(const symbolic::Point& state, Set hopeful, const Landmark* landmark) {
  Lead lead;
  for (const int level : refuter_.culprits(state, hopeful))
    lead.facts.push_back({space_.variables[level], state[level]});
  // A regression that ignores the clockwork cannot blame it, but a lamp is lost only once it is out.
  for (const int level : lead.facts.empty() ? std::set<int>() : atlas_.clockwork()) {
    if (space_.world.variables[space_.variables[level]].type == VarType::truth)
      lead.facts.push_back({space_.variables[level], state[level]});
  }
  if (landmark != nullptr) lead.lacking = {space_.variables[landmark->level], landmark->value};
  if (!lead.facts.empty() && std::ranges::count(leads_, lead.facts, &Lead::facts) == 0)
    leads_.push_back(std::move(lead));
}

}  // namespace faden::check::ratchet
