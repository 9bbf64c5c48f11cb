#include <fmt/core.h>

#include "base/text.hpp"
#include "import/twine/markup.hpp"
#include "import/twine/program.hpp"

namespace faden::twine {
namespace {

int count_in_passages(const Story& story, std::initializer_list<std::string_view> signs) {
  int count = 0;
  for (const Passage& passage : story.passages) {
    for (const std::string_view sign : signs) count += passage.text.find(sign) != std::string::npos ? 1 : 0;
  }
  return count;
}

// A Twee file need not name its format, as that may stand in another file of the story.
Dialect dialect_of(const Story& story) {
  if (!story.format.empty())
    return lower_case(story.format).starts_with("harlowe") ? Dialect::harlowe : Dialect::sugarcube;
  int harlowe = 0;
  for (const Passage& passage : story.passages) {
    const std::string_view text = passage.text;
    for (std::size_t at = text.find('('); at != std::string_view::npos; at = text.find('(', at + 1)) {
      const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz-", at + 1);
      if (end > at + 1 && end < text.size() && text[end] == ':' && !text.substr(end).starts_with(":/")) {
        ++harlowe;
        break;
      }
    }
    harlowe += passage.has_tag("startup") || passage.has_tag("header") || passage.has_tag("footer") ? 1 : 0;
  }
  return harlowe > count_in_passages(story, {"<<", "][$", "[img["}) ? Dialect::harlowe : Dialect::sugarcube;
}

// Other formats write their links alike, so a story with nothing else is understood.
bool has_foreign_code(const Story& story) {
  const std::string format = lower_case(story.format);
  if (format.empty() || format.starts_with("harlowe") || format.starts_with("sugar")) return false;
  return count_in_passages(story, {"<%", "{", "\n--", "[if ", "[unless ", "[JavaScript]", "@"}) > 0;
}

}  // namespace

Result<Parsed> parse_passages(const Story& story) {
  Parsed parsed{dialect_of(story)};
  const int count = static_cast<int>(story.passages.size());
  for (int i = 0; i < count; ++i) parsed.index.emplace(story.passages[i].name, i);

  std::vector<Widget> widgets;
  for (int i = 0; i < count; ++i) {
    const Passage& passage = story.passages[i];
    Scanner in{passage.text, parsed.dialect, &parsed.index, i, passage.has_tag("nobr")};
    parsed.passages.push_back(parsed.dialect == Dialect::harlowe ? read_harlowe(in)
                                                                 : read_sugarcube(in, widgets));
    if (in.too_deep) {
      return Error{fmt::format("the passage '{}' nests its hooks or macros more than {} deep", passage.name,
                               max_markup_depth),
                   "look for one that is never closed", "", passage.header.line, passage.header.column};
    }
  }
  for (Widget& widget : widgets) parsed.widgets.emplace(widget.name, std::move(widget.body));

  // Scripts are numbered after the passages.
  for (int i = 0; i < static_cast<int>(story.scripts.size()); ++i) {
    if (script_may_matter(story.scripts[i].text)) {
      parsed.story_wide.push_back(
          untranslated({count + i}, "the story's JavaScript may change any passage or variable"));
    }
  }
  if (has_foreign_code(story)) {
    parsed.story_wide.push_back(untranslated(
        {}, fmt::format("of the format {}, only the links are understood", excerpt(story.format))));
  }
  return parsed;
}

}  // namespace faden::twine
