#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "world/world.hpp"

namespace faden::publish {

// As text in HTML or XML, or in a quoted attribute.
std::string escaped(std::string_view text);

// The product's own style sheet of this name, and then the author's, which cannot end the element.
std::string style_element(std::string_view name, std::string_view authors_css);

// The story's pictures as `data:` addresses, by path. One that cannot be read is an error at its line.
using PictureData = std::map<std::string, std::string>;
Result<PictureData> read_pictures(const World& world, const Files& files);
Result<PictureData> read_sounds(const World& world, const Files& files);

}  // namespace faden::publish
