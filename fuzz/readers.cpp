#include "readers.hpp"

#include <fmt/core.h>

#include <array>

#include "base/text.hpp"
#include "host/disk.hpp"
#include "import/map_file.hpp"
#include "load/bundled.hpp"
#include "load/load.hpp"
#include "play_on.hpp"

namespace faden::fuzz {
namespace {

using SharedWorld = std::shared_ptr<const World>;

bool refused(const Errors& errors) {
  require(!errors.empty(), "a refusal has an error");
  for (const Error& error : errors)
    require(!error.message.empty(), "an error has a message", format_error(error));
  return false;
}

// The name tells the format.
bool load_and_play(const std::string& name, std::string_view bytes) {
  static const MemoryFiles beside({{"more.faden", "item extra\n"}, {"map.txt", "#####\n#<.>#\n#####\n"}});
  auto loaded = load_story(name, bytes, beside);
  if (!loaded) return refused(loaded.error());
  const auto world = std::make_shared<const World>(*std::move(loaded));
  Session session(world);
  show(session, session.start());
  play_on(session, world);
  return true;
}

bool read_story(std::string_view bytes) { return load_and_play("story.faden", bytes); }
bool read_scott(std::string_view bytes) { return load_and_play("story.dat", bytes); }
bool read_twine(std::string_view bytes) {
  return load_and_play(bytes.starts_with('<') ? "story.html" : "story.twee", bytes);
}

const std::vector<SharedWorld>& sample_worlds() {
  static const auto worlds = [] {
    std::vector<SharedWorld> loaded;
    const auto add = [&](const std::string& name, const Result<std::string>& bytes) {
      require(static_cast<bool>(bytes), "the sample is there", name);
      loaded.push_back(std::make_shared<const World>(*load_story(name, *bytes, bundled_files())));
    };
    for (const char* path : {"tests/save/everything.faden", "fuzz/seeds/scott/hut.dat"})
      add(path, read_file(path, max_story_bytes));
    for (const std::string& name : bundled_story_names())
      add(name + ".faden", bundled_files().read(name + ".faden", max_story_bytes));
    return loaded;
  }();
  return worlds;
}

// The story whose id stands in the text, in quotes.
const SharedWorld& world_named_in(std::string_view text) {
  for (const SharedWorld& world : sample_worlds()) {
    if (text.find(fmt::format("\"{}\"", world->id)) != std::string_view::npos) return world;
  }
  return sample_worlds().front();
}

// The first line names the story, and the others are typed.
bool read_lines(std::string_view bytes) {
  const std::vector<std::string_view> lines = split(bytes, '\n');
  const SharedWorld& world = world_named_in(lines.front());
  Session session(world, {.author_tools = true});
  session.start();
  for (const std::string_view line : std::span(lines).subspan(1)) show(session, session.input(line));
  return session.game().depth() > 0;
}

bool read_saved_game(std::string_view bytes) {
  const SharedWorld& world = world_named_in(bytes);
  Session session(world);
  session.start();
  const State before = session.state();
  const auto reply = session.load(bytes, "the save");
  if (!reply) {
    require(session.state() == before, "a load that fails changes nothing");
    return refused({reply.error()});
  }
  show(session, *reply);
  play_on(session, world);
  return true;
}

bool read_tile_map(std::string_view bytes) {
  const char* tiled = bytes.starts_with('<') ? "map.tmx" : "map.tmj";
  const auto map = import::read_map(bytes.find_first_of("<{") == 0 ? tiled : "map.txt", bytes, {});
  if (!map) return refused({map.error()});
  const grid::Grid& walls = map->walls;
  require(std::ssize(map->rows) == walls.height(), "the rows are as many as the map is high");
  for (const std::string& row : map->rows)
    require(count_characters(row) == walls.width(), "a row is as long as the map is wide", row);
  const grid::Point corner{walls.width() - 1, walls.height() - 1};
  require(grid::can_see(walls, {}, corner) == grid::can_see(walls, corner, {}), "sight goes both ways");
  return true;
}

}  // namespace

std::span<const Reader> readers() {
  static constexpr std::array all{Reader{"story", read_story},     Reader{"line", read_lines},
                                  Reader{"save", read_saved_game}, Reader{"twine", read_twine},
                                  Reader{"scott", read_scott},     Reader{"map", read_tile_map}};
  return all;
}

}  // namespace faden::fuzz
