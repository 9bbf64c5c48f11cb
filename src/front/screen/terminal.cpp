#include "front/screen/terminal.hpp"

#include <langinfo.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <csignal>
#include <cstdlib>

#include "front/screen/curses.hpp"
#include "front/screen/repeat_finder.hpp"
#include "front/screen/terminal_canvas.hpp"

namespace faden::front {
namespace {

using shell::Key;

constexpr std::array ending_signals{SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGUSR1,
                                    SIGUSR2, SIGALRM, SIGPIPE, SIGXCPU};
constexpr std::array crash_signals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

volatile std::sig_atomic_t caught_signal = 0;

void note_signal(int signal) { caught_signal = signal; }

// `endwin` is not safe in a handler, but the program is lost anyway and the terminal need not be.
void restore_and_crash(int signal) {
  std::signal(signal, SIG_DFL);
  endwin();
  std::raise(signal);
}

std::optional<Event> mouse_event() {
  MEVENT mouse{};
  if (getmouse(&mouse) != OK) return std::nullopt;
  if ((mouse.bstate & BUTTON1_PRESSED) != 0) return Click{{mouse.x, mouse.y}};
  if ((mouse.bstate & BUTTON4_PRESSED) != 0) return Scroll{-3};
  if ((mouse.bstate & BUTTON5_PRESSED) != 0) return Scroll{3};
  return std::nullopt;
}

Event key_event(Key key, char32_t character = 0) { return shell::Input(shell::Press{{key, character}}); }

std::optional<Event> special_key_event(wint_t code) {
  switch (code) {
    case KEY_UP: return key_event(Key::up);
    case KEY_DOWN: return key_event(Key::down);
    case KEY_LEFT: return key_event(Key::left);
    case KEY_RIGHT: return key_event(Key::right);
    case KEY_ENTER: return key_event(Key::enter);
    case KEY_BACKSPACE: return key_event(Key::backspace);
    case KEY_DC: return key_event(Key::erase);
    case KEY_BTAB: return key_event(Key::back_tab);
    case KEY_HOME: return key_event(Key::home);
    case KEY_END: return key_event(Key::end);
    case KEY_F(10): return key_event(Key::f10);
    case KEY_PPAGE: return Scroll{.pages = -1};
    case KEY_NPAGE: return Scroll{.pages = 1};
    case KEY_MOUSE: return mouse_event();
    case KEY_RESIZE: return Redraw{};
    default: return std::nullopt;
  }
}

Event character_event(wint_t character) {
  switch (character) {
    case '\r':
    case '\n': return key_event(Key::enter);
    case '\t': return key_event(Key::tab);
    case '\x1b': return key_event(Key::escape);
    case '\b':
    case '\x7f': return key_event(Key::backspace);
    case '\f': clearok(curscr, true); return Redraw{};  // Ctrl-L
    default: return key_event(Key::character, character);
  }
}

void read_keys(std::vector<Event>& events) {
  wint_t code = 0;
  for (int kind = 0; (kind = get_wch(&code)) != ERR;) {
    if (auto event = kind == KEY_CODE_YES ? special_key_event(code) : character_event(code)) {
      events.push_back(*std::move(event));
    }
  }
}

class Terminal final : public Device {
 public:
  explicit Terminal(SCREEN* screen) : screen_(screen) {
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    if (std::getenv("ESCDELAY") == nullptr) set_escdelay(50);
    mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, nullptr);
    mouseinterval(0);

    // Signals get through only inside `ppoll`, so none can slip in just before it goes to sleep.
    sigset_t deferred;
    sigemptyset(&deferred);
    sigaddset(&deferred, SIGWINCH);
    for (const int signal : ending_signals) sigaddset(&deferred, signal);
    sigprocmask(SIG_BLOCK, &deferred, &usual_mask_);
    for (const int signal : ending_signals) std::signal(signal, note_signal);
    for (const int signal : crash_signals) std::signal(signal, restore_and_crash);
  }

  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  ~Terminal() override {
    for (const int signal : crash_signals) std::signal(signal, SIG_DFL);
    endwin();
    delscreen(screen_);
    sigprocmask(SIG_SETMASK, &usual_mask_, nullptr);
  }

  Canvas& canvas() override { return canvas_; }

  std::vector<Event> wait(std::optional<int> milliseconds) override {
    std::vector<Event> events;
    read_keys(events);
    bool is_open = wait_for_keys(events.empty() ? milliseconds : 0, events);
    const RepeatFinder::Time now = std::chrono::steady_clock::now();
    if (is_open && repeats_.is_in_doubt(events, now)) {
      const int gap = static_cast<int>(RepeatFinder::repeat_gap.count());
      is_open = wait_for_keys(std::min(milliseconds.value_or(gap), gap), events);
    }
    repeats_.mark(events, now);
    if (!is_open) events.emplace_back(shell::Input(shell::Close{}));
    return events;
  }

 private:
  // False once the program must end.
  bool wait_for_keys(std::optional<int> milliseconds, std::vector<Event>& events) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    const timespec limit{milliseconds.value_or(0) / 1000, milliseconds.value_or(0) % 1000 * 1'000'000L};
    ppoll(&input, 1, milliseconds ? &limit : nullptr, &usual_mask_);
    read_keys(events);
    return caught_signal == 0 && (input.revents & (POLLHUP | POLLERR | POLLNVAL)) == 0;
  }

  SCREEN* screen_;
  TerminalCanvas canvas_;
  RepeatFinder repeats_;
  sigset_t usual_mask_{};
};

}  // namespace

Result<std::unique_ptr<Device>> open_terminal() {
  std::setlocale(LC_CTYPE, "");
  if (std::string_view(nl_langinfo(CODESET)) != "UTF-8") std::setlocale(LC_CTYPE, "C.UTF-8");
  SCREEN* screen = has_full_screen_terminal() ? newterm(nullptr, stdout, stdin) : nullptr;
  if (screen == nullptr) {
    return Error{"this needs a terminal that can show a full screen",
                 "try --window, or faden play mini --plain; faden --help lists the other commands"};
  }
  return std::unique_ptr<Device>(std::make_unique<Terminal>(screen));
}

void end_by_caught_signal() {
  if (caught_signal == 0) return;
  std::signal(caught_signal, SIG_DFL);
  std::raise(caught_signal);
}

}  // namespace faden::front
