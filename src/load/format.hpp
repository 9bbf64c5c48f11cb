#pragma once

#include <cstdint>
#include <string_view>

namespace faden {

enum class StoryFormat : std::uint8_t { faden, twine, scott };

// By the file's name, or else by how it begins. The name of a Tweego folder ends in "/".
StoryFormat format_of(std::string_view name, std::string_view bytes);

}  // namespace faden
