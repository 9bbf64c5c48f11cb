#include <fmt/core.h>

#include <map>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "import/twine/expression.hpp"
#include "import/twine/markup.hpp"
#include "import/twine/story.hpp"
#include "import/twine/tokens.hpp"

// Text, HTML and styling, which Harlowe and SugarCube mostly write alike.
namespace faden::twine {
namespace {

struct HtmlTag {
  std::string name;
  bool closes = false;
  std::map<std::string, std::string> attributes{};
  std::size_t length = 0;
};

std::optional<HtmlTag> tag_at(std::string_view text) {
  HtmlTag tag{"", text.starts_with("</")};
  std::size_t at = tag.closes ? 2 : 1;
  if (at >= text.size() || std::isalpha(static_cast<unsigned char>(text[at])) == 0) return std::nullopt;
  const auto take_until = [&](std::string_view stops) {
    const std::size_t start = std::exchange(at, std::min(text.find_first_of(stops, at), text.size()));
    return text.substr(start, at - start);
  };
  const auto next = [&] {
    at = std::min(text.find_first_not_of(" \t\n/", at), text.size());
    return at < text.size() ? text[at] : '<';
  };
  tag.name = lower_case(take_until(" \t\n/<>["));
  while (next() != '>') {
    if (next() == '<' || next() == '[') return std::nullopt;
    std::string& value = tag.attributes[lower_case(take_until(" \t\n/<>=["))];
    if (next() != '=') continue;
    ++at;
    if (const char quote = next(); quote == '"' || quote == '\'') {
      ++at;
      value = take_until({&quote, 1});
      ++at;
    } else {
      value = take_until(" \t\n<>");
    }
  }
  tag.length = at + 1;
  return tag;
}

std::string_view take_content(Scanner& in, const std::string& name) {
  const auto content = in.take_enclosed("", "</" + name);
  if (content) in.take_enclosed("", ">");
  return content.value_or("");
}

void read_passage_element(Scanner& in, Spot at, HtmlTag& tag, Nodes& out) {
  const bool is_empty = tag.name == "img" || tag.name == "area";
  Nodes label = read_string(in, at, is_empty ? tag.attributes["alt"] : take_content(in, tag.name));
  const std::string& setter = tag.attributes["data-setter"];
  const std::string& target = tag.attributes["data-passage"];
  Nodes body = setter.empty() ? Nodes{} : statements(at, parse_javascript(setter), setter);
  out.push_back(link_node(at, std::move(label), std::move(body), constant(target), target));
}

bool runs_script(const HtmlTag& tag) {
  for (const auto& [name, value] : tag.attributes) {
    if ((name.starts_with("on") && script_may_matter(value)) || value.starts_with("javascript:")) return true;
    if (name.ends_with("data-passage") || name == "passage-name") return true;
  }
  return tag.name == "script" && tag.attributes.contains("src");
}

bool read_html_tag(Scanner& in, Nodes& out) {
  static const std::set<std::string_view> blocks{"blockquote", "br", "center", "div",   "h1",
                                                 "h2",         "h3", "h4",     "h5",    "h6",
                                                 "hr",         "li", "p",      "table", "tr"};
  auto tag = tag_at(in.rest());
  if (!tag) return false;
  const Spot at = in.spot();
  const std::string_view written = in.rest().substr(0, tag->length);
  in.at += tag->length;
  const std::string& name = tag->name;
  if (in.dialect == Dialect::sugarcube && tag->attributes.contains("data-passage") && name != "audio" &&
      name != "video" && name != "source") {
    read_passage_element(in, at, *tag, out);
    return true;
  }
  const bool is_raw = !tag->closes && (name == "script" || name == "style" || name == "svg");
  const std::string_view content = is_raw ? take_content(in, name) : "";
  if (runs_script(*tag) || (name == "script" && script_may_matter(content)) ||
      content.find("data-passage") != std::string_view::npos) {
    out.push_back(untranslated(at, fmt::format("{} runs a script", excerpt(written))));
  } else if (!tag->closes && (name == "img" || name == "audio" || name == "video" || name == "iframe")) {
    out.push_back({Kind::skipped, at, excerpt(written)});
  } else if (name == "b" || name == "strong" || name == "i" || name == "em") {
    add_text(out, at, {name == "b" || name == "strong" ? &strong_mark : &emphasis_mark, 1});
  } else if (blocks.contains(name)) {
    add_text(out, at, name == "br" || name == "li" || name == "tr" ? "\n" : "\n\n");
  } else if (name == "td" || name == "th") {
    add_text(out, at, " ");
  }
  return true;
}

bool is_link_line(std::string_view line) { return line.starts_with("[[") && trim(line).ends_with("]]"); }

// Headings, list bullets, rules and alignment.
bool read_line_markup(Scanner& in, Nodes& out) {
  if (!in.at_line_start() || in.fixed_spot) return false;
  const bool is_harlowe = in.dialect == Dialect::harlowe;
  const std::string_view whole = in.rest().substr(0, in.rest().find('\n'));
  const std::string_view line = trim(whole);
  const auto only = [&](std::string_view these) {
    return line.size() >= 3 && line.find_first_not_of(these) == std::string_view::npos;
  };
  if (only("-") || (is_harlowe && (only("=<>") || only("=|")))) {
    in.at += whole.size();
    return true;
  }
  const std::size_t indent = is_harlowe ? std::min(whole.find_first_not_of(" \t"), whole.size()) : 0;
  const char first = indent < whole.size() ? whole[indent] : ' ';
  const std::size_t end = std::min(whole.find_first_not_of(first, indent), whole.size());
  const bool is_bullet =
      is_harlowe ? first == '*' && (whole.substr(end).starts_with(' ') || is_link_line(whole.substr(end)))
                 : first == '*' || first == '#';
  if (!is_bullet && first != (is_harlowe ? '#' : '!')) return false;
  add_text(out, in.spot(), is_bullet ? "• " : std::string{heading_mark});
  in.at += end;
  return true;
}

// Whether the character has a like one nearby on its line.
bool has_partner(const Scanner& in) {
  constexpr std::size_t reach = 500;
  const std::string stops{in.text[in.at], '\n'};
  const std::string_view before = in.text.substr(0, in.at).substr(in.at - std::min(in.at, reach));
  const std::string_view after = in.text.substr(in.at + 1, reach);
  const std::size_t left = before.find_last_of(stops);
  const std::size_t right = after.find_first_of(stops);
  return (left < before.size() && before[left] != '\n') || (right < after.size() && after[right] != '\n');
}

bool read_styling(Scanner& in, Nodes& out) {
  const bool is_harlowe = in.dialect == Dialect::harlowe;
  const Spot at = in.spot();
  const auto touches_word = [&](std::size_t length) {
    const auto is_blank = [&](std::size_t i) {
      return i >= in.text.size() || in.text[i] == ' ' || in.text[i] == '\n';
    };
    return !is_blank(in.at + length) || (in.at > 0 && !is_blank(in.at - 1));
  };
  if (in.take("://")) {
    add_text(out, at, "://");
  } else if (in.take("''") || (is_harlowe && touches_word(2) && in.take("**"))) {
    add_text(out, at, {&strong_mark, 1});
  } else if (in.take("//") ||
             (is_harlowe && in.sees("*") && touches_word(1) && has_partner(in) && in.take("*"))) {
    add_text(out, at, {&emphasis_mark, 1});
  } else if (is_harlowe) {
    return in.take("~~") || in.take("^^");
  } else if (in.take("@@")) {
    // What stands before the last semicolon of "@@color:red;.big;text@@" is style.
    const std::string_view start = in.rest().substr(0, 200);
    const std::string_view head = start.substr(0, start.find_first_of("@\n<[&"));
    const std::size_t end = head.find(';');
    if (end != std::string_view::npos && head.substr(0, head.find(' ')).find_first_of(".#:") < end &&
        !head.starts_with(". ")) {
      in.at += end + 1;
    }
  } else {
    return !in.sees("___") && (in.take("__") || in.take("~~") || in.take("^^"));
  }
  return true;
}

bool read_entity(Scanner& in, Nodes& out) {
  const std::string_view start = in.rest().substr(0, 32);
  const std::size_t end = start.find_first_of("; \n<[(&$", 1);
  if (end == std::string_view::npos || start[end] != ';') return false;
  add_text(out, in.spot(), printable(decode_entity(start.substr(0, end + 1))));
  in.at += end + 1;
  return true;
}

}  // namespace

void read_prose(Scanner& in, Nodes& out) {
  if (in.take_enclosed("<!--", "-->") || in.take("\\\n") || in.take("\n\\")) return;
  if (in.sees("\\") && trim(in.rest().substr(1, in.rest().find('\n'))).empty()) {
    if (!in.take_enclosed("\\", "\n")) in.at = in.text.size();
    return;
  }
  if ((in.sees("<") && read_html_tag(in, out)) || (in.sees("&") && read_entity(in, out))) return;
  if (read_line_markup(in, out) || read_styling(in, out)) return;

  const Spot at = in.spot();
  std::string_view rest = in.rest();
  char32_t character = pop_character(rest);
  // A whole word, so that the "_" in "snake_case" starts no variable.
  const std::size_t word = is_letter_or_digit(character) ? name_length(rest) : 0;
  if (character == '\t' || (character == '\n' && in.joins_lines)) character = ' ';
  std::string text;
  if (character >= ' ' || character == '\n') append_character(text, character);
  add_text(out, at, text.append(rest.substr(0, word)));
  in.at = in.text.size() - rest.size() + word;
}

}  // namespace faden::twine
