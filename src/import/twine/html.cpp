#include <fmt/core.h>
#include <gumbo.h>

#include <memory>
#include <span>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "import/twine/page_survey.hpp"
#include "import/twine/story.hpp"

namespace faden::twine {
namespace {

// gumbo's time grows with the square of the depth, and it frees its tree by recursion.
constexpr int max_element_depth = 1000;
// Which tags nest depends on where they stand, so only a bound on their number makes sure of one on the
// depth.
constexpr int max_foreign_tags = 20'000;

struct GumboDeleter {
  void operator()(GumboOutput* output) const { gumbo_destroy_output(&kGumboDefaultOptions, output); }
};
using Document = std::unique_ptr<GumboOutput, GumboDeleter>;

Document parse_html(std::string_view text) {
  GumboOptions options = kGumboDefaultOptions;
  options.max_errors = 0;  // each would hold a copy of the open elements
  return Document(gumbo_parse_with_options(&options, text.data(), text.size()));
}

// Twine escapes a passage's text, but some tools and hands do not. Its tags are text all the same, and must
// not open elements, so a character for private use stands in for "<". Unlike "&lt;", that keeps the columns.
constexpr char32_t hidden_bracket = 0x10FFFD;

std::string with_hidden_tags(std::string_view page, const std::vector<std::string_view>& passage_texts) {
  std::string hidden;
  for (const std::string_view text : passage_texts) {
    const auto start = static_cast<std::size_t>(text.data() - page.data());
    hidden += page.substr(0, start);
    for (const char byte : text)
      byte == '<' ? append_character(hidden, hidden_bracket) : hidden.push_back(byte);
    page.remove_prefix(start + text.size());
  }
  return hidden.append(page);
}

void append_with_tags(std::string& text, std::string_view hidden) {
  while (!hidden.empty()) {
    const char32_t character = pop_character(hidden);
    append_character(text, character == hidden_bracket ? '<' : character);
  }
}

// What looks like a tag in a script counts too.
int count_foreign_tags(std::string_view text) {
  int count = 0;
  for (std::size_t at = text.find('<'); at != std::string_view::npos && at + 1 < text.size();
       at = text.find('<', at + 1)) {
    const bool is_tag = std::isalpha(static_cast<unsigned char>(text[at + 1])) != 0;
    count += is_tag && !text.substr(at).starts_with("<tw-") ? 1 : 0;
  }
  return count;
}

bool is_element(const GumboNode& node) { return node.type == GUMBO_NODE_ELEMENT; }
bool is_text(const GumboNode& node) {
  return node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE;
}

std::span<GumboNode* const> children_of(const GumboNode& node) {
  if (!is_element(node)) return {};
  return {reinterpret_cast<GumboNode* const*>(node.v.element.children.data), node.v.element.children.length};
}

bool is_called(const GumboNode& node, std::string_view name) {
  if (!is_element(node) || node.v.element.original_tag.length == 0) return false;
  const std::string_view tag(node.v.element.original_tag.data + 1, node.v.element.original_tag.length - 1);
  return lower_case(tag.substr(0, tag.find_first_of(" \t\n/>"))) == name;
}

std::string attribute_of(const GumboNode& node, const char* name) {
  const GumboAttribute* found = gumbo_get_attribute(&node.v.element.attributes, name);
  return found != nullptr ? found->value : "";
}

// In the order of the file, and none inside another.
void find_elements(const GumboNode& node, std::string_view name, std::vector<const GumboNode*>& found) {
  for (const GumboNode* child : children_of(node)) {
    if (is_called(*child, name)) {
      found.push_back(child);
    } else {
      find_elements(*child, name, found);
    }
  }
}

std::vector<const GumboNode*> elements_called(const GumboNode& root, std::string_view name) {
  std::vector<const GumboNode*> found;
  find_elements(root, name, found);
  return found;
}

Position position_of(const GumboSourcePosition& at) {
  return {static_cast<int>(at.line), static_cast<int>(at.column)};
}

Error error_in(const GumboNode& element, std::string message, std::string hint) {
  const Position at = position_of(element.v.element.start_pos);
  return {std::move(message), std::move(hint), "", at.line, at.column};
}

Result<Passage> read_element(const GumboNode& element, std::string name) {
  const Position header = position_of(element.v.element.start_pos);
  Passage passage{std::move(name), {}, "", header, header};
  const std::string tags = attribute_of(element, "tags");
  for (const std::string_view tag : split_words(tags)) passage.tags.emplace_back(tag);
  for (const GumboNode* child : children_of(element)) {
    if (!is_text(*child)) {
      return error_in(element, fmt::format("the passage '{}' is never closed", passage.name),
                      "publish the story from Twine again");
    }
    if (passage.text.empty()) passage.start = position_of(child->v.text.start_pos);
    append_with_tags(passage.text, child->v.text.text);
  }
  return passage;
}

Result<Story> read_story_element(const GumboNode& root) {
  if (root.v.element.original_end_tag.length == 0) {
    return error_in(root, "the file is cut off: this <tw-storydata> is never closed",
                    "download or publish it again");
  }
  Story story{attribute_of(root, "name"), attribute_of(root, "ifid"), attribute_of(root, "format"),
              attribute_of(root, "format-version")};
  const std::string start = attribute_of(root, "startnode");
  bool has_start = false;
  for (const GumboNode* element : elements_called(root, "tw-passagedata")) {
    auto passage = read_element(*element, attribute_of(*element, "name"));
    if (!passage) return passage.error();
    if (!has_start && !start.empty() && attribute_of(*element, "pid") == start) {
      story.start = passage->name;
      has_start = true;
    }
    if (passage->has_tag("stylesheet")) {
      story.style_sheet += passage->text + "\n";
      continue;
    }
    (passage->has_tag("script") ? story.scripts : story.passages).push_back(*std::move(passage));
  }
  if (!has_start && !start.empty()) {
    return error_in(root, fmt::format("startnode is {}, but no passage has that pid", start),
                    "choose the start passage in Twine, and publish the story again");
  }
  for (const GumboNode* element : elements_called(root, "script")) {
    if (auto script = read_element(*element, "")) story.scripts.push_back(*std::move(script));
  }
  for (const GumboNode* element : elements_called(root, "style")) {
    if (const auto style = read_element(*element, "")) story.style_sheet += style->text + "\n";
  }
  return story;
}

}  // namespace

std::string without_stray_bytes(std::string_view page) {
  std::string mended(page);
  const auto mend = [&](std::size_t from, std::size_t to) {
    if (decode_text(page.substr(from, to - from))) return;
    for (char& byte : std::span(mended).subspan(from, to - from)) {
      if (byte == 0 || static_cast<unsigned char>(byte) >= 0x80) byte = '?';
    }
  };
  std::size_t done = 0;
  for (const std::string_view part : survey_page(page).story_parts) {
    const auto start = static_cast<std::size_t>(part.data() - page.data());
    mend(done, start);
    done = start + part.size();
  }
  if (done > 0) mend(done, page.size());
  return mended;
}

Result<Story> read_html(std::string_view page) {
  const PageSurvey survey = survey_page(page);
  if (survey.depth > max_element_depth) {
    return Error{fmt::format("this page nests its elements more than {} deep", max_element_depth)};
  }
  const std::string text = with_hidden_tags(page, survey.passage_texts);
  if (count_foreign_tags(text) > max_foreign_tags)
    return Error{fmt::format("this page has more than {} tags beside Twine's own", max_foreign_tags),
                 "export the story from Twine as Twee"};
  const Document document = parse_html(text);
  const auto stories = elements_called(*document->root, "tw-storydata");
  if (stories.empty()) {
    const bool is_old = text.find("storeArea") != std::string_view::npos;
    return Error{"this page holds no Twine story: it has no <tw-storydata> element",
                 is_old ? "it looks like Twine 1; export it as Twee" : "in Twine, use Publish to File"};
  }
  auto story = read_story_element(*stories.front());
  if (!story) return story;
  for (const GumboNode* script : elements_called(*document->root, "script")) {
    const std::string id = attribute_of(*script, "id");
    const bool is_engines =
        id == "script-libraries" || id == "script-sugarcube" || !attribute_of(*script, "data-main").empty();
    story->has_outer_scripts = story->has_outer_scripts || (!is_engines && script->parent != stories.front());
  }
  for (const GumboNode* other : std::span(stories).subspan(1)) {
    story->notes.push_back(
        {{position_of(other->v.element.start_pos), ""},
         fmt::format("only the first story of an archive is read, '{}'; publish '{}' to a file of its own",
                     story->title, attribute_of(*other, "name"))});
  }
  return story;
}

std::string decode_entity(std::string_view entity) {
  const std::string page = "<body>" + std::string(entity);
  const Document document = parse_html(page);
  const auto content = children_of(*children_of(*document->root).back());
  return !content.empty() && is_text(*content.front()) ? content.front()->v.text.text : "";
}

}  // namespace faden::twine
