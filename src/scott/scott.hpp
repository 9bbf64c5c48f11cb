#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "world/world.hpp"

// Scott Adams adventures, as ScottFree plays them. docs/scott.md has the differences.
namespace faden::scott {

// By its name, or else by the numbers that it begins with.
bool is_scott_file(std::string_view name, std::string_view bytes);

// `win` is part of a message that wins the game.
Result<World> compile(const std::string& path, std::string_view bytes,
                      const std::optional<std::string>& win = {});

}  // namespace faden::scott
