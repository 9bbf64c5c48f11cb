#include "front/screen/run_shell.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "front/screen/layout.hpp"

namespace faden::front {
namespace {

constexpr int poll_milliseconds = 250;

// Turns real time into the shell's fixed ticks.
class Metronome {
 public:
  void restart() { next_ = Clock::now() + period; }

  int milliseconds_to_next() const {
    return std::max(
        0, static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(next_ - Clock::now()).count()));
  }

  // After a stall, such as Ctrl-Z, the game goes on from where it was and does not catch up.
  int take_due() {
    constexpr int most = games::ticks_per_second / 4;
    int due = 0;
    for (const auto now = Clock::now(); next_ <= now && due < most; next_ += period) ++due;
    if (due == most) restart();
    return due;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::nanoseconds period{1'000'000'000 / games::ticks_per_second};
  Clock::time_point next_ = Clock::now();
};

class Loop {
 public:
  Loop(shell::Shell& shell, Device& device) : shell_(shell), device_(device), view_(shell::view_of(shell)) {}

  void run(const std::function<void()>& poll) {
    while (!view_.finished) {
      if (has_had_input_) play_audio();
      draw_if_changed();
      std::optional<int> patience;
      if (poll) patience = poll_milliseconds;
      if (view_.ticking) patience = metronome_.milliseconds_to_next();
      for (const Event& event : device_.wait(patience)) handle(event);
      if (const int due = view_.ticking ? metronome_.take_due() : 0) send(shell::Tick{due});
      if (poll) {
        poll();
        adopt(shell::view_of(shell_));
      }
    }
  }

 private:
  void adopt(shell::View view) {
    if (view.ticking && !view_.ticking) metronome_.restart();
    is_stale_ = is_stale_ || view != view_;
    view_ = std::move(view);
  }

  void send(const shell::Input& input) {
    has_had_input_ = has_had_input_ || std::holds_alternative<shell::Press>(input) ||
                     std::holds_alternative<shell::Pick>(input) ||
                     std::holds_alternative<shell::Touch>(input);
    adopt(shell::update(shell_, input));
  }

  void play_audio() {
    const Result<Done> played = device_.play(view_.audio);
    if (played) return;
    shell_.notice = played.error().message;
    adopt(shell::view_of(shell_));
  }

  void draw_if_changed() {
    const Point room = room_for_race(device_.canvas());
    if (std::exchange(race_room_, room) != room) send(shell::Resize{room});
    if (std::exchange(is_stale_, false)) drawn_ = draw_view(device_.canvas(), view_, scroll_);
  }

  void type(const Typed& typed) {
    const auto text = decode_text(typed.text);
    for (std::string_view rest = text ? std::string_view(*text) : ""; !rest.empty();) {
      // Only a device that also reports its keys going up and down sends text.
      send(shell::Press{{shell::Key::character, pop_character(rest)}, true, typed.repeats});
    }
  }

  void click(Click clicked) {
    draw_if_changed();
    if (const auto id = drawn_.id_at(clicked.at)) send(shell::Pick{*id, clicked.repeats});
    if (const auto field = drawn_.field_at(clicked.at)) send(shell::Touch{*field, clicked.repeats});
  }

  void handle(const Event& event) {
    std::visit(Overloaded{
                   [&](const shell::Input& input) { send(input); },
                   [&](const Typed& typed) { type(typed); },
                   [&](Click clicked) { click(clicked); },
                   [&](PointerMoved moved) {
                     const auto id = drawn_.id_at(moved.at);
                     if (id && id != view_.selected) send(shell::Hover{*id});
                   },
                   [&](Scroll by) { scroll(by); },
                   [&](Redraw) { is_stale_ = true; },
               },
               event);
  }

  // In a menu that is longer than the screen, this moves through the entries.
  void scroll(Scroll by) {
    draw_if_changed();
    if (view_.layout == shell::View::Layout::menu && drawn_.targets.size() < view_.entries.size()) {
      const int step = by.lines + by.pages * static_cast<int>(drawn_.targets.size());
      send(shell::Hover{std::clamp(*view_.selected + step, 0, static_cast<int>(view_.entries.size()) - 1)});
    } else {
      scroll_.lines_below = std::max(0, scroll_.lines_below - by.lines - by.pages * scroll_.page);
      is_stale_ = true;
    }
  }

  shell::Shell& shell_;
  Device& device_;
  shell::View view_;
  bool is_stale_ = true;
  bool has_had_input_ = false;
  Drawn drawn_;
  ScrollPosition scroll_;
  Point race_room_;
  Metronome metronome_;
};

}  // namespace

void run_shell(shell::Shell& shell, Device& device, const std::function<void()>& poll) {
  Loop(shell, device).run(poll);
}

}  // namespace faden::front
