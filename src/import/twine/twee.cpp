#include <nlohmann/json.hpp>

#include "base/json_depth.hpp"
#include "base/text.hpp"
#include "import/twine/story.hpp"
#include "import/twine/tweego.hpp"

namespace faden::twine {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// Takes the text up to an unescaped `stop`. Blanks around it count only where they are escaped.
std::string take_header_field(std::string_view& header, std::string_view stops) {
  std::string field;
  std::size_t kept = 0;
  while (!header.empty() && stops.find(header.front()) == std::string_view::npos) {
    const bool escaped = header.front() == '\\' && header.size() > 1;
    if (escaped) header.remove_prefix(1);
    const char32_t character = pop_character(header);
    const bool counts = escaped || (character != ' ' && character != '\t');
    if (counts || !field.empty()) append_character(field, character);
    if (counts) kept = field.size();
  }
  field.resize(kept);
  return field;
}

// The metadata after the tags is the editor's layout, which says nothing about the story.
Passage read_twee_header(std::string_view header, int line) {
  Passage passage{take_header_field(header, "[{"), {}, "", {line, 1}, {line + 1, 1}};
  if (header.starts_with('[')) {
    header.remove_prefix(1);
    const std::string tags = take_header_field(header, "]");
    for (const std::string_view tag : split_words(tags)) passage.tags.emplace_back(tag);
  }
  return passage;
}

void read_story_data(const Passage& passage, Story& story) {
  const auto data =
      nlohmann::json::parse(json_nests_absurdly(passage.text) ? "" : passage.text, nullptr, false);
  if (!data.is_object()) {
    story.notes.push_back({{passage.header, passage.name}, "StoryData is no valid JSON, and is ignored"});
    return;
  }
  const auto read = [&](const char* key, std::string& into) {
    const auto found = data.find(key);
    const auto* text = found != data.end() ? found->get_ptr<const std::string*>() : nullptr;
    if (text != nullptr && !text->empty()) into = *text;
  };
  read("ifid", story.ifid);
  read("format", story.format);
  read("format-version", story.format_version);
  read("start", story.start);
}

// As Tweego does in a folder.
void keep_last_of_each_name(std::vector<Passage>& passages, Story& story) {
  std::map<std::string, int> last;
  for (const Passage& passage : passages) last[passage.name] = passage.header.line;
  std::erase_if(passages, [&](const Passage& passage) {
    if (last.at(passage.name) == passage.header.line) return false;
    story.notes.push_back({{passage.header, passage.name},
                           "this passage is ignored, as a later one is called '" + passage.name + "' too"});
    return true;
  });
}

}  // namespace

Result<Story> read_twee(std::string_view text) {
  std::vector<Passage> passages;
  int number = 0;
  for (std::string_view line : split(text, '\n')) {
    ++number;
    // Joining several files puts their marks in the middle.
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    if (line.starts_with("::")) {
      passages.push_back(read_twee_header(line.substr(2), number));
      if (passages.back().name.empty()) {
        return Error{"this passage has no name", "write it after the '::'", "", number, 1, std::string(line)};
      }
    } else if (!passages.empty()) {
      passages.back().text.append(line).push_back('\n');
    }
  }
  if (passages.empty()) {
    return Error{"this file holds no Twine story", "in Twee, a line such as ':: Start' opens each passage"};
  }

  Story story;
  story.is_whole = passages.front().has_tag(file_tag);
  if (story.is_whole) keep_last_of_each_name(passages, story);
  for (Passage& passage : passages) {
    passage.text.resize(passage.text.find_last_not_of(" \t\n") + 1);
    if (passage.name == "StoryTitle") {
      story.title = trim(passage.text);
    } else if (passage.name == "StoryData") {
      read_story_data(passage, story);
    } else if (passage.has_tag("script")) {
      story.scripts.push_back(std::move(passage));
    } else if (passage.has_tag("stylesheet")) {
      story.style_sheet += passage.text + "\n";
    } else if (!passage.has_tag("Twine.private")) {
      story.passages.push_back(std::move(passage));
    }
  }
  return story;
}

}  // namespace faden::twine
