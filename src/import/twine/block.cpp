#include "import/twine/block.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "import/twine/names.hpp"

namespace faden::twine {
namespace {

// Held-back prose is escaped already, and has these besides the marks of emphasis.
constexpr char unbreakable_space = '\4';
constexpr char link_start = '\5';
constexpr char link_end = '\6';
constexpr char code_start = '\7';  // becomes "{"

constexpr int wrap_width = 100;
constexpr int longest_line = 10'000;

bool is_control(char32_t character) { return character < ' '; }

// Whether the prose has more than blanks and bullets, and whether it has that outside of links.
std::pair<bool, bool> words_in(std::string_view prose) {
  std::pair<bool, bool> found;
  int depth = 0;
  while (!prose.empty()) {
    const char32_t character = pop_character(prose);
    depth += (character == link_start ? 1 : 0) - (character == link_end ? 1 : 0);
    if (is_control(character) || is_space(character) || character == U'•') continue;
    found = {true, found.second || depth <= 0};
  }
  return found;
}

// Puts stars for each pair of this mark, close around the words between. A lone one is dropped.
void star(std::string& line, char mark, std::string_view stars) {
  std::string result;
  const auto parts = split(line, mark);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::string_view words = trim(parts[i]);
    if (i % 2 == 0 || i + 1 == parts.size() || !words_in(words).first) {
      result += parts[i];
      continue;
    }
    const auto start = static_cast<std::size_t>(words.data() - parts[i].data());
    result.append(parts[i].substr(0, start));
    // Two runs that touch are one.
    if (result.ends_with(stars) && !result.ends_with("\\*") && i > 1 && parts[i - 1].empty()) {
      result.resize(result.size() - stars.size());
    } else {
      result.append(stars);
    }
    result.append(words).append(stars).append(parts[i].substr(start + words.size()));
  }
  line = std::move(result);
}

std::string with_stars(std::string_view prose) {
  std::string line(prose);
  std::erase_if(line, [](char c) { return c == link_start || c == link_end; });
  if (line.find(heading_mark) != std::string::npos) {
    std::erase_if(line, [](char c) { return c == heading_mark || c == strong_mark; });
    line = strong_mark + line + strong_mark;
  }
  star(line, emphasis_mark, "*");
  star(line, strong_mark, "**");
  return line;
}

std::string as_source(std::string_view prose) {
  std::string text(prose);
  std::ranges::replace(text, unbreakable_space, ' ');
  std::ranges::replace(text, code_start, '{');
  return text;
}

// Where a word that is too long for a line can be cut: outside braces and escapes.
std::size_t cut_in(std::string_view word) {
  std::size_t cut = first_characters(word, longest_line).size();
  if (cut == word.size()) return cut;
  if (const std::size_t open = word.rfind(code_start, cut - 1); open != std::string_view::npos)
    cut = std::max(cut, word.find('}', open) + 1);
  const std::size_t slashes = cut - 1 - word.find_last_not_of('\\', cut - 1);
  return cut + slashes % 2;
}

}  // namespace

Block Block::inside(const Block& around) {
  Block block;
  const std::size_t line = around.prose_.rfind('\n');
  const std::string_view present = std::string_view(around.prose_).substr(line + 1);
  block.in_sentence_ = words_in(present).second || (around.in_sentence_ && line == std::string::npos);
  block.is_after_break_ = !words_in(present).second && (around.is_after_break_ || line != std::string::npos);
  return block;
}

void Block::say(Spot at, std::string_view text) { say_prose(at, escaped_text(text)); }

void Block::say_code(Spot at, std::string_view code) {
  std::string text = code_start + std::string(code) + "}";
  std::ranges::replace(text, ' ', unbreakable_space);
  say_prose(at, text);
}

void Block::say_prose(Spot at, std::string_view prose) {
  if (prose_.empty()) prose_at_ = at;
  prose_ += prose;
}

void Block::say_as_link(Spot at, std::string_view prose) {
  say_prose(at, link_start + std::string(prose) + link_end);
}

void Block::comment(Spot at, std::string_view text) {
  lines_.push_back({0, "# " + std::string(text), at});
  std::ranges::replace(lines_.back().text, '\n', ' ');
}

void Block::statement(Spot at, std::string text) {
  flush(prose_.size());
  quiet_statement(at, std::move(text));
}

void Block::quiet_statement(Spot at, std::string text) {
  flush(prose_.find(code_start) != std::string::npos ? prose_.size() : prose_.rfind('\n') + 1);
  lines_.push_back({0, std::move(text), at});
  has_statements_ = true;
  is_description_ = false;
}

void Block::nest(Spot at, std::string head, Block body) {
  flush(prose_.size());
  is_description_ = is_description_ && body.is_description_ && head != "once" && !head.starts_with("undo");
  lines_.push_back({0, std::move(head), at});
  has_statements_ = true;
  const Lines lines = body.finish();
  for (const Line& line : lines) lines_.push_back({line.indent + 1, line.text, line.at});
  // The compiler takes no empty block.
  const auto is_comment = [](const Line& line) { return line.text.starts_with('#'); };
  if (std::ranges::all_of(lines, is_comment)) lines_.push_back({1, "|", at});
  is_after_break_ = is_after_break_ && body.is_after_break_;
  in_sentence_ = in_sentence_ || body.in_sentence_;
}

void Block::splice(Block other) {
  if (other.has_statements_) {
    flush(prose_.size());
    has_statements_ = true;
    is_description_ = is_description_ && other.is_description_;
    is_after_break_ = other.is_after_break_;
    in_sentence_ = other.in_sentence_;
  }
  lines_.insert(lines_.end(), other.lines_.begin(), other.lines_.end());
  say_prose(other.prose_at_, other.prose_);
}

bool Block::is_only_links() const { return !words_in(prose_).second; }

bool Block::is_blank() const {
  if (has_statements_) return false;
  const std::string_view first = std::string_view(prose_).substr(0, prose_.find('\n'));
  return is_only_links() && !words_in(fits_in_line() || in_sentence_ ? first : "").first;
}

std::string Block::give_up_prose(Block& heir) {
  heir.lines_.insert(heir.lines_.end(), lines_.begin(), lines_.end());
  lines_.clear();
  std::string prose;
  for (const std::string_view line : split(prose_, '\n')) prose.append(with_stars(line)).append("\\n");
  prose.resize(prose.size() - 2);
  return prose;
}

std::string Block::as_label() {
  std::ranges::replace(prose_, '\n', ' ');
  const std::string text = with_stars(prose_);
  std::string label;
  for (const std::string_view word : split_words(text)) {
    if (label.size() < longest_line)
      label.append(label.empty() ? "" : " ").append(word.substr(0, cut_in(word)));
  }
  std::string quoted = "\"";
  for (const char c : as_source(label.empty() ? "Continue" : label))
    quoted.append(c == '"' ? "\\" : "").push_back(c);
  return quoted + '"';
}

Lines Block::finish() {
  flush(prose_.size());
  return std::move(lines_);
}

void Block::write_break() {
  if (!std::exchange(is_after_break_, true)) lines_.push_back({0, "|", prose_at_});
}

void Block::write_line(std::string_view prose) {
  const std::string text = with_stars(prose);
  int width = wrap_width;
  for (std::string_view rest : split(text, ' ')) {
    while (!trim(rest).empty()) {
      const std::string_view word = rest.substr(0, cut_in(rest));
      rest.remove_prefix(word.size());
      const int length = 1 + count_characters(word);
      if (width + length > wrap_width) {
        lines_.push_back({0, "|", prose_at_});
        width = 0;
      }
      lines_.back().text.append(" ").append(as_source(word));
      width += length;
    }
  }
  is_after_break_ = false;
  in_sentence_ = true;
}

// Lines that follow each other are parted by "\n", and all else by a paragraph.
void Block::flush(std::size_t length) {
  const std::string prose = prose_.substr(0, length);
  prose_.erase(0, length);
  int breaks = 0;
  bool follows_line = false;
  for (const std::string_view line : split(prose, '\n')) {
    const auto [has_words, has_more_than_links] = words_in(line);
    if (has_more_than_links || (has_words && in_sentence_ && breaks == 0)) {
      if (breaks == 1 && follows_line) {
        lines_.back().text += "\\n";
      } else if (breaks > 0) {
        write_break();
      }
      write_line(line);
      follows_line = true;
      breaks = 0;
    }
    ++breaks;
  }
  if (breaks > 1) {
    write_break();
    in_sentence_ = false;
  }
}

}  // namespace faden::twine
