#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace faden {

// The player's lines, from standard input.
class LineInput {
 public:
  // Called a few times a second while no line comes. What it returns is printed, above the line being typed.
  using Idle = std::function<std::string()>;

  virtual ~LineInput() = default;

  // Without its line end, and cut one byte past `max_line_bytes`. Nothing once the input or the player has
  // ended.
  virtual std::optional<std::string> read(const Idle& idle) = 0;
};

// Reads a pipe or a file, and prints no prompt.
std::unique_ptr<LineInput> piped_lines();

// Reads a terminal, with a prompt, editing and history.
std::unique_ptr<LineInput> edited_lines();

// Waits for standard input for one of `Idle`'s intervals, or until a signal comes.
bool input_arrives();

}  // namespace faden
