#pragma once

#include <span>
#include <string_view>

#include "world/world.hpp"

namespace faden::studio {

// Where the words of this paragraph are written; line 0 if they are faden's own. `heard` has the texts that
// play has told, the latest last, and tells apart those that read the same.
SourcePos source_of_prose(const World& world, std::span<const TextId> heard, std::string_view paragraph);

}  // namespace faden::studio
