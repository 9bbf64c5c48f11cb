#include "front/screen/layout.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"

namespace faden::front {
namespace {

using shell::Hue;
using shell::View;

// In letters.
constexpr int menu_width = 52;
constexpr int story_width = 78;

int bar_height(const Metrics& metrics) { return metrics.line + 2 * metrics.padding; }

// The badges, and a row of buttons.
int below_board(const Metrics& metrics) { return 2 * (metrics.line + metrics.padding); }

// The middles of the fields that a player looks for in a result: the pieces and the best way.
std::vector<Point> points_of_interest(const shell::Board& board, const Viewport& viewport) {
  const auto& [box, first, fields] = viewport;
  std::vector<Point> points;
  for (int y = 0; y < fields.y; ++y) {
    for (int x = 0; x < fields.x; ++x) {
      const Point field = first + Point{x, y};
      if (board.at(field) != shell::Tile::way &&
          std::ranges::count(board.pieces, field, &shell::Piece::at) == 0)
        continue;
      points.push_back({box.x + (2 * x + 1) * box.width / (2 * fields.x),
                        box.y + (2 * y + 1) * box.height / (2 * fields.y)});
    }
  }
  return points;
}

// In the middle of the board, or as near above or below as it must be to hide the least.
Box place_for_banner(const shell::Board& board, const Viewport& viewport, Point size) {
  const std::vector<Point> points = points_of_interest(board, viewport);
  const Point spare{viewport.box.width - size.x, viewport.box.height - size.y};
  const auto box_at = [&](int top) {
    return Box{viewport.box.x + spare.x / 2, viewport.box.y + top, size.x, size.y};
  };
  const int clearance = viewport.box.height / std::max(1, 2 * viewport.fields.y);
  const auto cost = [&](int top) {
    Box hiding = box_at(top - clearance);
    hiding.height += 2 * clearance;
    return std::pair(std::ranges::count_if(points, [&](Point at) { return hiding.contains(at); }),
                     std::abs(top - spare.y / 2));
  };
  int best = spare.y / 2;
  for (int top = 0; top <= spare.y; ++top) best = std::ranges::min(best, top, {}, cost);
  return box_at(best);
}

// Hands out a frame's room from the top and the bottom.
class Frame {
 public:
  Frame(Canvas& canvas, const View& view, ScrollPosition& scroll)
      : canvas_(canvas), view_(view), scroll_(scroll), metrics_(canvas.metrics()) {}

  Drawn draw() && {
    free_ = {0, 0, metrics_.size.x, metrics_.size.y};
    if (view_.layout != View::Layout::menu || !view_.board) draw_status_bar();
    draw_footer();
    switch (view_.layout) {
      case View::Layout::menu: draw_menu(); break;
      case View::Layout::story: draw_story(); break;
      case View::Layout::game: draw_game(); break;
    }
    return std::move(drawn_);
  }

 private:
  Box take_top(int height) {
    const Box taken{free_.x, free_.y, free_.width, std::clamp(height, 0, free_.height)};
    free_.y += taken.height;
    free_.height -= taken.height;
    return taken;
  }

  Box take_bottom(int height) {
    height = std::clamp(height, 0, free_.height);
    free_.height -= height;
    return {free_.x, free_.bottom(), free_.width, height};
  }

  void narrow_to(int letters) {
    const int width = std::max(
        1, std::min(letters * metrics_.letter, free_.width - 2 * metrics_.letter - 4 * metrics_.padding));
    free_ = {(metrics_.size.x - width) / 2, free_.y, width, free_.height};
  }

  void draw_status_bar() {
    const Box bar = take_top(bar_height(metrics_));
    const Pen pen{.on = Panel::bar};
    const Pen bold{.bold = true, .on = Panel::bar};
    const int room = bar.width - 4 * metrics_.letter;
    const int title_needs = std::min(canvas_.width(view_.title, bold), room / 4);
    const std::string status = shortened(canvas_, view_.status, pen, room - title_needs);
    const int status_width = canvas_.width(status, pen);
    canvas_.fill(bar, Panel::bar);
    canvas_.write({metrics_.letter, metrics_.padding},
                  shortened(canvas_, view_.title, bold, room - status_width), bold);
    canvas_.write({bar.width - metrics_.letter - status_width, metrics_.padding}, status, pen);
  }

  void draw_footer() {
    const int width = free_.width - 2 * metrics_.letter;
    std::vector<TextLine> lines{{{shortened(canvas_, view_.hint, {}, width), {Hue::dim}}}};
    if (!view_.notice.empty()) lines = wrap(canvas_, {{view_.notice, {Hue::bad}}}, width);
    lines.resize(std::min<std::size_t>(lines.size(), 3));
    int y = take_bottom(static_cast<int>(lines.size()) * metrics_.line + 2 * metrics_.padding).y +
            metrics_.padding;
    for (const TextLine& line : lines) {
      write_line(canvas_, {(metrics_.size.x - width_of(canvas_, line)) / 2, y}, line);
      y += metrics_.line;
    }
  }

  Viewport viewport_in(int height) const {
    const shell::Board& board = *view_.board;
    Viewport viewport = canvas_.fit(board, {metrics_.size.x, std::max(0, height)});
    const Point fields = viewport.fields;
    viewport.first = {std::clamp(board.focus.x - fields.x / 2, 0, board.size.x - fields.x),
                      std::clamp(board.focus.y - fields.y / 2, 0, board.size.y - fields.y)};
    viewport.box.x = (metrics_.size.x - viewport.box.width) / 2;
    return viewport;
  }

  void draw_board(Viewport viewport) {
    viewport.box.y = take_top(viewport.box.height).y;
    canvas_.draw(*view_.board, viewport);
    drawn_.board = viewport;
  }

  void draw_banner(const Viewport& over) {
    const Pen pen{.face = Face::banner, .bold = true, .on = Panel::banner};
    const std::string text = shortened(canvas_, view_.banner, pen, metrics_.size.x - 6 * metrics_.letter);
    const int width = canvas_.width(text, pen);
    const Point margin{3 * metrics_.letter, metrics_.line};
    const Box box = place_for_banner(*view_.board, over, {width + 2 * margin.x, 3 * metrics_.line});
    canvas_.fill(box, Panel::banner);
    canvas_.write(Point{box.x, box.y} + margin, text, pen);
  }

  void draw_scene() {
    const Result<int> height =
        canvas_.draw(*view_.scene, {free_.x, free_.y, free_.width, free_.height * 11 / 20});
    if (height) {
      take_top(with_gap(*height));
      return;
    }
    const Pen pen{.hue = Hue::bad, .italic = true};
    const Box box = take_top(with_gap(metrics_.line));
    canvas_.write({box.x, box.y}, shortened(canvas_, printable(height.error().message), pen, box.width), pen);
  }

  // A long line slides to the left, so that the cursor stays in sight.
  void draw_prompt(Box box) {
    const Pen mark{.hue = Hue::accent, .bold = true};
    const int left = box.x + canvas_.width("› ", mark);
    const int room = box.x + box.width - left;
    std::string_view before = view_.prompt->before;
    while (!before.empty() && canvas_.width(before, {}) > room - metrics_.letter) {
      for (int count = 0; count < 8 && !before.empty(); ++count) pop_character(before);
    }
    const int cursor = canvas_.width(before, {});
    canvas_.write({box.x, box.y}, "›", mark);
    canvas_.write({left, box.y},
                  std::string(before) + shortened(canvas_, view_.prompt->after, {}, room - cursor), {});
    canvas_.place_cursor({left + cursor, box.y});
  }

  void place(const Arrangement& arrangement, Box box) {
    draw_controls(canvas_, arrangement, {box.x, box.y}, drawn_.targets);
  }

  int prompt_height() const { return view_.prompt ? metrics_.gap + metrics_.line : 0; }
  int with_gap(int height) const { return height > 0 ? height + metrics_.gap : 0; }

  // The entries and the prompt follow the text directly.
  void draw_text_and_answers(const Arrangement& entries) {
    Box text = free_;
    text.height = std::max(0, free_.height - with_gap(entries.height) - prompt_height());
    take_top(with_gap(draw_text(canvas_, view_, text, scroll_)));
    place(entries, take_top(view_.prompt ? with_gap(entries.height) : entries.height));
    if (view_.prompt) draw_prompt(take_top(metrics_.line));
  }

  void draw_menu() {
    narrow_to(view_.board ? menu_width - 8 : menu_width);
    const int text = with_gap(text_height(canvas_, view_, free_.width));
    const int for_entries = free_.height - metrics_.gap - std::min(text, free_.height / 2);
    const Arrangement entries = arrange_entries(canvas_, view_, {free_.width, for_entries});
    int spare = free_.height - text - entries.height - prompt_height();
    std::optional<Viewport> logo;
    if (view_.board) logo = viewport_in(std::min(spare - metrics_.gap, free_.height / 2));
    if (logo && logo->fields != view_.board->size) logo.reset();
    if (logo) spare -= logo->box.height;
    take_top(spare * 2 / 5);
    if (logo) draw_board(*logo);
    draw_text_and_answers(entries);
  }

  void draw_story() {
    narrow_to(story_width);
    take_top(metrics_.gap);
    const Arrangement buttons =
        arrange_buttons(canvas_, view_, {free_.width, 2 * metrics_.line + 3 * metrics_.padding});
    // The row stays even when it is empty, so that the picture and the map keep their size.
    const int one_row = metrics_.line + metrics_.padding;
    take_bottom(one_row);
    if (view_.scene) draw_scene();
    if (view_.board) {
      draw_board(viewport_in(free_.height * 2 / 3));
      take_top(metrics_.gap);
    }
    free_.height += one_row;
    place(buttons, take_bottom(buttons.height));
    take_bottom(metrics_.gap);
    draw_text_and_answers(arrange_entries(canvas_, view_, {free_.width, free_.height * 2 / 3}));
  }

  void draw_game() {
    const int text = view_.board->fine ? 0 : 3 * metrics_.line;
    const Arrangement badges =
        arrange_badges(canvas_, view_, {free_.width, 2 * (metrics_.line + metrics_.padding)});
    const Arrangement buttons =
        arrange_buttons(canvas_, view_, {free_.width, 2 * metrics_.line + 3 * metrics_.padding});
    const int one_row = metrics_.line + metrics_.padding;
    const int below = std::max(one_row, badges.height) + text + std::max(one_row, buttons.height);
    const Viewport viewport = viewport_in(free_.height - below);
    take_top((free_.height - below - viewport.box.height) / 2);
    draw_board(viewport);
    if (!view_.banner.empty()) draw_banner(*drawn_.board);
    place(badges, take_top(std::max(one_row, badges.height)));
    const Box log = take_top(text);
    draw_text(canvas_, view_, {metrics_.letter, log.y, log.width - 2 * metrics_.letter, log.height}, scroll_);
    place(buttons, free_);
  }

  Canvas& canvas_;
  const View& view_;
  ScrollPosition& scroll_;
  Metrics metrics_;
  Box free_;
  Drawn drawn_;
};

}  // namespace

std::optional<int> Drawn::id_at(Point at) const {
  for (const Target& target : targets) {
    if (target.box.contains(at)) return target.id;
  }
  return std::nullopt;
}

std::optional<Point> Drawn::field_at(Point at) const {
  if (!board || !board->box.contains(at)) return std::nullopt;
  const auto& [box, first, fields] = *board;
  return first + Point{(at.x - box.x) * fields.x / box.width, (at.y - box.y) * fields.y / box.height};
}

Drawn draw_view(Canvas& canvas, const View& view, ScrollPosition& scroll) {
  canvas.begin(view);
  Drawn drawn = Frame(canvas, view, scroll).draw();
  canvas.present();
  return drawn;
}

Point room_for_race(const Canvas& canvas) {
  const Metrics metrics = canvas.metrics();
  return canvas.race_fields(
      {metrics.size.x, metrics.size.y - 2 * bar_height(metrics) - below_board(metrics)});
}

}  // namespace faden::front
