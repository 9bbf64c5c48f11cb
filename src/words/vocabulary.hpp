#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "words/language.hpp"

namespace faden {

// How well words name a thing. "Bent" words differ from the name's by an ending.
enum class Fit : std::uint8_t { none, bent_part, bent_whole, part, whole, verbatim };

// The words for an item, a topic or a place.
struct Name {
  std::vector<Words> wholes;  // the shown name first, then its forms
  Words words;
};

// All the words that a story's player can use: the story's own, its language's, and the English ones.
class Vocabulary {
 public:
  explicit Vocabulary(const World& world);

  const Language& language() const { return *language_; }

  // The story's, those that it hooks, the language's, the English ones, and the common commands of both. An
  // earlier group wins.
  std::array<std::span<const Pattern>, 6> patterns() const;

  // Whether a common phrase may stand for the story's verb of that name. It does if the story has one that
  // takes the same first noun, so a bare "knock" does not reach a verb that is only "knock three times".
  bool lends_to(const Pattern& common, VerbId verb) const;

  const Name& name(Noun noun) const { return nouns_[number(noun)]; }
  static Name name(const Place& place);
  Fit fit(const Name& name, const Words& typed) const;

  // Whether the word is one of the name's, in the plural.
  bool is_plural(const Name& name, const Token& typed) const;
  // "two" or "2"
  std::optional<Number> count(const Token& token) const;

  std::optional<Direction> direction(TokenSpan tokens) const;
  Words without_articles(const Words& words) const;

  bool begins_command(const Word& word) const;
  bool is_command_word(const Word& word) const;
  bool is_noun_word(const Word& word) const;
  // Whether a name has these words in a row, as "Mr. Smith" and "salt and pepper" do.
  bool is_inside_name(const Words& run) const;

  Words articles;
  Words courtesies;  // "please"
  Words conjunctions;
  Words sequels;  // "then"
  Words everything;
  Words possessives;              // "her"
  Words selves;                   // "me"
  Words stand_ins;                // for anything named, as "da" in "damit"
  std::vector<Words> exceptions;  // "except", "apart from"
  std::array<Words, 4> pronouns;  // masculine, feminine, neuter, plural

 private:
  bool bends_to(const Word& typed, const Word& known) const;
  bool is_named_by(const Name& name, const Word& typed) const;

  const Language* language_;
  std::vector<Pattern> phrases_;
  std::vector<Pattern> hooks_;
  std::vector<Name> nouns_;
  std::vector<Words> dotted_titles_;
  std::span<const std::string> plural_rules_;
  std::vector<std::pair<Words, Direction>> directions_;
  std::vector<std::string> endings_;
  bool has_compounds_ = false;
};

}  // namespace faden
