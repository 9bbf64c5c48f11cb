#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "world/world.hpp"

namespace faden {

// What a message's placeholder stands for, as in `{"name", name}` or `{"count", 3}`.
struct Argument {
  std::string_view placeholder;
  std::variant<std::string_view, Number, Noun, std::span<const Noun>> value;
};
using Arguments = std::initializer_list<Argument>;

// A message about no item, for where there is no story. An unknown language gives English.
std::string message_in(std::string_view language, Message message, Arguments arguments = {});

}  // namespace faden
