#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "import/twine/program.hpp"
#include "import/twine/sugarcube_macros.hpp"

// A control for a part of a variable, such as "$hero.name", gets a variable of its own, which is copied
// there.
namespace faden::twine {
namespace {

constexpr const char* received = "_received";

// SugarCube says nothing if a receiver cannot be read or set.
Nodes quiet_copy(const Scanner& in, const SugarMacro& macro, const std::string& code,
                 const std::string& own) {
  Evaluation copy = evaluated(in.context, macro.at, code, macro.written);
  for (Evaluation::Step& step : copy.steps) {
    for (Check& check : step.checks) check.message.clear();
  }
  Nodes out = copy.then(macro.at, {});
  each_node(out, [&](Node& node) { rename_in(node, received, own); });
  return out;
}

void follow_each_change(Nodes& nodes, const std::string& own, const Nodes& copy) {
  rewrite(nodes, [&](Node& node) {
    follow_each_change(node.body, own, copy);
    if (node.kind == Kind::input) prepend(node.body, copy);
    const bool changes = (node.kind == Kind::set || node.kind == Kind::input) && node.text == own;
    Nodes out = only(std::move(node));
    if (changes) append(out, copy);
    return out;
  });
}

}  // namespace

std::optional<Nodes> for_receiver(const Scanner& in, const SugarMacro& macro, const Expr& receiver,
                                  const std::function<Nodes(const std::string&)>& control) {
  const auto* path = literal<std::string>(receiver);
  if (path == nullptr || variable_length(*path) == 0) return std::nullopt;
  const std::vector<std::string_view> names = split(std::string_view(*path).substr(1), '.');
  const auto is_name = [](std::string_view name) {
    return !name.empty() && name_length(name) == name.size();
  };
  if (variable_length(*path) == path->size()) return control(*path);
  if (!std::ranges::all_of(names, is_name)) return std::nullopt;

  std::string own = "$" + path->substr(1);
  std::ranges::replace(own, '.', ' ');
  Nodes out = control(own);
  follow_each_change(out, own, quiet_copy(in, macro, fmt::format("{} = {}", *path, received), own));
  if (macro.args.ends_with("autocheck") || macro.args.ends_with("autoselect"))
    prepend(out, quiet_copy(in, macro, fmt::format("{} = {}", received, *path), own));
  return out;
}

}  // namespace faden::twine
