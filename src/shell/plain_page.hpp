#pragma once

#include <string>

#include "shell/session.hpp"

namespace faden {

// Lays a session's replies out as one column of text, for a plain terminal and for transcripts.
class PlainPager {
 public:
  struct Block {
    Paragraph paragraph;
    bool is_drawing = false;  // not to be wrapped
    bool is_tight = false;    // no blank line stands before it
    int indent = 0;           // of the lines after the first, where it is wrapped
  };

  // With `walking_map`, the tiles around the player are drawn whenever that picture changes.
  explicit PlainPager(bool walking_map) : walking_map_(walking_map) {}

  // The reply, then the map, the choices, and the status line and the pages where they have changed.
  std::vector<Block> page(const Session& session, const Reply& reply);

 private:
  bool walking_map_;
  std::vector<std::string> map_;
  std::string status_;
  std::string pages_;
};

// Every line ends with a line end, and holds no control code but those that `styled` asks for. A width of 0
// wraps nothing.
std::string set_page(const std::vector<PlainPager::Block>& blocks, int width = 0, bool styled = false);

}  // namespace faden
