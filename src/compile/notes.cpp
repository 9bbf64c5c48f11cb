#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "compile/passes.hpp"

// What an author seldom means.
namespace faden::compiler {
namespace {

bool covers(Noun general, Noun special) { return general == Noun::none || general == special; }

// Whether `first`, which is tried earlier, takes every action of this verb that `second` would fit.
bool hides(const Rule& first, const Rule& second) {
  const bool is_everywhere = first.owner != Rule::Owner::place;
  const bool same_place = second.owner == Rule::Owner::place && second.owner_index == first.owner_index;
  return (is_everywhere || same_place) && covers(first.noun1, second.noun1) &&
         covers(first.noun2, second.noun2) && std::ranges::includes(first.verbs, second.verbs);
}

// Whether `first`, which is tried earlier and is more general in its nouns, takes some actions that `second`
// was written for. A `before` rule is meant to, and so is one that names more than the later one.
bool hides_in_part(const Rule& first, const Rule& second) {
  const bool is_elsewhere = first.owner == Rule::Owner::place && second.owner == Rule::Owner::place &&
                            first.owner_index != second.owner_index;
  const auto can_meet = [](Noun a, Noun b) { return covers(a, b) || covers(b, a); };
  const auto is_left_open = [](Noun general, Noun special) {
    return general == Noun::none && special != Noun::none;
  };
  // A last resort such as `on give _ to self` expects the things given to have rules of their own.
  const bool is_last_resort = second.owner == Rule::Owner::second_noun && second.noun1 == Noun::none;
  return first.phase == second.phase && !is_elsewhere && !is_last_resort &&
         can_meet(first.noun1, second.noun1) && can_meet(first.noun2, second.noun2) &&
         (is_left_open(first.noun1, second.noun1) || is_left_open(first.noun2, second.noun2)) &&
         std::ranges::find_first_of(first.verbs, second.verbs) != first.verbs.end();
}

using DecidingRules = std::map<std::pair<Noun, int>, std::vector<const Rule*>>;

const Rule* partial_hider(const DecidingRules& deciding, const Rule& rule) {
  if (rule.noun1 == Noun::none && rule.noun2 == Noun::none) return nullptr;
  for (const Noun noun : {Noun::none, rule.noun1}) {
    for (auto group = deciding.lower_bound({noun, -1});
         group != deciding.end() && (group->first.first == noun || rule.noun1 == Noun::none); ++group) {
      const auto found =
          std::ranges::find_if(group->second, [&](const Rule* first) { return hides_in_part(*first, rule); });
      if (found != group->second.end()) return *found;
    }
  }
  return nullptr;
}

void note_hidden_rules(Compilation& c) {
  std::vector<const Rule*> rules;
  for (const Rule& rule : c.rules) {
    if (rule.phase != Phase::after) rules.push_back(&rule);
  }
  // The rules lie in file order, so their addresses break ties.
  std::ranges::sort(rules, {}, [](const Rule* rule) { return std::tuple(rule->phase, rule->owner, rule); });
  // By first noun, so that a story with thousands of items does not compare all pairs.
  DecidingRules deciding;
  const auto place_of = [](const Rule& rule) {
    return rule.owner == Rule::Owner::place ? rule.owner_index : -1;
  };
  for (const Rule* rule : rules) {
    const Rule* hider = nullptr;
    for (const Noun noun : {Noun::none, rule->noun1}) {
      for (const int place : {-1, place_of(*rule)}) {
        const auto& earlier = deciding[{noun, place}];
        const auto found =
            std::ranges::find_if(earlier, [&](const Rule* first) { return hides(*first, *rule); });
        if (found != earlier.end()) hider = *found;
      }
    }
    // An item's own rule is meant to hide the one that it copies with `like`.
    if (hider != nullptr && !rule->is_copied) {
      c.world.remarks.push_back({RemarkKind::note, rule->pos, "",
                                 fmt::format("the rule at {} always takes this rule's actions first",
                                             line_seen_from(c, rule->pos, hider->pos))});
    } else if (const Rule* general = rule->is_copied ? nullptr : partial_hider(deciding, *rule)) {
      c.world.remarks.push_back(
          {RemarkKind::note, rule->pos, "",
           fmt::format("the more general rule at {} takes some of this rule's actions first",
                       line_seen_from(c, rule->pos, general->pos))});
    }
    if (rule->always_decides && hider == nullptr) deciding[{rule->noun1, place_of(*rule)}].push_back(rule);
  }
}

void note_surplus_nouns(Compilation& c) {
  for (const Rule& rule : c.rules) {
    const auto has_slots = [&](Shape shape) {
      return (rule.noun1 == Noun::none || shape.first != Slot::empty) &&
             (rule.noun2 == Noun::none || shape.second != Slot::empty);
    };
    const auto may_fit = [&](VerbId verb) {
      return std::ranges::any_of(c.world.verbs[verb].shapes, has_slots);
    };
    if (rule.is_copied || std::ranges::any_of(rule.verbs, may_fit)) continue;
    c.world.remarks.push_back(
        {RemarkKind::note, rule.pos, "",
         rule.noun2 != Noun::none
             ? "no phrase of this rule's verb has a second noun; in an item, the first is that item"
             : "no phrase of this rule's verb has a noun; write '_' for one, as in \"eat _\""});
  }
}

void note_unread_variables(Compilation& c) {
  for (const VarId id : c.world.variables.ids()) {
    if (!c.set_variables.contains(number(id)) || c.read_variables.contains(number(id))) continue;
    const Variable& variable = c.world.variables[id];
    c.world.remarks.push_back(
        {RemarkKind::note, variable.pos, "", fmt::format("'{}' is set, but never read", variable.name)});
  }
}

}  // namespace

void add_notes(Compilation& c) {
  note_hidden_rules(c);
  note_skipped_checks(c);
  note_surplus_nouns(c);
  note_unread_variables(c);
}

}  // namespace faden::compiler
