#pragma once

#include <span>
#include <variant>
#include <vector>

#include "words/reading.hpp"

// Finds what the words in a gap of a command stand for.
namespace faden {

// What the command needs in this gap.
struct Wanted {
  Slot slot = Slot::in_reach;
  std::optional<Builtin> verb{};
  bool is_first = true;        // only the first noun may be several
  Noun other = Noun::none;     // the command's other noun
  ItemId source = Noun::none;  // what the noun must be in or on
  TokenSpan exception{};       // that was typed after a later noun, as in "all from the chest but the coin"
  std::span<const Noun> ruled{};  // the nouns that have a rule, if the verb does nothing without one
};

// The words from "except" on, or none.
TokenSpan exception_in(const Vocabulary& vocabulary, TokenSpan words);

struct Found {
  std::vector<Noun> nouns;  // `Noun::none` for other text where anything goes
  bool is_bent = false;
};

struct Ambiguous {
  TokenSpan words;
  std::vector<Noun> options;
};

using Resolved = std::variant<Complaint, Ambiguous, Found>;
Resolved resolve_nouns(const Situation& situation, TokenSpan words, const Wanted& wanted);

// Those of the candidates that the words fit best, and how well.
struct Fitting {
  std::vector<Noun> nouns{};
  Fit fit = Fit::none;
};
Fitting best_fitting(const Situation& situation, TokenSpan words, std::span<const Noun> candidates);

// The person in reach whom the words name, or none.
Noun person_named(const Situation& situation, TokenSpan words);

// Whether a question may name it.
bool is_known(const Situation& situation, Noun noun);

// Why these words, which name nothing in reach, are refused.
Complaint complaint_about(const Situation& situation, TokenSpan words);

// A word that names this noun and no other: "#" and an item's name in the source, or "##" and a topic's.
std::string source_word(const World& world, Noun noun);

}  // namespace faden
