#include "import/twine/story_scripts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/text.hpp"
#include "import/twine/plain_scripts.hpp"
#include "import/twine/twinescript.hpp"

namespace faden::twine {
namespace {

// The pieces of the text between each opener, with the rest of its tag, and the next closer.
std::vector<std::string_view> pieces_between(std::string_view text, std::string_view opener,
                                             std::string_view tag_end, std::string_view closer) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = text.find(opener); at != std::string_view::npos; at = text.find(opener, at)) {
    const std::size_t tag = text.find(tag_end, at + opener.size());
    if (tag == std::string_view::npos) break;
    const std::size_t start = tag + tag_end.size();
    at = std::min(text.find(closer, start), text.size());
    pieces.push_back(text.substr(start, at - start));
  }
  return pieces;
}

// A passage's scripts run where they stand, but what they define is known everywhere.
Effects read_passage_scripts(std::string_view text, Context& context) {
  Effects all;
  const auto read = [&](std::string_view source, bool is_twinescript, bool has_sigils) {
    const ParsedScript parsed = parse_javascript(source, is_twinescript);
    if (parsed.script) all.add(read_script(*parsed.script, has_sigils, context.scripts));
    return parsed.script.has_value();
  };
  const bool is_harlowe = context.dialect == Dialect::harlowe;
  bool is_read = true;
  for (std::string_view script : pieces_between(text, "<script", ">", "</script>")) {
    const bool is_macro = script.starts_with('>');
    if (is_macro) script = script.substr(1, std::min(script.find("<<endscript>>"), script.size() - 1) - 1);
    is_read = read(script, false, is_harlowe) && is_read;
  }
  for (const std::string_view opener : {"<<run ", "<<set "}) {
    for (const std::string_view code : pieces_between(text, opener, "", ">>")) {
      const auto has = [&](std::string_view sign) { return code.find(sign) != std::string_view::npos; };
      if (has("function") || has("=>") || has("window.") || has("Config.") || has("$(") || has("UIBar") ||
          has("document"))
        read(code, true, true);
    }
  }
  const auto loads = [](std::string_view attributes) {
    return attributes.find("src") != std::string_view::npos;
  };
  context.scripts.has_unknown_parts = context.scripts.has_unknown_parts || !is_read ||
                                      std::ranges::any_of(pieces_between(text, "<script ", "", ">"), loads);
  return all;
}

// `setup.most = 3` at the top of a script, with nothing but literals.
bool is_plain_setting(const Js& statement) {
  const std::function<bool(const Js&)> is_plain = [&](const Js& js) {
    const bool is_literal_part = js.type == Js::Type::value || js.type == Js::Type::array ||
                                 js.type == Js::Type::object || js.type == Js::Type::property ||
                                 js.type == Js::Type::unary;
    return is_literal_part && std::ranges::all_of(js.parts, is_plain);
  };
  return statement.type == Js::Type::assign && statement.text == "=" &&
         variable_named_by(statement.parts[0], false).size() > 1 && is_plain(statement.parts[1]);
}

class ScriptReader {
 public:
  ScriptReader(const Story& story, Context& context) : story_(story), context_(context) {}

  Parsed read() {
    context_.scripts.has_unknown_parts = story_.has_outer_scripts;
    context_.scripts.may_lack_files = !story_.is_whole;
    std::vector<std::pair<Spot, Js>> scripts;
    for (std::size_t i = 0; i < story_.scripts.size(); ++i) {
      // Scripts are numbered after the passages.
      const Spot at{static_cast<int>(story_.passages.size() + i)};
      auto parsed = parse_javascript(story_.scripts[i].text, false);
      if (!parsed.script) blame(at, "cannot be read");
      if (parsed.script)
        read_script(scripts.emplace_back(at, *std::move(parsed.script)).second, false, context_.scripts);
    }
    std::string styles = story_.style_sheet;
    for (const Passage& passage : story_.passages) {
      note_elements(with_calls(read_passage_scripts(passage.text, context_), context_.scripts));
      for (const std::string_view style : pieces_between(passage.text, "<style", ">", "</style>"))
        styles += style;
    }
    for (const auto& [at, script] : scripts) run_at_start(at, script);
    const Effects later = with_calls(context_.scripts.callbacks, context_.scripts);
    parsed_.volatile_variables = later.writes;
    for (const auto& [name, effects] : context_.scripts.macros) note_elements(effects);
    for (const auto& [at, script] : scripts) translate_macros(at, script);
    read_styles(styles);
    return std::move(parsed_);
  }

 private:
  void blame(Spot at, std::string_view cause) {
    parsed_.story_wide.push_back(untranslated(at, fmt::format("the story's JavaScript {}", cause)));
    context_.scripts.has_unknown_parts = true;
  }

  void run_at_start(Spot at, const Js& script) {
    std::string cause;
    for (const Js& statement : script.parts) {
      Effects effects = effects_of(statement, false, context_.scripts);
      if (cause.empty()) cause = effects.cause;
      effects.cause.clear();
      note_elements(effects);
      append(parsed_.scripted, is_plain_setting(statement)
                                   ? statements(context_, at, statement, "the story's JavaScript")
                                   : effect_nodes(at, effects, ""));
    }
    if (!cause.empty()) blame(at, cause);
  }

  // A macro that only sets variables becomes a widget.
  void translate_macros(Spot at, const Js& script) {
    for (const auto& [name, handler] : plain_macros(script)) {
      const auto macro = context_.scripts.macros.find(name);
      if (macro == context_.scripts.macros.end()) continue;
      const Effects effects = with_calls(macro->second, context_.scripts);
      if (effects.writes.empty() || !effects.cause.empty() || effects.renders) continue;
      const std::string tag = fmt::format("<<{}>>", name);
      parsed_.widgets[tag] = statements(context_, at, handler, tag);
      context_.scripts.macros.erase(macro);
    }
  }

  void note_elements(const Effects& effects) {
    if (effects.mentions.contains("UIBar") &&
        (effects.mentions.contains("destroy") || effects.mentions.contains("hide")))
      context_.hiding_selectors.insert("#ui-bar");
    for (const std::string& selector : effects.hides ? effects.selectors : std::set<std::string>{}) {
      const bool is_link = selector == "a" || selector == "button" || selector == "tw-link" ||
                           selector.starts_with(".link-") || selector == ".macro-link" ||
                           selector == ".macro-button";
      // The page as a whole is mostly faded or given a class, which is not counted.
      const bool is_page = selector == "#passages" || selector == ".passage";
      if (is_link && takes_away(effects)) parsed_.volatile_elements.insert("?page");
      if (!is_page) parsed_.volatile_elements.insert({selector, "#" + selector, "." + selector});
    }
  }

  static bool takes_away(const Effects& effects) {
    static const std::set<std::string_view> words{"ariaDisabled", "detach", "disabled",    "hide",
                                                  "off",          "remove", "replaceWith", "unbind"};
    return std::ranges::any_of(effects.mentions,
                               [](const std::string& word) { return words.contains(word); });
  }

  // An element that one rule hides and another shows may be either.
  void read_styles(std::string_view sheet) {
    std::string plain;
    for (std::size_t at = 0; at < sheet.size();) {
      const std::size_t comment = std::min(sheet.find("/*", at), sheet.size());
      plain += sheet.substr(at, comment - at);
      at = std::min(sheet.find("*/", comment), sheet.size()) + 2;
    }
    std::set<std::string> shown_somewhere;
    for (const std::string_view rule : split(plain, '}')) {
      const std::size_t brace = rule.rfind('{');
      if (brace != std::string_view::npos)
        read_rule(rule.substr(0, brace), lower_case(rule.substr(brace)), shown_somewhere);
    }
    for (const std::string& selector : shown_somewhere) {
      if (context_.hiding_selectors.erase(selector) > 0) parsed_.volatile_elements.insert(selector);
    }
  }

  void read_rule(std::string_view selectors, std::string declarations,
                 std::set<std::string>& shown_somewhere) {
    std::erase_if(declarations, [](char c) { return c == ' ' || c == '\t'; });
    const auto has = [&](std::string_view text) { return declarations.find(text) != std::string::npos; };
    const bool hides = has("display:none") || has("visibility:hidden");
    if (!has("display:") && !has("visibility:")) return;
    for (const std::string_view selector : split(selectors.substr(selectors.find_last_of("{;") + 1), ',')) {
      const std::string_view whole = trim(selector);
      const std::string_view last = whole.substr(whole.find_last_of(" >\n") + 1);
      const std::string_view element = last.substr(0, last.find_first_of(":["));
      const std::size_t mark = element.find_last_of("#.");
      if (mark == std::string_view::npos || last.find("::") != std::string_view::npos) continue;
      const std::string name(element.substr(mark));
      if (hides) context_.hiding_selectors.insert(name);
      if (!hides || whole != name || selectors.find('@') != std::string_view::npos)
        shown_somewhere.insert(name);
    }
  }

  const Story& story_;
  Context& context_;
  Parsed parsed_;
};

}  // namespace

Parsed read_scripts_and_styles(const Story& story, Context& context) {
  return ScriptReader(story, context).read();
}

bool removes_side_bar(const Context& context, const Parsed& parsed) {
  const bool is_removed =
      parsed.volatile_elements.contains("#ui-bar") && context.scripts.names.contains("remove");
  return is_removed || context.hiding_selectors.contains("#ui-bar");
}

}  // namespace faden::twine
