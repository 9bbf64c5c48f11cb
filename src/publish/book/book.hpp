#pragma once

#include <string>
#include <string_view>

#include "publish/pack.hpp"
#include "world/world.hpp"

namespace faden::publish {

// A gamebook to print, as HTML. The errors are all that paper cannot do, each with its line.
Result<std::string, Errors> write_book(const World& world, const StorySource& source,
                                       std::string_view authors_css);

}  // namespace faden::publish
