#include "words/phrase.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "words/implicit.hpp"
#include "words/inflection.hpp"
#include "words/narrator.hpp"
#include "words/nouns.hpp"

namespace faden {
namespace {

using Lines = std::vector<std::string>;

// Text that names nothing. The story may use any of the language's words, but not every number.
Lines other_texts(const World& world) {
  Lines texts{std::string(language_of(world.language).entry("words.other"))};
  constexpr int spare_texts = 8;
  for (int i = 0; i < spare_texts; ++i) texts.push_back(fmt::format("xyzzy{}", i));
  return texts;
}

// The most natural first.
Lines ways_to_name(const World& world, Noun noun, const PatternPart* gap) {
  if (gap == nullptr) return {""};
  if (noun == Noun::none) return other_texts(world);
  const Language& language = language_of(world.language);
  const GrammarCase grammar_case =
      find_grammar_case(split(gap->shown, '.').front()).value_or(GrammarCase::acc);
  const std::string form = inflected(language, world, noun, grammar_case, Article::none);
  const std::string with_article = inflected(language, world, noun, grammar_case, Article::definite);
  Lines ways;
  // In a longer name, such as "can of oil", the last word is seldom the noun.
  if (const auto words = split_words(form); words.size() == 2) ways.emplace_back(words.back());
  ways.push_back(with_article.ends_with(form) ? form : with_article);
  const Naming& naming = naming_of(world, noun);
  for (const std::string& word : naming.words) ways.push_back(fmt::format("{} {}", word, form));
  ways.push_back(source_word(world, noun));
  return ways;
}

std::string filled_in(const Pattern& pattern, std::string_view first, std::string_view second,
                      Value count = 0) {
  Lines words;
  for (const PatternPart& part : pattern.parts) {
    if (part.gap == Gap::number) {
      words.push_back(std::to_string(count));
    } else if (part.gap) {
      words.emplace_back(part.gap == Gap::second ? second : first);
    } else if (!part.optional || pattern.verb) {
      words.push_back(part.shown);
    }
  }
  return join(words, " ");
}

VerbId declared_verb(const World& world, const Action& action) {
  const auto& run = world.verbs[VerbId{action.index}].numbers;
  return run ? run->declared : VerbId{action.index};
}

Value number_for(const World& world, const Action& action) {
  return world.verbs[VerbId{action.index}].numbers.value_or(NumberRun{}).low;
}

bool can_express(const World& world, const Pattern& pattern, const Action& action) {
  const Verb& verb = world.verbs[VerbId{action.index}];
  if (pattern.find(Gap::direction) != nullptr) return verb.direction.has_value();
  const auto takes = [&](Gap gap, Noun noun) {
    const PatternPart* part = pattern.find(gap);
    if (part == nullptr) return noun == Noun::none;
    return part->slot == Slot::anything || is_item(world, noun);
  };
  const bool is_plain = pattern.intent == Intent::verb || pattern.intent == Intent::put_on;
  bool is_verb = is_plain && verb.builtin && pattern.builtin == verb.builtin;
  if (pattern.common != nullptr) is_verb = !verb.builtin && pattern.common->name == verb.name;
  if (pattern.verb) is_verb = *pattern.verb == declared_verb(world, action);
  if (verb.numbers.has_value() != (pattern.find(Gap::number) != nullptr)) return false;
  return is_verb && takes(Gap::first, action.noun1) && takes(Gap::second, action.noun2) &&
         pattern.find(Gap::source) == nullptr;
}

std::vector<const Pattern*> patterns_for(const World& world, const Vocabulary& vocabulary,
                                         const Action& action) {
  const auto [story, hooks, own, foreign, own_common, foreign_common] = vocabulary.patterns();
  const bool onto_surface = is_item(world, action.noun2) && world.items[action.noun2].is(Trait::surface);
  std::vector<const Pattern*> patterns;
  for (const bool suits : {true, false}) {
    for (const std::span<const Pattern> group : {own, story, hooks, foreign}) {
      for (const Pattern& pattern : group) {
        const bool says_onto = pattern.intent == Intent::put_on;
        if ((says_onto == onto_surface) == suits && can_express(world, pattern, action))
          patterns.push_back(&pattern);
      }
    }
  }
  return patterns;
}

Lines ways_to_go(const World& world, Direction direction) {
  const std::string key = fmt::format("directions.{}", name_of(direction));
  return {std::string(language_of(world.language).entry(key)), std::string(name_of(direction))};
}

Lines ways_to_choose(const World& world, const State& state, ChoiceId id) {
  const Choice& choice = world.choices[id];
  if (choice.kind == ChoiceKind::other_answer) return other_texts(world);
  if (choice.kind == ChoiceKind::listed) {
    const std::vector<ChoiceId> listed = listed_choices(world, state);
    return {std::to_string(std::ranges::find(listed, id) - listed.begin() + 1)};
  }
  return choice.answers;
}

// A story's own verb has no English, so it keeps its first phrase.
std::string command_in_english(const World& world, const Action& action) {
  const VerbId verb = declared_verb(world, action);
  if (world.dialect) return world.verbs[verb].name;
  const auto shown = [&](Noun noun) { return noun == Noun::none ? "…" : naming_of(world, noun).shown; };
  const bool is_own = !world.verbs[verb].builtin && has_phrase(world, verb);
  for (const Pattern& pattern : world.verbs[verb].builtin ? english().patterns : english().common_patterns) {
    if (!is_own && can_express(world, pattern, action))
      return filled_in(pattern, shown(action.noun1), shown(action.noun2));
  }
  const auto own = std::ranges::find(world.phrases, verb, &Phrase::verb);
  if (own == world.phrases.end()) return world.verbs[verb].name;
  Lines words;
  for (const PhrasePart& part : own->parts) {
    words.push_back(part.word.empty() ? shown(part.noun == 2 ? action.noun2 : action.noun1) : part.word);
    if (part.is_number) words.back() = std::to_string(number_for(world, action));
  }
  return join(words, " ");
}

}  // namespace

Phraser::Phraser(const World& world)
    : world_(&world), parser_(world), vocabulary_(std::make_shared<const Vocabulary>(world)) {}

std::string Phraser::phrase(const State& state, const Action& action) {
  const World& world = *world_;
  if (action.kind == Action::Kind::choice)
    return first_that_reads(ways_to_choose(world, state, ChoiceId{action.index}), state, action);
  if (action.kind == Action::Kind::page) {
    const Place& page = world.places[PlaceId{action.index}];
    return first_that_reads({page.name, page.key, "#" + page.name}, state, action);
  }
  if (world.dialect) return first_that_reads({world.verbs[VerbId{action.index}].name}, state, action);
  const auto direction = world.verbs[VerbId{action.index}].direction;
  const std::string just =
      implied_by(world, state, action) ? fmt::format("{} ", vocabulary_->language().entry("words.just")) : "";
  for (const Pattern* pattern : patterns_for(world, *vocabulary_, action)) {
    const Lines firsts = direction ? ways_to_go(world, *direction)
                                   : ways_to_name(world, action.noun1, pattern->find(Gap::first));
    Lines lines;
    for (const std::string& second : ways_to_name(world, action.noun2, pattern->find(Gap::second))) {
      for (const std::string& first : firsts)
        lines.push_back(just + lower_case(filled_in(*pattern, first, second, number_for(world, action))));
    }
    if (std::string line = first_that_reads(lines, state, action); !line.empty()) return line;
  }
  return {};
}

std::string Phraser::first_that_reads(const std::vector<std::string>& lines, const State& state,
                                      const Action& action) {
  for (const std::string& line : lines) {
    if (trim(line).starts_with('@') || line.find('\n') != std::string::npos) continue;
    parser_.forget();
    parser_.begin(line);
    if (parser_.next(state) == Command(action) && !parser_.next(state)) return line;
  }
  return {};
}

std::string describe(const World& world, const State& state, const Action& action) {
  if (action.kind == Action::Kind::page)
    return fmt::format("opening the page \"{}\"", world.places[PlaceId{action.index}].plain_title);
  if (action.kind == Action::Kind::choice) {
    const Choice& choice = world.choices[ChoiceId{action.index}];
    if (choice.kind == ChoiceKind::listed)
      return fmt::format("choosing \"{}\"", Narrator(world).line(state, choice.label));
    return choice.answers.empty() ? "any other answer"
                                  : fmt::format("answering \"{}\"", choice.answers.front());
  }
  const Verb& verb = world.verbs[VerbId{action.index}];
  if (verb.direction) return fmt::format("going {}", name_of(*verb.direction));

  return fmt::format("\"{}\"", command_in_english(world, action));
}

}  // namespace faden
