#pragma once

#include <cstdint>
#include <string_view>

namespace faden::front {

// The longer side that a PNG, JPEG or BMP file declares, or 0. A small file can unpack to gigabytes, and
// SDL_image tells a size only after unpacking.
std::int64_t declared_side(std::string_view bytes);

}  // namespace faden::front
