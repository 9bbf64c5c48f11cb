#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "shell/input.hpp"
#include "shell/view.hpp"

namespace faden::shell {

// One line with a cursor, and the lines before it.
class LineEditor {
 public:
  // Gives the line when the input ends it.
  std::optional<std::string> edit(const Input& input);

  void set(std::string_view text);
  bool empty() const { return line_.empty(); }
  Prompt prompt() const;

 private:
  void type(char32_t character);
  void press(Key key);
  void recall(int step);

  std::u32string line_;
  std::size_t cursor_ = 0;
  std::vector<std::u32string> history_;
  std::u32string draft_;  // what was typed before the history was called up
  int recalled_ = 0;      // how many lines back
};

}  // namespace faden::shell
