#include "front/screen/controls.hpp"

#include <algorithm>

namespace faden::front {
namespace {

using shell::Entry;
using shell::Hue;
using shell::View;

Control entry_control(Canvas& canvas, const View& view, const Entry& entry, int width, int key_width) {
  const Metrics metrics = canvas.metrics();
  const bool is_selected = view.selected == entry.id;
  const Panel panel = is_selected ? Panel::selection : Panel::none;
  const Face face = view.layout == View::Layout::story ? Face::prose : Face::label;
  const Pen dim{.hue = Hue::dim, .on = panel};
  const int top = metrics.padding;
  const int left = 2 * metrics.letter + key_width;
  const std::string value = shortened(canvas, entry.value, dim, width * 3 / 5);
  const int value_left = width - metrics.letter - canvas.width(value, dim);

  Control control{.id = entry.id, .panel = panel};
  const auto add = [&](Point at, TextLine line) { control.lines.emplace_back(at, std::move(line)); };
  if (is_selected && metrics.padding == 0) add({0, top}, {{"›", dim}});
  add({2 * metrics.letter, top}, {{entry.key, {.hue = Hue::accent, .bold = true, .on = panel}}});
  add({value_left, top}, {{value, dim}});
  int y = top;
  for (TextLine& line :
       wrap(canvas, {{entry.label, {entry.hue, face, false, false, panel}}}, value_left - left - 1)) {
    add({left, y}, std::move(line));
    y += metrics.line;
  }
  control.box = {0, 0, width, y + metrics.padding};
  return control;
}

// Keeps the rows of controls on the selected one's page, and moves them to the top.
Arrangement page_of(std::vector<Control> controls, std::optional<int> selected, int height) {
  Arrangement page;
  int top = 0;
  bool has_selected = !selected || std::ranges::count(controls, selected, &Control::id) == 0;
  for (Control& control : controls) {
    if (control.box.bottom() - top > height && control.box.y > top) {
      if (has_selected) break;
      page = {};
      top = control.box.y;
    }
    has_selected = has_selected || control.id == selected;
    control.box.y -= top;
    page.height = control.box.bottom();
    page.controls.push_back(std::move(control));
  }
  return page;
}

// Side by side, in as many rows as it takes.
void flow(std::vector<Control>& controls, int width, Point gap, bool is_centred) {
  std::size_t row_start = 0;
  Point at;
  const auto end_row = [&](std::size_t end) {
    for (; row_start < end; ++row_start)
      controls[row_start].box.x += is_centred ? (width - at.x + gap.x) / 2 : 0;
  };
  for (std::size_t index = 0; index < controls.size(); ++index) {
    Box& box = controls[index].box;
    if (at.x > 0 && at.x + box.width > width) {
      end_row(index);
      at = {0, at.y + box.height + gap.y};
    }
    box.x = at.x;
    box.y = at.y;
    at.x += box.width + gap.x;
  }
  end_row(controls.size());
}

Control chip(Canvas& canvas, TextLine text, Panel panel, std::optional<int> id, int width) {
  const Metrics metrics = canvas.metrics();
  for (Fragment& fragment : text) fragment.pen.on = panel;
  Fragment& last = text.back();
  const int others = width_of(canvas, text) - canvas.width(last.text, last.pen) + 2 * metrics.letter;
  last.text = shortened(canvas, last.text, last.pen, width - others);
  const Box box{0, 0, width_of(canvas, text) + 2 * metrics.letter, metrics.line + metrics.padding};
  return {box, id, panel, {{{metrics.letter, metrics.padding / 2}, text}}};
}

}  // namespace

Arrangement arrange_entries(Canvas& canvas, const View& view, Point room) {
  const Metrics metrics = canvas.metrics();
  int key_width = 0;
  for (const Entry& entry : view.entries) {
    if (!entry.key.empty()) key_width = std::max(key_width, canvas.width(entry.key + "  ", {.bold = true}));
  }
  std::vector<Control> controls;
  int y = 0;
  for (const Entry& entry : view.entries) {
    controls.push_back(entry_control(canvas, view, entry, room.x, key_width));
    controls.back().box.y = y;
    y = controls.back().box.bottom();
  }
  if (y <= room.y) return {std::move(controls), y};

  Arrangement page = page_of(std::move(controls), view.selected, room.y - metrics.line);
  if (page.controls.empty()) return page;
  const std::string shown = std::to_string(*page.controls.front().id + 1) + "–" +
                            std::to_string(*page.controls.back().id + 1) + " / " +
                            std::to_string(view.entries.size());
  page.controls.push_back(
      {{0, page.height}, {}, Panel::none, {{{2 * metrics.letter, 0}, {{"↕ " + shown, {Hue::dim}}}}}});
  page.height = room.y;
  return page;
}

Arrangement arrange_buttons(Canvas& canvas, const View& view, Point room) {
  const Metrics metrics = canvas.metrics();
  std::vector<Control> controls;
  for (const Entry& button : view.buttons) {
    TextLine text;
    if (!button.key.empty()) text.push_back({button.key + " ", {.hue = Hue::accent, .bold = true}});
    text.push_back({button.label + (button.value.empty() ? "" : " (" + button.value + ")"), {button.hue}});
    const Panel panel = view.selected == button.id ? Panel::selection : Panel::button;
    controls.push_back(chip(canvas, std::move(text), panel, button.id, room.x));
  }
  flow(controls, room.x, {metrics.letter, metrics.padding}, view.layout == View::Layout::game);
  return page_of(std::move(controls), view.selected, room.y);
}

Arrangement arrange_badges(Canvas& canvas, const View& view, Point room) {
  std::vector<Control> controls;
  for (const shell::Badge& badge : view.badges) {
    const TextLine text{{badge.chosen ? "▸ " : "", {badge.hue}},
                        {badge.text, {.hue = badge.hue, .bold = badge.chosen}}};
    controls.push_back(chip(canvas, text, Panel::none, {}, room.x));
  }
  flow(controls, room.x, {0, 0}, true);
  return page_of(std::move(controls), {}, room.y);
}

void draw_controls(Canvas& canvas, const Arrangement& arrangement, Point at, std::vector<Target>& targets) {
  for (const Control& control : arrangement.controls) {
    const Box box{at.x + control.box.x, at.y + control.box.y, control.box.width, control.box.height};
    if (control.panel != Panel::none) canvas.fill(box, control.panel);
    for (const auto& [offset, line] : control.lines) write_line(canvas, Point{box.x, box.y} + offset, line);
    if (control.id) targets.push_back({box, *control.id});
  }
}

}  // namespace faden::front
