#include "words/vocabulary.hpp"

#include <algorithm>

#include "base/scripts.hpp"
#include "base/text.hpp"
#include "words/inflection.hpp"

namespace faden {
namespace {

// Shorter stems would let any small word stand for any other.
constexpr std::size_t shortest_stem = 3;

void add_all(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

Words listed_words(const Language& language, std::string_view key) {
  Words words;
  for (const std::string& entry : language.list(key)) words.push_back(word_of(entry));
  return words;
}

Words with_english(const Language& language, std::string_view key) {
  Words words = listed_words(language, key);
  if (&language != &english()) add_all(words, listed_words(english(), key));
  return words;
}

Name name_for(const Naming& naming) {
  Name name{{words_of(naming.shown)}, {}};
  for (const std::string& form : naming.forms) {
    if (!form.empty()) name.wholes.push_back(words_of(form));
  }
  for (const Words& whole : name.wholes) add_all(name.words, whole);
  for (const std::string& word : naming.words) add_all(name.words, words_of(word));
  return name;
}

Pattern pattern_for(const World& world, const Phrase& phrase, const Words& articles) {
  Pattern pattern{.builtin = world.verbs[phrase.verb].builtin, .verb = phrase.verb};
  for (const PhrasePart& part : phrase.parts) {
    if (part.is_number) {
      pattern.parts.push_back({.gap = Gap::number});
      continue;
    }
    if (part.word.empty()) {
      const Gap noun = part.noun == 2 ? Gap::second : Gap::first;
      pattern.parts.push_back(
          {.gap = pattern.builtin == Builtin::go ? Gap::direction : noun, .slot = part.slot});
    }
    for (const Token& token : tokenize(part.word)) {
      // At either end an article is something else, like the "ein" of "schalte _ ein".
      const bool is_inner = &part != &phrase.parts.front() && &part != &phrase.parts.back();
      const bool optional = token.kind != Token::Kind::word || (is_inner && contains(articles, token.word));
      pattern.parts.push_back({.words = {token.word}, .shown = token.text, .optional = optional});
    }
  }
  return pattern;
}

bool has_same_form(const Pattern& own, const Pattern& common) {
  auto part = own.parts.begin();
  for (const PatternPart& other : common.parts) {
    const bool fits = part != own.parts.end() && part->gap == other.gap &&
                      (other.gap || contains(other.words, part->words.front()));
    if (!fits && !other.optional) return false;
    if (fits) ++part;
  }
  return part == own.parts.end();
}

Slot first_slot(const Pattern& pattern) {
  const PatternPart* first = pattern.find(Gap::first);
  return first == nullptr ? Slot::empty : first->slot;
}

}  // namespace

Vocabulary::Vocabulary(const World& world) : language_(&language_of(world.language)) {
  articles = listed_words(*language_, "words.articles");
  courtesies = with_english(*language_, "words.please");
  conjunctions = with_english(*language_, "words.and");
  sequels = with_english(*language_, "words.then");
  everything = with_english(*language_, "words.all");
  possessives = with_english(*language_, "words.possessives");
  selves = with_english(*language_, "words.me");
  stand_ins = listed_words(*language_, "pronouns.any");
  plural_rules_ = language_->list("plurals.rules");
  for (const Language* source : {language_, &english()}) {
    for (const std::string& entry : source->list("words.except")) exceptions.push_back(words_of(entry));
  }
  for (std::size_t i = 0; i < pronouns.size(); ++i) {
    const auto gender = static_cast<Gender>(number(Gender::masculine) + i);
    pronouns[i] = with_english(*language_, std::string("pronouns.").append(name_of(gender)));
  }
  endings_.emplace_back();
  for (const Word& ending : listed_words(*language_, "words.endings")) endings_.push_back(ending.plain);
  has_compounds_ = language_->entry("words.compounds") == "yes";

  for (const Language* source : {language_, &english()}) {
    for (std::size_t way = 0; way < direction_names.size(); ++way) {
      for (const std::string& entry : source->list(std::string("directions.").append(direction_names[way])))
        directions_.emplace_back(without_articles(words_of(entry)), static_cast<Direction>(way));
    }
  }
  for (const Phrase& phrase : world.phrases) {
    phrases_.push_back(pattern_for(world, phrase, articles));
    add_synonyms(phrases_.back(), *language_);
  }
  for (int noun = 0; noun < noun_count(world); ++noun)
    nouns_.push_back(name_for(naming_of(world, Noun{noun})));
  for (const Place& place : world.places) {
    if (place.plain_title.find('.') != std::string::npos)
      dotted_titles_.push_back(words_of(place.plain_title));
  }
  const auto groups = patterns();
  std::vector<Pattern> hooks;
  for (const std::span<const Pattern> group : std::span(groups).last(2)) {
    for (const Pattern& pattern : group) {
      const auto is_hooked = [&](std::string_view name) {
        const auto verb = find_verb(world, name);
        return verb && !has_phrase(world, *verb);
      };
      if (!is_hooked(pattern.common->name) && !is_hooked(pattern.common->instead)) continue;
      hooks.push_back(pattern);
      hooks.back().is_hook = true;
    }
  }
  hooks_ = std::move(hooks);
}

std::array<std::span<const Pattern>, 6> Vocabulary::patterns() const {
  const auto foreign = [&](std::span<const Pattern> group) {
    return group.first(language_ == &english() ? 0 : group.size());
  };
  return {phrases_,
          hooks_,
          language_->patterns,
          foreign(english().patterns),
          language_->common_patterns,
          foreign(english().common_patterns)};
}

bool Vocabulary::lends_to(const Pattern& common, VerbId verb) const {
  const auto is_usual = [&](const Pattern& own) {
    const auto is_alike = [&](const Pattern& other) {
      return other.common == common.common && has_same_form(own, other);
    };
    return std::ranges::any_of(language_->common_patterns, is_alike) ||
           std::ranges::any_of(english().common_patterns, is_alike);
  };
  return std::ranges::count(phrases_, verb, &Pattern::verb) == 0 ||
         std::ranges::any_of(phrases_, [&](const Pattern& own) {
           return own.verb == verb && first_slot(own) == first_slot(common) && is_usual(own);
         });
}

Name Vocabulary::name(const Place& place) {
  std::string title = place.plain_title.empty() ? place.name : place.plain_title;
  std::ranges::replace(title, '_', ' ');
  return name_for({.shown = title, .words = {place.name}});
}

bool Vocabulary::bends_to(const Word& typed, const Word& known) const {
  const auto is_ending = [&](std::string_view text) { return std::ranges::count(endings_, text) != 0; };
  const auto share_stem = [&](std::string_view a, std::string_view b) {
    const auto common = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    for (std::size_t stem = common; stem >= shortest_stem; --stem) {
      if (is_ending(a.substr(stem)) && is_ending(b.substr(stem))) return true;
    }
    return has_compounds_ && a.size() >= shortest_stem && b.size() >= a.size() + shortest_stem &&
           b.ends_with(a);
  };
  return same(typed, known) || share_stem(typed.plain, known.plain) ||
         share_stem(typed.spelled, known.spelled) ||
         (typed.plain[0] == known.plain[0] && typed.plain == with_ending(known.plain, plural_rules_));
}

bool Vocabulary::is_plural(const Name& name, const Token& typed) const {
  const Words& shown = name.wholes.front();
  // As typed, since an accent may tell a case from the plural.
  const std::string text = lower_case(typed.text);
  return !contains(shown, typed.word) &&
         std::ranges::any_of(shown, [&](const Word& known) { return bends_to(typed.word, known); }) &&
         std::ranges::any_of(language_->list("plurals.endings"),
                             [&](const std::string& ending) { return text.ends_with(ending); });
}

std::optional<Number> Vocabulary::count(const Token& token) const {
  for (const Language* source : {language_, &english()}) {
    const auto numerals = source->list("numbers.words");
    for (std::size_t index = 0; index < numerals.size(); ++index) {
      if (contains(words_of(numerals[index]), token.word)) return index + 1;
    }
  }
  return parse_typed_integer(token.text);
}

bool Vocabulary::is_named_by(const Name& name, const Word& typed) const {
  return std::ranges::any_of(name.words, [&](const Word& known) { return bends_to(typed, known); });
}

Words Vocabulary::without_articles(const Words& words) const {
  // No article comes last, so the "a" of "vitamin a" stays.
  Words rest;
  for (const Word& word : words) {
    if (&word == &words.back() || !contains(articles, word)) rest.push_back(word);
  }
  return rest;
}

Fit Vocabulary::fit(const Name& name, const Words& typed) const {
  bool is_bent = false;
  for (const Word& word : typed) {
    if (contains(name.words, word) || (&word != &typed.back() && contains(articles, word))) continue;
    if (!is_named_by(name, word)) return Fit::none;
    is_bent = true;
  }
  if (typed.empty()) return Fit::none;
  const Words bare = without_articles(typed);
  const auto bends = [&](const Word& a, const Word& b) { return bends_to(a, b); };
  Fit best = is_bent ? Fit::bent_part : Fit::part;
  for (const Words& whole : name.wholes) {
    if (same(whole, typed)) return Fit::verbatim;
    if (std::ranges::equal(bare, without_articles(whole), bends))
      best = is_bent ? Fit::bent_whole : Fit::whole;
  }
  return best;
}

std::optional<Direction> Vocabulary::direction(TokenSpan tokens) const {
  const Words typed = without_articles(words_of(tokens));
  for (const auto& [words, way] : directions_) {
    if (same(words, typed)) return way;
  }
  return std::nullopt;
}

bool Vocabulary::begins_command(const Word& word) const {
  for (const std::span<const Pattern> group : patterns()) {
    for (const Pattern& pattern : group) {
      for (const PatternPart& part : pattern.parts) {
        if (contains(part.words, word)) return true;
        if (!part.optional) break;
      }
    }
  }
  return std::ranges::any_of(directions_, [&](const auto& entry) { return same(entry.first.front(), word); });
}

bool Vocabulary::is_command_word(const Word& word) const {
  const auto has_it = [&](const Words& words) { return contains(words, word); };
  for (const std::span<const Pattern> group : patterns()) {
    for (const Pattern& pattern : group) {
      if (std::ranges::any_of(pattern.parts, has_it, &PatternPart::words)) return true;
    }
  }
  return has_it(articles) || has_it(conjunctions) || has_it(sequels) || has_it(everything) ||
         has_it(possessives) || std::ranges::any_of(exceptions, has_it) ||
         std::ranges::any_of(pronouns, has_it) ||
         std::ranges::any_of(directions_, has_it, &std::pair<Words, Direction>::first);
}

bool Vocabulary::is_noun_word(const Word& word) const {
  return std::ranges::any_of(nouns_, [&](const Name& name) { return is_named_by(name, word); });
}

bool Vocabulary::is_inside_name(const Words& run) const {
  const auto equal = [](const Word& a, const Word& b) { return same(a, b); };
  const auto has_run = [&](const Words& whole) { return !std::ranges::search(whole, run, equal).empty(); };
  return std::ranges::any_of(dotted_titles_, has_run) || std::ranges::any_of(nouns_, [&](const Name& name) {
           return std::ranges::any_of(name.wholes, has_run);
         });
}

}  // namespace faden
