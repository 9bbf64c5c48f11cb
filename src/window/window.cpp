#include <algorithm>
#include <cmath>

#include "front/screen/window_module.hpp"
#include "window/keyboard.hpp"
#include "window/pads.hpp"
#include "window/speaker.hpp"
#include "window/window_canvas.hpp"

namespace faden::front {
namespace {

// A race has seven pixels a field in this.
constexpr Point usual_window{1180, 850};

struct Libraries {
  Libraries() = default;
  Libraries(const Libraries&) = delete;
  Libraries& operator=(const Libraries&) = delete;
  ~Libraries() {
    TTF_Quit();
    SDL_Quit();
  }
};

// Where the system does not scale windows itself, as on X11, go by the display's dots an inch.
double desktop_scale() {
  float dots = 0;
  const bool scales_itself = std::string_view(SDL_GetCurrentVideoDriver()) != "x11";
  if (scales_itself || SDL_GetDisplayDPI(0, nullptr, &dots, nullptr) != 0) return 1;
  return std::clamp(std::floor(dots / 96 * 2) / 2.0, 1.0, 3.0);
}

class Window final : public Device {
 public:
  Result<Done> open(const PictureReader& read_picture) {
    // SDL would keep it off, as for a film, however long the window is left alone.
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || TTF_Init() != 0) return no_window(SDL_GetError());
    // With no display, SDL falls back on drivers that draw for nobody.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if ((driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr) {
      return no_window("there is no display");
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);  // The keys will do if this fails.

    scale_ = desktop_scale();
    const auto scaled = [&](int length) { return static_cast<int>(length * scale_); };
    SDL_Rect screen{0, 0, scaled(usual_window.x), scaled(usual_window.y)};
    SDL_GetDisplayUsableBounds(0, &screen);
    window_.reset(SDL_CreateWindow("faden", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   std::min(scaled(usual_window.x), screen.w),
                                   std::min(scaled(usual_window.y), screen.h * 19 / 20),
                                   SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    if (window_) renderer_.reset(SDL_CreateRenderer(window_.get(), -1, 0));
    if (!renderer_) return no_window(SDL_GetError());
    SDL_SetWindowMinimumSize(window_.get(), scaled(400), scaled(320));

    speaker_.emplace(read_picture);
    canvas_.emplace(renderer_.get(), read_picture);
    if (!canvas_->has_font())
      return Error{"cannot find a font for the window", "install one, such as DejaVu"};
    canvas_->set_density(scale_ * pixels_per_point());
    return Done{};
  }

  Canvas& canvas() override { return *canvas_; }

  Result<Done> play(const shell::Audio& audio) override { return speaker_->play(audio); }

  std::vector<Event> wait(std::optional<int> milliseconds) override {
    if (const auto repeat = pads_.next_repeat())
      milliseconds = std::min(milliseconds.value_or(*repeat), *repeat);
    std::vector<Event> events;
    SDL_Event event;
    for (int more = SDL_WaitEventTimeout(&event, milliseconds.value_or(-1)); more != 0;
         more = SDL_PollEvent(&event)) {
      pads_.handle(event);
      pads_.report(events);
      translate(event, events);
    }
    pads_.report(events);
    return events;
  }

 private:
  static Error no_window(const std::string& why) {
    return {"cannot open a window: " + why, "leave out --window to play in the terminal"};
  }

  double pixels_per_point() const {
    int points = 1;
    int pixels = 1;
    SDL_GetWindowSize(window_.get(), &points, nullptr);
    SDL_GetRendererOutputSize(renderer_.get(), &pixels, nullptr);
    return static_cast<double>(pixels) / points;
  }

  Point pixel_at(int x, int y) const {
    const double ratio = pixels_per_point();
    return {static_cast<int>(x * ratio), static_cast<int>(y * ratio)};
  }

  void toggle_full_screen() {
    const bool is_full = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(window_.get(), is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
  }

  void translate(const SDL_Event& event, std::vector<Event>& events) {
    switch (event.type) {
      case SDL_QUIT: events.emplace_back(shell::Input(shell::Close{})); break;
      case SDL_KEYDOWN:
        if (event.key.keysym.sym == SDLK_F11 && event.key.repeat == 0) toggle_full_screen();
        key_repeats_ = event.key.repeat != 0;
        [[fallthrough]];
      case SDL_KEYUP: report_key(event.key, events); break;
      case SDL_TEXTINPUT: events.emplace_back(Typed{event.text.text, key_repeats_}); break;
      case SDL_MOUSEMOTION:
        // A window that opens under a resting pointer must not move the selection.
        if (event.motion.xrel != 0 || event.motion.yrel != 0) {
          events.emplace_back(PointerMoved{pixel_at(event.motion.x, event.motion.y)});
        }
        break;
      case SDL_MOUSEWHEEL: events.emplace_back(Scroll{-3 * event.wheel.y}); break;
      case SDL_MOUSEBUTTONDOWN:
        if (event.button.button == SDL_BUTTON_LEFT)
          events.emplace_back(Click{pixel_at(event.button.x, event.button.y), event.button.clicks > 1});
        if (event.button.button == SDL_BUTTON_RIGHT)
          events.emplace_back(
              shell::Input(shell::Press{{shell::Key::escape}, false, event.button.clicks > 1}));
        break;
      case SDL_WINDOWEVENT:
        canvas_->set_density(scale_ * pixels_per_point());
        events.emplace_back(Redraw{});
        break;
      default: break;
    }
  }

  // They are released from the last to the first.
  Libraries libraries_;
  Owned<SDL_Window> window_;
  Owned<SDL_Renderer> renderer_;
  std::optional<WindowCanvas> canvas_;
  std::optional<Speaker> speaker_;
  Pads pads_;
  double scale_ = 1;
  bool key_repeats_ = false;  // of the last key, whose text comes in an event of its own
};

}  // namespace
}  // namespace faden::front

void faden_open_window(const faden::front::PictureReader& read_picture, faden::front::OpenedDevice& opened) {
  auto window = std::make_unique<faden::front::Window>();
  if (const auto done = window->open(read_picture)) {
    opened = std::unique_ptr<faden::front::Device>(std::move(window));
  } else {
    opened = done.error();
  }
}
