#include "words/inflection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "world/plural.hpp"

namespace faden {
namespace {

bool is_capitalized(std::string_view word) {
  const char32_t first = word.empty() ? U' ' : pop_character(word);
  return to_lower(first) != first;
}

std::string declined_adjective(const Language& language, std::string_view word, std::string_view ending) {
  const std::string_view comma = word.ends_with(',') ? "," : "";
  const std::string_view bare = word.substr(0, word.size() - comma.size());
  for (const std::string& old : language.list("adjectives.endings")) {
    if (bare.size() > old.size() + 1 && bare.ends_with(old))
      return fmt::format("{}{}{}", bare.substr(0, bare.size() - old.size()), ending, comma);
  }
  return std::string(word);
}

// The noun is the first word with a capital, and the adjectives stand before it. What follows never changes.
std::string declined(const Language& language, std::string_view name, std::string_view adjective_ending,
                     std::span<const std::string> noun_rules) {
  const std::vector<std::string_view> words = split_words(name);
  const auto noun = std::ranges::find_if(words, is_capitalized);
  if (noun == words.end()) return std::string(name);
  // In "Schweizer Messer" the first capital is not the noun, and in "Flasche Wein" it is.
  const bool noun_is_clear = noun + 1 == words.end() || !is_capitalized(noun[1]);
  std::vector<std::string> result(words.begin(), words.end());
  const auto noun_index = static_cast<std::size_t>(noun - words.begin());
  for (std::size_t i = 0; i < noun_index; ++i)
    result[i] = declined_adjective(language, words[i], adjective_ending);
  if (noun_is_clear) result[noun_index] = with_ending(*noun, noun_rules);
  return join(result, " ");
}

bool begins_with_vowel(const Language& language, std::string_view name) {
  const std::string word = fold_word(name) + " ";
  const auto begins = [&](const std::string& start) { return word.starts_with(start); };
  return std::ranges::any_of(language.list("articles.vowels"), begins) &&
         std::ranges::none_of(language.list("articles.no_vowels"), begins);
}

bool brings_its_article(const Language& language, std::string_view name) {
  const std::size_t blank = name.find(' ');
  return blank != std::string_view::npos &&
         std::ranges::count(language.list("articles.own"), lower_case(name.substr(0, blank))) != 0;
}

std::string_view table_entry(const Language& language, std::string_view table, std::string_view kind,
                             Gender gender, GrammarCase grammar_case) {
  const std::string key = fmt::format("{}.{}.{}", table, kind, name_of(gender));
  return language.entry(language.lists.contains(key) ? key : fmt::format("{}.{}", table, kind),
                        static_cast<std::size_t>(grammar_case));
}

// The noun stands last, or before a link such as "of".
std::optional<std::string> linked_plural(const Language& language, const Naming& naming) {
  const auto rules = language.list("plurals.rules");
  if (rules.empty()) return std::nullopt;
  if (!own_plural(naming).empty()) return std::string(own_plural(naming));
  std::size_t end = naming.shown.size();
  for (const std::string& link : language.list("plurals.links"))
    end = std::min(end, naming.shown.find(" " + link + " "));
  return with_ending(naming.shown.substr(0, end), rules) + naming.shown.substr(end);
}

// The noun is the first word with a capital. A plural that no rule for its gender gives is not guessed.
std::optional<std::string> capitalized_plural(const Language& language, const Naming& naming) {
  if (!own_plural(naming).empty()) return std::string(own_plural(naming));
  std::vector<std::string_view> words = split_words(naming.shown);
  const auto noun = std::ranges::find_if(words, is_capitalized);
  if (noun == words.end() || (noun + 1 != words.end() && is_capitalized(noun[1]))) return std::nullopt;
  const std::string singular = lower_case(*noun);
  const auto rules = language.list(fmt::format("plurals.rules.{}", name_of(naming.gender)));
  const auto fits = [&](const std::string& rule) {
    return singular.ends_with(rule.substr(0, rule.find('>')));
  };
  if (std::ranges::none_of(rules, fits)) return std::nullopt;
  const std::string plural = capitalized(with_ending(singular, rules));
  *noun = plural;
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace

std::string with_ending(std::string_view word, std::span<const std::string> rules) {
  for (const std::string_view rule : rules) {
    const std::string_view old = rule.substr(0, rule.find('>'));
    if (word.ends_with(old))
      return std::string(word.substr(0, word.size() - old.size())).append(rule.substr(old.size() + 1));
  }
  return std::string(word);
}

std::string_view name_of(Gender gender) {
  constexpr std::array<std::string_view, 5> names{"unknown", "m", "f", "n", "plural"};
  return names[number(gender)];
}

Gender gender_of(const Language& language, const Naming& naming) {
  if (naming.gender != Gender::unknown) return naming.gender;
  const std::string first = lower_case(std::string_view(naming.shown).substr(0, naming.shown.find(' ')));
  for (const Gender gender : {Gender::plural, Gender::feminine, Gender::neuter}) {
    for (const std::string& ending : language.list(fmt::format("genders.{}", name_of(gender)))) {
      if (first.ends_with(ending)) return gender;
    }
  }
  return Gender::unknown;
}

std::string inflected(const Language& language, const World& world, Noun noun, GrammarCase grammar_case,
                      Article article) {
  const Naming& naming = naming_of(world, noun);
  const auto has = [&](Trait trait) { return is_item(world, noun) && world.items[noun].is(trait); };
  const auto case_index = static_cast<std::size_t>(grammar_case);
  const bool has_form = !naming.forms[case_index].empty();
  std::string name = has_form ? naming.forms[case_index] : naming.shown;
  if (article == Article::none || has(Trait::proper) || brings_its_article(language, name)) return name;

  const Gender gender = gender_of(language, naming);
  const std::string_view kind = article == Article::definite ? "the" : "a";
  const auto in_table = [&](std::string_view table) {
    return table_entry(language, table, kind, gender, grammar_case);
  };
  if (const std::string_view ending = in_table("adjectives"); !ending.empty()) {
    const std::string key = fmt::format("nouns.{}.{}", name_of(grammar_case), name_of(gender));
    const bool as_person = has(Trait::person) && language.lists.contains(key + ".person");
    name =
        declined(language, name, ending, language.list(has_form ? "" : key + (as_person ? ".person" : "")));
  }
  std::string word(in_table("articles"));
  if (word.empty()) return name;
  if (begins_with_vowel(language, name)) word = with_ending(word, language.list("articles.before_vowel"));
  return word + " " + name;
}

std::optional<std::string> counted_name(const Language& language, const World& world, Noun noun, Number count,
                                        GrammarCase grammar_case, Article article) {
  const Naming& naming = naming_of(world, noun);
  const bool is_proper = is_item(world, noun) && world.items[noun].is(Trait::proper);
  const bool resists_rules =
      is_proper || naming.gender == Gender::plural || brings_its_article(language, naming.shown);
  if (resists_rules && own_plural(naming).empty()) return std::nullopt;
  const bool declines = language.lists.contains("adjectives.endings");
  auto plural = declines ? capitalized_plural(language, naming) : linked_plural(language, naming);
  if (!plural) return std::nullopt;
  const bool is_definite = article == Article::definite;
  const auto in_table = [&](std::string_view table) {
    return table_entry(language, table, is_definite ? "the" : "a", Gender::plural, grammar_case);
  };
  if (declines)
    plural = declined(language, *plural, in_table("adjectives"),
                      language.list(fmt::format("nouns.{}.plural", name_of(grammar_case))));
  const auto numerals = language.list("numbers.words");
  const std::string numeral = count <= std::ssize(numerals)
                                  ? std::string(split_words(numerals[count - 1]).front())
                                  : std::to_string(count);
  return is_definite ? fmt::format("{} {} {}", in_table("articles"), numeral, *plural)
                     : fmt::format("{} {}", numeral, *plural);
}

std::size_t plural_form(const Language& language, Number count) {
  const auto covers = [&](std::string_view test) {
    const std::vector<std::string_view> sides = split(test, '%');
    const std::vector<std::string_view> ends = split(sides.front(), '-');
    const Number value = sides.size() > 1 ? count % parse_integer(sides[1]).value_or(1) : count;
    return value >= parse_integer(ends.front()) && value <= parse_integer(ends.back());
  };
  const auto passes = [&](std::string_view test) {
    return test.starts_with('!') ? !covers(test.substr(1)) : covers(test);
  };
  const std::span<const std::string> forms = language.list("numbers.forms");
  const auto fits = [&](const std::string& tests) { return std::ranges::all_of(split_words(tests), passes); };
  return static_cast<std::size_t>(std::ranges::find_if(forms, fits) - forms.begin());
}

}  // namespace faden
