#include "lsp/navigation.hpp"

#include <map>

namespace faden::lsp {
namespace {

// Empty for an included file, which has no name at its start.
Span declaration_span(const Story& story, SourcePos pos) {
  const auto own = story.index.mentions.lower_bound({pos});
  return story.span_of(pos, own != story.index.mentions.end() && own->pos == pos ? own->length : 0);
}

}  // namespace

std::vector<Mention> mentions_at(const Story& story, const Cursor& cursor) {
  std::vector<Mention> found;
  const std::optional<FileId> file = story.file_at(cursor.path);
  for (const Mention& mention : story.index.mentions) {
    const bool is_written = mention.kind == Mention::Kind::name || mention.kind == Mention::Kind::include;
    if (mention.pos.file != file || !is_written) continue;
    const Range range = story.span_of(mention.pos, mention.length).range;
    if (range.start <= cursor.position && cursor.position <= range.end) found.push_back(mention);
  }
  return found;
}

std::set<Span> declarations_at(const Story& story, const Cursor& cursor) {
  std::set<Span> spans;
  for (const Mention& mention : mentions_at(story, cursor))
    spans.insert(declaration_span(story, mention.declaration));
  return spans;
}

std::vector<Mention> namesakes_at(const Story& story, const Cursor& cursor) {
  const std::set<Mention>& all = story.index.mentions;
  std::multimap<SourcePos, Mention> unvisited;
  for (const Mention& mention : all) unvisited.emplace(mention.declaration, mention);
  std::vector<SourcePos> pending;
  for (const Mention& mention : mentions_at(story, cursor)) pending.push_back(mention.declaration);
  std::vector<Mention> found;
  std::set<SourcePos> followed;
  while (!pending.empty()) {
    const auto visit = unvisited.extract(pending.back());
    if (!visit) {
      pending.pop_back();
      continue;
    }
    const Mention& mention = found.emplace_back(visit.mapped());
    if (mention.kind != Mention::Kind::name || !followed.insert(mention.pos).second) continue;
    for (auto same = all.lower_bound({mention.pos}); same != all.end() && same->pos == mention.pos; ++same)
      pending.push_back(same->declaration);
  }
  return found;
}

std::set<Span> references_at(const Story& story, const Cursor& cursor, bool with_declarations) {
  std::set<Span> spans;
  const std::vector<Mention> mentions = namesakes_at(story, cursor);
  for (const Mention& mention : mentions) spans.insert(story.span_of(mention.pos, mention.length));
  for (const Mention& mention : mentions) {
    if (!with_declarations && mention.pos == mention.declaration)
      spans.erase(story.span_of(mention.pos, mention.length));
  }
  return spans;
}

}  // namespace faden::lsp
