#include "import/twine/harlowe_macros.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "import/twine/expression.hpp"
#include "import/twine/tokens.hpp"

namespace faden::twine {
namespace {

using MacroNames = std::set<std::string_view>;
const MacroNames link_changers{"link",       "linkreplace", "linkreveal",    "linkappend",
                               "linkrepeat", "linkrerun",   "linkrevealgoto"};
const MacroNames revisions{"replace", "append", "prepend"};
const MacroNames timers{"live", "after"};
const MacroNames other_changers{"for", "loop", "event", "more", "hidden", "verbatim", "v6m"};
const MacroNames for_looks{"enchant",        "change",      "enchantin",      "animate",  "scroll",
                           "track",          "masteraudio", "playlist",       "group",    "openurl",
                           "alert",          "meter",       "iconundo",       "iconredo", "iconrestart",
                           "iconfullscreen", "iconcounter", "linkfullscreen", "savegame", "forgetundos",
                           "metadata",       "assert",      "ignore"};

bool is_click(std::string_view name) {
  return name.starts_with("click") || name.starts_with("mouseover") || name.starts_with("mouseout");
}

Node not_translated(const HarloweMacro& macro) {
  return untranslated(macro.at, fmt::format("the macro {} is not translated", excerpt(macro.written)));
}

// Words, or "?name" for a hook; empty for anything else.
std::string changed_part_of(const HarloweMacro& macro) {
  const Expr& target = macro.args.front();
  if (const auto* words = literal<std::string>(target)) return *words;
  return target.op == Op::call && target.name.starts_with('?') ? target.name : "";
}

// The input that is asked for by (set: $name to (prompt: …)).
std::optional<Nodes> prompt_of(const Scanner& in, const HarloweMacro& macro) {
  const Expr& assignment = macro.args.front();
  if (macro.args.size() > 1 || assignment.op != Op::assign || assignment.args[0].op != Op::variable)
    return {};
  const Expr& value = assignment.args[1];
  if (value.op != Op::call || value.name != "prompt" || value.args.empty()) return {};
  return Nodes{{Kind::input,
                macro.at,
                assignment.args[0].name,
                value.args.size() > 1 ? value.args[1] : constant(""),
                {},
                printed(in, macro.at, value.args[0])}};
}

// Macros that are bound to a variable: text fields, and lists of values to pick from.
std::optional<Nodes> bound_control(const Scanner& in, const HarloweMacro& macro) {
  const Expr& binding = macro.args.front();
  if (binding.op != Op::call || binding.name != "bind" || binding.args[0].op != Op::variable) return {};
  const std::string& name = binding.args[0].name;
  if (macro.name == "input" || macro.name == "inputbox")
    return Nodes{{Kind::input, macro.at, name, constant("")}};
  const bool has_dice_inside = std::ranges::any_of(macro.args, has_dice);
  if ((macro.name != "cyclinglink" && macro.name != "dropdown") || macro.args.size() < 2 || has_dice_inside)
    return {};
  Nodes out{set_node(macro.at, name, macro.args[1])};
  for (std::size_t i = 1; i < macro.args.size(); ++i) {
    out.push_back({Kind::action,
                   macro.at,
                   "",
                   {},
                   {set_node(macro.at, name, macro.args[i])},
                   printed(in, macro.at, macro.args[i]),
                   Trigger::button,
                   true});
  }
  return out;
}

Nodes assignments(const Scanner& in, HarloweMacro macro) {
  if (auto prompt = prompt_of(in, macro)) return *std::move(prompt);
  const auto assigns = [](const Expr& arg) { return arg.op == Op::assign; };
  if (!std::ranges::all_of(macro.args, assigns)) return {not_translated(macro)};

  // All values are worked out before any is stored, so one that reads an earlier target is set aside first.
  Nodes out;
  std::set<std::string> stored;
  for (Expr& assignment : macro.args) {
    const auto read = variables_in(assignment.args[1]);
    if (std::ranges::any_of(read, [&](const std::string& name) { return stored.contains(name); })) {
      const Expr aside = variable(fmt::format("_new value {}", out.size() + 1));
      append(out, statements(macro.at, {binary(Op::assign, aside, assignment.args[1])}, macro.written));
      assignment.args[1] = aside;
    }
    stored.merge(variables_in(assignment.args[0]));
  }
  append(out, statements(macro.at, std::move(macro.args), macro.written));
  return out;
}

// The length of the call at the start of the text, up to the bracket that closes it.
std::optional<std::size_t> call_length(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"' || (text[at] == '\'' && !is_possessive(text, at))) {
      at += string_length(text.substr(at)).value_or(1) - 1;
    } else if (text[at] == '(') {
      ++depth;
    } else if (text[at] == ')' && --depth == 0) {
      return at + 1;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<HarloweMacro> take_harlowe_macro(Scanner& in) {
  const std::string_view rest = in.rest();
  if (!rest.starts_with('(') || in.absent.contains(")")) return std::nullopt;
  std::size_t colon = rest.starts_with("($") ? 2 : 1;
  if (colon >= rest.size() || std::isalpha(static_cast<unsigned char>(rest[colon])) == 0) return std::nullopt;
  while (colon < rest.size() && (rest[colon] == '-' || name_length(rest.substr(colon, 1)) > 0)) ++colon;
  if (!rest.substr(colon).starts_with(':') || rest.substr(colon).starts_with(":/")) return std::nullopt;
  const Spot at = in.spot();
  const auto length = call_length(rest);
  if (!length) {
    in.absent.emplace(")");
    in.at += colon + 1;
    return HarloweMacro{at, "", {}, rest};
  }
  in.at += *length;
  return HarloweMacro{at, harlowe_name(rest.substr(1, colon - 1)),
                      parse_harlowe_arguments(rest.substr(colon + 1, *length - colon - 2)),
                      rest.substr(0, *length)};
}

bool is_conditional(const HarloweMacro& macro) {
  const std::string& name = macro.name;
  return name == "else" || ((name == "if" || name == "unless" || name == "elseif") && macro.args.size() == 1);
}

bool is_changer(const HarloweMacro& macro) {
  const std::string& name = macro.name;
  return is_conditional(macro) || is_harlowe_style(name) || link_changers.contains(name) ||
         revisions.contains(name) || timers.contains(name) || other_changers.contains(name) ||
         (is_click(name) && !name.ends_with("goto") && !name.ends_with("undo"));
}

Nodes changed_hook(const Scanner& in, HarloweMacro changer, Nodes hook) {
  const std::string& name = changer.name;
  const Spot at = changer.at;
  const bool repeats = name.ends_with("repeat") || name.ends_with("rerun") || name == "live";
  if (is_harlowe_style(name)) return hook;
  if (timers.contains(name)) return {{Kind::timer, at, "", {}, std::move(hook), {}, {}, repeats}};
  if (other_changers.contains(name) || changer.args.empty()) {
    if (!has_effects(hook))
      return name == "for" || name == "loop" ? Nodes{{Kind::skipped, at, excerpt(changer.written)}} : hook;
    hook.insert(hook.begin(), not_translated(changer));
    return hook;
  }
  if (name == "replace") return {{Kind::replace, at, changed_part_of(changer), {}, std::move(hook)}};
  if (revisions.contains(name))
    return {{Kind::replace, at, changed_part_of(changer), constant(true), std::move(hook)}};
  if (is_click(name)) {
    return {{Kind::click,
             at,
             changed_part_of(changer),
             constant(!name.ends_with("replace")),
             std::move(hook),
             {},
             {},
             repeats}};
  }
  Nodes label = printed(in, at, changer.args.front());
  if (name == "linkrevealgoto")
    return {link_node(at, std::move(label), std::move(hook), changer.args.back(), changer.written)};
  return {{Kind::action, at, "", {}, std::move(hook), std::move(label), Trigger::link, repeats}};
}

Nodes harlowe_command(const Scanner& in, HarloweMacro command) {
  const std::string& name = command.name;
  const Spot at = command.at;
  if (name.empty())
    return {untranslated(at, fmt::format("the macro {} is never closed", excerpt(command.written)))};
  if (for_looks.contains(name)) {
    const bool adds_link =
        command.written.find("(link") != std::string_view::npos && name != "linkfullscreen";
    return {adds_link ? not_translated(command) : Node{Kind::skipped, at, excerpt(command.written)}};
  }
  if (name == "stop") return {{Kind::stop, at}};
  // The story starts anew, which `restart` does here. That is no move, so the passage may be an ending.
  if (name == "restart" || name == "reload") return {{Kind::skipped, at, excerpt(command.written)}};
  if (!command.args.empty()) {
    const Expr& first = command.args.front();
    if (name == "set" || name == "put") return assignments(in, std::move(command));
    if (name == "print") return printed(in, at, first);
    if (name == "goto" || name == "redirect") return {jump_node(at, first, command.written)};
    if (name == "display") return {{Kind::include, at, excerpt(command.written), first}};
    if (name == "linkgoto")
      return {link_node(at, printed(in, at, first), {}, command.args.back(), command.written)};
    if (name == "linkundo")
      return {{Kind::undo, at, excerpt(command.written), {}, {}, printed(in, at, first)}};
    if (is_click(name) && name.ends_with("goto")) {
      return {{Kind::click,
               at,
               changed_part_of(command),
               constant(true),
               {jump_node(at, command.args.back(), command.written)}}};
    }
    if (auto control = bound_control(in, command)) return *std::move(control);
  }
  static const MacroNames values{
      "either",     "random",     "cond",      "min",         "max",         "floor",  "ceil",
      "round",      "abs",        "str",       "string",      "text",        "num",    "number",
      "upperfirst", "lowerfirst", "uppercase", "lowercase",   "count",       "nth",    "plural",
      "joined",     "weekday",    "monthday",  "currenttime", "currentdate", "history"};
  if (!values.contains(name)) return {not_translated(command)};
  return printed(in, at, parse_harlowe_arguments(command.written).front());
}

}  // namespace faden::twine
