#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "import/twine/sugarcube_macros.hpp"
#include "import/twine/tokens.hpp"

namespace faden::twine {
namespace {

// The macros that have a closing tag, each with the tags that divide what it holds.
const std::map<std::string_view, std::set<std::string_view>> sugar_containers{
    {"if", {"elseif", "else"}},
    {"switch", {"case", "default"}},
    {"timed", {"next"}},
    {"listbox", {"option", "optionsfrom"}},
    {"cycle", {"option", "optionsfrom"}},
    {"link", {}},
    {"button", {}},
    {"click", {}},
    {"linkappend", {}},
    {"linkprepend", {}},
    {"linkreplace", {}},
    {"nobr", {}},
    {"silently", {}},
    {"silent", {}},
    {"capture", {}},
    {"type", {}},
    {"done", {}},
    {"repeat", {}},
    {"replace", {}},
    {"append", {}},
    {"prepend", {}},
    {"for", {}},
    {"widget", {}}};

// The opening tag or a dividing one, and what follows it.
struct Section {
  SugarMacro tag;
  Nodes body;
};

Node sugar_branch(const Scanner& in, std::vector<Section> sections) {
  const SugarMacro opener = sections.front().tag;
  Node branch = branch_node(opener.at, {});
  const Expr subject = opener.name == "switch" ? expression_value(opener.args) : Expr{};
  if (has_dice(subject)) branch.text = "_switched";
  for (auto& [tag, body] : sections) {
    if (tag.name == "switch") continue;
    Expr condition = constant(tag.name != "case");
    if (tag.name == "case") {
      for (const std::string_view argument : split_arguments(tag.args.substr(0, 2000))) {
        Expr test = binary(Op::equal, has_dice(subject) ? variable(branch.text) : subject,
                           argument_value(in, argument));
        condition = binary(Op::logical_or, std::move(condition), std::move(test));
      }
    } else if (!tag.args.empty()) {
      condition = expression_value(tag.args);
    }
    branch.body.push_back({Kind::arm, tag.at, excerpt(tag.written), std::move(condition), std::move(body)});
  }
  return branch;
}

Nodes option_list(const Scanner& in, const std::vector<Section>& sections) {
  const SugarMacro& opener = sections.front().tag;
  const Expr target = argument_value(in, split_arguments(opener.args).front());
  const auto* name = literal<std::string>(target);
  Nodes out;
  for (std::size_t i = 1; i < sections.size(); ++i) {
    const SugarMacro& option = sections[i].tag;
    auto args = split_arguments(option.args);
    const bool selected = std::erase(args, "selected") > 0;
    if (name == nullptr || variable_length(*name) != name->size() || option.name != "option" ||
        args.empty()) {
      return {untranslated(opener.at,
                           fmt::format("the options of {} are not translated", excerpt(opener.written)))};
    }
    const Node pick = set_node(option.at, *name, argument_value(in, args.back()));
    if ((i == 1 || selected) && !opener.args.ends_with("autoselect")) out.push_back(pick);
    out.push_back({Kind::action,
                   option.at,
                   "",
                   {},
                   {pick},
                   printed(in, option.at, argument_value(in, args.front())),
                   Trigger::button,
                   true});
  }
  return out;
}

// Whether the text has the element "#id", and no link or macro stands in it.
bool has_plain_element(std::string_view text, const Expr& selector) {
  const auto* id = literal<std::string>(selector);
  if (id == nullptr || !id->starts_with('#')) return false;
  const std::size_t start = text.find(fmt::format("id=\"{}\"", id->substr(1)));
  if (start == std::string_view::npos) return false;
  const std::string_view content = text.substr(start, text.find('<', start) - start);
  return content.find("[[") == std::string_view::npos &&
         text.substr(start + content.size()).starts_with("</");
}

class SugarCubeReader {
 public:
  SugarCubeReader(Scanner& in, std::vector<Widget>& widgets) : in_(in), widgets_(widgets) {}

  // Reads up to a tag that divides or closes the container, and gives that tag.
  std::optional<SugarMacro> sequence(std::string_view container, Nodes& out) {
    while (!in_.done()) {
      auto macro = take_sugar_macro(in_);
      if (!macro) {
        piece(out);
      } else if (!container.empty() &&
                 (closes(*macro, container) || sugar_containers.at(container).contains(macro->name))) {
        return macro;
      } else if (macro->name == "script") {
        const auto script = in_.take_enclosed("", "<</script>>");
        if (!script || script_may_matter(*script) || script->find("State.") != std::string_view::npos) {
          out.push_back(untranslated(macro->at, "<<script>> runs JavaScript"));
        }
      } else if (sugar_containers.contains(macro->name)) {
        append(out, container_macro(*macro));
      } else if (!macro->name.starts_with('/')) {
        append(out, sugar_command(in_, *macro));
      }
    }
    return std::nullopt;
  }

 private:
  static bool closes(const SugarMacro& macro, std::string_view container) {
    const std::size_t prefix = macro.name.starts_with("end") ? 3 : 1;
    return (prefix == 3 || macro.name.starts_with('/')) && macro.name.substr(prefix) == container;
  }

  void piece(Nodes& out) {
    const Spot at = in_.spot();
    if (in_.take_enclosed("/*", "*/") || in_.take_enclosed("/%", "%/")) return;
    for (const auto& [opener, closer] :
         {std::pair{R"(""")", R"(""")"}, {"<nowiki>", "</nowiki>"}, {"{{{", "}}}"}}) {
      if (const auto text = in_.take_enclosed(opener, closer)) {
        add_text(out, at, printable(*text));
        return;
      }
    }
    if (auto link = take_sugar_link(in_)) {
      append(out, *std::move(link));
    } else if (in_.take("$$")) {
      add_text(out, at, "$");
    } else if (variable_length(in_.rest()) > 0) {
      out.push_back(bare_variable());
    } else {
      read_prose(in_, out);
    }
  }

  Node bare_variable() {
    const Spot at = in_.spot();
    const std::size_t start = in_.at;
    in_.at += variable_length(in_.rest());
    for (bool more = true; more;) {
      more = in_.sees(".") && name_length(in_.rest().substr(1)) > 0;
      if (more) in_.at += 1 + name_length(in_.rest().substr(1));
      more = more || (!in_.sees("[[") && in_.take_enclosed("[", "]"));
    }
    const std::string written(in_.text.substr(start, in_.at - start));
    return {Kind::print, at, excerpt(written),
            variable_length(written) == written.size() ? variable(written) : Expr{Op::unknown}};
  }

  Nodes container_macro(const SugarMacro& opener) {
    const bool joined_lines = in_.joins_lines;
    in_.joins_lines = joined_lines || opener.name == "nobr";
    std::vector<Section> sections;
    std::optional<SugarMacro> tag = opener;
    if (!in_.descend()) return {};
    while (tag && !closes(*tag, opener.name)) {
      sections.push_back({*tag, {}});
      tag = sequence(opener.name, sections.back().body);
    }
    --in_.depth;
    in_.joins_lines = joined_lines;
    Nodes out;
    if (!tag)
      out.push_back(untranslated(opener.at, fmt::format("{} is never closed", excerpt(opener.written))));
    append(out, meaning_of(std::move(sections)));
    return out;
  }

  Nodes meaning_of(std::vector<Section> sections) {
    const SugarMacro macro = sections.front().tag;
    const std::string_view name = macro.name;
    if (name == "if" || name == "switch") {
      Node branch = sugar_branch(in_, std::move(sections));
      if (branch.text.empty()) return {std::move(branch)};
      return {set_node(macro.at, branch.text, expression_value(macro.args)), branch};
    }
    if (name == "timed") {
      Nodes later;
      for (Section& section : sections)
        later.push_back({Kind::timer, section.tag.at, "", {}, std::move(section.body)});
      return later;
    }
    Nodes& body = sections.front().body;
    if (name == "repeat") return {{Kind::timer, macro.at, "", {}, std::move(body), {}, {}, true}};
    if (name == "silently" || name == "silent" || name == "done") silence(body);
    if (name == "for" || name == "capture") return loop_or_capture(macro, std::move(body));
    if (macro.args.empty() || name == "type") return std::move(body);
    if (name == "listbox" || name == "cycle") return option_list(in_, sections);
    return with_argument(macro, std::move(body));
  }

  // A loop's body is shown once, for its links, and what it sets is no longer followed.
  static Nodes loop_or_capture(const SugarMacro& macro, Nodes body) {
    Nodes out;
    if (steers(body))
      out.push_back(
          untranslated(macro.at, fmt::format("the macro {} is not translated", excerpt(macro.written))));
    std::set<std::string> changed = macro.name == "for" ? variables_set_by(body) : std::set<std::string>{};
    Tokens tokens(macro.args, Dialect::sugarcube);
    while (macro.name == "for" && !tokens.at_end()) {
      const std::string name(tokens.take().text);
      const std::string_view next = tokens.peek().text;
      const bool is_target = next == "to" || next == "range" || next == "," || next == "=" || next == "++" ||
                             next == "--" || next == "+=" || next == "-=";
      if (variable_length(name) > 0 && is_target) changed.insert(name);
    }
    Nodes forget;
    for (const std::string& name : changed) forget.push_back(set_node(macro.at, name, {Op::unknown}));
    const bool is_shown = macro.name != "for" || steers(body);
    append(out, forget);
    append(out, is_shown ? std::move(body) : Nodes{{Kind::skipped, macro.at, excerpt(macro.written)}});
    if (is_shown) append(out, std::move(forget));
    return out;
  }

  Nodes with_argument(const SugarMacro& macro, Nodes body) {
    const std::string_view name = macro.name;
    const Expr first = argument_value(in_, split_arguments(macro.args).front());
    if (name == "link" || name == "button" || name == "click") return link_macro(in_, macro, std::move(body));
    if (name.starts_with("link"))
      return {{Kind::action, macro.at, "", {}, std::move(body), printed(in_, macro.at, first)}};
    if (name == "widget") {
      const auto* called = literal<std::string>(first);
      if (called != nullptr && !macro.args.ends_with("container"))
        widgets_.push_back({fmt::format("<<{}>>", *called), std::move(body)});
      return {};
    }
    if (name != "replace" && name != "append" && name != "prepend") return body;
    Nodes out;
    if (!has_plain_element(in_.text, first) && (name == "replace" || has_effects(body))) {
      out.push_back(untranslated(macro.at, fmt::format("{} rewrites the page", excerpt(macro.written))));
    }
    out.push_back({Kind::replace, macro.at, "?page", constant(true), std::move(body)});
    return out;
  }

  Scanner& in_;
  std::vector<Widget>& widgets_;
};

}  // namespace

Nodes read_sugarcube(Scanner& in, std::vector<Widget>& widgets) {
  Nodes out;
  if (in.depth <= max_markup_depth || in.descend()) SugarCubeReader(in, widgets).sequence("", out);
  return out;
}

}  // namespace faden::twine
