#include "world/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace faden {
namespace {

constexpr std::array<std::string_view, number(GrammarCase::count)> case_keywords{"nom", "gen", "dat", "acc",
                                                                                 "ins", "loc", "voc"};
constexpr std::size_t max_variants = 4;

Error unknown_placeholder(Message message, std::string_view name) {
  const std::vector<std::string_view> known = placeholders_of(message);
  return {fmt::format("the message '{}' has no placeholder {{{}}}", message_keys()[number(message)], name),
          known.empty() ? "it has none; write \\{ for a brace"
                        : fmt::format("it has {{{}}}", fmt::join(known, "}, {"))};
}

// `text` is what stands between the braces.
Result<WordingPart> parse_placeholder(Message message, std::string_view text, Style style) {
  const std::size_t end = std::min(text.find_first_of(":?"), text.size());
  WordingPart part{.placeholder = lower_case(trim(text.substr(0, end))), .style = style};
  if (std::ranges::count(placeholders_of(message), part.placeholder) == 0)
    return unknown_placeholder(message, part.placeholder);
  if (end == text.size()) return part;

  const std::string_view detail = text.substr(end + 1);
  if (text[end] == '?') {
    for (const std::string_view variant : split(detail, '|')) part.variants.emplace_back(variant);
    if (part.variants.size() >= 2 && part.variants.size() <= max_variants) return part;
    return Error{fmt::format("{{{}}} needs two to four variants", text),
                 "part them with |, as in {item?is|are}"};
  }
  const std::string keywords = lower_case(detail);
  for (const std::string_view keyword : split_words(keywords)) {
    if (const auto grammar_case = find_grammar_case(keyword)) {
      part.grammar_case = *grammar_case;
    } else if (keyword == "the" || keyword == "a") {
      part.article = keyword == "a" ? Article::indefinite : Article::definite;
    } else {
      return Error{fmt::format("'{}' is neither an article nor a case", keyword),
                   fmt::format("write the or a, then one of {}", fmt::join(case_keywords, " "))};
    }
  }
  return part;
}

void add_words(WordingParts& parts, std::string_view words, Style style) {
  if (parts.empty() || !parts.back().placeholder.empty() || parts.back().style != style)
    parts.push_back({.style = style});
  parts.back().words += words;
}

// Reads the stars that `text` begins with. One that nothing closes prints.
void read_stars(std::string_view& text, Style& style, WordingParts& parts) {
  const std::string_view mark = text.substr(0, text.starts_with("**") ? 2 : 1);
  bool& is_on = mark.size() == 2 ? style.strong : style.emphasis;
  text.remove_prefix(mark.size());
  if (is_on || (!text.starts_with(' ') && text.find(mark) != std::string_view::npos)) {
    is_on = !is_on;
  } else {
    add_words(parts, mark, style);
  }
}

}  // namespace

std::optional<GrammarCase> find_grammar_case(std::string_view keyword) {
  const auto index = std::ranges::find(case_keywords, keyword) - case_keywords.begin();
  if (index == std::ssize(case_keywords)) return std::nullopt;
  return static_cast<GrammarCase>(index);
}

std::string_view name_of(GrammarCase grammar_case) { return case_keywords[number(grammar_case)]; }

Result<WordingParts> parse_wording(Message message, std::string_view text) {
  WordingParts parts;
  Style style;
  while (!text.empty()) {
    if (text.front() == '*') {
      read_stars(text, style, parts);
    } else if (text.front() == '{') {
      const std::size_t end = text.find('}');
      if (end == std::string_view::npos) return Error{"a '{' is not closed", "write \\{ for a brace"};
      auto part = parse_placeholder(message, text.substr(1, end - 1), style);
      if (!part) return part.error();
      parts.push_back(*std::move(part));
      text.remove_prefix(end + 1);
    } else if (text.front() == '\\') {
      if (text.find_first_of("n\\\"{*", 1) != 1)
        return Error{fmt::format("'{}' is no escape", first_characters(text, 2)), R"(use \n \\ \" \{ or \*)"};
      add_words(parts, text[1] == 'n' ? "\n" : text.substr(1, 1), style);
      text.remove_prefix(2);
    } else {
      const std::string_view words = text.substr(0, text.find_first_of("*{\\"));
      add_words(parts, words, style);
      text.remove_prefix(words.size());
    }
  }
  return parts;
}

}  // namespace faden
