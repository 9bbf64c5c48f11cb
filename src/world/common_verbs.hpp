#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "world/world.hpp"

// The usual commands beyond the built-in verbs. The parser answers them itself, so a World has a verb for one
// only if its story hooks it, needs it for a trait, or declares a verb of that name.
namespace faden {

struct CommonVerb {
  std::string_view name;
  std::vector<Shape> shapes;
  Message answer{};
  std::optional<Message> about_person{};  // the answer if the first noun is one
  std::string_view instead{};  // the common verb that is tried where the World has no move for this
};

const CommonVerb* find_common_verb(std::string_view name);
const std::vector<CommonVerb>& common_verbs();

// The World's verb of this name, unless that is a built-in one.
std::optional<VerbId> find_verb(const World& world, std::string_view name);

// Whether the story gives the verb a phrase.
bool has_phrase(const World& world, VerbId verb);

}  // namespace faden
