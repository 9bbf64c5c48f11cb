#include <gumbo.h>

#include <cstring>
#include <deque>
#include <nlohmann/json.hpp>
#include <span>

#include "web/bridge/browser.hpp"

// Takes the place of gumbo, as far as import/twine/html.cpp uses it. app/worker/html_tree.js parses the page.
namespace {

// Its deques keep the addresses of what they hold.
class HtmlTree : public GumboOutput {
 public:
  explicit HtmlTree(const nlohmann::json& html) : GumboOutput{} { root = add(html); }

 private:
  static GumboSourcePosition start_of(const nlohmann::json& node) {
    return {node["line"], node["column"], 0};
  }

  GumboStringPiece keep(std::string text) {
    const std::string& kept = texts_.emplace_back(std::move(text));
    return {kept.c_str(), kept.size()};
  }

  GumboVector keep(std::vector<void*> list) {
    std::vector<void*>& kept = lists_.emplace_back(std::move(list));
    const auto size = static_cast<unsigned>(kept.size());
    return {kept.data(), size, size};
  }

  GumboNode* add(const nlohmann::json& read) {
    GumboNode& node = nodes_.emplace_back();
    if (!read.contains("tag")) {
      node.type = read.contains("text") ? GUMBO_NODE_TEXT : GUMBO_NODE_COMMENT;
      node.v.text = {keep(read.value("text", "")).data, {}, start_of(read)};
      return &node;
    }
    std::vector<void*> children;
    for (const nlohmann::json& child : read["children"]) children.push_back(add(child));
    std::vector<void*> attributes;
    for (const nlohmann::json& pair : read["attributes"]) {
      GumboAttribute& attribute = attributes_.emplace_back();
      attribute.name = keep(pair["name"].get<std::string>()).data;
      attribute.value = keep(pair["value"].get<std::string>()).data;
      attributes.push_back(&attribute);
    }
    const std::string tag = read["tag"];
    node.type = GUMBO_NODE_ELEMENT;
    node.v.element = {.children = keep(std::move(children)),
                      .original_tag = keep("<" + tag + ">"),
                      .original_end_tag = keep(read["isClosed"] ? "</" + tag + ">" : ""),
                      .start_pos = start_of(read),
                      .attributes = keep(std::move(attributes))};
    return &node;
  }

  std::deque<GumboNode> nodes_;
  std::deque<GumboAttribute> attributes_;
  std::deque<std::string> texts_;
  std::deque<std::vector<void*>> lists_;
};

}  // namespace

const GumboOptions kGumboDefaultOptions{};

GumboOutput* gumbo_parse_with_options(const GumboOptions* /*options*/, const char* buffer,
                                      std::size_t buffer_length) {
  const auto tree = faden::web::ask_page("parseHtml", {buffer, buffer_length});
  if (!tree || !*tree) std::abort();  // Any text is HTML, so memory has run out.
  return new HtmlTree(nlohmann::json::parse(**tree));
}

void gumbo_destroy_output(const GumboOptions* /*options*/, GumboOutput* output) {
  delete static_cast<HtmlTree*>(output);
}

GumboAttribute* gumbo_get_attribute(const GumboVector* attrs, const char* name) {
  for (void* entry : std::span(attrs->data, attrs->length)) {
    auto* attribute = static_cast<GumboAttribute*>(entry);
    if (std::strcmp(attribute->name, name) == 0) return attribute;
  }
  return nullptr;
}
