#include <fmt/core.h>

#include "cpu_time.hpp"
#include "front/screen/layout.hpp"
#include "shell/shell.hpp"
#include "window/window_canvas.hpp"

namespace faden::bench {
namespace {

constexpr int frames = 120;
constexpr double allowed_milliseconds = 1000.0 / 60 / 4;

// A frame is a tick of the rules, the shell's view, the layout and all the drawing.
bool measure_frames(grid::Point size) {
  using namespace front;
  const Owned<SDL_Surface> surface(
      SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 32, SDL_PIXELFORMAT_RGB888));
  const Owned<SDL_Renderer> renderer(SDL_CreateSoftwareRenderer(surface.get()));
  WindowCanvas canvas(renderer.get(), {});
  if (!renderer || !canvas.has_font()) return false;
  shell::Shell shell = shell::make_shell({}, 1);
  shell.options.thread_and_stones = true;
  shell::start_in_race(shell, games::max_runners);
  shell::update(shell, shell::Tick{40 * games::ticks_per_second});

  ScrollPosition scroll;
  Drawn drawn;
  const auto play = [&] {
    for (int frame = 0; frame < frames; ++frame)
      drawn = draw_view(canvas, shell::update(shell, shell::Tick{}), scroll);
  };
  const double milliseconds = least_seconds(5, {play})[0] / frames * 1000;
  fmt::print("race of {}x{} fields in {}x{} pixels\t{:.2f}\t{:.2f}\t{:.2f}\n", drawn.board->fields.x,
             drawn.board->fields.y, size.x, size.y, milliseconds, allowed_milliseconds,
             allowed_milliseconds / milliseconds);
  return shell.screen() == shell::Screen::race;
}

}  // namespace
}  // namespace faden::bench

int main() {
  fmt::print("case\tfaden (ms)\ta quarter of a frame (ms)\tratio\n");
  if (TTF_Init() == 0 && faden::bench::measure_frames({1180, 850}) &&
      faden::bench::measure_frames({1920, 1080}))
    return 0;
  fmt::print(stderr, "no race was measured: {}\n", SDL_GetError());
  return 1;
}
