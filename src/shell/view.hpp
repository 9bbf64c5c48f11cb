#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "faden/grid.hpp"

// What the shell wants shown. It says what things are; a front end chooses sizes and colours.
namespace faden::shell {

enum class Hue : std::uint8_t { plain, dim, accent, good, bad, item, mouse, blue, green, yellow, violet };

enum class Tile : std::uint8_t {
  unknown,
  floor,
  wall,
  remembered_floor,
  remembered_wall,
  danger,  // an enemy sees it
  range,   // the chosen unit can walk there
  goal,
  thread,
  stone,
  way,  // the best one, shown when the game is over
  lettering,
  blue_trail,
  green_trail,
  yellow_trail,
  violet_trail,
};

struct Piece {
  enum class Kind : std::uint8_t { thing, figure, chosen, aimed_at, mark };
  grid::Point at;
  Kind kind = Kind::figure;
  Hue hue = Hue::plain;
  std::string symbol;  // one character
  int health = 0;      // shown unless 0

  bool operator==(const Piece&) const = default;
};

struct Board {
  grid::Point size;
  std::vector<Tile> tiles;    // in reading order
  std::vector<Piece> pieces;  // later ones lie on top
  grid::Point focus;          // stays in view where the board does not fit
  bool fine = false;          // many small fields, with no room for symbols

  Tile& at(grid::Point field) { return tiles[field.y * size.x + field.x]; }
  Tile at(grid::Point field) const { return tiles[field.y * size.x + field.x]; }
  bool operator==(const Board&) const = default;
};

// The first layer is the place. The others go over it, at these pixels of it.
struct Scene {
  struct Layer {
    std::string path;  // for `picture_bytes`
    grid::Point at;
    bool operator==(const Layer&) const = default;
  };
  std::vector<Layer> layers;
  std::string alt;
  int edition = 0;  // when it changes, a path may mean another picture

  bool operator==(const Scene&) const = default;
};

struct Run {
  std::string text;  // "\n" breaks a line
  bool italic = false;
  bool bold = false;
  std::optional<int> entry{};  // the id of one that these words pick, where there are links

  bool operator==(const Run&) const = default;
};

struct Text {
  enum class Kind : std::uint8_t { prose, heading, aside, echo, warning, drawing };
  Kind kind = Kind::prose;
  std::vector<Run> runs;

  bool operator==(const Text&) const = default;
};

// Something to pick.
struct Entry {
  int id = 0;
  std::string label;
  std::string key{};    // that picks it at once
  std::string value{};  // stands beside the label
  Hue hue = Hue::plain;

  bool operator==(const Entry&) const = default;
};

// A short note under a game's board.
struct Badge {
  Hue hue = Hue::plain;
  std::string text;
  bool chosen = false;

  bool operator==(const Badge&) const = default;
};

struct Prompt {
  std::string before;  // the cursor
  std::string after;

  bool operator==(const Prompt&) const = default;
};

// The paths are for `picture_bytes` too.
struct Audio {
  std::string music;  // it loops; empty for none
  std::vector<std::string> sounds;
  int cue = 0;  // they are played when this changes

  bool operator==(const Audio&) const = default;
};

struct View {
  enum class Layout : std::uint8_t { menu, story, game };
  Layout layout = Layout::menu;

  // From the top of the screen to its bottom.
  std::string title;
  std::string status;
  std::optional<Scene> scene;
  std::optional<Board> board;
  std::string banner;      // in large letters over the board
  bool is_result = false;  // the game is over, and all of its board is worth a look
  std::vector<Badge> badges;
  std::vector<Text> text;
  std::vector<Entry> entries;  // one below the other
  std::optional<Prompt> prompt;
  std::vector<Entry> buttons;  // side by side
  std::string hint;
  std::string notice;  // something went wrong; it takes the hint's place

  Audio audio;
  std::optional<int> selected;  // the id of an entry or button
  std::size_t fresh = 0;        // the first text that has not been read,
  int revision = 0;             // which should be scrolled into view when this changes
  int text_size = 100;          // in per cent
  bool ticking = false;
  bool finished = false;

  bool operator==(const View&) const = default;
};

}  // namespace faden::shell
