#include <algorithm>
#include <vector>

#include "window/window_canvas.hpp"

namespace faden::front {
namespace {

using shell::Board;
using shell::Piece;
using shell::Tile;

constexpr Rgb shaded(Rgb colour, int percent) {
  const auto scale = [&](int part) { return static_cast<std::uint8_t>(std::min(255, part * percent / 100)); };
  return {scale(colour.red), scale(colour.green), scale(colour.blue)};
}

bool is_wall(Tile tile) { return tile == Tile::wall || tile == Tile::remembered_wall; }

Point centre_of(Box box) { return {box.x + box.width / 2, box.y + box.height / 2}; }

}  // namespace

// A field is a whole number of pixels, so that all walls are equally thick.
Viewport WindowCanvas::fit(const Board& board, Point room) const {
  room = {std::max(0, room.x - 2 * metrics_.padding), std::max(0, room.y - metrics_.padding)};
  const int fitting = std::min(room.x / board.size.x, room.y / board.size.y);
  // Rather small fields than a board that scrolls by a few.
  const bool nearly_fits = fitting >= 10 * density_;
  const int least = board.fine ? 2 : static_cast<int>((nearly_fits ? 10 : 14) * density_);
  const int most = std::max(least, board.fine ? metrics_.line * 9 / 20 : 2 * metrics_.line);
  const bool is_race = board.fine && !board.pieces.empty();
  const int side = std::max(least, is_race ? fitting : std::min(fitting, most));
  const Point fields{std::min(board.size.x, room.x / side), std::min(board.size.y, room.y / side)};
  return {.box = {0, 0, fields.x * side, fields.y * side}, .fields = fields};
}

void WindowCanvas::draw(const Board& board, const Viewport& viewport) {
  if (viewport.fields.x == 0 || viewport.fields.y == 0) return;
  const int side = viewport.box.width / viewport.fields.x;
  const auto box_of = [&](Point field) {
    const Point offset = field - viewport.first;
    return Box{viewport.box.x + offset.x * side, viewport.box.y + offset.y * side, side, side};
  };
  if (board.fine) draw_fine_tiles(board, viewport);
  for (int y = 0; y < viewport.fields.y && !board.fine; ++y) {
    for (int x = 0; x < viewport.fields.x; ++x) {
      const Point field = viewport.first + Point{x, y};
      draw_tile(board, field, box_of(field));
    }
  }
  for (const Piece& piece : board.pieces) {
    const Box box = box_of(piece.at);
    if (!viewport.box.contains(centre_of(box))) continue;
    if (board.fine) {
      // A ring makes a runner easy to find, and hides none of the walls around it.
      shapes_.disc(centre_of(box), side * 3 / 4 + 1, colour_of(piece.hue).exact);
      shapes_.ring(centre_of(box), 2 * side + 3, std::max(1, side / 4), colour_of(piece.hue).exact);
    } else {
      draw_piece(piece, box);
    }
  }
}

// One pixel a field, enlarged by the renderer: far quicker than thousands of rectangles.
void WindowCanvas::draw_fine_tiles(const Board& board, const Viewport& viewport) {
  std::vector<std::uint32_t> pixels;
  pixels.reserve(board.tiles.size());
  for (const Tile tile : board.tiles) {
    const Rgb colour = colour_of(tile, true).exact;
    pixels.push_back(colour.red << 16U | colour.green << 8U | colour.blue);
  }
  const Owned<SDL_Texture> texture(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGB888,
                                                     SDL_TEXTUREACCESS_STATIC, board.size.x, board.size.y));
  SDL_UpdateTexture(texture.get(), nullptr, pixels.data(), 4 * board.size.x);
  SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeNearest);
  const SDL_Rect part{viewport.first.x, viewport.first.y, viewport.fields.x, viewport.fields.y};
  const SDL_Rect place = rect_of(viewport.box);
  SDL_RenderCopy(renderer_, texture.get(), &part, &place);
}

void WindowCanvas::draw_tile(const Board& board, Point field, Box box) {
  const Tile tile = board.at(field);
  const Rgb colour = colour_of(tile).exact;
  if (tile == Tile::unknown) {
    shapes_.rectangle(box, colour);
    shapes_.disc(centre_of(box), 1 + box.width / 30, shaded(background, 200));
  } else if (is_wall(tile)) {
    // A wall shows its face to the floor below it.
    const bool has_face = field.y + 1 == board.size.y || !is_wall(board.at(field + Point{0, 1}));
    const int face = has_face ? box.height / 4 : 0;
    shapes_.rectangle(box, colour);
    shapes_.rectangle({box.x, box.bottom() - face, box.width, face}, shaded(colour, 62));
  } else {
    const Rgb ground = tile == Tile::way ? colour_of(Tile::floor).exact : colour;
    shapes_.rectangle(box, shaded(ground, 80));
    shapes_.rectangle({box.x + 1, box.y + 1, box.width - 1, box.height - 1}, ground);
    if (tile == Tile::way) shapes_.disc(centre_of(box), box.width / 6, colour);
  }
}

void WindowCanvas::draw_piece(const Piece& piece, Box box) {
  const Point centre = centre_of(box);
  const Rgb colour = colour_of(piece.hue).exact;
  const int radius = box.width * 9 / 20;
  const int rim = std::max(2, box.width / 12);
  const bool is_solid = piece.kind != Piece::Kind::thing && piece.kind != Piece::Kind::mark;
  if (is_solid) shapes_.disc(centre, radius, colour);
  if (piece.kind == Piece::Kind::mark) shapes_.ring(centre, radius, rim - 1, shaded(colour, 75));
  if (piece.kind == Piece::Kind::chosen) shapes_.ring(centre, radius + 2 * rim, rim, rgb(0xffffff));
  if (piece.kind == Piece::Kind::aimed_at) shapes_.ring(centre, radius + 2 * rim, rim, rgb(0xff3b30));

  const Pen pen{.bold = true};
  const auto write_centred = [&](Point at, const std::string& text, int pixels, Rgb ink) {
    fonts_.write({at.x - fonts_.width(text, pen, pixels) / 2, at.y}, text, pen, pixels, ink);
  };
  write_centred(centre, piece.symbol, box.width * (piece.kind == Piece::Kind::thing ? 15 : 11) / 20,
                is_solid ? background : colour);
  if (piece.health == 0) return;
  const Point corner = centre + Point{radius, radius};
  shapes_.disc(corner, box.width / 4 + 1, background);
  write_centred(corner, std::to_string(piece.health), box.width * 2 / 5 + 1, rgb(0xffffff));
}

}  // namespace faden::front
