#include "import/twine/sugarcube_macros.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>

#include "base/text.hpp"
#include "import/twine/operators.hpp"

namespace faden::twine {
namespace {

using SugarArguments = std::span<const Expr>;

const std::set<std::string_view> sugar_sound{
    "audio",          "cacheaudio",   "masteraudio", "playlist",    "track", "removeaudiogroup",
    "removeplaylist", "waitforaudio", "setplaylist", "stopallaudio"};

Nodes sugar_gap(const SugarMacro& macro) {
  return only(untranslated(macro.at, fmt::format("the macro {} is not translated", excerpt(macro.written))));
}

// <<textbox>> and its like.
Nodes form_control(const SugarMacro& macro, SugarArguments args, const std::string& name) {
  const Spot at = macro.at;
  const auto says = [&](std::string_view word) { return macro.args.ends_with(word); };
  const auto offer = [&](const Expr& value) {
    Node button = button_node(at, name.substr(1) + ": ", only(set_node(at, name, value)));
    button.label.push_back(with(Trait::plain, {Kind::print, at, "", value}));
    button.repeats = true;
    return button;
  };
  if (macro.name == "radiobutton")
    return says(" checked") ? Nodes{set_node(at, name, args[1]), offer(args[1])} : only(offer(args[1]));
  if (macro.name == "checkbox") {
    if (args.size() < 3) return sugar_error(macro, "needs two values");
    const Expr is_checked = binary(Op::equal, variable(name), args[2]);
    Nodes out = when(at, says("autocheck") ? negation(is_checked) : constant(true),
                     only(set_node(at, name, args[says(" checked") ? 2 : 1])));
    append(out, {offer(args[2]), offer(args[1])});
    out[out.size() - 2].value = negation(is_checked);
    out.back().value = is_checked;
    return out;
  }
  Node input{Kind::input, at, name, args[1]};
  if (macro.name == "numberbox")
    input = with(Trait::numeric, {Kind::input, at, name, folded(unary(Op::as_number, args[1]))});
  const bool moves_on = args.size() > (says("autofocus") ? 3U : 2U);
  if (moves_on && macro.name != "textarea" && !split_arguments(macro.args)[2].starts_with("class"))
    input.body.push_back(jump_node(at, args[2], macro.written));
  return only(std::move(input));
}

Nodes sugar_way_back(const Scanner& in, const SugarMacro& macro, SugarArguments args) {
  const Spot at = macro.at;
  const bool undoes = macro.name == "back";
  if (macro.args.starts_with('[') || args.size() > 1)
    return undoes ? sugar_gap(macro) : link_macro(in, macro, {});
  Nodes label = printed(in, at, args.empty() ? constant(undoes ? "Back" : "Return") : args.front());
  const std::string why = excerpt(macro.written) + " has no passage to go back to";
  if (!undoes) {
    return checked(at, {{is_value(variable(previous_passage), ""), why}},
                   only(link_node(at, std::move(label), {}, variable(previous_passage), macro.written)));
  }
  constexpr Integer long_history = 10;
  const auto setting = in.context.scripts.settings.find("Config.history.maxStates");
  const auto* length =
      setting != in.context.scripts.settings.end() ? std::get_if<Integer>(&setting->second) : nullptr;
  if (length != nullptr && *length == 1)
    return sugar_error(macro, "has no history to go back in, as Config.history.maxStates is 1");
  Nodes undo = only(with(Trait::visit, {Kind::undo, at, excerpt(macro.written)}));
  if (length != nullptr && *length > 1 && *length < long_history)
    prepend(undo, only(untranslated(at, "the history may be too short for <<back>>")));
  return checked(at, {{is_value(variable(way_back), "none"), why}},
                 only(action_node(at, std::move(label), std::move(undo))));
}

// Links that are gone once they have been used: each of <<actions>>, and all of a passage's <<choice>>.
Nodes used_up_links(const Scanner& in, const SugarMacro& macro, SugarArguments args) {
  const auto written = split_arguments(macro.args);
  const bool is_choice = macro.name == "choice";
  Nodes out;
  for (std::size_t i = 0; i < (is_choice ? 1 : args.size()); ++i) {
    if (args[i].op != Op::constant) return sugar_gap(macro);
    const std::string used =
        is_choice ? fmt::format("$chose in {}", in.passage) : "$used " + shown(args[i].value);
    Nodes note = only(set_node(macro.at, used, constant(true)));
    Nodes link =
        written[i].starts_with('[')
            ? link_macro(in, {macro.at, macro.name, written[i], macro.written}, std::move(note), true)
            : only(link_node(macro.at, printed(in, macro.at, is_choice ? args.back() : args[i]),
                             std::move(note), args[i], macro.written));
    if (!is_choice) link.push_back(text_node(macro.at, "\n"));
    append(out, when(macro.at, negation(variable(used)), std::move(link)));
  }
  return out;
}

// A class matters where the style sheet hides what has it.
Nodes class_change(const Scanner& in, const SugarMacro& macro, SugarArguments args) {
  const auto hides = [&](std::string_view name) {
    return in.context.hiding_selectors.contains("." + std::string(name));
  };
  const std::string classes = args.size() > 1 ? shown(args[1].value) : "";
  const bool removes_all = args.size() == 1 && !in.context.hiding_selectors.empty();
  if (!removes_all && std::ranges::none_of(split_words(classes), hides))
    return only({Kind::skipped, macro.at, excerpt(macro.written)});
  Nodes change = page_change(macro.name == "removeclass" ? Kind::show : Kind::hide, macro, args.front(), {});
  if (macro.name == "toggleclass") change.front().make(Trait::toggles);
  return change;
}

Nodes redone(const SugarMacro& macro, SugarArguments args) {
  const std::string tags = args.empty() ? "" : shown(args.front().value);
  Nodes out;
  for (const std::string_view tag : args.empty() ? std::vector<std::string_view>{""} : split_words(tags))
    out.push_back(with(Trait::awaits, {Kind::rerun, macro.at, fmt::format("?do {}", tag)}));
  return out;
}

Nodes with_arguments(const Scanner& in, const SugarMacro& macro, SugarArguments args) {
  const std::string_view name = macro.name;
  if (name == "back" || name == "return") return sugar_way_back(in, macro, args);
  if (name == "redo") return redone(macro, args);
  if (args.empty()) return sugar_error(macro, "needs an argument");
  if (name == "goto") return only(jump_node(macro.at, args.front(), macro.written));
  if (name == "include" || name == "display")
    return only({Kind::include, macro.at, excerpt(macro.written), args.front()});
  if (name == "actions" || name == "choice") return used_up_links(in, macro, args);
  if (name.ends_with("class")) return class_change(in, macro, args);
  if (name == "remove")
    return only(with(Trait::removes, std::move(page_change(Kind::replace, macro, args.front(), {}).front())));
  if (name == "copy" || name == "remember" || name == "forget" || args.size() < 2) return sugar_gap(macro);
  const auto control = [&](const std::string& receiver) { return form_control(macro, args, receiver); };
  return for_receiver(in, macro, args.front(), control).value_or(sugar_gap(macro));
}

Nodes sugar_print(const Scanner& in, const SugarMacro& macro) {
  const Evaluation code = evaluated(in.context, macro.at, macro.args, macro.written);
  if (macro.name == "-")
    return code.then(macro.at, only(with(Trait::plain, {Kind::print, macro.at, "", code.value})));
  return code.then(macro.at, printed(in, macro.at, code.value,
                                     {{Nothing::unset, "[undefined]"},
                                      {Nothing::null, "[null]"},
                                      {Nothing::not_a_number, "[number NaN]"}}));
}

Nodes scripted_macro(const Scanner& in, const SugarMacro& macro, const Effects& own,
                     std::optional<std::string_view> contents) {
  Effects effects = with_calls(own, in.context.scripts);
  Nodes shown_too = contents ? read_string(in, macro.at, *contents) : Nodes{};
  const bool has_active_part = has_effects(shown_too) || holds_active_markup(macro.args) ||
                               (effects.renders && macro.args.find_first_of("$_") != std::string_view::npos &&
                                effects.mentions.contains("raw"));
  if (has_active_part && effects.cause.empty())
    effects.cause = "may run the links and macros that it is given";
  // A macro is often given the name of the variable that it is to set.
  const Evaluation args = argument_values(in, macro);
  for (const std::string& name : variables_in(args.value)) effects.lends.insert(name);
  Nodes out = args.then(macro.at, effect_nodes(macro.at, effects, macro.written));
  append(out, has_active_part || !contents ? only({Kind::skipped, macro.at, excerpt(macro.written)})
                                           : std::move(shown_too));
  return out;
}

}  // namespace

Nodes sugar_error(const SugarMacro& macro, std::string_view why) {
  return only({Kind::error, macro.at, fmt::format("{} {}", excerpt(macro.written), why)});
}

Nodes page_change(Kind kind, const SugarMacro& macro, const Expr& selector, Nodes body) {
  const std::string name(
      trim(literal<std::string>(selector) != nullptr ? *literal<std::string>(selector) : ""));
  const bool is_simple = (name.starts_with('#') || name.starts_with('.')) &&
                         name.find_first_of(" .#,:[>+~", 1) == std::string::npos;
  Node change = with(Trait::awaits, {kind, macro.at, is_simple ? name : "", {}, std::move(body)});
  change.label =
      sugar_error(macro, "finds no such element; the passage's own are not on the page until it is complete");
  return only(std::move(change));
}

Nodes custom_macro(const Scanner& in, const SugarMacro& macro, std::optional<std::string_view> contents) {
  const std::string name(macro.name);
  const Definitions& scripts = in.context.scripts;
  if (const auto defined = scripts.macros.find(name); defined != scripts.macros.end())
    return scripted_macro(in, macro, defined->second, contents);
  const Evaluation args = argument_values(in, macro);
  Node use{Kind::include, macro.at, excerpt(macro.written), constant(fmt::format("<<{}>>", name))};
  use.label.push_back(set_node(macro.at, "_args", args.value));
  if (contents) use.label.push_back(set_node(macro.at, "_contents", constant(std::string(*contents))));
  const bool is_elsewhere =
      scripts.has_unknown_parts || (scripts.may_lack_files && !in.context.idle_widgets.contains(name));
  const bool may_exist =
      is_elsewhere || scripts.names.contains(name) || in.context.late_widgets.contains(name);
  use.body = may_exist ? sugar_gap(macro)
                       : sugar_error(macro, "is no macro, and no passage with the tag widget defines it");
  return args.then(macro.at, only(std::move(use)));
}

Nodes sugar_command(const Scanner& in, const SugarMacro& macro) {
  static const std::set<std::string_view> with_list{
      "back",   "return",   "redo",        "goto",        "include",     "display", "actions",
      "choice", "addclass", "removeclass", "toggleclass", "remove",      "copy",    "remember",
      "forget", "textbox",  "textarea",    "numberbox",   "radiobutton", "checkbox"};
  const std::string_view name = macro.name;
  const Spot at = macro.at;
  if (sugar_sound.contains(name)) return only({Kind::skipped, at, excerpt(macro.written)});
  if (name == "set" || name == "run") return statements(in.context, at, macro.args, macro.written);
  if (name == "print" || name == "=" || name == "-") return sugar_print(in, macro);
  if (name == "stop") return only({Kind::stop, at});
  if (name == "break" || name == "continue")
    return only(
        {.kind = Kind::leave, .at = at, .text = excerpt(macro.written), .repeats = name == "continue"});
  if (name == "unset") {
    std::string source(macro.args);
    std::ranges::replace(source, ',', ' ');
    Nodes out;
    for (const std::string_view each : split_words(source))
      append(out, statements(in.context, at, std::string(each) + " = undefined", macro.written));
    return out;
  }
  if (!with_list.contains(name) || in.context.scripts.macros.contains(std::string(name)))
    return custom_macro(in, macro, std::nullopt);
  const Evaluation args = argument_values(in, macro);
  return args.then(at, with_arguments(in, macro, std::span(args.value.args).subspan(1)));
}

}  // namespace faden::twine
