#include <fmt/core.h>

#include <array>

#include "compile/effects.hpp"
#include "compile/limits.hpp"
#include "compile/passes.hpp"
#include "compile/statements.hpp"

// A map's `tile` lines.
namespace faden::compiler {
namespace {

std::vector<Location> tiles_with(const World& world, const Map& map, std::string_view glyph) {
  std::vector<Location> tiles;
  for (int index = 0; index < std::ssize(map.tiles); ++index) {
    if (world.tile_kinds[map.tiles[index]].glyph == glyph)
      tiles.push_back(Location{number(map.first_tile) + index});
  }
  return tiles;
}

// Rolls one die over the tiles that no earlier item has, and counts them off in reading order.
StmtId draw(Compilation& c, ItemId item, std::span<const ItemId> earlier,
            const std::vector<Location>& tiles) {
  Builder& code = c.code;
  const ExprId count = code.local(Local::first_let);
  const StmtId count_down = code.bind(Local::first_let, code.apply(Op::subtract, count, ExprId::one));
  std::vector<StmtId> steps{
      code.bind(Local::first_let, code.roll(1, static_cast<int>(tiles.size() - earlier.size())))};
  for (const Location tile : tiles) {
    std::vector<ExprId> taken;
    for (const ItemId other : earlier)
      taken.push_back(code.is(code.field(code.constant(other), Field::location), tile));
    const StmtId place =
        code.branch(count, {}, code.set_field(code.constant(item), Field::location, code.constant(tile)));
    steps.push_back(code.branch(code.any(taken), {}, code.sequence({count_down, place})));
  }
  let_change(c, item, Field::location);
  c.items[item].is_drawn = true;
  return code.sequence(steps);
}

void read_holds(Compilation& c, Tokens& tokens, const std::vector<Location>& tiles) {
  const SourcePos pos = tokens.peek().pos;
  std::vector<ItemId> items;
  do items.push_back(expect_item(c, tokens).value_or(Noun::none));
  while (tokens.accept(","));
  if (items.size() > tiles.size()) {
    tokens.fail(
        pos,
        fmt::format("these {} items need as many tiles, but the glyph has {}", items.size(), tiles.size()),
        "to put several on one tile, give each a 'tile' line of its own");
  } else if (items.size() < tiles.size() && items.size() * items.size() * tiles.size() > limits::draw_steps) {
    tokens.fail(pos, "this draw passes the limit for items times tiles", "draw from fewer tiles");
  }
  for (std::size_t index = 0; index < items.size() && !tokens.failed(); ++index) {
    if (items.size() == tiles.size())
      c.items[items[index]].starts.push_back(tiles[index]);
    else
      c.draws.push_back(draw(c, items[index], std::span(items).first(index), tiles));
  }
}

void read_entry(Compilation& c, Tokens& tokens, SourcePos pos, Map& map, const std::vector<Location>& tiles) {
  if (tiles.size() > 1)
    tokens.fail(pos, "an entry's glyph must occur once", "give the entry a glyph of its own");
  if (!tokens.accept("from"))
    map.entry = tiles.front();
  else if (const auto from = expect_place(c, tokens))
    c.entries[map.place].push_back({*from, tiles.front()});
}

void read_tile(Compilation& c, const Line& line, Map& map, Scope scope) {
  static constexpr std::array<std::string_view, 4> roles{"entry", "holds", "door", "blocks"};
  static constexpr std::array<std::string_view, 2> blocked{"move", "sight"};
  Tokens tokens(line, c);
  tokens.next();
  const SourcePos pos = tokens.peek().pos;
  const std::string glyph = tokens.expect_plain_string("a glyph");
  const std::vector<Location> tiles = tiles_with(c.world, map, glyph);
  if (tiles.empty()) {
    tokens.fail(pos, fmt::format("this map has no tile \"{}\"", glyph),
                "a glyph is one character of its rows");
    return;
  }
  const int index = map.tiles[number(tiles.front()) - number(map.first_tile)];
  TileKind& kind = c.world.tile_kinds[index];
  const bool has_role = !tokens.at_end() && !tokens.sees("->");
  switch (has_role ? tokens.expect_one_of(roles, "what the tile is").value_or(-1) : -1) {
    case 0: read_entry(c, tokens, pos, map, tiles); break;
    case 1: read_holds(c, tokens, tiles); break;
    case 2:
      kind.door = expect_item(c, tokens).value_or(Noun::none);
      for (const Location tile : tiles) {
        if (kind.door != Noun::none) make_door(c, kind.door, tile);
      }
      break;
    case 3:
      do (tokens.expect_one_of(blocked, "what it blocks") == 0 ? kind.blocks_move : kind.blocks_sight) = true;
      while (tokens.accept(","));
      break;
    default: break;
  }
  if (has_role && tokens.at_end() && line.block.empty()) return;
  if (std::exchange(kind.is_special, true))
    tokens.fail(line.pos, "this glyph has a jump or block already", "join the two");
  const SiteId site = enter_site(c, line, SiteKind::tile, scope);
  c.tile_blocks.push_back({index, c.code.site(site, read_body(c, line, tokens, scope))});
}

}  // namespace

void read_tiles(Compilation& c, const Declaration& declaration, const Scope& scope) {
  const PlaceId place{declaration.index};
  if (c.world.places[place].map < 0) return;
  Map& map = c.world.maps[c.world.places[place].map];
  for (const Line& line : declaration.line->block) {
    if (keyword_of(line) == "tile") read_tile(c, line, map, scope);
  }
  if (map.entry != Location::nowhere) return;
  const std::vector<Location> way_in = tiles_with(c.world, map, "<");
  if (!c.entries[place].empty())
    map.entry = c.entries[place].front().tile;
  else if (way_in.size() == 1)
    map.entry = way_in.front();
  else
    c.diagnostics.report(declaration.line->pos, "this map has no entry",
                         "mark where the player arrives: tile \"@\" entry");
}

}  // namespace faden::compiler
