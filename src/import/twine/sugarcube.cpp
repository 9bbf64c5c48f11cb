#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "import/twine/operators.hpp"
#include "import/twine/sugarcube_macros.hpp"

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
    {"do", {}},
    {"done", {}},
    {"repeat", {}},
    {"replace", {}},
    {"append", {}},
    {"prepend", {}},
    {"for", {}},
    {"widget", {}},
    {"createaudiogroup", {}},
    {"createplaylist", {}}};

bool closes(const SugarMacro& macro, std::string_view container) {
  const std::size_t prefix = macro.name.starts_with("end") ? 3 : 1;
  return (prefix == 3 || macro.name.starts_with('/')) && macro.name.substr(prefix) == container;
}

bool belongs_to(const SugarMacro& macro, std::string_view container) {
  return closes(macro, container) || sugar_containers.at(container).contains(macro.name);
}

class SugarCubeReader {
 public:
  SugarCubeReader(Scanner& in, std::map<std::string, Nodes>& widgets) : in_(in), widgets_(widgets) {}

  // Reads up to a tag that divides or closes an open container.
  Nodes sequence() {
    Nodes out;
    while (!in_.done()) {
      const std::size_t start = in_.at;
      const auto macro = take_sugar_macro(in_);
      if (!macro) {
        piece(out);
      } else if (std::ranges::any_of(
                     open_, [&](std::string_view container) { return belongs_to(*macro, container); })) {
        in_.at = start;
        break;
      } else {
        append(out, meaning_of(*macro));
      }
    }
    close_elements(out);
    return out;
  }

 private:
  Nodes meaning_of(const SugarMacro& macro) {
    const std::string name(macro.name);
    const Definitions& scripts = in_.context.scripts;
    if (name == "script" || scripts.container_macros.contains(name) ||
        in_.context.container_widgets.contains(name)) {
      const auto contents = take_contents(name);
      if (!contents) return sugar_error(macro, "is never closed");
      if (name != "script") return custom_macro(in_, macro, contents);
      return statements(in_.context, macro.at, *contents, macro.written,
                        lower_case(macro.args) == "twinescript");
    }
    if (sugar_containers.contains(name) && !scripts.macros.contains(name)) return container_macro(macro);
    const auto is_part_of = [&](const auto& container) { return belongs_to(macro, container.first); };
    if (std::ranges::any_of(sugar_containers, is_part_of))
      return sugar_error(macro, "stands outside its macro");
    return name.starts_with('/') ? Nodes{} : sugar_command(in_, macro);
  }

  std::optional<std::string_view> take_contents(const std::string& name) {
    const std::size_t start = in_.at;
    if (name == "script") {
      const bool is_old = in_.rest().find("<<endscript>>") < in_.rest().find("<</script>>");
      return in_.take_enclosed("", is_old ? "<<endscript>>" : "<</script>>");
    }
    for (int depth = 1;
         !in_.absent.contains(name) &&
         (in_.at = std::min(in_.text.find("<<", in_.at), in_.text.size())) < in_.text.size();) {
      const std::size_t end = in_.at;
      const auto macro = take_sugar_macro(in_);
      if (!macro) ++in_.at;
      if (macro && macro->name == name) ++depth;
      if (macro && closes(*macro, name) && --depth == 0) return in_.text.substr(start, end - start);
    }
    in_.absent.insert(name);
    in_.at = start;
    return std::nullopt;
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
      append(out, bare_variable());
    } else {
      read_prose(in_, out);
    }
  }

  // The length of ".name", "[1]", "['name']" or "[$name]" at the start of the text.
  static std::size_t part_length(std::string_view text) {
    if (text.size() < 2) return 0;
    const std::string_view rest = text.substr(1);
    if (text.front() == '.')
      return name_length(rest) > 0 && (rest.front() < '0' || rest.front() > '9') ? 1 + name_length(rest) : 0;
    std::size_t inside =
        std::max(variable_length(rest), std::min(rest.find_first_not_of("0123456789"), rest.size()));
    if (rest.front() == '"' || rest.front() == '\'') inside = string_length(rest).value_or(0);
    return text.front() == '[' && inside > 0 && rest.substr(inside).starts_with(']') ? inside + 2 : 0;
  }

  // One that has no value is left as it is.
  Nodes bare_variable() {
    const Spot at = in_.spot();
    const std::size_t start = in_.at;
    in_.at += variable_length(in_.rest());
    while (part_length(in_.rest()) > 0) in_.at += part_length(in_.rest());
    const std::string written(in_.text.substr(start, in_.at - start));
    return printed(
        in_, at, evaluated(in_.context, at, written, written).value,
        {{Nothing::unset, written}, {Nothing::null, written}, {Nothing::not_a_number, "[number NaN]"}});
  }

  Nodes container_macro(const SugarMacro& opener) {
    const bool joined_lines = in_.joins_lines;
    in_.joins_lines = joined_lines || opener.name == "nobr";
    if (!in_.descend()) return {};
    open_.push_back(opener.name);
    std::vector<SugarSection> sections;
    std::optional<SugarMacro> tag = opener;
    while (tag && !closes(*tag, opener.name)) {
      sections.push_back({*tag, sequence()});
      const std::size_t end = in_.at;
      tag = take_sugar_macro(in_);
      if (tag && belongs_to(*tag, opener.name)) continue;
      in_.at = end;
      tag.reset();
    }
    open_.pop_back();
    --in_.depth;
    in_.joins_lines = joined_lines;
    if (!tag) {
      Nodes out = sugar_error(opener, "is never closed");
      for (SugarSection& section : sections) append(out, std::move(section.body));
      return out;
    }
    if (opener.name != "widget") return sugar_container(in_, std::move(sections));
    const std::vector<Expr> args = argument_values(in_, opener).value.args;
    if (args.size() > 1)
      widgets_.insert_or_assign(fmt::format("<<{}>>", shown(args[1].value)),
                                std::move(sections.front().body));
    return {};
  }

  Scanner& in_;
  std::map<std::string, Nodes>& widgets_;
  std::vector<std::string_view> open_;
};

}  // namespace

Nodes read_sugarcube(Scanner& in, std::map<std::string, Nodes>& widgets) {
  return in.depth <= max_markup_depth || in.descend() ? SugarCubeReader(in, widgets).sequence() : Nodes{};
}

}  // namespace faden::twine
