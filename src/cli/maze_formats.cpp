#include "cli/maze_formats.hpp"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <iterator>

#include "grid/wall_cells.hpp"
#include "import/base64.hpp"

namespace faden::cli {
namespace {

struct Ink {
  Glyph glyph;
  std::array<std::uint8_t, 3> colour;
};

// An ink's index is its entry in a PNG's palette, and its tile's number in Tiled.
constexpr std::array<Ink, 5> inks{{
    {Glyph::floor, {0xfa, 0xf6, 0xec}},
    {Glyph::wall, {0x2b, 0x2d, 0x42}},
    {Glyph::way, {0xd6, 0x28, 0x28}},
    {Glyph::thread, {0xf7, 0xb2, 0x3b}},
    {Glyph::stone, {0x9d, 0xb4, 0xc8}},
}};

constexpr int tile_pixels = 16;

std::uint8_t ink_of(Glyph glyph) {
  return static_cast<std::uint8_t>(std::ranges::find(inks, glyph, &Ink::glyph) - inks.begin());
}

// So that a picture about fills a screen.
int pixels_a_field(const MapDrawing& drawing) {
  return std::clamp(1280 / std::max(drawing.width(), drawing.height()), 1, tile_pixels);
}

std::string svg_colour(const Ink& ink) {
  return fmt::format("#{:02x}{:02x}{:02x}", ink.colour[0], ink.colour[1], ink.colour[2]);
}

// One stroke for each run of the glyph in a row.
std::string svg_strokes(const MapDrawing& drawing, Glyph glyph) {
  std::string strokes;
  for (int y = 0; y < drawing.height(); ++y) {
    for (int x = 0; x < drawing.width(); ++x) {
      const int start = x;
      while (x < drawing.width() && drawing.at({x, y}) == glyph) ++x;
      if (x > start) fmt::format_to(std::back_inserter(strokes), "M{} {}.5h{}", start, y, x - start);
    }
    if (!strokes.empty() && strokes.back() != '\n') strokes += '\n';
  }
  return strokes;
}

// A picture for each tile, since Tiled 1.8 does not show one for a whole tileset from inside the file.
Result<std::string> tmx_tiles() {
  std::string tiles;
  for (std::size_t i = 1; i < inks.size(); ++i) {
    const auto picture = maze_as_png(MapDrawing(1, 1, inks[i].glyph));
    if (!picture) return picture.error();
    tiles += fmt::format(R"(  <tile id="{0}">
   <image format="png" width="{1}" height="{1}"><data encoding="base64">{2}</data></image>
  </tile>
)",
                         i - 1, tile_pixels, import::to_base64(*picture));
  }
  return tiles;
}

// Nothing if it would be empty.
std::string tmx_layer(const MapDrawing& drawing, int id, std::string_view name, bool of_walls) {
  std::string tiles;
  for (int y = 0; y < drawing.height(); ++y) {
    for (int x = 0; x < drawing.width(); ++x) {
      const Glyph glyph = drawing.at({x, y});
      tiles += static_cast<char>('0' + ((glyph == Glyph::wall) == of_walls ? ink_of(glyph) : 0));
      tiles += ',';
    }
    tiles += '\n';
  }
  if (tiles.find_first_not_of("0,\n") == std::string::npos) return "";
  tiles.resize(tiles.size() - 2);
  return fmt::format(R"( <layer id="{}" name="{}" width="{}" height="{}">
  <data encoding="csv">
{}
</data>
 </layer>
)",
                     id, name, drawing.width(), drawing.height(), tiles);
}

std::string tmx_object(int id, std::string_view name, grid::Point at) {
  return fmt::format(R"(<object id="{0}" name="{1}" x="{2}" y="{3}" width="{4}" height="{4}"/>)", id, name,
                     at.x * tile_pixels, at.y * tile_pixels, tile_pixels);
}

}  // namespace

std::string maze_as_wall_bits(const grid::Grid& walls) {
  const grid::WallCells cells = grid::to_wall_cells(walls);
  std::string text;
  for (std::size_t i = 0; i < cells.sides.size(); ++i) {
    text += "0123456789abcdef"[cells.sides[i]];
    if ((i + 1) % cells.columns == 0) text += '\n';
  }
  return text;
}

std::string maze_as_svg(const MapDrawing& drawing) {
  const int scale = pixels_a_field(drawing);
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {2} {3}" shape-rendering="crispEdges">
<rect width="{2}" height="{3}" fill="{4}"/>
)",
      drawing.width() * scale, drawing.height() * scale, drawing.width(), drawing.height(),
      svg_colour(inks[0]));
  for (std::size_t i = 1; i < inks.size(); ++i) {
    const std::string strokes = svg_strokes(drawing, inks[i].glyph);
    if (!strokes.empty())
      svg += fmt::format("<path fill=\"none\" stroke=\"{}\" d=\"{}\"/>\n", svg_colour(inks[i]), strokes);
  }
  return svg + "</svg>\n";
}

Result<std::string> maze_as_png(const MapDrawing& drawing) {
  const int scale = pixels_a_field(drawing);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = drawing.width() * scale;
  image.height = drawing.height() * scale;
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.flags = PNG_IMAGE_FLAG_FAST;
  image.colormap_entries = inks.size();
  std::vector<std::uint8_t> palette;
  for (const Ink& ink : inks) palette.insert(palette.end(), ink.colour.begin(), ink.colour.end());
  std::vector<std::uint8_t> pixels;
  for (int y = 0; y < drawing.height() * scale; ++y) {
    for (int x = 0; x < drawing.width() * scale; ++x)
      pixels.push_back(ink_of(drawing.at({x / scale, y / scale})));
  }
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, palette.data()) == 0) {
    return Error{fmt::format("cannot make the PNG: {}", image.message)};
  }
  bytes.resize(size);
  return bytes;
}

Result<std::string> maze_as_tmx(const MapDrawing& drawing, const grid::Maze& maze) {
  const auto tiles = tmx_tiles();
  if (!tiles) return tiles.error();
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{tile}" tileheight="{tile}" infinite="0" backgroundcolor="{floor}" nextlayerid="4" nextobjectid="3">
 <tileset firstgid="1" name="faden" tilewidth="{tile}" tileheight="{tile}" tilecount="{count}" columns="0">
{tiles} </tileset>
{walls}{solution} <objectgroup id="3" name="ends">
  {entry}
  {exit}
 </objectgroup>
</map>
)",
                     fmt::arg("width", drawing.width()), fmt::arg("height", drawing.height()),
                     fmt::arg("tile", tile_pixels), fmt::arg("floor", svg_colour(inks[0])),
                     fmt::arg("count", inks.size() - 1), fmt::arg("tiles", *tiles),
                     fmt::arg("walls", tmx_layer(drawing, 1, "walls", true)),
                     fmt::arg("solution", tmx_layer(drawing, 2, "solution", false)),
                     fmt::arg("entry", tmx_object(1, "entry", maze.way_in)),
                     fmt::arg("exit", tmx_object(2, "exit", maze.way_out)));
}

}  // namespace faden::cli
