#include "import/twine/page_survey.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <string>

namespace faden::twine {
namespace {

class Surveyor {
 public:
  explicit Surveyor(std::string_view page) : page_(page), lower_(page) {
    for (char& letter : lower_) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }

  PageSurvey survey() && {
    for (std::size_t at = find("<", 0); at < page_.size(); at = find("<", at)) at = read_tag(at);
    return std::move(survey_);
  }

 private:
  std::size_t find(std::string_view text, std::size_t from) const {
    return std::min(lower_.find(text, from), page_.size());
  }
  std::string_view between(std::size_t from, std::size_t to) const { return page_.substr(from, to - from); }

  // Just past the ">", which may also stand in a quoted value.
  std::size_t end_of_tag(std::size_t at) const {
    for (; at < page_.size() && page_[at] != '>'; ++at) {
      if (page_[at] != '=') continue;
      const std::size_t value = page_.find_first_not_of(" \t\r\n", at + 1);
      if (value < page_.size() && (page_[value] == '"' || page_[value] == '\''))
        at = find(page_.substr(value, 1), value + 1);
    }
    return std::min(at + 1, page_.size());
  }

  // Gives where to go on.
  std::size_t read_tag(std::size_t at) {
    constexpr std::size_t longest_name = 40;
    if (page_.substr(at).starts_with("<!--")) return find("-->", at + 2);
    const bool closes = page_.substr(at).starts_with("</");
    const std::string_view rest = std::string_view(lower_).substr(at + (closes ? 2 : 1), longest_name);
    const std::string_view name = rest.substr(0, rest.find_first_of(" \t\r\n/<>"));
    if (name.empty() || std::isalpha(static_cast<unsigned char>(name.front())) == 0) return at + 1;
    const std::size_t end = end_of_tag(at);
    if (closes) {
      if (open_[name] > 0) --open_[name], --depth_;
      return end;
    }
    if (name == "tw-passagedata") {
      if (const auto past = read_passage(at, end); past != end) return past;
    }
    if (name == "script" || name == "style") {
      const std::size_t past = find("</" + std::string(name), end);
      if (name == "script" && open_["tw-storydata"] > 0) survey_.story_parts.push_back(between(at, past));
      return past;
    }
    if (name == "tw-storydata") survey_.story_parts.push_back(between(at, end));
    if (nests(name, between(at, end))) {
      ++open_[name];
      survey_.depth = std::max(survey_.depth, ++depth_);
    }
    return end;
  }

  // Gives `text` if the passage is never closed.
  std::size_t read_passage(std::size_t tag, std::size_t text) {
    const std::string_view rest = std::string_view(lower_).substr(text, find("<tw-passagedata", text) - text);
    const std::size_t length = rest.find("</tw-passagedata");
    if (length == std::string_view::npos) return text;
    survey_.passage_texts.push_back(page_.substr(text, length));
    survey_.story_parts.push_back(between(tag, text + length));
    return text + length + 1;
  }

  // Only in SVG and MathML does "/>" close an element.
  bool nests(std::string_view name, std::string_view tag) {
    static const std::set<std::string_view> never_nest{
        "area", "base",   "br", "col",   "dd",   "dt",     "embed", "hr", "img", "input", "li", "link",
        "meta", "option", "p",  "param", "path", "source", "td",    "th", "tr",  "track", "wbr"};
    const bool is_foreign = name == "svg" || name == "math" || open_["svg"] + open_["math"] > 0;
    return !never_nest.contains(name) && !(is_foreign && tag.ends_with("/>"));
  }

  std::string_view page_;
  std::string lower_;
  PageSurvey survey_;
  std::map<std::string_view, int> open_;
  int depth_ = 0;
};

}  // namespace

PageSurvey survey_page(std::string_view page) { return Surveyor(page).survey(); }

}  // namespace faden::twine
