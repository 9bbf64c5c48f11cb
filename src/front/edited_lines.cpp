#include <histedit.h>
#include <langinfo.h>
#include <unistd.h>

#include <array>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cwchar>

#include "base/text.hpp"
#include "front/line_input.hpp"

namespace faden {
namespace {

volatile std::sig_atomic_t signal_at_prompt = 0;

// While it lives, these signals are only noted, so that the terminal is always put back as it was.
class PromptSignals {
 public:
  PromptSignals() {
    struct sigaction noting{};
    noting.sa_handler = [](int signal) { signal_at_prompt = signal; };
    for (std::size_t index = 0; index < signals.size(); ++index)
      ::sigaction(signals[index], &noting, &before_[index]);
  }
  PromptSignals(const PromptSignals&) = delete;
  PromptSignals& operator=(const PromptSignals&) = delete;
  ~PromptSignals() {
    for (std::size_t index = 0; index < signals.size(); ++index)
      ::sigaction(signals[index], &before_[index], nullptr);
  }

 private:
  static constexpr std::array signals{SIGINT, SIGTERM, SIGWINCH, SIGCONT};
  std::array<struct sigaction, signals.size()> before_{};
};

class EditedLines final : public LineInput {
 public:
  EditedLines() {
    // Stories are UTF-8, and in the "C" locale libedit would drop every letter that is not ASCII.
    std::setlocale(LC_CTYPE, "");
    if (std::string_view(::nl_langinfo(CODESET)) == "ANSI_X3.4-1968") std::setlocale(LC_CTYPE, "C.UTF-8");
    editor_ = el_init("faden", stdin, stdout, stderr);
    constexpr int remembered_lines = 1000;
    HistEventW event{};
    history_w(history_, &event, H_SETSIZE, remembered_lines);
    history_w(history_, &event, H_SETUNIQUE, 1);
    el_wset(editor_, EL_HIST, history_w, history_);
    el_wset(editor_, EL_EDITOR, L"emacs");
    el_wset(editor_, EL_PROMPT, +[](EditLine*) { return L"> "; });
    el_wset(editor_, EL_CLIENTDATA, this);
    el_wset(
        editor_, EL_GETCFN, +[](EditLine* editor, wchar_t* character) {
          void* self = nullptr;
          el_wget(editor, EL_CLIENTDATA, &self);
          return static_cast<EditedLines*>(self)->next_character(*character) ? 1 : 0;
        });
    el_wset(editor_, EL_BIND, L"^W", L"ed-delete-prev-word", nullptr);
    el_wset(editor_, EL_BIND, L"\\e[3~", L"ed-delete-next-char", nullptr);
  }
  EditedLines(const EditedLines&) = delete;
  EditedLines& operator=(const EditedLines&) = delete;
  ~EditedLines() override {
    el_end(editor_);
    history_wend(history_);
  }

  std::optional<std::string> read(const Idle& idle) override {
    const PromptSignals signals;
    idle_ = &idle;
    el_resize(editor_);
    const wchar_t* typed = nullptr;
    do {
      dropped_ = false;
      int count = 0;
      // libedit would show the prompt first, and a Ctrl-D that came just then would be lost.
      el_wset(editor_, EL_PREP_TERM, 1);
      typed = el_wgets(editor_, &count);
      if (typed == nullptr) std::fputs("\n", stdout);
    } while (dropped_);
    if (typed == nullptr) return std::nullopt;
    std::wstring characters(typed);
    if (characters.ends_with(L'\n')) characters.pop_back();
    HistEventW event{};
    if (!characters.empty()) history_w(history_, &event, H_ENTER, characters.c_str());
    std::string line;
    for (const wchar_t character : characters) append_character(line, static_cast<char32_t>(character));
    return line;
  }

 private:
  // libedit's own reader blocks, and would leave no moment to look at the story's files.
  bool next_character(wchar_t& character) {
    std::mbstate_t partial{};
    while (std::fflush(stdout) == 0) {
      const bool arrived = signal_at_prompt == 0 && input_arrives();
      if (!outlives_signal()) return false;
      if (!arrived) {
        if (*idle_) print_above((*idle_)());
        continue;
      }
      char byte = 0;
      if (::read(STDIN_FILENO, &byte, 1) != 1) return false;
      const auto length = static_cast<std::ptrdiff_t>(std::mbrtowc(&character, &byte, 1, &partial));
      if (length >= 0) return true;
      if (length == -1) partial = {};
    }
    return false;
  }

  // Ctrl-C drops the line that is being typed, and leaves the game if there is none.
  bool outlives_signal() {
    const int signal = signal_at_prompt;
    if (signal == 0) return true;
    signal_at_prompt = 0;
    if (signal == SIGWINCH) el_resize(editor_);
    if (signal == SIGCONT) {
      el_wset(editor_, EL_PREP_TERM, 0);
      el_wset(editor_, EL_PREP_TERM, 1);
      el_wset(editor_, EL_REFRESH);
    }
    dropped_ = signal == SIGINT && el_wline(editor_)->lastchar != el_wline(editor_)->buffer;
    return signal != SIGINT && signal != SIGTERM;
  }

  void print_above(const std::string& text) {
    if (text.empty()) return;
    std::fputs(text.c_str(), stdout);
    el_wset(editor_, EL_REFRESH);
  }

  HistoryW* history_ = history_winit();
  EditLine* editor_ = nullptr;
  const Idle* idle_ = nullptr;
  bool dropped_ = false;
};

}  // namespace

std::unique_ptr<LineInput> edited_lines() { return std::make_unique<EditedLines>(); }

}  // namespace faden
