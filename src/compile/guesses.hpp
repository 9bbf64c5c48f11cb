#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Hints for what newcomers write by analogy with English, or with other tools.
namespace faden::compiler {

enum class GuessAt : std::uint8_t { margin, line_start, line_end, name };

std::optional<std::string> hint_for_guess(GuessAt where, std::string_view word);

}  // namespace faden::compiler
