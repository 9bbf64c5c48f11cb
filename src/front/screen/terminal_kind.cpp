#include <unistd.h>

#include "front/screen/curses.hpp"
#include "front/screen/terminal.hpp"

// Last, and in a file of its own, since it makes macros of `lines`, `tab` and hundreds of other words.
#include <term.h>

namespace faden::front {

bool has_full_screen_terminal() {
  int failure = 0;
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) return false;
  if (setupterm(nullptr, STDOUT_FILENO, &failure) != OK) return false;
  const bool moves_cursor = tigetstr("cup") != nullptr;
  del_curterm(cur_term);
  return moves_cursor;
}

}  // namespace faden::front
