#include "import/twine/statements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "import/twine/operators.hpp"

namespace faden::twine {
namespace {

constexpr int max_lets = 45;  // the compiler takes 50

std::vector<std::size_t> uses_of(const std::string& name, std::string_view code) {
  std::vector<std::size_t> found;
  const auto is_edge = [&](std::size_t at) {
    return at >= code.size() || std::string_view(" (),").find(code[at]) != std::string_view::npos;
  };
  for (std::size_t at = code.find(name); at != std::string_view::npos; at = code.find(name, at + 1)) {
    if (is_edge(at - 1) && is_edge(at + name.size())) found.push_back(at);
  }
  return found;
}

// Dice that `code` uses once go into it, and the others get a `let`.
void place_rolls(Spot at, const std::vector<Roll>& rolls, std::string& code, Block& block) {
  for (const Roll& roll : rolls) {
    if (const auto uses = uses_of(roll.name, code); uses.size() == 1) {
      code.replace(uses.front(), roll.name.size(), roll.dice);
    } else {
      block.quiet_statement(at, fmt::format("let {} = {}", roll.name, roll.dice));
    }
  }
}

std::string assignment(const std::string& name, const std::string& value) {
  for (const std::string_view sign : {"+", "-"}) {
    const std::string start = fmt::format("{} {} ", name, sign);
    const bool is_step =
        value.starts_with(start) && (sign == "+" || value.find(' ', start.size()) == std::string::npos);
    if (is_step) return fmt::format("set {} {}= {}", name, sign, value.substr(start.size()));
  }
  return fmt::format("set {} = {}", name, value);
}

// Each value as source, with its condition.
// The values that the variable has no room for never arrive here, or are never read.
std::vector<std::pair<Code, std::string>> encoded_cases(const Variable& variable, const Cases& cases) {
  std::vector<std::pair<Code, std::string>> options;
  for (const Case& each : cases) {
    auto value = each.constant ? encoded(variable, *each.constant) : each.number.text;
    if (!each.constant && variable.form != Form::number) {
      const auto* number = std::get_if<Integer>(&variable.values.front());
      value = number != nullptr ? encoded(variable, *number) : std::nullopt;
    }
    if (value) options.emplace_back(each.when, *value);
  }
  if (options.size() > 1 && variable.form == Form::truth) {
    options = {
        {{}, CaseMaker::where(cases, [](const Constant& value) { return value == Constant{true}; }).text}};
  }
  return options;
}

// A counter is only given constants, and steps by constants.
void count_in_full(const Node& set, const std::string& name, Block& block) {
  if (const auto* given = literal<Integer>(set.value))
    block.quiet_statement(set.at, fmt::format("set {} = {}", name, *given));
  if (set.value.args.size() != 2 || literal<Integer>(set.value.args[1]) == nullptr) return;
  const Integer step = *literal<Integer>(set.value.args[1]) * (for_numbers(set.value.op) == Op::add ? 1 : -1);
  block.quiet_statement(set.at, fmt::format("set {} {}= {}", name, step < 0 ? '-' : '+', std::abs(step)));
}

// As the format prints it.
std::string spelling_of(const Node& print, const Constant& value) {
  for (const Node& spelling : print.label) {
    if (spelling.value.value == value) return spelling.text;
  }
  const auto* collection = std::get_if<Collection>(&value);
  if (collection == nullptr) return shown(value);
  if (collection->has_keys()) return "…";
  std::vector<std::string> parts;
  parts.reserve(collection->items.size());
  for (const Constant& item : collection->items) parts.push_back(spelling_of({}, item));
  return join(parts, collection->shape == Shape::array ? ", " : ",");
}

}  // namespace

CaseMaker StatementWriter::case_maker(Spot at, bool may_roll, bool is_for_prose) {
  return {output_.variables, is_for_prose, [this, at, may_roll]() -> std::optional<std::string> {
            if (!may_roll) return std::nullopt;
            std::string& name = output_.roll_names[{at, rolls_at_[at]++}];
            if (name.empty()) name = output_.names.claim("roll", "");
            return name;
          }};
}

void StatementWriter::untranslated(Spot at, const std::string& cause, Block& block) {
  block.quiet_statement(at, fmt::format("untranslated {}  # Not carried over", plain_string(cause)));
}

void StatementWriter::missing(Spot at, const std::string& name, Block& block) {
  output_.written_gaps.insert(at);
  block.statement(at, "missing " + plain_string(name));
}

std::optional<Code> StatementWriter::condition(const Node& arm, Block& block) {
  CaseMaker maker = case_maker(arm.at, lets_ < max_lets);
  auto code = maker.condition(arm.value);
  if (!code) return code;
  for (const Roll& roll : maker.rolls()) lets_ += uses_of(roll.name, code->text).size() == 1 ? 0 : 1;
  place_rolls(arm.at, maker.rolls(), code->text, block);
  return lets_ <= max_lets + 4 ? code : std::nullopt;
}

void StatementWriter::print(const Node& node, Block& block, bool is_label) {
  if (node.is_silent) return;
  if (node.value.op == Op::variable) {
    const Variable& variable = output_.variables.at(node.value.name);
    if (!variable.text_name.empty() && (variable.is_only_text || node.is_uncertain)) {
      block.say_code(node.at, variable.text_name);
      return;
    }
  }
  if (!node.is_uncertain && print_cases(node, block, is_label)) return;
  block.comment(node.at, "Not carried over: a value that is printed as …");
  block.say(node.at, "…");
}

void StatementWriter::print_constant(const Node& node, const Constant& value, Block& block) const {
  const auto* typed = std::get_if<Typed>(&value);
  const auto source = typed != nullptr ? output_.variables.find(typed->variable) : output_.variables.end();
  if (source != output_.variables.end() && !source->second.text_name.empty()) {
    block.say_code(node.at, source->second.text_name);
    return;
  }
  std::string text = printable(spelling_of(node, value));
  std::ranges::replace(text, '\n', ' ');
  block.say(node.at, text);
}

bool StatementWriter::print_cases(const Node& node, Block& block, bool is_label) {
  const Spot at = node.at;
  CaseMaker maker = case_maker(at, !is_label, true);
  const auto cases = maker.cases(node.value);
  if (!cases || lets_ + std::ssize(maker.rolls()) > max_lets) return false;
  lets_ += static_cast<int>(maker.rolls().size());
  std::string nowhere;
  place_rolls(at, maker.rolls(), nowhere, block);
  for (const Case& each : *cases) {
    if (cases->size() > 1) {
      const std::string_view word = &each == &cases->front() ? "if" : "elif";
      block.say_code(at, &each == &cases->back() ? "else" : fmt::format("{} {}", word, each.when.text));
    }
    each.constant ? print_constant(node, *each.constant, block) : block.say_code(at, each.number.text);
  }
  if (cases->size() > 1) block.say_code(at, "end");
  return true;
}

void StatementWriter::forget(Spot at, const std::string& name, Block& block) const {
  const Variable& variable = output_.variables.at(name);
  if (variable.form == Form::number ? variable.low < variable.high : variable.values.size() > 1)
    block.quiet_statement(at, fmt::format("set {} = {}", variable.name, first_value_of(variable)));
}

void StatementWriter::set(const Node& node, Block& block) {
  const Variable& variable = output_.variables.at(node.text);
  if (node.is_uncertain) {
    if (node.text.starts_with('$'))
      block.comment(node.at, fmt::format("Not carried over: the value that {} gets here", node.text));
    return;
  }
  if (variable.form == Form::none || variable.form == Form::visited) return;
  if (!set_cases(node, variable, block)) {
    untranslated(node.at, fmt::format("the value that {} gets here is not translated", node.text), block);
  } else if (node.value.op != Op::constant) {
    guard_range(node, variable, block);
  }
}

bool StatementWriter::set_cases(const Node& node, const Variable& variable, Block& block) {
  const bool clears = node.value.op == Op::constant && node.value.value == Constant{Nothing::unset};
  CaseMaker maker = case_maker(node.at);
  auto cases = maker.cases(clears ? constant(unset_value_of(output_.program, node.text)) : node.value);
  if (!cases || lets_ + std::ssize(maker.rolls()) > max_lets + 4) return false;

  const auto options = encoded_cases(variable, *cases);
  std::string line = options.size() == 1 ? assignment(variable.name, options.front().second) : "";
  for (const Roll& roll : maker.rolls()) lets_ += uses_of(roll.name, line).size() == 1 ? 0 : 1;
  place_rolls(node.at, maker.rolls(), line, block);
  if (!variable.count_name.empty()) count_in_full(node, variable.count_name, block);
  if (options.size() == 1) {
    block.quiet_statement(node.at, line);
    return true;
  }
  for (const auto& option : options) {
    Block body;
    body.statement(node.at, assignment(variable.name, option.second));
    const std::string_view word = &option == &options.front() ? "if" : "elif";
    block.nest(node.at, &option == &options.back() ? "else" : fmt::format("{} {}", word, option.first.text),
               std::move(body));
  }
  return true;
}

void StatementWriter::guard_range(const Node& node, const Variable& variable, Block& block) {
  const std::string shown_name =
      node.text.starts_with('#') ? "the count of " + node.text.substr(1) : node.text;
  const auto guard = [&](const std::string& test, Integer limit) {
    Block body;
    untranslated(node.at,
                 fmt::format("{} has no finite range, and is not followed past {}", shown_name, limit), body);
    block.nest(node.at, "if " + test, std::move(body));
  };
  if (variable.period > 1) {
    Block body;
    body.statement(node.at, fmt::format("set {0} = {1} + ({0} - {1}) % {2}", variable.name,
                                        variable.period_start, variable.period));
    block.nest(node.at, fmt::format("if {} > {}", variable.name, variable.period_start), std::move(body));
  }
  if (variable.proved_to)
    guard(fmt::format("{} > {}", variable.name, *variable.proved_to), *variable.proved_to);
  if (!variable.proved_from) return;
  const std::string is_number =
      variable.values.empty() ? "" : fmt::format(" and {} >= {}", variable.name, variable.low);
  guard(fmt::format("{} < {}{}", variable.name, *variable.proved_from, is_number), *variable.proved_from);
}

}  // namespace faden::twine
