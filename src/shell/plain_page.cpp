#include "shell/plain_page.hpp"

#include <fmt/core.h>

#include "base/scripts.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "shell/map_view.hpp"

namespace faden {
namespace {

constexpr int walking_map_width = 31;
constexpr int walking_map_height = 13;

PlainPager::Block drawing_block(const std::vector<std::string>& rows) {
  return {{Role::scene, "  " + join(rows, "\n  ")}, true};
}

std::string page_links(const std::vector<PageLink>& pages) {
  std::vector<std::string> links;
  links.reserve(pages.size());
  for (const PageLink& page : pages)
    links.push_back(fmt::format("[{}] {}", page.key.empty() ? page.name : page.key, page.title));
  return join(links, "  ");
}

// Sets text word by word. A word may change its style halfway, and one that is wider than the line is cut.
class LineSetter {
 public:
  LineSetter(std::string& out, int width, int indent)
      : out_(out), width_(width), indent_(indent < width / 2 ? indent : 0) {}

  void add_code(std::string_view code) { word_ += code; }

  void add(std::string_view text) {
    while (!text.empty()) {
      const char32_t character = pop_character(text);
      if (character == ' ' || character == '\n') {
        end_word();
        blanks_ = character == ' ' ? blanks_ + 1 : 0;
        if (character == '\n') break_line(0);
        continue;
      }
      const bool is_too_long = width_ > 0 && indent_ + word_width_ + cell_width(character) > width_;
      if (is_too_long || may_break_between(last_, character)) end_word();
      last_ = character;
      append_character(word_, character);
      word_width_ += cell_width(character);
    }
  }

  void end_word() {
    if (word_width_ > 0) {
      const bool fits = width_ == 0 || column_ + blanks_ + word_width_ <= width_;
      if (!fits && column_ > 0) break_line(indent_);
      if (fits) out_.append(blanks_, ' ');
      column_ += (fits ? blanks_ : 0) + word_width_;
      blanks_ = word_width_ = 0;
    }
    out_ += std::exchange(word_, {});
  }

 private:
  void break_line(int indent) {
    out_.append("\n").append(indent, ' ');
    column_ = indent;
  }

  std::string& out_;
  int width_;
  int indent_;
  int column_ = 0;
  int blanks_ = 0;
  std::string word_;
  int word_width_ = 0;
  char32_t last_ = 0;
};

}  // namespace

std::vector<PlainPager::Block> PlainPager::page(const Session& session, const Reply& reply) {
  std::vector<Block> blocks;
  for (const Paragraph& paragraph : reply.text) {
    const Role before = blocks.empty() ? Role::prose : blocks.back().paragraph.role;
    const bool runs_on = before == paragraph.role && (before == Role::scene || before == Role::report);
    blocks.push_back({paragraph, false, before == Role::heading || runs_on});
  }
  if (!reply.drawing.empty()) blocks.push_back(drawing_block(reply.drawing));
  if (!reply.shows_state || reply.quit) return blocks;

  const Snapshot snapshot = session.snapshot();
  std::vector<std::string> map;
  if (walking_map_ && snapshot.position) {
    map = draw_map(*map_view(session.world(), session.state(), walking_map_width, walking_map_height));
  }
  if (std::exchange(map_, map) != map && !map.empty() && reply.drawing.empty())
    blocks.push_back(drawing_block(map));
  if (std::exchange(status_, snapshot.status) != snapshot.status && !status_.empty()) {
    blocks.push_back({{Role::report, fmt::format("[{}]", status_)}});
  }
  for (std::size_t index = 0; index < snapshot.choices.size(); ++index) {
    const std::string label = fmt::format("{}. ", index + 1);
    blocks.push_back({{Role::scene, label + snapshot.choices[index]}, false, index > 0, text_width(label)});
  }
  bool follows_choice = !snapshot.choices.empty();
  for (const ClosedChoice& closed : snapshot.closed_choices)
    blocks.push_back({{Role::scene, "-  " + closed.text()}, false, std::exchange(follows_choice, true), 3});
  if (const std::string links = page_links(snapshot.pages);
      !links.empty() && std::exchange(pages_, links) != links) {
    blocks.push_back({{Role::report, links}});
  }
  return blocks;
}

std::string set_page(const std::vector<PlainPager::Block>& blocks, int width, bool styled) {
  std::string out;
  for (const PlainPager::Block& block : blocks) {
    if (!out.empty() && !block.is_tight) out += '\n';
    LineSetter setter(out, block.is_drawing ? 0 : width, block.indent);
    for (const Span& span : spans_of(block.paragraph)) {
      const bool bold = styled && (span.style.strong || block.paragraph.role == Role::heading);
      const bool italic = styled && span.style.emphasis;
      if (bold) setter.add_code("\x1b[1m");
      if (italic) setter.add_code("\x1b[3m");
      setter.add(printable(span.text));
      if (bold || italic) setter.add_code("\x1b[0m");
    }
    setter.end_word();
    out += '\n';
  }
  return out;
}

}  // namespace faden
