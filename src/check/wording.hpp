#pragma once

#include <optional>
#include <string>

#include "check/report.hpp"
#include "words/phrase.hpp"

namespace faden::check {

// Nothing if its path does not play, or has a move that no player can type.
std::optional<Finding> put_into_words(const World& world, const Question& question, const Fault& fault,
                                      Phraser& phraser);

// A site that is no place, as in "this rule".
std::string_view noun_for(SiteKind kind);

}  // namespace faden::check
