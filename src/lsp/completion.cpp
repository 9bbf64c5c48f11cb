#include "lsp/completion.hpp"

namespace faden::lsp {
namespace {

// The compiler reads nothing inside a brace that is still open.
bool lacks_closing_brace(std::string_view before, std::string_view after) {
  const std::size_t last = before.find_last_of("{}\r\n");
  const std::size_t next = after.find_first_of("{}\r\n");
  return last != std::string_view::npos && before[last] == '{' &&
         (next == std::string_view::npos || after[next] != '}');
}

}  // namespace

Completion complete(const Story& story, Buffers buffers, const Cursor& cursor) {
  const std::optional<FileId> file = story.file_at(cursor.path);
  if (!file) return {};
  const Document& document = *story.documents[*file];
  const Range word = document.word_at(cursor.position);
  const std::string before = document.bytes().substr(0, document.offset_of(word.start));
  const std::string after = document.bytes().substr(document.offset_of(word.end));
  buffers[cursor.path] =
      before + std::string(cursor_mark) + (lacks_closing_brace(before, after) ? "}" : "") + after;
  return {word, read_story(story.path, buffers)->index.offers};
}

}  // namespace faden::lsp
