#include "lsp/problems.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace faden::lsp {
namespace {

std::string with_line(const std::string& text, const std::string& more) {
  return more.empty() ? text : fmt::format("{}\n{}", text, more);
}

// An error that begins at a word is about that word. Of another, only the start is known.
Span span_of_error(const Story& story, const Error& error) {
  const FileId file = story.file_named(error.file);
  const Document& document = *story.documents[file];
  Range range = document.rest_of_line(error.line, error.column);
  const Position end_of_word = document.word_at(range.start).end;
  if (end_of_word > range.start) range.end = end_of_word;
  return {story.path_of(file), range};
}

Span span_of_line(const Story& story, FileId file, int line) {
  return {story.path_of(file), story.documents[file]->rest_of_line(line, 1)};
}

}  // namespace

Problems problems_of(const Story& story) {
  Problems problems;
  for (const Error& error : story.errors)
    problems.insert({.span = span_of_error(story, error), .message = with_line(error.message, error.hint)});
  return problems;
}

Problems problems_of(const Story& story, const check::Report& report) {
  Problems problems;
  for (const check::Finding& finding : report.findings) {
    if (finding.kind == check::FindingKind::doomed) continue;  // As in `faden check`: most are meant.
    const std::string moves = finding.moves.empty() ? "" : "moves: " + join(finding.moves, " · ");
    problems.insert({span_of_line(story, story.file_named(finding.file), finding.line),
                     severity_of(finding.kind), std::string(name_of(finding.kind)),
                     with_line(with_line(finding.message, finding.cause), moves)});
  }
  for (const check::Note& note : report.notes) {
    problems.insert({span_of_line(story, story.file_named(note.file), note.line), check::Severity::note,
                     "note", note.message});
  }
  if (!report.complete) {
    problems.insert({span_of_line(story, story.world->pos.file, story.world->pos.line), check::Severity::note,
                     "undecided", "the check is not complete: " + why_undecided(report)});
  }
  return problems;
}

}  // namespace faden::lsp
