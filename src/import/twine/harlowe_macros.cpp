#include "import/twine/harlowe_macros.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "import/twine/harlowe_names.hpp"
#include "import/twine/harlowe_tokens.hpp"
#include "import/twine/operators.hpp"

namespace faden::twine {
namespace {

using ArgumentForm = HarloweArgument::Form;
using MacroNames = std::set<std::string_view>;
const MacroNames link_changers{"link",       "linkreplace", "linkreveal",    "linkappend",
                               "linkrepeat", "linkrerun",   "linkrevealgoto"};
const MacroNames revisions{"replace", "append", "prepend"};
const MacroNames other_changers{"live",   "after",    "for", "loop", "event", "more",
                                "hidden", "verbatim", "v6m", "hook", "action"};
const MacroNames for_looks{"enchant",
                           "change",
                           "enchantin",
                           "animate",
                           "scroll",
                           "track",
                           "masteraudio",
                           "playlist",
                           "group",
                           "openurl",
                           "alert",
                           "meter",
                           "iconundo",
                           "iconredo",
                           "iconrestart",
                           "iconfullscreen",
                           "iconcounter",
                           "linkfullscreen",
                           "checkboxfullscreen",
                           "metadata",
                           "assert",
                           "ignore",
                           "debug",
                           "seed"};

bool is_click(std::string_view name) {
  return name.starts_with("click") || name.starts_with("mouseover") || name.starts_with("mouseout");
}

Node not_translated(const HarloweMacro& macro) {
  return untranslated(macro.at, fmt::format("the macro {} is not translated", excerpt(macro.written)));
}

// Empty for what is not followed.
std::string target_named_by(const HarloweArgument& argument) {
  if (const auto* words = literal<std::string>(argument.value)) return '"' + *words;
  const bool is_built_in = argument.name == "?link" || argument.name == "?visited";
  return argument.form == ArgumentForm::hook_name && !is_built_in ? argument.name : "";
}

Nodes stored_in(Spot at, const Expr& place, Expr value) {
  if (place.op == Op::variable) {
    Node set = set_node(at, place.name, std::move(value));
    return only(place.name.starts_with('_') ? with(Trait::declares, std::move(set)) : std::move(set));
  }
  if (place.op != Op::element) return only(untranslated(at, "this sets something that is not followed"));
  const Expr& whole = place.args[0].op == Op::characters ? place.args[0].args[0] : place.args[0];
  return stored_in(at, whole, ternary(Op::with_element, whole, place.args[1], std::move(value)));
}

// The input that is asked for by (set: $name to (prompt: …)).
std::optional<Nodes> prompt_of(const Scanner& in, const HarloweMacro& macro) {
  const std::size_t start = macro.written.find("(prompt:");
  const HarloweArgument& assignment = macro.args.front();
  if (start == std::string_view::npos || macro.args.size() > 1 || assignment.place.op != Op::variable)
    return {};
  Scanner inner{macro.written.substr(start), in.context, in.passage, false, in.depth, 0, macro.at};
  const auto prompt = take_harlowe_macro(inner);
  if (!prompt || prompt->args.empty()) return {};
  Node input{Kind::input, macro.at, assignment.place.name,
             {},          {},       printed(in, macro.at, prompt->args[0].value)};
  input.make(Trait::modal);
  // What is done with the text is followed only as far as it changes case.
  const Expr& value = assignment.value;
  const bool is_cased = value.op >= Op::upper && value.op <= Op::trimmed && value.args[0].op == Op::unknown;
  if (is_cased) input.body.push_back(set_node(macro.at, input.text, unary(value.op, variable(input.text))));
  const bool is_plain =
      value.op == Op::unknown && macro.written.substr(0, start).find('(', 1) == std::string_view::npos;
  if (!is_cased && !is_plain) input.body.push_back(set_node(macro.at, input.text, {Op::unknown}));
  return only(std::move(input));
}

// Each is worked out when those before it have been made.
Nodes assignments(const Scanner& in, const HarloweMacro& macro) {
  constexpr std::size_t max_nested = 12;
  if (macro.may_act)
    return only(
        untranslated(macro.at, fmt::format("{} keeps a command or a changer", excerpt(macro.written))));
  if (auto prompt = prompt_of(in, macro)) return *std::move(prompt);
  Nodes out;
  for (std::size_t i = macro.args.size(); i-- > 0;) {
    const HarloweArgument& each = macro.args[i];
    if (each.form != ArgumentForm::assignment || each.place.op == Op::unknown) {
      const Node wrong{Kind::error, macro.at, excerpt(macro.written) + " needs 'to' or 'into'"};
      return checked(
          macro.at, each.checks,
          only(each.value.op == Op::unknown || each.place.op == Op::unknown ? not_translated(macro) : wrong));
    }
    Nodes step = stored_in(macro.at, each.place, each.value);
    if (macro.name == "move" && each.value.op == Op::variable)
      step.push_back(set_node(macro.at, each.value.name, {}));
    if (macro.name == "move" && each.value.op == Op::element) {
      const Expr& whole =
          each.value.args[0].op == Op::characters ? each.value.args[0].args[0] : each.value.args[0];
      append(step, has_dice(each.value)
                       ? only(not_translated(macro))
                       : stored_in(macro.at, whole, binary(Op::without_at, whole, each.value.args[1])));
    }
    if (i < max_nested) append(step, std::exchange(out, {}));
    prepend(out, checked(macro.at, each.checks, std::move(step)));
  }
  return out;
}

Node setting_button(Spot at, Nodes label, const std::string& name, const Expr& value) {
  Node button = action_node(at, std::move(label), only(set_node(at, name, value)), Trigger::button);
  button.repeats = true;
  return button;
}

// Text fields, and lists of values to pick from.
std::optional<Nodes> control(const Scanner& in, const HarloweMacro& macro) {
  const Spot at = macro.at;
  const bool is_bound = macro.args.front().form == ArgumentForm::binding;
  const std::string& name = macro.args.front().place.name;
  const auto values = std::span(macro.args).subspan(is_bound ? 1 : 0);
  const auto is_fixed = [](const HarloweArgument& each) {
    return each.form == ArgumentForm::value && each.value.op == Op::constant;
  };
  // A two-way binding would also have to follow the variable.
  if ((is_bound && name.empty()) || !std::ranges::all_of(values, is_fixed) ||
      macro.written.find("2bind") != std::string_view::npos)
    return {};
  if ((macro.name == "input" || macro.name == "inputbox") && is_bound) {
    const auto* last = values.empty() ? nullptr : literal<std::string>(values.back().value);
    const bool is_text =
        last != nullptr && (values.size() > 1 || last->find('=') == std::string::npos) && *last != "X";
    return only({Kind::input, at, name, constant(is_text ? *last : "")});
  }
  if (values.empty()) return {};
  std::vector<std::pair<Nodes, Expr>> options;
  for (const HarloweArgument& each : values) options.emplace_back(printed(in, at, each.value), each.value);
  if (macro.name == "cyclinglink") return cycling_link(at, name, options, number(0));
  if (!is_bound || (macro.name != "dropdown" && macro.name != "checkbox")) return {};
  if (macro.name == "checkbox")
    options = {{options[0].first, constant(false)}, {options[0].first, constant(true)}};
  Nodes out = only(set_node(at, name, options.front().second));
  for (const auto& [label, value] : options) {
    out.push_back(setting_button(at, label, name, value));
    if (macro.name == "checkbox") out.back().value = negation(is_value(variable(name), value.value));
  }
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

// Gives the body a hook of its own, whose content each run replaces.
Nodes rerunning(Node deferred) {
  if (!steers(deferred.body)) return only(std::move(deferred));
  const std::string name = fmt::format("?rerun {} {}", deferred.at.passage, deferred.at.offset);
  Nodes out = only({Kind::hook, deferred.at, name});
  deferred.body = only({Kind::replace, deferred.at, name, {}, std::move(deferred.body)});
  out.push_back(std::move(deferred));
  return out;
}

bool stops_at_once(const Nodes& nodes) {
  return std::ranges::any_of(nodes, [](const Node& node) {
    return node.kind == Kind::stop || (node.kind == Kind::hook && stops_at_once(node.body));
  });
}

Nodes timed_hook(const HarloweMacro& changer, Nodes hook) {
  Node timer{Kind::timer, changer.at, "", changer.args.empty() ? number(20) : changer.args.front().value,
             std::move(hook)};
  timer.repeats = changer.name == "live" && !stops_at_once(timer.body);
  return timer.repeats ? rerunning(std::move(timer)) : only(std::move(timer));
}

Nodes looped_hook(const HarloweMacro& changer, Nodes hook) {
  const HarloweArgument& lambda = changer.args.front();
  Expr items = unary(Op::collect, constant(Collection{}));
  for (const HarloweArgument& each : std::span(changer.args).subspan(1)) {
    items.args.push_back(each.value);
    if (each.form != ArgumentForm::value) items = changer.args.size() == 2 ? each.value : Expr{Op::unknown};
  }
  if (lambda.form != ArgumentForm::lambda) return has_effects(hook) ? only(not_translated(changer)) : Nodes{};
  return only(with(Trait::declares, {Kind::each, changer.at, lambda.name, std::move(items),
                                     when(changer.at, lambda.value, std::move(hook))}));
}

Nodes revised_hook(const HarloweMacro& changer, Nodes hook) {
  const std::string& name = changer.name;
  const std::string target =
      changer.args.size() == 1 || is_click(name) ? target_named_by(changer.args.front()) : "";
  const bool revises = name.ends_with("replace") || name.ends_with("pend");
  if (revises)
    hook = only(
        {name.ends_with("replace") ? Kind::replace : Kind::append, changer.at, target, {}, std::move(hook)});
  if (!is_click(name)) return hook;
  Node click{Kind::click, changer.at, target, {}, std::move(hook)};
  click.repeats = name.ends_with("rerun");
  return click.repeats ? rerunning(std::move(click)) : only(std::move(click));
}

Nodes linked_hook(const Scanner& in, const HarloweMacro& changer, Nodes hook) {
  const Spot at = changer.at;
  Nodes label = printed(in, at, changer.args.front().value);
  if (changer.name == "linkrevealgoto") {
    const bool has_target = changer.args.size() > 1 && !is_literal(changer.args[1].value, Nothing::style);
    return only(link_node(at, std::move(label), std::move(hook), changer.args[has_target ? 1 : 0].value,
                          changer.written));
  }
  Node action = action_node(at, std::move(label), std::move(hook));
  action.repeats = changer.name == "linkrepeat" || changer.name == "linkrerun";
  return changer.name == "linkrerun" ? rerunning(std::move(action)) : only(std::move(action));
}

Nodes hook_of(const Scanner& in, const HarloweMacro& changer, Nodes hook) {
  const std::string& name = changer.name;
  const Spot at = changer.at;
  if (name == "live" || (name == "after" && !changer.args.empty()))
    return timed_hook(changer, std::move(hook));
  if (name == "more") return only({Kind::watch, at, "", {Op::no_links}, std::move(hook)});
  if (name == "hidden") {
    if (hook.size() != 1 || hook.front().kind != Kind::hook) return {};
    return only(with(Trait::deferred, std::move(hook.front())));
  }
  if (!changer.args.empty()) {
    const Expr& first = changer.args.front().value;
    if (name == "event") return only({Kind::watch, at, "", first, std::move(hook)});
    if (name == "for" || name == "loop") return looped_hook(changer, std::move(hook));
    if (name == "hook" && first.op == Op::constant)
      return only({Kind::hook, at, "?" + harlowe_name(shown(first.value)), {}, std::move(hook)});
    if (name == "action") return hook;
    if (revisions.contains(name) || is_click(name)) return revised_hook(changer, std::move(hook));
    if (link_changers.contains(name)) return linked_hook(in, changer, std::move(hook));
  }
  if (has_effects(hook)) prepend(hook, only(not_translated(changer)));
  return hook;
}

Nodes undo_at(Spot at, std::string_view written) { return only({Kind::undo, at, excerpt(written)}); }

Nodes on_hooks(const HarloweMacro& command, Kind kind) {
  Nodes out;
  for (const HarloweArgument& each : command.args) {
    const std::string target = target_named_by(each);
    out.push_back(target.starts_with('?') ? Node{kind, command.at, target} : not_translated(command));
  }
  return out;
}

std::optional<Nodes> linking_command(const Scanner& in, const HarloweMacro& command) {
  const std::string& name = command.name;
  const Spot at = command.at;
  const Expr& first = command.args.front().value;
  if (name == "linkgoto")
    return only(link_node(at, printed(in, at, first), {}, command.args.back().value, command.written));
  if (name == "linkundo") {
    Nodes instead = command.args.size() > 1 ? printed(in, at, command.args[1].value) : Nodes{};
    Nodes link = when(at, is_value(variable(way_back), "none"), std::move(instead),
                      only(action_node(at, printed(in, at, first), undo_at(at, command.written))));
    link.front().body.front().make(Trait::check);
    return link;
  }
  if (name == "linkshow") {
    HarloweMacro rest = command;
    rest.args.erase(rest.args.begin());
    return only(action_node(at, printed(in, at, first), on_hooks(rest, Kind::show)));
  }
  if (!is_click(name)) return std::nullopt;
  Nodes body = name.ends_with("undo") ? undo_at(at, command.written)
                                      : only(jump_node(at, command.args.back().value, command.written));
  return only({Kind::click, at, target_named_by(command.args.front()), {}, std::move(body)});
}

Nodes plain_command(const Scanner& in, const HarloweMacro& command) {
  const std::string& name = command.name;
  const Spot at = command.at;
  if (name == "stop") return only({Kind::stop, at});
  if (name == "restart" || name == "reload") return only({Kind::finish, at});
  if (name == "undo")
    return checked(at, {{is_value(variable(way_back), "none"), "(undo:) has no turn to take back"}},
                   undo_at(at, command.written));
  if (command.args.empty() || command.may_act) return only(not_translated(command));
  const Expr& first = command.args.front().value;
  if (name == "print") return printed(in, at, first);
  if (name == "v6mprint" || name == "verbatimprint")
    return only(with(Trait::plain, {Kind::print, at, "", first}));
  if (name == "goto") return only(jump_node(at, first, command.written));
  if (name == "redirect") return only(with(Trait::redirect, jump_node(at, first, command.written)));
  if (name == "display")
    return only(with(Trait::scope, {Kind::include, at, excerpt(command.written), first}));
  if (name == "show" || name == "hide") return on_hooks(command, name == "show" ? Kind::show : Kind::hide);
  if (name == "rerun") return on_hooks(command, Kind::rerun);
  if (name == "dialog" && command.args.front().form == ArgumentForm::value && first.op == Op::constant &&
      !holds_active_markup(shown(first.value)))
    return printed(in, at, first);
  if (auto link = linking_command(in, command)) return *std::move(link);
  if (auto nodes = control(in, command)) return *std::move(nodes);
  return only(not_translated(command));
}

}  // namespace

Checks HarloweMacro::checks() const {
  Checks all;
  for (const HarloweArgument& each : args) all.insert(all.end(), each.checks.begin(), each.checks.end());
  const bool takes_text =
      name.starts_with("link") || name == "goto" || name == "redirect" || name == "display";
  if (takes_text && !args.empty() && name != "linkstyle" && name != "linkstorylet") {
    all.push_back(needs_kind(args.front().value, {"text"}, excerpt(written) + " needs a string"));
    if (is_literal(args.front().value, ""))
      all.push_back({constant(true), excerpt(written) + " needs some words"});
  }
  return all;
}

std::optional<HarloweMacro> take_harlowe_macro(Scanner& in) {
  const std::string_view rest = in.rest();
  const Spot at = in.spot();
  if (const std::size_t length = harlowe_variable_length(rest); length > 0) {
    in.at += length;
    return HarloweMacro{at, std::string(rest.substr(0, length)), rest.substr(0, length)};
  }
  if (!rest.starts_with('(') || in.absent.contains(")")) return std::nullopt;
  const bool is_custom = rest.starts_with("($") || rest.starts_with("(_");
  std::size_t colon = is_custom ? 2 : 1;
  if (colon >= rest.size() || std::isalpha(static_cast<unsigned char>(rest[colon])) == 0) return std::nullopt;
  while (colon < rest.size() && (rest[colon] == '-' || name_length(rest.substr(colon, 1)) > 0)) ++colon;
  if (!rest.substr(colon).starts_with(':') || rest.substr(colon).starts_with(":/")) return std::nullopt;
  const auto length = call_length(rest);
  if (!length) {
    in.absent.emplace(")");
    in.at += colon + 1;
    return HarloweMacro{at, "", rest};
  }
  in.at += *length;
  const std::string_view written = rest.substr(0, *length);
  HarloweArguments arguments =
      parse_harlowe_arguments(in.context, rest.substr(colon + 1, *length - colon - 2), written);
  return HarloweMacro{at, is_custom ? "macro" : harlowe_name(rest.substr(1, colon - 1)), written,
                      std::move(arguments.all), arguments.may_act};
}

bool is_conditional(const HarloweMacro& macro) {
  const std::string& name = macro.name;
  return name == "else" || name == "if" || name == "unless" || name == "elseif";
}

bool is_changer(const HarloweMacro& macro) {
  const std::string& name = macro.name;
  return is_conditional(macro) || is_harlowe_style(name) || link_changers.contains(name) ||
         revisions.contains(name) || other_changers.contains(name) ||
         (is_click(name) && !name.ends_with("goto") && !name.ends_with("undo"));
}

bool counts_as_shown(const HarloweMacro& changer) {
  static const MacroNames waiting{"live", "after", "event", "more", "hidden"};
  return !is_click(changer.name) && !waiting.contains(changer.name);
}

Nodes changed_hook(const Scanner& in, const HarloweMacro& changer, Nodes hook) {
  if (is_harlowe_style(changer.name) || changer.is_variable()) return hook;
  // The hook of a changer that fails is shown as it is.
  const Checks checks = changer.checks();
  const auto always_fails = [](const Check& check) { return is_literal(check.fails, true); };
  if (std::ranges::any_of(checks, always_fails)) {
    prepend(hook, checked(changer.at, checks, {}));
    return hook;
  }
  const bool matters = has_effects(hook);
  Nodes out = checked(changer.at, checks, hook_of(in, changer, std::move(hook)));
  const bool has_checks = out.size() == 1 && out.front().kind == Kind::branch;
  for (Node& arm : has_checks&& matters ? std::span(out.front().body) : std::span<Node>{}) {
    if (arm.is(Trait::check))
      arm.body.push_back(untranslated(arm.at, "the hook of a macro that fails runs at once"));
  }
  return out;
}

bool gives_value(const HarloweMacro& macro) { return macro.is_variable() || is_harlowe_value(macro.name); }

HarloweArgument value_of_macro(const Scanner& in, const HarloweMacro& macro) {
  HarloweArguments parsed = parse_harlowe_arguments(in.context, macro.written, macro.written);
  return std::move(parsed.all.front());
}

Nodes printed_bare(const Scanner& in, Spot at, Expr value) {
  return printed(in, at, std::move(value), {{true, ""}, {false, ""}});
}

Nodes harlowe_command(const Scanner& in, const HarloweMacro& command) {
  const std::string& name = command.name;
  const Spot at = command.at;
  if (name.empty())
    return only(untranslated(at, fmt::format("the macro {} is never closed", excerpt(command.written))));
  if (for_looks.contains(name)) {
    const bool adds_link =
        command.written.find("(link") != std::string_view::npos && name != "linkfullscreen";
    return only(adds_link ? not_translated(command) : Node{Kind::skipped, at, excerpt(command.written)});
  }
  if (!is_harlowe_macro(name) && !in.context.scripts.has_unknown_parts && in.context.scripts.names.empty())
    return only({Kind::error, at, fmt::format("{} is no macro of Harlowe", excerpt(command.written))});
  if (!command.args.empty() && (name == "set" || name == "put" || name == "move"))
    return assignments(in, command);
  return checked(at, command.checks(), plain_command(in, command));
}

}  // namespace faden::twine
