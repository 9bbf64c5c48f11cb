#include "front/screen/text_area.hpp"

#include <algorithm>
#include <climits>
#include <deque>
#include <utility>

#include "front/screen/wrap.hpp"

namespace faden::front {
namespace {

using shell::Hue;
using shell::Text;
using shell::View;

struct SetLine {
  TextLine text;
  int gap_above = 0;
};

Pen pen_for(Text::Kind kind, Face usual) {
  switch (kind) {
    case Text::Kind::prose: break;
    case Text::Kind::heading: return {Hue::accent, Face::heading, true};
    case Text::Kind::aside: return {Hue::dim, usual};
    case Text::Kind::echo: return {Hue::blue, Face::label};
    case Text::Kind::warning: return {Hue::bad, usual};
    case Text::Kind::drawing: return {Hue::plain, Face::fixed};
  }
  return {Hue::plain, usual};
}

int gap_before(const View& view, std::size_t index, const Metrics& metrics) {
  if (index == 0 || view.layout == View::Layout::game) return 0;
  const Text::Kind above = view.text[index - 1].kind;
  const Text::Kind kind = view.text[index].kind;
  const bool belongs_to_it = (above == Text::Kind::heading && view.layout == View::Layout::story) ||
                             (above == Text::Kind::echo && kind != Text::Kind::heading) ||
                             (above == Text::Kind::aside && kind == Text::Kind::aside);
  return belongs_to_it ? metrics.padding / 2 : metrics.gap;
}

struct SetText {
  std::deque<SetLine> lines;
  int fresh_lines = 0;
};

// Sets the text from its end, and stops with all that is fresh once there are enough lines.
SetText set_text(Canvas& canvas, const View& view, int width, int enough) {
  const Face usual = view.layout == View::Layout::story ? Face::prose : Face::label;
  SetText set;
  for (std::size_t index = view.text.size(); index-- > 0;) {
    if (index < view.fresh && std::ssize(set.lines) - set.fresh_lines >= enough) break;
    TextLine whole;
    for (const shell::Run& run : view.text[index].runs) {
      Pen pen = pen_for(view.text[index].kind, usual);
      pen.bold = pen.bold || run.bold;
      pen.italic = run.italic;
      whole.push_back({run.text, pen});
    }
    std::vector<TextLine> lines = wrap(canvas, whole, width);
    for (; !lines.empty(); lines.pop_back()) set.lines.push_front({std::move(lines.back())});
    set.lines.front().gap_above = gap_before(view, index, canvas.metrics());
    if (index >= view.fresh) set.fresh_lines = static_cast<int>(set.lines.size());
  }
  return set;
}

// How many lines fit, going down (1) or up (-1) from this one.
int lines_that_fit(const std::deque<SetLine>& lines, int from, int step, int line_height, int room) {
  int count = 0;
  for (int index = from; index >= 0 && index < std::ssize(lines); index += step, ++count) {
    room -= line_height + (count == 0 ? 0 : lines[step > 0 ? index : index + 1].gap_above);
    if (room < 0) break;
  }
  return count;
}

}  // namespace

int draw_text(Canvas& canvas, const View& view, Box box, ScrollPosition& scroll) {
  const int line = canvas.metrics().line;
  scroll.page = std::max(1, box.height / line - 2);
  const auto [lines, fresh_lines] =
      set_text(canvas, view, box.width, scroll.lines_below + box.height / line + 1);
  const int count = static_cast<int>(lines.size());
  // The last line says that there is more, if there is.
  const auto hidden_from = [&](int first) {
    if (lines_that_fit(lines, first, 1, line, box.height) == count - first) return 0;
    return count - first - lines_that_fit(lines, first, 1, line, box.height - line);
  };
  if (std::exchange(scroll.revision, view.revision) != view.revision) {
    scroll.lines_below = hidden_from(count - fresh_lines);
  }
  scroll.lines_below =
      view.layout == View::Layout::game ? 0 : std::clamp(scroll.lines_below, 0, hidden_from(0));

  const bool has_more = scroll.lines_below > 0 && box.height >= line;
  const int end = count - scroll.lines_below;
  const int first = end - lines_that_fit(lines, end - 1, -1, line, box.height - (has_more ? line : 0));
  const bool is_centred = view.layout != View::Layout::story && view.board;
  int y = box.y;
  for (int index = first; index < end; ++index, y += line) {
    if (index > first) y += lines[index].gap_above;
    const int indent = is_centred ? (box.width - width_of(canvas, lines[index].text)) / 2 : 0;
    write_line(canvas, {box.x + indent, y}, lines[index].text);
  }
  if (has_more) canvas.write({box.x, box.bottom() - line}, "▼ PgDn", {Hue::accent});
  return has_more || first > 0 ? box.height : y - box.y;
}

int text_height(Canvas& canvas, const View& view, int width) {
  int height = 0;
  for (const SetLine& line : set_text(canvas, view, width, INT_MAX).lines) {
    height += line.gap_above + canvas.metrics().line;
  }
  return height;
}

}  // namespace faden::front
