#pragma once

// Its macros have names such as `erase`, `move` and `clear`.
#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>
