#include "shell/screens/commands.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "engine/scope.hpp"

namespace faden::shell {
namespace {

// More would bury the usual verbs.
constexpr int most_own_verbs_in_front = 8;

const Verb& verb_of(const World& world, const Action& action) { return world.verbs[VerbId{action.index}]; }

constexpr std::string_view gap_mark = "…";

// Of all the runs of this one's verb.
std::pair<Value, Value> range_of(const World& world, const NumberRun& run) {
  std::pair range{run.low, run.high};
  for (const Verb& verb : world.verbs) {
    if (verb.numbers && verb.numbers->declared == run.declared)
      range = {std::min(range.first, verb.numbers->low), std::max(range.second, verb.numbers->high)};
  }
  return range;
}

std::string with_word_replaced(std::string_view line, std::string_view old, std::string_view word) {
  std::vector<std::string_view> words = split_words(line);
  if (const auto found = std::ranges::find(words.rbegin(), words.rend(), old); found != words.rend())
    *found = word;
  return join(std::vector<std::string>(words.begin(), words.end()), " ");
}

// The line as it stands, and the signs that can follow.
NextParts keypad(const World& world, const Draft& draft) {
  const auto [low, high] = range_of(world, *world.verbs[*draft.verb].numbers);
  NextParts next;
  if (parse_integer(draft.digits)) {
    const std::string line = with_word_replaced(draft.numbered, gap_mark, draft.digits);
    next.parts.push_back({line, line});
  }
  if (draft.digits.size() >= std::to_string(draft.digits.starts_with('-') ? low : high).size()) return next;
  for (const char sign : std::string_view(low < 0 && draft.digits.empty() ? "0123456789-" : "0123456789")) {
    Draft longer = draft;
    longer.digits += sign;
    next.parts.push_back({std::string(1, sign), std::move(longer)});
  }
  return next;
}

bool suits_both(const World& world, const State& state, const Action& action) {
  if (!is_item(world, action.noun2)) return false;
  const Item& item = world.items[action.noun1];
  const Item& other = world.items[action.noun2];
  const auto is_held = [&](ItemId id) { return is_in_hands(where(world, state, id)); };
  switch (verb_of(world, action).builtin.value_or(Builtin::wait)) {
    case Builtin::unlock: return item.key != Noun::none && is_held(action.noun2);
    case Builtin::put:
      return is_held(action.noun1) && (other.is(Trait::container) || other.is(Trait::surface));
    case Builtin::give: return is_held(action.noun1) && other.is(Trait::person);
    default: return false;
  }
}

bool suits(const World& world, const State& state, const Action& action) {
  if (action.noun2 != Noun::none) return suits_both(world, state, action);
  const Item& item = world.items[action.noun1];
  const bool is_held = is_in_hands(where(world, state, action.noun1));
  const auto builtin = verb_of(world, action).builtin;
  if (!builtin) {
    const auto is_own = [](const Verb& verb) { return !verb.builtin && !verb.numbers; };
    return std::ranges::count_if(world.verbs, is_own) <= most_own_verbs_in_front;
  }
  switch (*builtin) {
    case Builtin::examine: return true;
    case Builtin::read:
    case Builtin::use: return !item.is(Trait::person);
    case Builtin::take:
      return !is_held && !item.is(Trait::fixed) && !item.is(Trait::scenery) && !item.is(Trait::person);
    case Builtin::drop: return is_held;
    case Builtin::open:
    case Builtin::close: return item.is(Trait::openable);
    case Builtin::wear:
    case Builtin::remove: return item.is(Trait::wearable);
    case Builtin::light:
    case Builtin::extinguish: return item.is(Trait::light);
    case Builtin::talk: return item.is(Trait::person);
    default: return false;
  }
}

bool is_likely(const World& world, const State& state, const Draft& draft, const Action& action) {
  if (!draft.verb) return draft.noun ? suits(world, state, action) : !verb_of(world, action).direction;
  const Noun open = draft.noun ? action.noun2 : action.noun1;
  return is_item(world, open) && in_reach(world, state, open);
}

// Whether the action has no noun beyond the part that comes next.
bool is_whole(const Draft& draft, const Action& action) {
  if (draft.verb && draft.noun) return true;
  return action.noun2 == Noun::none && (draft.verb || draft.noun || action.noun1 == Noun::none);
}

bool goes_on_from(const World& world, const Draft& draft, const Action& action) {
  if (action.kind != Action::Kind::verb || action.noun1 != draft.noun.value_or(action.noun1)) return false;
  // One run stands for all, or the buttons would give away the numbers that matter.
  if (const auto& run = verb_of(world, action).numbers; run && run->low != range_of(world, *run).first)
    return false;
  if (draft.verb) {
    const bool adds_a_noun = action.noun2 != Noun::none || (!draft.noun && action.noun1 != Noun::none);
    return VerbId{action.index} == draft.verb && adds_a_noun;
  }
  // With no item picked, that leaves the verbs which need none in reach.
  return draft.noun || action.noun1 == Noun::none ||
         std::ranges::count(verb_of(world, action).shapes, Slot::anything, &Shape::first) > 0;
}

// What the lines have in common at both ends, with "…" between.
std::string with_gap(const std::vector<std::string>& lines) {
  const std::vector<std::string_view> words = split_words(lines.front());
  std::ptrdiff_t head = std::ssize(words);
  std::ptrdiff_t tail = head;
  for (const std::string& line : lines) {
    const std::vector<std::string_view> other = split_words(line);
    head = std::min(head, std::ranges::mismatch(words, other).in1 - words.begin());
    tail =
        std::min(tail, std::ranges::mismatch(words.rbegin(), words.rend(), other.rbegin(), other.rend()).in1 -
                           words.rbegin());
  }
  std::vector<std::string> kept(words.begin(), words.begin() + head);
  kept.emplace_back(gap_mark);
  kept.insert(kept.end(), words.end() - std::min(tail, std::ssize(words) - head), words.end());
  return join(kept, " ");
}

// One button for each next part, in the order of the actions.
std::vector<NextParts::Part> parts_for(const StoryPlay& play, const Draft& draft,
                                       const std::vector<Action>& actions) {
  constexpr std::size_t enough_for_a_label = 6;
  std::map<Action, std::vector<std::string>> lines;  // by the action, or else by its part up to the gap
  for (const Action& action : actions) {
    const bool stands_alone = is_whole(draft, action);
    const Noun known = draft.verb || draft.noun ? action.noun1 : Noun::none;
    const Action gap = Action::of(VerbId{action.index}, known, Noun{noun_count(play.session.world())});
    if (!stands_alone && lines[gap].size() == enough_for_a_label) continue;
    std::string line = play.phrase(action);
    if (const auto& run = verb_of(play.session.world(), action).numbers)
      line = with_word_replaced(line, std::to_string(run->low), gap_mark);
    if (!line.empty()) lines[stands_alone ? action : gap].push_back(std::move(line));
  }
  std::vector<NextParts::Part> parts;
  for (const auto& [start, group] : lines) {
    const auto noun = draft.verb ? start.noun1 : draft.noun;
    const VerbId verb{start.index};
    if (group.size() > 1)
      parts.push_back({with_gap(group), Draft{noun, verb}});
    else if (group.size() == 1 && verb_of(play.session.world(), start).numbers)
      parts.push_back({group.front(), Draft{.verb = verb, .numbered = group.front()}});
    else if (group.size() == 1)
      parts.push_back({group.front(), group.front()});
  }
  return parts;
}

}  // namespace

NextParts next_parts(const StoryPlay& play, const Draft& draft) {
  const World& world = play.session.world();
  const State& state = play.session.state();
  if (has_lines_for_verbs(world)) return next_words(play, draft);
  if (!draft.numbered.empty()) return keypad(world, draft);
  std::vector<Action> likely;
  std::vector<Action> others;
  for (const Action& action : offered_actions(world, state)) {
    if (goes_on_from(world, draft, action))
      (is_likely(world, state, draft, action) ? likely : others).push_back(action);
  }
  const bool shows_others = draft.more || likely.empty();
  NextParts next{parts_for(play, draft, shows_others ? others : likely), !shows_others && !others.empty()};
  if (draft.verb) std::ranges::sort(next.parts, {}, &NextParts::Part::label);
  return next;
}

}  // namespace faden::shell
