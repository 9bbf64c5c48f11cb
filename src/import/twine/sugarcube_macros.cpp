#include "import/twine/sugarcube_macros.hpp"

#include <fmt/core.h>

#include "import/twine/expression.hpp"
#include "import/twine/tokens.hpp"

namespace faden::twine {
namespace {

const std::set<std::string_view> sugar_looks_and_sound{
    "addclass",      "removeclass", "toggleclass",      "audio",          "cacheaudio",   "masteraudio",
    "playlist",      "track",       "removeaudiogroup", "removeplaylist", "waitforaudio", "createaudiogroup",
    "createplaylist"};

// <<textbox>> and its like, whose first argument is a variable's name in quotes.
std::optional<Nodes> form_control(const SugarMacro& macro, const std::vector<Expr>& args) {
  const auto* name = args.size() > 1 ? literal<std::string>(args.front()) : nullptr;
  if (name == nullptr || name->empty() || variable_length(*name) != name->size()) return std::nullopt;
  const Spot at = macro.at;
  const auto says = [&](std::string_view word) { return macro.args.ends_with(word); };
  const auto offer = [&](const std::string& label, const Expr& value) {
    Node button = button_node(at, label, {set_node(at, *name, value)});
    button.label.push_back({Kind::print, at, "", value});
    button.repeats = true;
    return button;
  };
  const std::string label = name->substr(1) + ": ";
  if (macro.name == "textbox" || macro.name == "textarea" || macro.name == "numberbox") {
    Node input{Kind::input, at, *name, args[1]};
    const bool moves_on = args.size() > (says("autofocus") ? 3U : 2U);
    if (moves_on && macro.name != "textarea" && !split_arguments(macro.args)[2].starts_with("class")) {
      input.body.push_back(jump_node(at, args[2], macro.written));
    }
    return Nodes{std::move(input)};
  }
  if (macro.name == "radiobutton") {
    if (says(" checked")) return Nodes{set_node(at, *name, args[1]), offer(label, args[1])};
    return Nodes{offer(label, args[1])};
  }
  if (macro.name != "checkbox" || args.size() < 3) return std::nullopt;
  Nodes out{offer(label, args[2]), offer(label, args[1])};
  if (!says("autocheck")) out.insert(out.begin(), set_node(at, *name, args[says(" checked") ? 2 : 1]));
  return out;
}

Nodes way_back(const Scanner& in, const SugarMacro& macro, const std::vector<Expr>& args) {
  const bool undoes = macro.name == "back";
  if (macro.args.starts_with('[') || args.size() > 1) {
    if (!undoes) return link_macro(in, macro, {});
    return {untranslated(macro.at, fmt::format("{} takes back several turns", excerpt(macro.written)))};
  }
  Nodes label = printed(in, macro.at, args.empty() ? constant(undoes ? "Back" : "Return") : args.front());
  if (undoes) return {{Kind::undo, macro.at, excerpt(macro.written), {}, {}, std::move(label)}};
  return {link_node(macro.at, std::move(label), {}, variable(previous_passage), macro.written)};
}

}  // namespace

Nodes sugar_command(const Scanner& in, const SugarMacro& macro) {
  const std::string_view name = macro.name;
  const Spot at = macro.at;
  if (sugar_looks_and_sound.contains(name)) return {{Kind::skipped, at, excerpt(macro.written)}};
  if (name == "set" || name == "run") return statements(at, parse_javascript(macro.args), macro.written);
  if (name == "print" || name == "=" || name == "-") return printed(in, at, expression_value(macro.args));
  if (name == "stop") return {{Kind::stop, at}};
  if (name == "unset") {
    std::vector<Expr> all = parse_javascript(macro.args);
    for (Expr& target : all) target = binary(Op::assign, std::move(target), constant(Nothing::unset));
    return statements(at, std::move(all), macro.written);
  }

  std::vector<Expr> args;
  for (const std::string_view argument : split_arguments(macro.args))
    args.push_back(argument_value(in, argument));
  if (name == "back" || name == "return") return way_back(in, macro, args);
  if (!args.empty()) {
    if (name == "goto") return {jump_node(at, args.front(), macro.written)};
    if (name == "include" || name == "display")
      return {{Kind::include, at, excerpt(macro.written), args.front()}};
    if (auto control = form_control(macro, args)) return *std::move(control);
  }
  // It may be a widget, and those are kept like passages of this name.
  Nodes out;
  if (!args.empty()) out = {set_node(at, "_args", {Op::unknown}), set_node(at, "$args", {Op::unknown})};
  out.push_back({Kind::include, at, excerpt(macro.written), constant(fmt::format("<<{}>>", name))});
  return out;
}

void silence(Nodes& nodes) {
  std::erase_if(nodes, [](const Node& node) {
    const bool is_inert = node.kind == Kind::print && !holds_any(node.value, {Op::script, Op::assign});
    return is_inert || node.kind == Kind::text || node.kind == Kind::action || node.kind == Kind::undo;
  });
  for (Node& node : nodes) {
    if (node.kind == Kind::include) node.is_silent = true;
    // What these put on the page is seen, whatever runs them.
    if (node.kind != Kind::replace) silence(node.body);
  }
}

}  // namespace faden::twine
