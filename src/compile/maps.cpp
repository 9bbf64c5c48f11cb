#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "compile/limits.hpp"
#include "compile/passes.hpp"
#include "compile/paths.hpp"

// A map's tiles, from its rows, a maze or a file.
namespace faden::compiler {
namespace {

MapRows maze_rows(const grid::Maze& maze) {
  MapRows map;
  for (int y = 0; y < maze.walls.height(); ++y) {
    std::string& row = map.rows.emplace_back();
    for (int x = 0; x < maze.walls.width(); ++x) row += maze.walls.at({x, y}) ? '#' : '.';
  }
  map.rows[maze.way_in.y][maze.way_in.x] = '<';
  map.rows[maze.way_out.y][maze.way_out.x] = '>';
  return map;
}

Result<MapRows> read_maze(Tokens& tokens) {
  grid::MazeOptions options;
  if (const auto method = tokens.expect_name("a maze's method")) options.method = method->key;
  if (tokens.peek().kind == Token::Kind::name)
    tokens.fail_expecting("the width", "write the size with blanks, as in 21 x 11");
  options.width = static_cast<int>(tokens.expect_integer("the width", 1, limits::map_side));
  tokens.expect("x");
  options.height = static_cast<int>(tokens.expect_integer("the height", 1, limits::map_side));
  tokens.expect("seed");
  options.seed = tokens.expect_integer("the seed", 0, std::numeric_limits<std::int64_t>::max());
  tokens.expect_end();
  if (tokens.failed()) return MapRows{};
  const auto maze = grid::make_maze(options);
  if (!maze) return maze.error();
  return maze_rows(*maze);
}

Result<MapRows> read_map_file(Compilation& c, Tokens& tokens) {
  const auto path = expect_path(c, tokens);
  std::vector<std::string> layers;
  if (tokens.accept("walls")) {
    do layers.push_back(tokens.expect_plain_string("a layer's name"));
    while (tokens.accept(","));
  }
  tokens.expect_end();
  if (tokens.failed()) return MapRows{};
  if (!c.resources.read_map)
    return MemoryFiles().read(*path, 0).error();  // A story without a folder has no files.
  c.world.map_files.push_back(*path);
  auto map = c.resources.read_map(*path, layers);
  if (map) {
    c.world.map_files.insert(c.world.map_files.end(), map->files.begin(), map->files.end());
    return map;
  }
  const Error& error = map.error();
  const std::string where = error.line > 0 ? fmt::format("{}:{}: ", error.file, error.line) : "";
  return Error{where + error.message, error.hint};
}

// Glyphs that a `tile` line names are the story's, even where a map file would have them block.
std::vector<std::string> named_glyphs(Compilation& c, const Line& declaration) {
  std::vector<std::string> glyphs;
  for (const Line& line : declaration.block) {
    if (keyword_of(line) != "tile") continue;
    Tokens tokens(line, c);
    tokens.next();
    glyphs.push_back(tokens.expect_plain_string("a glyph"));
  }
  return glyphs;
}

void add_row(Tokens& tokens, MapRows& rows) {
  const SourcePos pos = tokens.peek().pos;
  std::string row = tokens.expect_plain_string("a row");
  tokens.expect_end();
  const int length = count_characters(row);
  if (!rows.rows.empty() && length != count_characters(rows.rows.front())) {
    tokens.fail(pos,
                fmt::format("this row has {} tiles, but the first has {}", length,
                            count_characters(rows.rows.front())),
                "make all rows equally long");
  }
  if (!tokens.failed()) rows.rows.push_back(std::move(row));
}

// Nothing if that has been reported.
std::optional<MapRows> read_rows(Compilation& c, const Line& declaration, Map& map) {
  MapRows rows;
  std::string source;
  for (const Line& line : declaration.block) {
    const std::string keyword = keyword_of(line);
    if (keyword != "row" && keyword != "maze" && keyword != "from" && keyword != "sight") continue;
    expect_no_block(c, line);
    Tokens tokens(line, c);
    tokens.next();
    if (keyword == "sight") {
      map.sight = static_cast<int>(tokens.expect_integer("the radius of sight", 0, limits::value));
      tokens.expect_end();
      continue;
    }
    if (!source.empty() && (keyword != "row" || source != "row")) {
      tokens.fail(line.pos, "this map has its tiles already", "give it rows, or one 'maze', or one 'from'");
    } else if (keyword == "row") {
      add_row(tokens, rows);
    } else {
      auto read = keyword == "maze" ? read_maze(tokens) : read_map_file(c, tokens);
      if (!read) tokens.fail(line.pos, read.error().message, read.error().hint);
      if (tokens.failed()) return std::nullopt;
      rows = *std::move(read);
    }
    source = keyword;
  }
  if (!rows.rows.empty() && !rows.rows.front().empty()) return rows;
  c.diagnostics.report(declaration.pos, "this map has no tiles", "give it rows, a 'maze' or a 'from'");
  return std::nullopt;
}

bool fill_tiles(Compilation& c, const MapRows& rows, const std::vector<std::string>& named, Map& map) {
  std::unordered_map<char32_t, std::uint16_t> kinds;
  const bool has_walls = rows.walls.width() > 0;
  for (int y = 0; y < map.height; ++y) {
    std::string_view rest = rows.rows[y];
    for (int x = 0; x < map.width; ++x) {
      const std::string_view written = first_characters(rest, 1);
      char32_t glyph = pop_character(rest);
      if (has_walls && rows.walls.at({x, y}) && std::ranges::find(named, written) == named.end()) glyph = '#';
      const auto [kind, is_new] =
          kinds.try_emplace(glyph, static_cast<std::uint16_t>(c.world.tile_kinds.size()));
      if (is_new && c.world.tile_kinds.size() >= limits::glyphs) return false;
      if (is_new)
        c.world.tile_kinds.push_back({glyph == '#' ? "#" : printable(written), glyph == '#', glyph == '#'});
      map.tiles.push_back(kind->second);
    }
  }
  return true;
}

void place_objects(Compilation& c, const Line& declaration, const MapRows& rows, Map& map) {
  for (const MapRows::Object& object : rows.objects) {
    const std::string key = fold_name(object.name);
    const Symbol* symbol = find_symbol(c.names, key);
    const bool is_item = symbol != nullptr && symbol->kind == NameKind::item;
    if (!is_item && key != "entry") continue;
    if (is_item) c.index.mention({.pos = declaration.pos}, symbol->pos, Mention::Kind::map_object);
    if (!map.contains(object.at) || tile_kind_at(c.world, map, object.at).blocks_move) {
      c.diagnostics.report(declaration.pos,
                           fmt::format("the map's object '{}' lies in a wall or off the map", object.name),
                           "move it onto the floor");
    } else if (is_item) {
      c.items[ItemId{symbol->index}].starts.push_back(map.location_at(object.at));
    } else {
      map.entry = map.location_at(object.at);
    }
  }
  // Such a file may well be for decoration alone, so only a map that is left without an entry fails.
  for (const std::string& cause : rows.unread) {
    if (map.entry == Location::nowhere && named_glyphs(c, declaration).empty())
      c.diagnostics.report(declaration.pos, "this map has no entry", "it may be in a template, but " + cause);
    c.world.remarks.push_back({RemarkKind::note, declaration.pos, "",
                               "an object of this map may be missed or misplaced: " + cause});
  }
}

}  // namespace

void lay_out_map(Compilation& c, const Declaration& declaration) {
  Map map{.place = PlaceId{declaration.index}, .first_tile = Location{location_count(c.world)}};
  const auto rows = read_rows(c, *declaration.line, map);
  if (!rows) return;
  map.width = count_characters(rows->rows.front());
  map.height = static_cast<int>(rows->rows.size());
  const int earlier_tiles =
      number(map.first_tile) - number(location_of(c.world, PlaceId{c.world.places.size()}));
  const bool fits = std::max(map.width, map.height) <= limits::map_side &&
                    earlier_tiles + map.width * map.height <= limits::tiles;
  if (!fits || !fill_tiles(c, *rows, named_glyphs(c, *declaration.line), map)) {
    c.diagnostics.report(
        declaration.line->pos,
        fmt::format(
            "this map passes the limit of {0} by {0} tiles, or that of {1} tiles and {2} glyphs in a story",
            limits::map_side, limits::tiles, limits::glyphs));
    return;
  }
  place_objects(c, *declaration.line, *rows, map);
  c.world.places[map.place].map = static_cast<int>(c.world.maps.size());
  c.world.maps.push_back(std::move(map));
}

}  // namespace faden::compiler
