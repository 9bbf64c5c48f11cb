#include "check/ratchet/errands.hpp"

#include <algorithm>
#include <ranges>

#include "check/ratchet/symbolic/queries.hpp"

namespace faden::check::ratchet {

Errands::Errands(Atlas& atlas, const Sets& envelope, const Stages& stages, Tactician& tactician,
                 Refuter& refuter)
    : atlas_(atlas),
      space_(atlas.space()),
      diagrams_(space_.diagrams),
      stages_(stages),
      tactician_(tactician),
      refuter_(refuter),
      open_(envelope) {
  for (int stand = 0; stand < atlas.size(); ++stand) {
    met_.push_back(stages.of(envelope[stand]));
    if (atlas.place_of(stand).kind == PlaceKind::ending) open_[stand] = Set::none;
  }
}

bool Errands::are_done() const {
  return !diagrams_.is_spent() && std::ranges::all_of(open_, [](Set states) { return states == Set::none; });
}

template <class Test>
Sets Errands::at_stands(Set states, Test test) const {
  Sets sets;
  for (int stand = 0; stand < atlas_.size(); ++stand) sets.push_back(test(stand) ? states : Set::none);
  return sets;
}

void Errands::unburden() {
  const auto is_safe = [&](int stand) {
    return atlas_.is_spot(stand) || atlas_.place_of(stand).outcome == Outcome::win;
  };
  const auto allowed = [&](int stand, const Option* option, const Step& step) {
    const bool is_needed = option == nullptr || !atlas_.is_spot(stand);
    return is_needed && atlas_.taken_up_by(step).empty() ? step.guard : Set::none;
  };
  Approach way_out(atlas_, at_stands(Set::all, is_safe), {allowed, met_});
  way_out.widen();
  for (int stand = 0; stand < atlas_.size(); ++stand)
    open_[stand] = diagrams_.subtract(
        open_[stand], atlas_.is_spot(stand) ? can_put_down(stand, way_out) : way_out.at(stand));
}

Set Errands::can_put_down(int stand, Approach& way_out) {
  Set states = Set::none;
  for (const Option& option : atlas_.stands()[stand].options) {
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

// An errand is cheap once the others have left it few stages, so one that grows large waits for them.
void Errands::advance(bool is_thorough) {
  std::vector<const Notch*> waiting;
  for (const Notch& notch : stages_.notches()) waiting.push_back(&notch);
  waiting.push_back(nullptr);
  for (std::size_t most_nodes = 300'000; !waiting.empty() && !diagrams_.is_spent(); most_nodes *= 30) {
    std::erase_if(waiting, [&](const Notch* notch) { return gain(notch, is_thorough, most_nodes); });
    // What is left by then is mostly a dead end, which other searches can show.
    if (is_thorough) break;
  }
}

// Nothing if it was put off.
std::optional<Errands::Ways> Errands::find_ways(const Notch* notch, Set stages, bool is_thorough,
                                                std::size_t most_nodes) {
  Sets met;
  for (const Set known : met_) met.push_back(diagrams_.intersect(stages, known));
  const auto is_target = [&](int stand) {
    return notch != nullptr ? atlas_.is_spot(stand) : atlas_.place_of(stand).outcome == Outcome::win;
  };
  Approach approach(atlas_, at_stands(notch != nullptr ? notch->is_gained : Set::all, is_target),
                    tactician_.tactics_for(notch, met, is_thorough));
  const symbolic::Diagrams::Mark mark = diagrams_.mark();
  if (!(is_thorough || tactician_.has_commotion(met) ? approach.widen(most_nodes) : approach.widen())) {
    diagrams_.sweep(mark, {});
    return std::nullopt;
  }
  Ways ways;
  for (int stand = 0; stand < atlas_.size(); ++stand) ways.hopeful.push_back(approach.at(stand));
  if (approach.needs_hands()) ways.taken_up = approach.taken_up();
  diagrams_.sweep(mark, ways.hopeful);
  return ways;
}

// Without a notch, the errand is to win. False if it was put off.
bool Errands::gain(const Notch* notch, bool is_thorough, std::size_t most_nodes) {
  const Set stages = diagrams_.subtract(stages_.of(open_), notch != nullptr ? notch->is_gained : Set::none);
  if (stages == Set::none) return true;
  const std::optional<Ways> ways = find_ways(notch, stages, is_thorough, most_nodes);
  if (!ways) return false;
  const auto& [hopeful, taken_up] = *ways;
  const Set asked = diagrams_.intersect(stages, taken_up ? has_room_for(*taken_up) : Set::all);
  Sets able;
  for (int stand = 0; stand < atlas_.size(); ++stand)
    able.push_back(diagrams_.intersect(diagrams_.intersect(open_[stand], asked), hopeful[stand]));
  const Set helped = stages_.of(able);
  Sets doubts;
  for (int stand = 0; stand < atlas_.size(); ++stand)
    doubts.push_back(diagrams_.subtract(diagrams_.intersect(open_[stand], helped), able[stand]));
  refute(doubts, hopeful, notch);
  for (int stand = 0; stand < atlas_.size(); ++stand)
    open_[stand] = diagrams_.intersect(
        diagrams_.unite(diagrams_.subtract(open_[stand], helped), doubts[stand]), met_[stand]);
  return true;
}

// The states in which the items of these levels could all be in hand, along with those that are.
Set Errands::has_room_for(const std::set<int>& levels) {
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
void Errands::refute(Sets& doubts, const Sets& hopeful, const Notch* notch) {
  const auto first_value = [&](int level) {
    return std::vector{space_.world.variables[space_.variables[level]].first};
  };
  Set given_up = Set::none;
  std::set<const Sets*> used;
  for (int stand = 0; stand < atlas_.size(); ++stand) {
    while (!diagrams_.is_spent()) {
      const Set rest = diagrams_.subtract(doubts[stand], given_up);
      if (rest == Set::none) break;
      const symbolic::Point state = symbolic::pick(diagrams_, rest, first_value);
      if (const Sets* tighter = refuter_.envelope_without(stand, state, hopeful[stand], met_)) {
        doubts[stand] = diagrams_.intersect(doubts[stand], (*tighter)[stand]);
        used.insert(tighter);
      } else {
        note_lead(state, hopeful[stand], notch);
        given_up = diagrams_.unite(given_up, stages_.of(symbolic::set_of(diagrams_, state)));
      }
    }
  }
  for (const Sets* tighter : used) {
    for (int stand = 0; stand < atlas_.size(); ++stand)
      met_[stand] = diagrams_.intersect(met_[stand], stages_.of((*tighter)[stand]));
  }
}

void Errands::note_lead(const symbolic::Point& state, Set hopeful, const Notch* notch) {
  Lead lead;
  for (const int level : refuter_.culprits(state, hopeful))
    lead.facts.push_back({space_.variables[level], state[level]});
  // An errand that ignores the clockwork cannot blame it, but a lamp is lost only once it is out.
  for (const int level : lead.facts.empty() ? std::set<int>() : atlas_.clockwork()) {
    if (space_.world.variables[space_.variables[level]].type == VarType::truth)
      lead.facts.push_back({space_.variables[level], state[level]});
  }
  if (notch != nullptr) lead.lacking = {space_.variables[notch->level], notch->value};
  if (!lead.facts.empty() && std::ranges::count(leads_, lead.facts, &Lead::facts) == 0)
    leads_.push_back(std::move(lead));
}

}  // namespace faden::check::ratchet
