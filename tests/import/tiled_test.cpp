#include "import/tiled.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "base/random.hpp"
#include "base/text.hpp"
#include "import/base64.hpp"
#include "support/test_files.hpp"

namespace faden::import::tiled {
namespace {

constexpr std::string_view objects_in_xml = R"(<map infinite="1" tilewidth="16" tileheight="8">
  <layer name="rock"><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,0</chunk></data></layer>
  <group><objectgroup>
    <object name="entry" x="-20" y="3"/>
    <object name="box" x="0" y="0" width="48" height="8"/>
    <object name="ko&#x308;nig" gid="7" x="16" y="16" width="16" height="8"/>
    <object name="turned" x="0" y="0" width="40" height="16" rotation="90"/>
    <object x="1" y="1"/>
  </objectgroup></group></map>)";

constexpr std::string_view objects_in_json =
    R"({"infinite": true, "tilewidth": 16, "tileheight": 8, "layers": [
  {"type": "tilelayer", "name": "rock", "chunks": [{"x": -2, "y": -1, "width": 2, "height": 1, "data": [1, 0]}]},
  {"type": "group", "layers": [{"type": "objectgroup", "objects": [
    {"name": "entry", "x": -20, "y": 3},
    {"name": "box", "x": 0, "y": 0, "width": 48, "height": 8},
    {"name": "könig", "gid": 7, "x": 16, "y": 16, "width": 16, "height": 8},
    {"name": "turned", "x": 0, "y": 0, "width": 40, "height": 16, "rotation": 90},
    {"x": 1, "y": 1}]}]}]})";

TEST(Tiled, PlacesNamedObjectsOnTheFieldUnderTheirCentre) {
  const std::vector<MapObject> expected{
      {"entry", {0, 1}}, {"box", {3, 1}}, {"könig", {3, 2}}, {"turned", {1, 3}}};
  EXPECT_EQ(read_map("a.tmx", objects_in_xml, {})->objects, expected);
  EXPECT_EQ(read_map("a.tmj", objects_in_json, {})->objects, expected);
}

std::string map_with(std::string_view tilesets, std::string_view objects) {
  return fmt::format(R"(<map width="1" height="1" tilewidth="16" tileheight="16">{}
    <layer width="1" height="1"><data encoding="csv">0</data></layer><objectgroup>{}</objectgroup></map>)",
                     tilesets, objects);
}

TEST(Tiled, FindsTheCentreOfEachShapeAndAlignment) {
  const MemoryFiles files(std::map<std::string, std::string>{
      {"t.tsx", R"(<tileset objectalignment="topright" tilewidth="32" tileheight="32"/>)"}});
  const std::string map = map_with(
      R"(<tileset firstgid="1" objectalignment="topleft"/><tileset firstgid="5" objectalignment="center"/>
         <tileset firstgid="9" source="../t.tsx"/><tileset firstgid="20"/>)",
      R"(<object name="top left" gid="4" x="32" y="32" width="16" height="16"/>
         <object name="centre, flipped" gid="2147483653" x="40" y="40" width="16" height="16"/>
         <object name="in a file" gid="9" x="56" y="24"/>
         <object name="no size" gid="20" x="32" y="48"/>
         <object name="polygon" x="48" y="48"><polygon points="0,0 -16,0 -16,-16.5 0,-16"/></object>
         <object name="turned line" x="40" y="8" rotation="90"><polyline points="0,0 64,0"/></object>)");
  const auto read = read_map("maps/a.tmx", map, {}, files);
  ASSERT_EQ(read->objects.size(), 6);
  for (const MapObject& object : read->objects) EXPECT_EQ(object.at, (grid::Point{2, 2})) << object.name;
}

TEST(Tiled, AnObjectTakesFromItsTemplateWhatItLacks) {
  const MemoryFiles files(
      {{"parts/e.tx", R"(<template><tileset firstgid="1" source="t.tsj"/>
                         <object name="entry" gid="1" width="16" height="16"/></template>)"},
       {"parts/t.tsj", R"({"tilewidth": 16, "tileheight": 16, "objectalignment": "bottomright"})"},
       {"p.tj", R"({"object": {"name": "pond", "polygon": [{"x": 0, "y": 0}, {"x": -32, "y": 48}]}})"}});
  const std::vector<MapObject> expected{{"entry", {2, 2}}, {"key", {1, 2}}, {"pond", {0, 1}}};
  const std::string xml = map_with("", R"(<object template="parts/e.tx" x="48" y="48"/>
    <object template="parts/e.tx" name="key" width="48" x="48" y="48"/><object template="p.tj" x="24" y="0"/>)");
  const std::string json = R"({"width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": [
    {"type": "tilelayer", "width": 1, "height": 1, "data": [0]}, {"type": "objectgroup", "objects": [
    {"template": "parts/e.tx", "x": 48, "y": 48}, {"template": "parts/e.tx", "name": "key", "width": 48, "x": 48, "y": 48},
    {"template": "p.tj", "x": 24, "y": 0}]}]})";
  EXPECT_EQ(read_map("a.tmx", xml, {}, files)->objects, expected);
  EXPECT_EQ(read_map("a.tmj", json, {}, files)->objects, expected);
  EXPECT_THAT(read_map("a.tmx", xml, {})->references.failures, ::testing::SizeIs(2));
}

TEST(Tiled, GivesAMapOrAMessageForADamagedFile) {
  Random random{1};
  constexpr std::string_view characters = "0123456789-.,\"e[]{}<>/ ";
  for (int i = 0; i < 4000; ++i) {
    std::string text(i % 2 == 0 ? objects_in_xml : objects_in_json);
    const int at = random.below(static_cast<int>(text.size()));
    const int length = random.between(1, 20);
    text.replace(at, 1, length, characters[random.below(characters.size())]);
    const auto map = read_map(i % 2 == 0 ? "a.tmx" : "a.tmj", text, {});
    ASSERT_FALSE(map ? map->rows.empty() : map.error().message.empty()) << text;
  }
}

// As the columns of TILED_EXPECTED.tsv from "x" to "flipped".
std::string counts_of(const Layer& layer) {
  Chunk box = layer.chunks.front();
  std::int64_t right = box.x;
  std::int64_t bottom = box.y;
  int filled = 0;
  int flipped = 0;
  std::uint64_t sum = 0;
  for (const Chunk& chunk : layer.chunks) {
    box.x = std::min(box.x, chunk.x);
    box.y = std::min(box.y, chunk.y);
    right = std::max(right, chunk.x + chunk.width);
    bottom = std::max(bottom, chunk.y + chunk.height);
    const auto tiles = unpack(layer, chunk);
    if (!tiles) return tiles.error().message;
    for (const std::uint32_t tile : *tiles) {
      filled += (tile & tile_bits) != 0 ? 1 : 0;
      flipped += tile > tile_bits ? 1 : 0;
      sum += tile & tile_bits;
    }
  }
  return fmt::format("{} {} {} {} {} {} {}", box.x, box.y, right - box.x, bottom - box.y, filled, sum,
                     flipped);
}

TEST(Tiled, ReadsEveryLayerOfRealMaps) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::string table = testing::contents_of("../shared/maps/TILED_EXPECTED.tsv");
  const std::vector<std::string_view> lines = split(trim(table), '\n');
  ASSERT_GT(lines.size(), 20);
  for (const std::string_view line : std::span(lines).subspan(1)) {
    SCOPED_TRACE(line);
    const std::vector<std::string_view> parts = split(line, '\t');
    const std::vector<std::string> cells(parts.begin(), parts.end());
    const std::string bytes = testing::contents_of("../shared/maps/" + cells[0]);
    const auto map = cells[0].ends_with(".tmx") ? read_xml(bytes) : read_json(bytes);
    ASSERT_TRUE(map);
    const Layer& layer = map->layers.at(std::stoi(cells[1]));
    EXPECT_EQ(layer.name, cells[2]);
    EXPECT_EQ(counts_of(layer), join(std::span(cells).subspan(5, 7), " "));
    EXPECT_EQ(map->objects.size(), std::stoi(cells[12]));
    const auto file = read_map(cells[0], bytes, std::span(cells).subspan(2, 1));
    ASSERT_TRUE(file);
    EXPECT_EQ(std::ranges::count(join(file->rows, ""), '#'), std::stoi(cells[9]));
  }
}

TEST(Base64, GoesBothWays) {
  for (const auto& [bytes, text] :
       {std::pair{"f", "Zg=="}, {"fo", "Zm8="}, {"foo", "Zm9v"}, {"\xff\xfe", "//4="}}) {
    EXPECT_EQ(to_base64(bytes), text);
    EXPECT_EQ(from_base64(text), bytes);
  }
  EXPECT_EQ(from_base64("Zm*v"), std::nullopt);
}

}  // namespace
}  // namespace faden::import::tiled
