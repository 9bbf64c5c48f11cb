#include "lsp/workspace.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "lsp/disk.hpp"
#include "lsp/uri.hpp"

namespace faden::lsp {
namespace {

// No story reaches out of its folder, so only the files in this one's folder and those above can include it.
std::set<std::string> possible_includers(const std::string& path, const Buffers& buffers) {
  std::set<std::string> found;
  for (std::string folder = folder_of(path); !folder.empty();
       folder = folder_of(folder.substr(0, folder.size() - 1))) {
    for (const std::string& name : list_folder(folder)) {
      if (name.ends_with(".faden")) found.insert(folder + name);
    }
    for (const auto& [open, text] : buffers) {
      if (folder_of(open) == folder) found.insert(open);
    }
  }
  std::erase_if(found, [&](const std::string& other) {
    const auto text = read_source(other, buffers);
    return !text || lower_case(*text).find("include") == std::string::npos;
  });
  return found;
}

bool declares_story(const Story& story) {
  return std::ranges::count(story.index.sections, "story", &Section::keyword) > 0;
}

}  // namespace

void Workspace::edit(const std::string& path, std::string text) {
  if (buffers_.insert_or_assign(path, std::move(text)).second) roots_.clear();
}

void Workspace::close(const std::string& path) {
  buffers_.erase(path);
  roots_.clear();
}

StoryPointer Workspace::story_at(const std::string& path) {
  StoryPointer& story = compiled_[path];
  if (!story || !is_current(*story, buffers_)) story = read_story(path, buffers_);
  return story;
}

std::vector<std::string> Workspace::find_roots(const std::string& path) {
  std::vector<StoryPointer> stories;
  for (const std::string& other : possible_includers(path, buffers_)) {
    StoryPointer story = story_at(other);
    if (story->file_at(path) && declares_story(*story)) stories.push_back(std::move(story));
  }
  std::vector<std::string> roots;
  for (const StoryPointer& story : stories) {
    const auto holds_it = [&](const StoryPointer& other) {
      return other->file_at(story->path) && !story->file_at(other->path);
    };
    if (std::ranges::none_of(stories, holds_it)) roots.push_back(story->path);
  }
  return roots.empty() ? std::vector{path} : roots;
}

std::vector<StoryPointer> Workspace::stories_with(const std::string& path) {
  if (!roots_.contains(path)) roots_[path] = find_roots(path);
  std::vector<StoryPointer> stories;
  for (const std::string& root : roots_[path]) stories.push_back(story_at(root));
  return stories;
}

Stories Workspace::refresh() {
  for (const auto& [path, old] : Stories(compiled_)) {
    const StoryPointer now = story_at(path);
    if (now->index.files != old->index.files || declares_story(*now) != declares_story(*old)) roots_.clear();
  }
  Stories stories;
  for (const auto& [path, text] : buffers_) {
    for (StoryPointer& story : stories_with(path)) stories[story->path] = story;
  }
  compiled_ = stories;
  return stories;
}

}  // namespace faden::lsp
