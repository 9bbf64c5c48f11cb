#include "window/window_canvas.hpp"

#include <algorithm>
#include <cmath>

namespace faden::front {

void WindowCanvas::begin(const shell::View& view) {
  SDL_Window* window = SDL_RenderGetWindow(renderer_);
  // On X11, SDL leaves the old title in place of one that is not ASCII.
  const bool is_ascii = std::ranges::all_of(view.title, [](unsigned char byte) { return byte < 0x80; });
  const std::string title = is_ascii && view.title != "faden" ? view.title + " - faden" : "faden";
  if (window != nullptr && title != SDL_GetWindowTitle(window)) SDL_SetWindowTitle(window, title.c_str());

  Point size;
  SDL_GetRendererOutputSize(renderer_, &size.x, &size.y);
  // Text follows the window's size a little. In a game it leaves the room to the board.
  const double usual = std::clamp(std::min(size.x / 48.0, size.y / 40.0) / density_, 14.0, 26.0);
  const double share = view.layout == shell::View::Layout::game ? 0.85 : 1;
  text_pixels_ = static_cast<int>(std::lround(usual * share * density_ * view.text_size / 100));
  metrics_ = {size, text_pixels_ * 29 / 20, text_pixels_ * 11 / 20, text_pixels_ / 3, text_pixels_ * 3 / 4};
  fonts_.forget_if_crowded();
  SDL_SetRenderDrawColor(renderer_, background.red, background.green, background.blue, SDL_ALPHA_OPAQUE);
  SDL_RenderClear(renderer_);
}

int WindowCanvas::pixels_of(Face face) const {
  switch (face) {
    case Face::label: return text_pixels_ * 19 / 20;
    case Face::heading: return text_pixels_ * 6 / 5;
    case Face::banner: return text_pixels_ * 11 / 5;
    default: return text_pixels_;
  }
}

int WindowCanvas::width(std::string_view text, const Pen& pen) {
  return fonts_.width(text, pen, pixels_of(pen.face));
}

void WindowCanvas::write(Point at, std::string_view text, const Pen& pen) {
  const Rgb colour = pen.on == Panel::selection ? rgb(0xffffff) : colour_of(pen.hue).exact;
  fonts_.write({at.x, at.y + metrics_.line / 2}, text, pen, pixels_of(pen.face), colour);
}

void WindowCanvas::fill(Box box, Panel panel) {
  const int radius = metrics_.padding;
  const int rim = std::max(1, radius / 3);
  switch (panel) {
    case Panel::none: break;
    case Panel::bar: shapes_.rectangle(box, rgb(0x232733)); break;
    case Panel::button: shapes_.rounded(box, radius, rgb(0x2a2f3c)); break;
    case Panel::selection: shapes_.rounded(box, radius, rgb(0xb23f2c)); break;
    case Panel::banner:
      shapes_.rounded(box, 2 * radius, colour_of(shell::Hue::accent).exact);
      shapes_.rounded({box.x + rim, box.y + rim, box.width - 2 * rim, box.height - 2 * rim}, 2 * radius - rim,
                      background);
      break;
  }
}

// It does not blink, so that the window can stay idle.
void WindowCanvas::place_cursor(Point at) {
  const int inset = metrics_.line / 8;
  shapes_.rectangle({at.x, at.y + inset, std::max(2, text_pixels_ / 10), metrics_.line - 2 * inset},
                    colour_of(shell::Hue::accent).exact);
}

}  // namespace faden::front
