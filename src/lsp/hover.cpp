#include "lsp/hover.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace faden::lsp {
namespace {

int last_line_of(const Story& story, SourcePos declaration) {
  for (const Section& section : story.index.sections) {
    if (section.pos.file == declaration.file && section.pos.line == declaration.line)
      return section.last_line;
  }
  return declaration.line;
}

}  // namespace

std::optional<Hover> hover_at(const Story& story, const Cursor& cursor) {
  constexpr int most_lines = 8;
  const std::vector<Mention> mentions = mentions_at(story, cursor);
  if (mentions.empty() || mentions.front().kind != Mention::Kind::name) return std::nullopt;
  const Mention& mention = mentions.front();
  const SourcePos declared = mention.declaration;
  const Document& document = *story.documents[declared.file];
  const int last = last_line_of(story, declared);
  const int shown = std::min(last, declared.line + most_lines - 1);
  const std::size_t start = document.offset_of(document.position_of(declared.line, 1));
  const std::size_t end = document.offset_of(document.rest_of_line(shown, 1).end);
  const std::string_view source = trim(std::string_view(document.bytes()).substr(start, end - start));
  return Hover{story.span_of(mention.pos, mention.length).range,
               printable(source) + (shown < last ? "\n  …" : ""),
               fmt::format("{}:{}", story.index.files[declared.file], declared.line)};
}

}  // namespace faden::lsp
