#pragma once

#include <string>

#include "words/language.hpp"

namespace faden {

// The story's gender, or else the language's guess from the name, which may be unknown too.
Gender gender_of(const Language& language, const Naming& naming);

// "m", "f", "n" or "plural", as stories and language files have it. Unknown gives "unknown".
std::string_view name_of(Gender gender);

// The noun's name in this case. With an article, the adjectives and the noun get the endings that it asks
// for.
std::string inflected(const Language& language, const World& world, Noun noun, GrammarCase grammar_case,
                      Article article);

// Applies the first of the rules "old>new" whose old ending the word has.
std::string with_ending(std::string_view word, std::span<const std::string> rules);

// As in "the three coins", if the language has a rule for that plural.
std::optional<std::string> counted_name(const Language& language, const World& world, Noun noun, Number count,
                                        GrammarCase grammar_case, Article article);

// Which of the language's plural forms a count takes, from 0.
std::size_t plural_form(const Language& language, Number count);

}  // namespace faden
