#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "world/world.hpp"

namespace faden {

// The parser that an imported format brings along, in place of the language's. Its verbs take no nouns, and
// each one's name is a line that gives it.
class Dialect {
 public:
  virtual ~Dialect() = default;

  // The line means the first of these that is on offer. If none is, it may be a command that takes no turn.
  virtual std::vector<VerbId> verbs_for(std::string_view line) const = 0;

  // The answer to a line that is neither.
  virtual std::string refusal() const = 0;

  // What the story keeps of a move's line, so that it can print it.
  struct Echo {
    int variable = 0;  // index into `World::text_variables`
    std::string text;
  };
  virtual std::optional<Echo> echo_of(std::string_view line) const = 0;
};

}  // namespace faden
