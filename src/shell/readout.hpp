#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "shell/session.hpp"

// A game as another program reads it, through `play --json` or the library.
namespace faden {

struct NamedValue {
  std::string name;
  std::variant<bool, std::int64_t, std::string> value;
};

// Those that the author declared. A value of a list is given by its name, and so is a place.
std::vector<NamedValue> variables_of(const World& world, const State& state);

// With its drawing, and without emphasis or control codes.
std::string text_of(const Reply& reply);

}  // namespace faden
