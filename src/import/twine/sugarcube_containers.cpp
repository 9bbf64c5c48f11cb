#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "import/twine/operators.hpp"
#include "import/twine/sugarcube_macros.hpp"

// What the macros that have a closing tag mean.
namespace faden::twine {
namespace {

using Sections = std::vector<SugarSection>;

Node sugar_arm(const SugarMacro& tag, Expr condition, Nodes body) {
  return {Kind::arm, tag.at, excerpt(tag.written), std::move(condition), std::move(body)};
}

bool has_lone_equals_sign(std::string_view source) {
  for (std::size_t at = 1; at + 1 < source.size(); ++at) {
    if (source[at] == '"' || source[at] == '\'') at += string_length(source.substr(at)).value_or(1) - 1;
    const bool is_lone =
        source[at] == '=' && std::string_view("!=&^|<>*/%+-").find(source[at - 1]) == std::string_view::npos;
    if (is_lone && source[at + 1] != '=' && source[at + 1] != '>') return true;
  }
  return false;
}

// A condition that fails ends the whole macro.
Nodes if_macro(const Scanner& in, std::span<SugarSection> sections, int depth = 0) {
  const bool refuses_assignment = in.context.version < std::pair<Integer, Integer>(2, 37) &&
                                  !in.context.scripts.settings.contains("Config.macros.ifAssignmentError");
  for (const auto& [tag, body] : sections) {
    if (tag.name == "else" && !tag.args.empty())
      return sugar_error(tag, "takes no condition; write <<elseif>>");
    if (tag.name == "else" && &body != &sections.back().body) return sugar_error(tag, "must come last");
    if (tag.name != "else" && tag.args.empty()) return sugar_error(tag, "needs a condition");
    if (refuses_assignment && has_lone_equals_sign(tag.args))
      return sugar_error(tag, "sets a variable; 'is' compares");
  }
  Nodes arms;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const SugarMacro& tag = sections[i].tag;
    const Evaluation test = tag.name == "else" ? Evaluation{{}, constant(true)}
                                               : evaluated(in.context, tag.at, tag.args, tag.written);
    if (test.has_effects()) {
      Nodes rest = depth < 8 ? if_macro(in, sections.subspan(i + 1), depth + 1)
                             : only(untranslated(tag.at, "too many conditions have effects"));
      Nodes inner = only(sugar_arm(tag, test.value, std::move(sections[i].body)));
      if (!rest.empty()) inner.push_back(arm_node(tag.at, constant(true), std::move(rest)));
      arms.push_back(
          arm_node(tag.at, constant(true), test.then(tag.at, only(branch_node(tag.at, std::move(inner))))));
      break;
    }
    for (const Check& check : test.checks()) {
      arms.push_back(
          with(Trait::check, arm_node(tag.at, check.fails, only({Kind::error, tag.at, check.message}))));
      arms.back().is_fallback = true;
    }
    arms.push_back(sugar_arm(tag, test.value, std::move(sections[i].body)));
  }
  return arms.empty() ? Nodes{} : only(branch_node(sections.front().tag.at, std::move(arms)));
}

Nodes switch_macro(const Scanner& in, Sections& sections) {
  const SugarMacro opener = sections.front().tag;
  Evaluation subject = evaluated(in.context, opener.at, opener.args, opener.written);
  Nodes out;
  if (has_dice(subject.value)) {
    out.push_back(set_node(opener.at, "_switched", std::move(subject.value)));
    subject.value = variable(out.back().text);
  }
  Nodes arms;
  for (auto& [tag, body] : std::span(sections).subspan(1)) {
    Expr condition = constant(tag.name != "case");
    const Evaluation values = argument_values(in, {tag.at, tag.name, tag.args.substr(0, 2000), tag.written});
    for (const Expr& value : std::span(values.value.args).subspan(1))
      condition = disjunction(std::move(condition), binary(Op::equal, subject.value, value));
    append(out, values.then(tag.at, {}));
    arms.push_back(sugar_arm(tag, std::move(condition), std::move(body)));
  }
  if (arms.empty()) return sugar_error(opener, "has no case");
  out.push_back(branch_node(opener.at, std::move(arms)));
  return subject.then(opener.at, std::move(out));
}

Nodes options_gap(const SugarMacro& opener) {
  return only(
      untranslated(opener.at, fmt::format("the options of {} are not translated", excerpt(opener.written))));
}

Nodes option_list(const Scanner& in, const Sections& sections, const std::string& name) {
  const SugarMacro& opener = sections.front().tag;
  std::vector<std::pair<Nodes, Expr>> options;
  Expr first = number(0);
  for (const auto& [option, body] : std::span(sections).subspan(1)) {
    std::vector<Expr> args = argument_values(in, option).value.args;
    if (args.size() > 2 && is_literal(args.back(), "selected")) {
      first = number(std::ssize(options));
      args.pop_back();
    }
    if (option.name == "option" && args.size() > 1 && args.back().op == Op::constant)
      options.emplace_back(only(with(Trait::plain, {Kind::print, option.at, "", args[1]})), args.back());
  }
  if (options.empty() || options.size() + 1 != sections.size() || opener.args.ends_with("once"))
    return options_gap(opener);
  for (Integer i = std::ssize(options); opener.args.ends_with("autoselect") && i-- > 0;)
    first = ternary(Op::choose, binary(Op::equal, variable(name), options[i].second), number(i),
                    std::move(first));
  if (opener.name == "cycle") return cycling_link(opener.at, name, options, std::move(first));

  Expr value = options.front().second;
  for (Integer i = 1; i < std::ssize(options); ++i)
    value = folded(ternary(Op::choose, is_value(first, i), options[i].second, std::move(value)));
  Nodes out = only(set_node(opener.at, name, std::move(value)));
  for (auto& [label, option] : options) {
    const Spot at = label.front().at;
    out.push_back(action_node(at, std::move(label), only(set_node(at, name, option)), Trigger::button));
    out.back().repeats = true;
  }
  return out;
}

Nodes range_loop(const Scanner& in, const SugarMacro& macro, std::size_t keyword, Nodes body) {
  const Spot at = macro.at;
  std::vector<std::string> names;
  for (const std::string_view name : split(macro.args.substr(0, keyword), ','))
    names.emplace_back(trim(name));
  const auto is_variable = [](const std::string& name) {
    return !name.empty() && variable_length(name) == name.size();
  };
  if (names.size() > 2 || !std::ranges::all_of(names, is_variable))
    return only(untranslated(at, excerpt(macro.written) + " is not translated"));
  Evaluation items = evaluated(in.context, at, macro.args.substr(keyword + 7), macro.written);
  if (const auto* count = literal<Integer>(items.value); count != nullptr && *count <= 128) {
    Collection numbers{Shape::array};
    for (Integer i = 0; i < *count; ++i) numbers.items.emplace_back(i);
    items.value = constant(std::move(numbers));
  }
  Nodes out;
  if (names.size() == 2) {
    const std::string position = fmt::format("_position {}", in.depth);
    out.push_back(set_node(at, position, number(0)));
    prepend(body, {set_node(at, names.front(), variable(position)),
                   set_node(at, position, binary(Op::add, variable(position), number(1)))});
  }
  out.push_back({Kind::each, at, names.back(), items.value, std::move(body)});
  return items.then(at, std::move(out));
}

Nodes for_macro(const Scanner& in, const SugarMacro& macro, Nodes body) {
  const Spot at = macro.at;
  if (const std::size_t keyword = macro.args.find(" range "); keyword != std::string_view::npos)
    return range_loop(in, macro, keyword, std::move(body));
  std::vector<std::string_view> parts = split(macro.args, ';');
  if (parts.size() < 2) parts = {"", macro.args, ""};
  if (parts.size() != 3) return sugar_error(macro, "needs a start, a condition and a step");
  const auto run = [&](std::string_view source) {
    return trim(source).empty() ? Nodes{} : statements(in.context, at, source, macro.written);
  };
  const Evaluation test =
      evaluated(in.context, at, trim(parts[1]).empty() ? "true" : parts[1], macro.written);
  if (test.has_effects())
    return only(untranslated(at, fmt::format("the condition of {} has effects", excerpt(macro.written))));
  Nodes out = run(parts[0]);
  append(out, test.then(at, only({Kind::loop, at, "", test.value, std::move(body), run(parts[2])})));
  return out;
}

Nodes timers_of(const Scanner& in, Sections& sections) {
  Nodes out;
  Expr step{Op::unknown};
  Expr delay = number(0);
  for (auto& [tag, body] : sections) {
    const std::vector<Expr> args = argument_values(in, tag).value.args;
    if (args.size() > 1) {
      const auto duration = duration_of(shown(args[1].value));
      step = duration ? number(*duration) : Expr{Op::unknown};
    }
    delay = folded(binary(Op::add, std::move(delay), step));
    out.push_back({Kind::timer, tag.at, "", delay, std::move(body)});
    out.back().repeats = tag.name == "repeat";
  }
  return out;
}

Nodes captured(const SugarMacro& macro, Nodes body) {
  int depth = 0;
  for (std::string_view rest = macro.args; !rest.empty() && depth < 8;
       rest.remove_prefix(std::max<std::size_t>(variable_length(rest), 1))) {
    if (variable_length(rest) == 0) continue;
    body = only(
        {Kind::capture, macro.at, std::string(rest.substr(0, variable_length(rest))), {}, std::move(body)});
    ++depth;
  }
  return body;
}

Nodes redoable(const SugarMacro& macro, std::span<const Expr> args, Nodes body) {
  Node hook{Kind::hook, macro.at, "?do ", {}, std::move(body)};
  hook.repeats = true;
  for (std::size_t i = 0; i + 1 < args.size(); ++i) {
    const std::string tags = is_literal(args[i], "tag") ? shown(args[i + 1].value) : "";
    for (const std::string_view tag : split_words(tags)) hook.text += fmt::format("\n?do {}", tag);
  }
  return only(std::move(hook));
}

Nodes with_list(const Scanner& in, Sections& sections) {
  const SugarMacro macro = sections.front().tag;
  const std::string_view name = macro.name;
  Nodes& body = sections.front().body;
  const Evaluation evaluation = argument_values(in, macro);
  const auto args = std::span(evaluation.value.args).subspan(1);
  if (name == "do") return redoable(macro, args, std::move(body));
  if (args.empty()) return sugar_error(macro, "needs an argument");
  if (name == "link" || name == "button" || name == "click") {
    silence(body);
    return link_macro(in, macro, std::move(body));
  }
  if (name == "listbox" || name == "cycle") {
    const auto control = [&](const std::string& receiver) { return option_list(in, sections, receiver); };
    return for_receiver(in, macro, args.front(), control).value_or(options_gap(macro));
  }
  if (name.starts_with("link"))
    return evaluation.then(macro.at,
                           only(action_node(macro.at, printed(in, macro.at, args.front()), std::move(body))));
  return evaluation.then(macro.at, page_change(name == "replace" ? Kind::replace : Kind::append, macro,
                                               args.front(), std::move(body)));
}

}  // namespace

Nodes sugar_container(const Scanner& in, std::vector<SugarSection> sections) {
  const SugarMacro macro = sections.front().tag;
  const std::string_view name = macro.name;
  Nodes& body = sections.front().body;
  if (name == "if") return if_macro(in, sections);
  if (name == "switch") return switch_macro(in, sections);
  if (name == "timed" || name == "repeat") return timers_of(in, sections);
  if (name == "for") return for_macro(in, macro, std::move(body));
  if (name == "capture") return captured(macro, std::move(body));
  if (name.starts_with("create")) return only({Kind::skipped, macro.at, excerpt(macro.written)});
  if (name == "silently" || name == "silent" || name == "done") silence(body);
  if (name == "done") return only({Kind::watch, macro.at, "", constant(true), std::move(body)});
  return name == "nobr" || name == "type" || name.starts_with("silent") ? std::move(body)
                                                                        : with_list(in, sections);
}

}  // namespace faden::twine
