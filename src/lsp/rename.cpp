#include "lsp/rename.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"

namespace faden::lsp {
namespace {

std::string where(const Story& story, SourcePos pos) {
  return fmt::format("{}:{}", story.index.files[pos.file], pos.line);
}

std::string first_error(const Story& story) {
  const Error& error = story.errors.front();
  return fmt::format("{}:{}: {}", error.file, error.line, error.message);
}

std::string folded_name(const Story& story, const Mention& mention) {
  const Document& document = *story.documents[mention.pos.file];
  const Range range = story.span_of(mention.pos, mention.length).range;
  const std::size_t start = document.offset_of(range.start);
  return fold_name(document.bytes().substr(start, document.offset_of(range.end) - start));
}

// The mentions in one story, unless it could have others that cannot be seen or changed.
Result<std::vector<Mention>> mentions_to_change(const Story& story, const Cursor& cursor) {
  if (!story.world)
    return Error{"a line with an error could hide a use of the name", "first mend " + first_error(story)};
  const std::vector<Mention> mentions = namesakes_at(story, cursor);
  for (const Mention& mention : mentions) {
    if (mention.kind == Mention::Kind::map_object) {
      return Error{fmt::format("the file of the map at {} has this name too", where(story, mention.pos)),
                   "rename the object there first"};
    }
  }
  for (const Mention& other : story.index.mentions) {
    if (other.kind == Mention::Kind::unresolved && !mentions.empty() &&
        folded_name(story, other) == folded_name(story, mentions.front())) {
      return Error{fmt::format("it is not known what this name means at {}", where(story, other.pos)),
                   "call that routine somewhere, or remove it"};
    }
  }
  return mentions;
}

struct Reach {
  Stories stories;
  std::set<Span> spans;
};

Result<Reach> reach_of(Workspace& workspace, const Span& first) {
  Reach reach{{}, {first}};
  std::map<std::string, std::vector<StoryPointer>> stories_by_file;
  std::map<std::string, std::set<Span>> seen_by_story;
  for (std::vector<Span> pending{first}; !pending.empty();) {
    const Span span = pending.back();
    pending.pop_back();
    if (!stories_by_file.contains(span.path)) stories_by_file[span.path] = workspace.stories_with(span.path);
    for (const StoryPointer& story : stories_by_file[span.path]) {
      reach.stories[story->path] = story;
      std::set<Span>& seen = seen_by_story[story->path];
      if (seen.contains(span)) continue;
      const auto mentions = mentions_to_change(*story, {span.path, span.range.start});
      if (!mentions) return mentions.error();
      for (const Mention& mention : *mentions) {
        const Span found = *seen.insert(story->span_of(mention.pos, mention.length)).first;
        if (reach.spans.insert(found).second) pending.push_back(found);
      }
    }
  }
  return reach;
}

Buffers renamed(Buffers buffers, const Reach& reach, const std::string& name) {
  for (const auto& [root, story] : reach.stories) {
    for (const FileId file : story->index.files.ids()) {
      const std::string path = story->path_of(file);
      const Document& document = *story->documents[file];
      std::string text;
      std::size_t copied = 0;
      for (auto span = reach.spans.lower_bound({path}); span != reach.spans.end() && span->path == path;
           ++span) {
        text.append(document.bytes(), copied, document.offset_of(span->range.start) - copied).append(name);
        copied = document.offset_of(span->range.end);
      }
      buffers[path] = text.append(document.bytes(), copied);
    }
  }
  return buffers;
}

// Where each mention stands, and which one it refers to. Columns count only what lies between the names.
std::vector<std::pair<SourcePos, std::ptrdiff_t>> meanings(const Story& story) {
  const std::vector<Mention> all(story.index.mentions.begin(), story.index.mentions.end());
  std::vector<std::pair<SourcePos, std::ptrdiff_t>> links;
  Mention last;
  int in_names = 0;
  for (const Mention& mention : all) {
    const auto [file, line, column] = mention.pos;
    if (file != last.pos.file || line != last.pos.line)
      in_names = 0;
    else if (column != last.pos.column)
      in_names += last.length;
    last = mention;
    links.emplace_back(SourcePos{file, line, column - in_names},
                       std::ranges::lower_bound(all, mention.declaration, {}, &Mention::pos) - all.begin());
  }
  return links;
}

}  // namespace

std::optional<Span> renamable_at(const Story& story, const Cursor& cursor) {
  const std::vector<Mention> mentions = mentions_at(story, cursor);
  if (mentions.empty() || mentions.front().kind != Mention::Kind::name) return std::nullopt;
  return story.span_of(mentions.front().pos, mentions.front().length);
}

Result<std::set<Span>> rename(Workspace& workspace, const Cursor& cursor, const std::string& name) {
  if (const auto checked = check_name(name); !checked) return checked.error();
  workspace.notice_disk_change();
  const auto first = renamable_at(*workspace.stories_with(cursor.path).front(), cursor);
  if (!first) return Error{"there is no name here that the story declares"};
  const auto reach = reach_of(workspace, *first);
  if (!reach) return reach.error();
  const Buffers buffers = renamed(workspace.buffers(), *reach, name);
  for (const auto& [path, before] : reach->stories) {
    const StoryPointer after = read_story(path, buffers);
    if (!after->world) return Error{fmt::format("'{}' would give an error at {}", name, first_error(*after))};
    if (meanings(*after) != meanings(*before))
      return Error{fmt::format("'{}' has another meaning where this name is used", name),
                   "choose another name"};
  }
  return reach->spans;
}

}  // namespace faden::lsp
