#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace faden::import {

std::string to_base64(std::string_view bytes);

// Skips white space. Nothing if any other character is not base64.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace faden::import
