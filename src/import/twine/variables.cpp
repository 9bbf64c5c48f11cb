#include "import/twine/variables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text.hpp"
#include "import/twine/operators.hpp"

namespace faden::twine {
namespace {

// A search follows a number without a range at least this far.
constexpr Integer least_proved = 255;

// What the story does with a variable.
struct Role {
  bool rises = false;
  bool falls = false;
  bool is_plain_counter = true;  // it is given constants and constant steps, and compared with constants
  bool is_capped = false;        // its value is used as far as a constant
  Integer period = 1;            // of the remainders that are taken of it
  bool is_printed = false;
  bool steers = false;
  std::optional<Integer> top{};     // from here up, all tests agree
  std::optional<Integer> bottom{};  // and from here down
  std::set<std::string> sources{};
  bool is_asked = false;  // the player types it
};
using Roles = std::map<std::string, Role>;

void note_comparison(Role& role, Op op, Integer with) {
  const Integer top = with + (op == Op::less || op == Op::at_least ? 0 : 1);
  const Integer bottom = with - (op == Op::greater || op == Op::at_most ? 0 : 1);
  role.top = std::max(role.top.value_or(top), top);
  role.bottom = std::min(role.bottom.value_or(bottom), bottom);
}

void note_test(const Expr& test, Roles& roles, bool is_condition) {
  if (test.op == Op::variable && is_condition) {
    note_comparison(roles[test.name], Op::equal, 0);
    return;
  }
  if (test.op == Op::variable) roles[test.name].is_plain_counter = false;
  for (std::size_t i = 0; i < 2 && is_comparison(test.op); ++i) {
    const Expr& other = test.args[1 - i];
    if (test.args[i].op != Op::variable || other.op != Op::constant) continue;
    const auto number = as_operand(Op::less, other.value);
    if (literal<double>(other) != nullptr) break;
    note_comparison(roles[test.args[i].name], i == 0 ? test.op : mirrored(test.op), number.value_or(0));
    return;
  }
  const bool is_capped = test.op == Op::minimum && test.args[0].op == Op::variable;
  if (const auto* cap = is_capped ? literal<Integer>(test.args[1]) : nullptr) {
    note_comparison(roles[test.args[0].name], Op::at_least, *cap);
    roles[test.args[0].name].is_capped = true;
    return;
  }
  const bool is_periodic = test.op == Op::remainder && test.args[0].op == Op::variable;
  if (const auto* period = is_periodic ? literal<Integer>(test.args[1]) : nullptr;
      period != nullptr && *period > 0) {
    Role& role = roles[test.args[0].name];
    role.period = std::min(std::lcm(role.period, *period), ample);
    note_comparison(role, Op::at_least, 0);
    return;
  }
  if (test.op == Op::kind && test.args[0].op == Op::variable) return;
  for (const Expr& part : test.args) note_test(part, roles, is_condition && is_logical(test.op));
}

void note_set(const Node& set, Roles& roles) {
  const Expr& value = set.value;
  Role& role = roles[set.text];
  role.sources.merge(variables_in(value));
  const bool is_step = (for_numbers(value.op) == Op::add || for_numbers(value.op) == Op::subtract) &&
                       value.args[0].op == Op::variable && value.args[0].name == set.text &&
                       literal<Integer>(value.args[1]) != nullptr;
  if (is_step) {
    ((*literal<Integer>(value.args[1]) > 0) == (for_numbers(value.op) == Op::add) ? role.rises : role.falls) =
        true;
  } else if (value.op != Op::constant) {
    role.is_plain_counter = false;
    note_test(value, roles, false);
  }
}

void note_branch(const Node& branch, Roles& roles) {
  const bool is_prose = !has_effects(branch.body) && !holds_any(branch.body, {Kind::included, Kind::error});
  for (const Node& arm : branch.body) {
    note_test(arm.value, roles, true);
    for (const std::string& name : variables_in(arm.value)) {
      roles[name].steers = roles[name].steers || !is_prose || has_dice(arm.value);
    }
  }
}

void note_action(const Node& action, Roles& roles) {
  if (action.trigger == Trigger::asks) roles[action.text].is_asked = true;
  note_test(action.value, roles, true);
  for (const std::string& name : variables_in(action.value)) roles[name].steers = true;
}

// Text that is typed over one default needs no more than a text variable to be printed.
void plan_text(Variable& variable, const Usage& usage) {
  int texts = 0;
  for (const Constant& value : usage.values.others) {
    const auto* text = std::get_if<std::string>(&value);
    if (text == nullptr || text->empty()) continue;
    variable.first_text = *text;
    ++texts;
  }
  variable.is_only_text = texts <= 1;
}

Roles roles_in(const Program& program) {
  Roles roles;
  for (const Place& place : program.places) {
    each_node(place.body, [&](const Node& node) {
      if (node.kind == Kind::set && !node.is_uncertain) note_set(node, roles);
      if (node.kind == Kind::branch) note_branch(node, roles);
      if (node.kind == Kind::action) note_action(node, roles);
      if (node.kind != Kind::print) return;
      for (const std::string& name : variables_in(node.value)) roles[name].is_printed = true;
    });
  }
  std::vector<std::string> waiting;
  for (const auto& [name, role] : roles) {
    if (role.steers) waiting.push_back(name);
  }
  while (!waiting.empty()) {
    const std::set<std::string> sources = roles[waiting.back()].sources;
    waiting.pop_back();
    for (const std::string& source : sources) {
      if (!std::exchange(roles[source].steers, true)) waiting.push_back(source);
    }
  }
  return roles;
}

void plan_range(Variable& variable, const Usage& usage, const Role& role) {
  // Some room stays below, for the values that are no numbers.
  constexpr Integer widest = largest_number - 1000;
  const Values& values = usage.values;
  const bool has_floor = values.low >= -widest;
  const bool has_ceiling = values.high <= widest;
  const Integer named = usage.limits.empty() ? 0 : std::max(-*usage.limits.begin(), *usage.limits.rbegin());
  const Integer reach = std::min(widest, std::max(ample, 4 * named));
  variable.form = Form::number;
  variable.low = has_floor ? static_cast<Integer>(std::min<double>(values.low, widest)) : -reach;
  variable.high = has_ceiling ? static_cast<Integer>(std::max<double>(values.high, -widest))
                              : std::max(reach, variable.low + 1);
  if (has_floor && has_ceiling) return;

  const auto stays_no_number = [](const Constant& other) {
    return other == Constant{Nothing::unset} || other == Constant{Nothing::not_a_number};
  };
  const bool is_plain =
      role.is_plain_counter && role.top && std::ranges::all_of(values.others, stays_no_number);
  const bool is_counter = is_plain && role.period == 1;
  if (is_plain && role.period > 1 && role.period < ample && has_floor && !role.falls && named < ample) {
    variable.saturates = true;
    variable.period = role.period;
    variable.period_start = std::max(*role.top, named);
    variable.high = variable.period_start + role.period + named;
  } else if (is_counter && has_floor && !role.falls && *role.top <= widest) {
    variable.saturates = true;
    variable.high = std::max(*role.top, variable.low + 1);
  } else if (is_counter && has_ceiling && !role.rises && !role.is_capped && *role.bottom >= -widest) {
    variable.saturates = true;
    variable.low = std::min(*role.bottom, variable.high - 1);
  } else if (!role.steers) {
    variable.is_prose_only = true;
  } else {
    const Integer proved = std::min(reach - 1, std::max(least_proved, 2 * named));
    if (!has_floor) variable.proved_from = -proved;
    if (!has_ceiling) variable.proved_to = std::max(proved, variable.low);
  }
}

void plan_form(Variable& variable, const Usage& usage, const Role& role) {
  const Values& values = usage.values;
  variable.values.assign(values.others.begin(), values.others.end());
  if (values.empty()) return;
  if (values.has_numbers() && (values.low < values.high || values.others.empty())) {
    plan_range(variable, usage, role);
    return;
  }
  if (values.has_numbers()) variable.values.insert(variable.values.begin(), static_cast<Integer>(values.low));
  if (variable.values == std::vector<Constant>{true} || variable.values == std::vector<Constant>{false})
    variable.values = {false, true};
  const bool is_truth = variable.values.size() == 2 && variable.values[1] == Constant{true};
  variable.form = is_truth ? Form::truth : Form::list;
  Names names;
  for (const Constant& value : variable.values) {
    std::string word = std::holds_alternative<Typed>(value) ? "typed" : shown(value);
    if (const auto* truth = std::get_if<bool>(&value)) word = *truth ? "yes" : "no";
    variable.value_names.push_back(names.claim(word, word.empty() ? "empty" : "value"));
  }
}

}  // namespace

Variables plan_variables(const Program& program, const Usages& usages,
                         const std::vector<std::string>& place_names, Names& names) {
  Roles roles = roles_in(program);
  std::map<std::string, Constant> firsts;
  for (const Node& set : program.first_values) firsts.insert_or_assign(set.text, set.value.value);

  Variables variables;
  for (const auto& [name, usage] : usages) {
    const Role& role = roles[name];
    Variable& variable = variables[name] = {usage.at};
    variable.first = unset_value_of(program, name);
    if (firsts.contains(name)) variable.first = firsts.at(name);
    plan_form(variable, usage, role);

    const bool counts_visits = name.starts_with(visits_prefix);
    const auto place =
        counts_visits ? program.index.find(name.substr(visits_prefix.size())) : program.index.end();
    const bool needs_no_count =
        role.is_plain_counter && !role.is_printed && role.period == 1 && role.top.value_or(1) <= 1;
    if (place != program.index.end() && needs_no_count) {
      variable = {usage.at, Form::visited, place_names[place->second]};
      continue;
    }
    if (role.is_asked) {
      variable.text_name = names.claim(name, "text");
      plan_text(variable, usage);
    }
    if (variable.form != Form::none) variable.name = names.claim(name, "value");
    if (variable.saturates && role.is_printed)
      variable.count_name = names.claim(variable.name + " in full", "");
  }
  return variables;
}

std::optional<std::string> encoded(const Variable& variable, const Constant& value) {
  const auto* number = std::get_if<Integer>(&value);
  if (variable.form == Form::number && number != nullptr) {
    const Integer kept = std::clamp(*number, variable.low, variable.high);
    return kept == *number || variable.saturates ? std::optional(std::to_string(kept)) : std::nullopt;
  }
  const auto found = std::ranges::find(variable.values, value);
  if (found == variable.values.end()) return std::nullopt;
  const auto index = found - variable.values.begin();
  if (variable.form == Form::number) return std::to_string(variable.low - 1 - index);
  if (variable.form == Form::truth) return index == 1 ? "true" : "false";
  return variable.value_names[index];
}

std::string first_value_of(const Variable& variable) {
  if (auto first = encoded(variable, variable.first)) return *std::move(first);
  if (variable.form == Form::number)
    return std::to_string(std::clamp(Integer{0}, variable.low, variable.high));
  return variable.form == Form::truth ? "false" : variable.value_names.front();
}

std::vector<std::string> declarations_of(const Variable& variable) {
  std::vector<std::string> lines;
  const auto meaning = [&](const Constant& value) {
    return fmt::format("{} stands for {}", *encoded(variable, value), excerpt(shown(value)));
  };
  if (variable.form == Form::truth) {
    lines.push_back(fmt::format("var {} = {}", variable.name, first_value_of(variable)));
  } else if (variable.form == Form::list) {
    lines.push_back(fmt::format("var {}: {} = {}", variable.name, join(variable.value_names, ", "),
                                first_value_of(variable)));
  } else if (variable.form == Form::number) {
    std::string& line = lines.emplace_back(fmt::format("var {}: {}..{} = {}", variable.name,
                                                       variable.low - std::ssize(variable.values),
                                                       variable.high, first_value_of(variable)));
    for (const Constant& value : variable.values) line += "  # " + meaning(value);
    if (variable.saturates) line += "  # counts only as far as a condition can tell";
    if (variable.is_prose_only || variable.proved_from || variable.proved_to)
      line += "  # no finite range was found";
  }
  if (!variable.count_name.empty()) {
    const auto* number = std::get_if<Integer>(&variable.first);
    lines.push_back(fmt::format("var {}: {}..{} = {}", variable.count_name, -largest_number, largest_number,
                                number != nullptr ? *number : 0));
  }
  if (!variable.text_name.empty()) {
    lines.push_back(fmt::format("var {}: text = {}", variable.text_name,
                                plain_string(first_characters(variable.first_text, 40))));
  }
  return lines;
}

}  // namespace faden::twine
