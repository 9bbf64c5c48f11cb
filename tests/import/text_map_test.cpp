#include <gmock/gmock.h>

#include "base/source.hpp"
#include "grid/rows.hpp"
#include "import/map_file.hpp"

namespace faden::import {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<std::string> text_walls(std::string_view text) {
  const auto map = read_map("map.txt", text, {});
  return map ? grid::to_rows(map->walls) : std::vector{format_error(map.error())};
}

TEST(TextMap, KeepsItsOwnGlyphs) {
  const auto map = read_map("map.txt", "#~ż\n@TW\n", {});
  EXPECT_THAT(map->rows, ElementsAre("#~ż", "@TW"));
  EXPECT_THAT(grid::to_rows(map->walls), ElementsAre("#..", "##."));
}

TEST(TextMap, ReadsTheSameHoweverItWasSaved) {
  for (const char* text :
       {"#.\n.#", "#.\r\n.#\r\n", "\uFEFF#.\n.#\n", "\n\n#.\n.#\n\n \n", "#.  \n.#\t\n", "#. \n.# \n"}) {
    EXPECT_THAT(text_walls(text), ElementsAre("#.", ".#")) << text;
  }
}

TEST(TextMap, MayHaveBlanksForFloor) {
  EXPECT_THAT(text_walls("   \n # \n###\n"), ElementsAre("...", ".#.", "###"));
  EXPECT_THAT(text_walls("###\n#  \n"), ElementsAre("###", "#.."));
}

TEST(TextMap, UnderstandsAMovingAiHeader) {
  EXPECT_THAT(text_walls("type octile\nheight 2\nwidth 3\nmap\n.@T\nGOW\n"), ElementsAre(".##", ".##"));
}

TEST(TextMap, NamesWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "map.txt: the map is empty"},
      {"\n \n", "the map is empty"},
      {"\n###\n##\n", "map.txt:3:3: the map is ragged: this row has 2 fields, not 3"},
      {"##\n\n##\n", "map.txt:2:1: the map is ragged"},
      {"#\t#\n", "map.txt:1:2: a tab"},
      {"#\xff\n", "not UTF-8"},
      {std::string(grid::max_side + 1, '.'), "8193x1 is too large"},
      {"type octile\nheight 2\nwidth 1\nmap\n.\n", "the header says 1x2, but the map is 1x1"},
      {"type octile\nheight 1\nwidth x\nmap\n.\n", "map.txt:3:1: this is no line of a Moving AI header"},
      {"type octile\nheight 1\n", "the map is empty"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(text_walls(text), ElementsAre(HasSubstr(message)));
}

TEST(MapFile, IsKnownByItsName) {
  EXPECT_TRUE(is_map_file("levels/One.TMX"));
  EXPECT_FALSE(is_map_file("story.twee"));
  EXPECT_FALSE(is_map_file("map"));
}

}  // namespace
}  // namespace faden::import
