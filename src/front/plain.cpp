#include "front/plain.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "front/line_input.hpp"
#include "shell/plain_page.hpp"

namespace faden {
namespace {

// 0 for a pipe or a file, whose reader wraps as it likes. Longer lines than `readable` tire the eye.
int plain_width() {
  constexpr int usual = 80;
  constexpr int readable = 100;
  winsize size{};
  if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return 0;
  // Some terminals add an empty line after one that fills the last column.
  return std::clamp((size.ws_col == 0 ? usual : size.ws_col) - 1, 2, readable);
}

bool plain_takes_styles() {
  const auto setting = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  return ::isatty(STDOUT_FILENO) != 0 && setting("NO_COLOR").empty() && !setting("TERM").empty() &&
         setting("TERM") != "dumb";
}

// A script's lines are shown as if they had been typed.
void echo_line(std::string_view line) {
  const auto text = decode_text(line);
  std::fputs(("> " + (text ? printable(trim(*text)) : "") + "\n").c_str(), stdout);
}

}  // namespace

void play_plain(Session& session, const Reply& first, const PlayHooks& hooks) {
  const bool interactive = ::isatty(STDIN_FILENO) != 0 && ::isatty(STDOUT_FILENO) != 0;
  const auto input = interactive ? edited_lines() : piped_lines();
  PlainPager pager(true);
  const auto page_of = [&](const Reply& reply) {
    return reply.silent ? ""
                        : set_page(pager.page(session, reply), plain_width(), plain_takes_styles()) + "\n";
  };
  const auto news = [&]() -> std::string {
    const auto reply = hooks.poll ? hooks.poll() : std::nullopt;
    if (!reply) return "";
    if (interactive) std::fputs("\n", stdout);
    if (reply->understood) return page_of(*reply);
    std::fflush(stdout);
    std::fputs(plain_text(reply->text).c_str(), stderr);
    return "\n";
  };
  const LineInput::Idle idle = hooks.poll ? LineInput::Idle(news) : nullptr;

  std::fputs(page_of(first).c_str(), stdout);
  while (const auto line = input->read(idle)) {
    std::fputs(news().c_str(), stdout);
    if (!interactive) echo_line(*line);
    const Reply reply = session.input(*line);
    if (hooks.heard) hooks.heard(*line, reply);
    std::fputs(page_of(reply).c_str(), stdout);
    if (reply.quit) break;
  }
}

}  // namespace faden
