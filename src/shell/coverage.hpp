#pragma once

#include <vector>

#include "engine/event.hpp"

namespace faden {

// Which of a story's prose has been shown. The World must outlive it.
class Coverage {
 public:
  explicit Coverage(const World& world);

  void hear(const Events& events);

  struct Tally {
    int lines = 0;               // of the source that hold prose
    std::vector<TextId> unseen;  // the first unseen text of each line that has one, in file order
  };
  Tally tally() const;

 private:
  const World* world_;
  std::vector<bool> shown_;
};

}  // namespace faden
