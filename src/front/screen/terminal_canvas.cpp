#include "front/screen/terminal_canvas.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"
#include "front/screen/curses.hpp"
#include "front/screen/palette.hpp"

namespace faden::front {
namespace {

using shell::Board;
using shell::Hue;
using shell::Piece;
using shell::Tile;

constexpr int own_colour = -1;
constexpr int black = 16;  // of the 256
constexpr int white = 231;

struct Ink {
  int front = own_colour;
  int back = own_colour;
  attr_t attributes = A_NORMAL;
};

void put(Point at, std::string_view text, Ink ink) {
  int pair =
      ink.front == own_colour && ink.back == own_colour ? 0 : std::max(0, alloc_pair(ink.front, ink.back));
  attr_set(ink.attributes, 0, &pair);
  std::wstring wide;
  while (!text.empty()) wide += static_cast<wchar_t>(pop_character(text));
  mvaddwstr(at.y, at.x, wide.c_str());
}

int index_of(const Colour& colour, int colours) {
  if (colours == 0) return own_colour;
  return colours >= 256 ? colour.of_256 : colour.of_8;
}

// One of the first eight, which the user has matched to the terminal's background. Their red is often too
// dark.
int text_colour(Hue hue, int colours) {
  const bool is_neutral = hue == Hue::plain || hue == Hue::dim || hue == Hue::mouse;
  if (is_neutral || colours == 0) return own_colour;
  return hue == Hue::accent || hue == Hue::bad ? index_of(colour_of(hue), colours) : colour_of(hue).of_8;
}

Ink ink_of(const Pen& pen, int colours) {
  Ink ink{.attributes = (pen.bold ? A_BOLD : A_NORMAL) | (pen.italic ? A_ITALIC : A_NORMAL)};
  if (pen.on == Panel::none || pen.on == Panel::button) {
    ink.front = text_colour(pen.hue, colours);
    if (pen.hue == Hue::dim) ink.attributes |= A_DIM;
  } else if (colours < 256) {
    ink.attributes |= A_REVERSE;
  } else {
    ink.front = white;
    ink.back = pen.on == Panel::bar ? 238 : 124;
  }
  return ink;
}

// Two cells' worth, for terminals that have too few colours to tell the tiles apart.
std::string_view pattern_of(Tile tile) {
  switch (tile) {
    case Tile::unknown: return "  ";
    case Tile::remembered_floor: return ". ";
    case Tile::wall:
    case Tile::lettering: return "██";
    case Tile::remembered_wall: return "░░";
    case Tile::danger: return "xx";
    case Tile::range: return "+ ";
    case Tile::goal: return ">>";
    case Tile::thread: return "~~";
    case Tile::stone: return "oo";
    case Tile::way: return "• ";
    default: return "· ";
  }
}

bool shows(const Viewport& viewport, Point field) {
  return Box{viewport.first.x, viewport.first.y, viewport.fields.x, viewport.fields.y}.contains(field);
}

}  // namespace

TerminalCanvas::TerminalCanvas() {
  const char* no_color = std::getenv("NO_COLOR");
  if ((no_color != nullptr && *no_color != '\0') || !has_colors()) return;
  if (start_color() == OK && use_default_colors() == OK) colours_ = COLORS;
}

void TerminalCanvas::begin(const shell::View& /*view*/) {
  ::erase();
  cursor_.reset();
}

void TerminalCanvas::present() {
  curs_set(cursor_ ? 1 : 0);
  if (cursor_) ::move(cursor_->y, cursor_->x);
  refresh();
}

Metrics TerminalCanvas::metrics() const { return {{COLS, LINES}}; }

int TerminalCanvas::width(std::string_view text, const Pen& /*pen*/) { return text_width(text); }

void TerminalCanvas::write(Point at, std::string_view text, const Pen& pen) {
  put(at, text, ink_of(pen, colours_));
}

void TerminalCanvas::fill(Box box, Panel panel) {
  const std::string blanks(std::max(0, box.width), ' ');
  for (int y = box.y; y < box.bottom(); ++y) put({box.x, y}, blanks, ink_of({.on = panel}, colours_));
  if (panel != Panel::button) return;
  put({box.x, box.y}, "[", {.attributes = A_DIM});
  put({box.x + box.width - 1, box.y}, "]", {.attributes = A_DIM});
}

// Half blocks give two fields a cell, but only colour can tell a runner from a wall in one.
Point TerminalCanvas::race_fields(Point room) const { return {room.x, colours_ > 0 ? 2 * room.y : room.y}; }

Viewport TerminalCanvas::fit(const Board& board, Point room) const {
  const Point most = board.fine ? race_fields(room) : Point{room.x / 2, room.y};
  const Point fields{std::min(board.size.x, most.x), std::min(board.size.y, most.y)};
  const int rows = board.fine && colours_ > 0 ? (fields.y + 1) / 2 : fields.y;
  return {.box = {0, 0, board.fine ? fields.x : 2 * fields.x, rows}, .fields = fields};
}

void TerminalCanvas::draw(const Board& board, const Viewport& viewport) {
  if (board.fine && colours_ > 0) {
    draw_half_blocks(board, viewport);
    return;
  }
  const int cells = board.fine ? 1 : 2;
  const auto cell_of = [&](Point offset) {
    return Point{viewport.box.x + cells * offset.x, viewport.box.y + offset.y};
  };
  for (int y = 0; y < viewport.fields.y; ++y) {
    for (int x = 0; x < viewport.fields.x; ++x) {
      const Tile tile = board.at(viewport.first + Point{x, y});
      const bool is_blank = tile == Tile::floor && (board.fine || colours_ >= 256);
      const bool is_marked = tile == Tile::danger || tile == Tile::goal || tile == Tile::way;
      Ink ink{.front = is_marked ? index_of(colour_of(tile), colours_) : own_colour};
      if (tile == Tile::remembered_floor) ink.attributes = A_DIM;
      // Here the colour says it all. The pattern stays, unseen, for those who copy the screen as text.
      if (colours_ >= 256) ink = {colour_of(tile).of_256, colour_of(tile).of_256};
      if (colours_ >= 256 && tile == Tile::way) ink.back = colour_of(Tile::floor).of_256;
      put(cell_of({x, y}), first_characters(is_blank ? "  " : pattern_of(tile), cells), ink);
    }
  }
  for (const Piece& piece : board.pieces) {
    if (shows(viewport, piece.at)) draw_piece(board, piece, cell_of(piece.at - viewport.first));
  }
}

void TerminalCanvas::draw_half_blocks(const Board& board, const Viewport& viewport) const {
  const auto colour_at = [&](Point offset) {
    const Point field = viewport.first + offset;
    if (!shows(viewport, field)) return own_colour;
    const auto top_piece = std::ranges::find(board.pieces.rbegin(), board.pieces.rend(), field, &Piece::at);
    return index_of(
        top_piece != board.pieces.rend() ? colour_of(top_piece->hue) : colour_of(board.at(field), true),
        colours_);
  };
  const int floor = index_of(colour_of(Tile::floor, true), colours_);
  for (int y = 0; y < viewport.box.height; ++y) {
    for (int x = 0; x < viewport.box.width; ++x) {
      const Point cell{viewport.box.x + x, viewport.box.y + y};
      const int upper = colour_at({x, 2 * y});
      const int lower = colour_at({x, 2 * y + 1});
      // Open ground is drawn as background, which is all that the terminal's own colour can be.
      const auto is_open = [&](int colour) { return colour == own_colour || colour == floor; };
      if (upper == lower) {
        put(cell, is_open(upper) ? " " : "█", {upper, upper});
      } else if (is_open(upper) && lower != own_colour) {
        put(cell, "▄", {lower, upper});
      } else {
        put(cell, "▀", {upper, lower});
      }
    }
  }
}

void TerminalCanvas::draw_piece(const Board& board, const Piece& piece, Point at) const {
  std::string second = piece.health > 0 ? std::to_string(piece.health) : " ";
  if (piece.kind == Piece::Kind::mark) second = "?";
  const int hue = index_of(colour_of(piece.hue), colours_);
  Ink ink{hue, colours_ >= 256 ? colour_of(board.at(piece.at)).of_256 : own_colour, A_BOLD};
  if (colours_ >= 256) {
    if (piece.kind == Piece::Kind::figure) ink = {black, hue, A_BOLD};
    if (piece.kind == Piece::Kind::chosen) ink = {black, white, A_BOLD};
    if (piece.kind == Piece::Kind::aimed_at) ink = {white, colour_of(Tile::thread).of_256, A_BOLD};
  } else {
    if (piece.kind == Piece::Kind::chosen) ink.attributes |= A_REVERSE;
    if (piece.kind == Piece::Kind::aimed_at) ink.attributes |= A_REVERSE | A_UNDERLINE;
  }
  put(at, board.fine ? piece.symbol : piece.symbol + second, ink);
}

}  // namespace faden::front
