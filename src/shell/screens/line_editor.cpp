#include "shell/screens/line_editor.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "words/parser.hpp"

namespace faden::shell {
namespace {

constexpr char32_t control(char letter) { return letter - 'a' + 1; }

constexpr bool is_typeable(char32_t character) {
  const bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
  return (character >= U' ' && character < 0x7F) ||
         (character >= 0xA0 && character <= 0x10FFFF && !is_surrogate);
}

std::string encoded(std::u32string_view characters) {
  std::string text;
  for (const char32_t character : characters) append_character(text, character);
  return text;
}

}  // namespace

std::optional<std::string> LineEditor::edit(const Input& input) {
  if (const auto* whole = std::get_if<Line>(&input)) return whole->text;
  const auto* pressed = std::get_if<Press>(&input);
  if (!pressed) return std::nullopt;
  if (pressed->button.key == Key::character) type(pressed->button.character);
  press(pressed->button.key);
  if (pressed->button.key != Key::enter) return std::nullopt;
  if (!line_.empty() && (history_.empty() || history_.back() != line_)) history_.push_back(line_);
  std::string line = encoded(line_);
  set("");
  return line;
}

void LineEditor::set(std::string_view text) {
  line_.clear();
  while (!text.empty()) line_ += pop_character(text);
  cursor_ = line_.size();
  recalled_ = 0;
}

Prompt LineEditor::prompt() const {
  return {encoded(line_.substr(0, cursor_)), encoded(line_.substr(cursor_))};
}

void LineEditor::type(char32_t character) {
  const auto erase_back_to = [&](std::size_t start) {
    line_.erase(start, cursor_ - start);
    cursor_ = start;
  };
  switch (character) {
    case control('a'): press(Key::home); break;
    case control('e'): press(Key::end); break;
    case control('p'): press(Key::up); break;
    case control('n'): press(Key::down); break;
    case control('k'): line_.erase(cursor_); break;
    case control('u'): erase_back_to(0); break;
    case control('w'): {
      const std::u32string_view before(line_.data(), cursor_);
      erase_back_to(before.find_last_of(U' ', before.find_last_not_of(U' ')) + 1);
      break;
    }
    default:
      if (is_typeable(character) && line_.size() < max_line_characters) line_.insert(cursor_++, 1, character);
  }
}

void LineEditor::press(Key key) {
  switch (key) {
    case Key::left: cursor_ -= cursor_ > 0 ? 1 : 0; break;
    case Key::right: cursor_ = std::min(cursor_ + 1, line_.size()); break;
    case Key::home: cursor_ = 0; break;
    case Key::end: cursor_ = line_.size(); break;
    case Key::up: recall(1); break;
    case Key::down: recall(-1); break;
    case Key::erase: line_.erase(cursor_, 1); break;
    case Key::backspace:
      if (cursor_ > 0) line_.erase(--cursor_, 1);
      break;
    default: break;
  }
}

void LineEditor::recall(int step) {
  if (recalled_ == 0) draft_ = line_;
  recalled_ = std::clamp(recalled_ + step, 0, static_cast<int>(history_.size()));
  line_ = recalled_ == 0 ? draft_ : history_[history_.size() - recalled_];
  cursor_ = line_.size();
}

}  // namespace faden::shell
