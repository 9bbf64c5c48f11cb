#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <optional>

#include "faden/grid.hpp"

namespace faden::import {

inline std::optional<Error> complaint_about_size(std::int64_t width, std::int64_t height) {
  if (width <= 0 || height <= 0) return Error{"the map is empty"};
  if (width <= grid::max_side && height <= grid::max_side) return std::nullopt;
  return Error{fmt::format("a map of {}x{} is too large", width, height),
               fmt::format("each side may have up to {} fields", grid::max_side)};
}

}  // namespace faden::import
