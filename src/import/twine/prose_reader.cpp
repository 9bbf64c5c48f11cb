#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "import/twine/markup.hpp"
#include "import/twine/story.hpp"
#include "import/twine/twinescript.hpp"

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
  Nodes body = setter.empty() ? Nodes{} : statements(in.context, at, setter, setter);
  out.push_back(link_node(at, std::move(label), std::move(body), constant(target), target));
}

// What its handlers do may happen at any time, which the story's scripts have taken into account.
bool leads_on_unseen(const Scanner& in, const HtmlTag& tag) {
  for (const auto& [name, value] : tag.attributes) {
    if (name.starts_with("on") || value.starts_with("javascript:")) {
      const auto parsed =
          parse_javascript(value.substr(name.starts_with("on") ? 0 : value.find(':') + 1), false);
      if (!parsed.script) return true;
      const Effects effects = effects_of(*parsed.script, false, in.context.scripts);
      if (!effects.cause.empty() || !effects.writes.empty()) return true;
    }
    if ((name.ends_with("data-passage") && name != "data-passage") || name == "passage-name") return true;
  }
  return tag.name == "script" && tag.attributes.contains("src");
}

bool style_hides(std::string style) {
  std::erase(style, ' ');
  return style.find("display:none") != std::string::npos ||
         style.find("visibility:hidden") != std::string::npos;
}

// The tag's name is in `value`, and a closing tag is a `stop`.
Node element_mark(const Scanner& in, Spot at, HtmlTag& tag) {
  Node mark{tag.closes ? Kind::stop : Kind::hook, at, "", constant(tag.name)};
  std::vector<std::string> targets;
  if (!tag.attributes["id"].empty()) targets.push_back("#" + tag.attributes["id"]);
  for (const std::string_view name : split_words(tag.attributes["class"]))
    targets.push_back("." + std::string(name));
  mark.text = join(targets, "\n");
  const auto hides = [&](const std::string& target) { return in.context.hiding_selectors.contains(target); };
  if (style_hides(lower_case(tag.attributes["style"])) || tag.attributes.contains("hidden") ||
      std::ranges::any_of(targets, hides))
    mark.make(Trait::hidden);
  return mark;
}

void read_raw_element(Scanner& in, Spot at, const HtmlTag& tag, std::string_view written, Nodes& out) {
  const std::string_view content = take_content(in, tag.name);
  const auto type = tag.attributes.find("type");
  const bool is_code =
      type == tag.attributes.end() || type->second.ends_with("script") || type->second == "module";
  if (tag.name == "script" && is_code) {
    const ParsedScript parsed = parse_javascript(content, false);
    append(out, effect_nodes(at,
                             parsed.script ? effects_of(*parsed.script, in.is_harlowe(), in.context.scripts)
                                           : Effects{.cause = "cannot be read"},
                             written));
  } else if (tag.name == "svg" &&
             (content.find("data-passage") != std::string_view::npos || holds_active_markup(content))) {
    out.push_back(untranslated(at, fmt::format("{} holds links", excerpt(written))));
  }
}

void add_layout(const std::string& name, Spot at, Nodes& out) {
  static const std::set<std::string_view> blocks{"blockquote", "br", "center", "div",   "h1",
                                                 "h2",         "h3", "h4",     "h5",    "h6",
                                                 "hr",         "li", "p",      "table", "tr"};
  if (name == "b" || name == "strong" || name == "i" || name == "em") {
    add_text(out, at, {name == "b" || name == "strong" ? &strong_mark : &emphasis_mark, 1});
  } else if (blocks.contains(name)) {
    add_text(out, at, name == "br" || name == "li" || name == "tr" ? "\n" : "\n\n");
  } else if (name == "td" || name == "th") {
    add_text(out, at, " ");
  }
}

bool read_html_tag(Scanner& in, Nodes& out) {
  static const std::set<std::string_view> media{"img", "audio", "video", "iframe", "source"};
  static const std::set<std::string_view> empty{"area",  "br",   "col",  "embed",  "hr",    "img",
                                                "input", "link", "meta", "source", "track", "wbr"};
  auto tag = tag_at(in.rest());
  if (!tag) return false;
  const Spot at = in.spot();
  const std::string_view written = in.rest().substr(0, tag->length);
  in.at += tag->length;
  const std::string& name = tag->name;
  for (const char* attribute : {"data-passage", "data-init-passage"}) {
    if (in.is_interface && tag->attributes.contains(attribute))
      out.push_back(
          {Kind::include, at, excerpt(written), constant(tag->attributes.extract(attribute).mapped())});
  }
  if (!in.is_harlowe() && tag->attributes.contains("data-passage") &&
      (!media.contains(name) || name == "img")) {
    read_passage_element(in, at, *tag, out);
    return true;
  }
  if (leads_on_unseen(in, *tag))
    out.push_back(untranslated(at, fmt::format("{} runs a script", excerpt(written))));
  if (!tag->closes && (name == "script" || name == "style" || name == "svg")) {
    read_raw_element(in, at, *tag, written, out);
    return true;
  }
  if (!tag->closes && media.contains(name)) out.push_back({Kind::skipped, at, excerpt(written)});
  if (!tag->closes) add_layout(name, at, out);
  if (!empty.contains(name) && !written.ends_with("/>")) out.push_back(element_mark(in, at, *tag));
  if (tag->closes) add_layout(name, at, out);
  return true;
}

bool is_element_mark(const Node& node) {
  return (node.kind == Kind::hook || node.kind == Kind::stop) && literal<std::string>(node.value) != nullptr;
}

bool is_link_line(std::string_view line) { return line.starts_with("[[") && trim(line).ends_with("]]"); }

// Headings, list bullets, rules and alignment.
bool read_line_markup(Scanner& in, Nodes& out) {
  if (!in.at_line_start() || in.fixed_spot) return false;
  const bool is_harlowe = in.is_harlowe();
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
  const bool is_quote = !is_harlowe && first == '>';
  if (!is_bullet && !is_quote && first != (is_harlowe ? '#' : '!')) return false;
  if (!is_quote) add_text(out, in.spot(), is_bullet ? "• " : std::string{heading_mark});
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

// In Harlowe, one that has no partner is text.
bool take_mark(Scanner& in, std::string_view mark) {
  if (!in.sees(mark) || !in.is_harlowe()) return in.take(mark);
  const std::size_t start = in.at;
  if (in.open_marks.erase(std::string(mark)) == 0) {
    if (!in.take_enclosed(mark, mark)) return false;
    in.open_marks.emplace(mark);
  }
  in.at = start + mark.size();
  return true;
}

bool read_styling(Scanner& in, Nodes& out) {
  const bool is_harlowe = in.is_harlowe();
  const Spot at = in.spot();
  const auto touches_word = [&](std::size_t length) {
    const auto is_blank = [&](std::size_t i) {
      return i >= in.text.size() || in.text[i] == ' ' || in.text[i] == '\n';
    };
    return !is_blank(in.at + length) || (in.at > 0 && !is_blank(in.at - 1));
  };
  if (in.take("://")) {
    add_text(out, at, "://");
  } else if (take_mark(in, "''") || (is_harlowe && touches_word(2) && in.take("**"))) {
    add_text(out, at, {&strong_mark, 1});
  } else if (take_mark(in, "//") ||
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

void close_elements(Nodes& nodes) {
  constexpr std::size_t max_open_hooks = 8;
  Nodes open = only({});          // the elements that are not closed yet, within one for the whole
  std::vector<std::string> tags;  // of all that are open; those that are no hooks have no entry in `open`
  std::vector<bool> are_hooks;
  const auto close_from = [&](std::size_t count) {
    for (; tags.size() > count; tags.pop_back(), are_hooks.pop_back()) {
      if (!are_hooks.back()) continue;
      Node hook = std::move(open.back());
      open.pop_back();
      open.back().body.push_back(std::move(hook));
    }
  };
  for (Node& node : nodes) {
    if (node.kind == Kind::text) {
      add_text(open.back().body, node.at, node.text);
    } else if (!is_element_mark(node)) {
      open.back().body.push_back(std::move(node));
    } else if (const std::string tag = shown(std::exchange(node.value, {}).value); node.kind == Kind::hook) {
      tags.push_back(tag);
      are_hooks.push_back((!node.text.empty() || node.is(Trait::hidden)) && open.size() <= max_open_hooks);
      if (are_hooks.back()) open.push_back(std::move(node));
    } else if (const auto opener = std::find(
                   tags.rbegin(), tags.rbegin() + std::min<std::ptrdiff_t>(std::ssize(tags), 100), tag);
               opener != tags.rend() && *opener == tag) {
      close_from(static_cast<std::size_t>(tags.rend() - opener) - 1);
    }
  }
  close_from(0);
  nodes = std::move(open.front().body);
}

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
  // Harlowe takes the "_case" of "snake_case" for a variable, but not within a web address.
  std::size_t word = is_letter_or_digit(character) ? name_length(rest) : 0;
  if (in.is_harlowe()) word = std::min(word, rest.substr(0, word).find('_'));
  if (in.sees("http://") || in.sees("https://"))
    word = std::min(rest.find_first_of(" \t\n<>[](){}\"'"), rest.size());
  if (character == '\t' || (character == '\n' && in.joins_lines)) character = ' ';
  std::string text;
  if (character >= ' ' || character == '\n') append_character(text, character);
  add_text(out, at, text.append(rest.substr(0, word)));
  in.at = in.text.size() - rest.size() + word;
}

}  // namespace faden::twine
