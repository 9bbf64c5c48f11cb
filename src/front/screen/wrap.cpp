#include "front/screen/wrap.hpp"

#include <algorithm>
#include <utility>

#include "base/scripts.hpp"
#include "base/text.hpp"

namespace faden::front {
namespace {

void extend(TextLine& line, std::string_view text, const Pen& pen) {
  if (line.empty() || line.back().pen != pen) line.push_back({"", pen});
  line.back().text += text;
}

std::string_view next_character(std::string_view& text) {
  const std::string_view whole = text;
  pop_character(text);
  return whole.substr(0, whole.size() - text.size());
}

// A word can change its style, so it is collected until a line may end.
class Wrapper {
 public:
  Wrapper(Canvas& canvas, int width) : canvas_(&canvas), width_(width) {}

  void add(std::string_view text, const Pen& pen) {
    while (!text.empty()) {
      const std::string_view before = text;
      const char32_t character = pop_character(text);
      const bool is_blank = character == ' ' || character == '\n';
      if (is_blank || may_break_between(last_, character)) place_word();
      if (character == '\n') {
        break_line();
      } else {
        extend(is_blank ? blanks_ : word_, before.substr(0, before.size() - text.size()), pen);
      }
      last_ = character;
    }
  }

  std::vector<TextLine> finish() && {
    place_word();
    return std::move(lines_);
  }

 private:
  void break_line() {
    lines_.emplace_back();
    blanks_.clear();
    used_ = 0;
  }

  void place(std::string_view text, const Pen& pen) {
    extend(lines_.back(), text, pen);
    used_ += canvas_->width(text, pen);
  }

  void place_word() {
    if (word_.empty()) return;
    const int needed = width_of(*canvas_, word_);
    if (used_ > 0 && used_ + width_of(*canvas_, blanks_) + needed > width_) break_line();
    for (const Fragment& blank : std::exchange(blanks_, {})) place(blank.text, blank.pen);
    const bool fits = used_ + needed <= width_;
    for (const Fragment& part : std::exchange(word_, {})) {
      if (fits) place(part.text, part.pen);
      for (std::string_view rest = part.text; !fits && !rest.empty();) {
        const std::string_view character = next_character(rest);
        if (used_ > 0 && used_ + canvas_->width(character, part.pen) > width_) break_line();
        place(character, part.pen);
      }
    }
  }

  Canvas* canvas_;
  int width_;
  int used_ = 0;
  std::vector<TextLine> lines_{1};
  TextLine blanks_;
  TextLine word_;
  char32_t last_ = 0;
};

}  // namespace

std::vector<TextLine> wrap(Canvas& canvas, const TextLine& text, int width) {
  Wrapper wrapper(canvas, width);
  for (const Fragment& fragment : text) wrapper.add(fragment.text, fragment.pen);
  return std::move(wrapper).finish();
}

int width_of(Canvas& canvas, const TextLine& line) {
  int width = 0;
  for (const Fragment& fragment : line) width += canvas.width(fragment.text, fragment.pen);
  return width;
}

void write_line(Canvas& canvas, Point at, const TextLine& line) {
  for (const Fragment& fragment : line) {
    canvas.write(at, fragment.text, fragment.pen);
    at.x += canvas.width(fragment.text, fragment.pen);
  }
}

std::string shortened(Canvas& canvas, std::string_view text, const Pen& pen, int width) {
  std::string kept(text);
  std::ranges::replace(kept, '\n', ' ');
  if (canvas.width(kept, pen) <= width) return kept;
  int left = width - canvas.width("…", pen);
  if (left < 0) return "";
  for (std::string_view rest = kept; !rest.empty();) {
    const std::size_t fitting = kept.size() - rest.size();
    left -= canvas.width(next_character(rest), pen);
    if (left < 0) return kept.substr(0, fitting) + "…";
  }
  return kept;
}

}  // namespace faden::front
