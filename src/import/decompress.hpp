#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "faden/result.hpp"

namespace faden::import::tiled {

// Gives no more than `size` bytes. A message goes on from "the layer 'name' ".
Result<std::string> decompressed(std::string packed, std::string_view compression, std::size_t size);

}  // namespace faden::import::tiled
