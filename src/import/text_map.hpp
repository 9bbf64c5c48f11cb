#pragma once

#include <string_view>

#include "import/map_file.hpp"

namespace faden::import {

// One character a field, with or without a Moving AI header.
Result<MapFile> read_text_map(std::string_view bytes);

}  // namespace faden::import
