#pragma once

#include <vector>

#include "faden/grid.hpp"

namespace faden::grid {

// Seeks a maze's right edge, and looks only at the four fields next to where it stands. It unrolls a thread
// as it goes, winds it back out of a blind alley, and leaves stones there so as never to enter it again.
class ThreadSearcher {
 public:
  enum class State { searching, through, no_way };

  ThreadSearcher(Grid walls, Point start);

  // Moves by one field, forwards or back, unless the search is over.
  State step();

  State state() const { return state_; }
  Point position() const { return thread_.back(); }
  // From the start to the position.
  const std::vector<Point>& thread() const { return thread_; }
  const Grid& stones() const { return stones_; }

 private:
  State judge() const;

  Grid closed_;  // walls, thread and stones
  Grid stones_;
  std::vector<Point> thread_;
  State state_ = State::no_way;
};

}  // namespace faden::grid
