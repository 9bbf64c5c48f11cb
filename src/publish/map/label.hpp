#pragma once

#include <string>
#include <string_view>

#include "faden/grid.hpp"

namespace faden::publish {

// Lines of text for Graphviz, in which nothing that an author wrote is markup.
class MapLabel {
 public:
  struct Look {
    int points;
    std::string_view colour;
    std::string_view tag{};  // "b" or "i"
  };

  // Wraps the text, and cuts off what passes `most_lines`.
  void add(std::string_view text, Look look, int columns, int most_lines);

  // With its angle brackets, and this many points of space below.
  std::string markup(int space = 0) const;
  // In points, as estimated without the font.
  grid::Point size() const { return size_; }

 private:
  std::string rows_;
  grid::Point size_;
};

}  // namespace faden::publish
