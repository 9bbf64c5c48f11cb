#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "shell/input.hpp"
#include "shell/view.hpp"

// What the terminal and the window have in common. Lengths are in the device's own unit: cells or pixels.
namespace faden::front {

using grid::Point;

struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  int bottom() const { return y + height; }
  bool contains(Point p) const { return p.x >= x && p.y >= y && p.x < x + width && p.y < bottom(); }
};

struct Metrics {
  Point size;
  int line = 1;     // the height of a line of text
  int letter = 1;   // the width of a usual one
  int padding = 0;  // around the text of a bar or an entry
  int gap = 1;      // between paragraphs
};

enum class Face : std::uint8_t { label, prose, heading, banner, fixed };
enum class Panel : std::uint8_t { none, bar, button, selection, banner };

struct Pen {
  shell::Hue hue = shell::Hue::plain;
  Face face = Face::label;
  bool bold = false;
  bool italic = false;
  Panel on = Panel::none;

  auto operator<=>(const Pen&) const = default;
};

// The part of a board that is shown, and where.
struct Viewport {
  Box box;
  Point first;
  Point fields;
};

class Canvas {
 public:
  virtual ~Canvas() = default;

  virtual void begin(const shell::View& view) = 0;
  virtual void present() = 0;

  virtual Metrics metrics() const = 0;
  virtual int width(std::string_view text, const Pen& pen) = 0;
  // `at` is the top left corner of the line.
  virtual void write(Point at, std::string_view text, const Pen& pen) = 0;
  virtual void fill(Box box, Panel panel) = 0;
  virtual void place_cursor(Point at) = 0;

  // How many fields a race should have to fill this room.
  virtual Point race_fields(Point room) const = 0;
  // Sets the size of the box, and the number of fields.
  virtual Viewport fit(const shell::Board& board, Point room) const = 0;
  virtual void draw(const shell::Board& board, const Viewport& viewport) = 0;

  // Gives the height that it took at the top of the room, which is 0 on a device that shows no pictures.
  virtual Result<int> draw(const shell::Scene& scene, Box room) = 0;
};

struct Typed {
  std::string text;  // in UTF-8
  bool repeats = false;
};
struct Click {
  Point at;
  bool repeats = false;
};
struct PointerMoved {
  Point at;
};
struct Scroll {
  int lines = 0;  // up if negative
  int pages = 0;
};
struct Redraw {};
using Event = std::variant<shell::Input, Typed, Click, PointerMoved, Scroll, Redraw>;

class Device {
 public:
  virtual ~Device() = default;

  virtual Canvas& canvas() = 0;
  // Brings what is heard into line with this. A device without sound stays silent.
  virtual Result<Done> play(const shell::Audio& /*audio*/) { return Done{}; }
  // Sleeps until something happens, or this many milliseconds have passed.
  virtual std::vector<Event> wait(std::optional<int> milliseconds) = 0;
};

}  // namespace faden::front
