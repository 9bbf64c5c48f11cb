#include "compile/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "compile/limits.hpp"
#include "compile/survey.hpp"

namespace faden::compiler {
namespace {

constexpr int most_number_runs = 10'000;

bool takes_number(const Compilation& c, VerbId verb) { return c.numbered_verbs.contains(verb); }

// Adds the numbers at which the program may begin to act differently. False if it may at any.
bool find_steps(const World& world, StmtId program, std::set<Number>& steps) {
  const Code& code = world.code;
  const auto is_it = [&](ExprId id) {
    return code[id].op == Op::local && code[id].value == number(number_slot);
  };
  const Survey found = survey(code, program);
  for (const Expr* expr : found.exprs) {
    if (!is_it(expr->a) && !is_it(expr->b) && !is_it(expr->c)) continue;
    const Expr& other = code[is_it(expr->a) ? expr->b : expr->a];
    if (expr->op < Op::equal || expr->op > Op::less || other.op != Op::constant) return false;
    const Number limit = std::min<Number>(other.value, limits::value);
    steps.insert({limit, limit + 1});
  }
  return std::ranges::none_of(found.stmts,
                              [&](const Stmt* stmt) { return is_it(stmt->a) || is_it(stmt->b); });
}

// The first number of each run, and then the one after the last.
std::vector<Number> run_bounds(Compilation& c, VerbId id, const NumberedVerb& verb) {
  std::set<Number> steps{verb.low, Number{verb.high} + 1};
  const bool is_stepped = std::ranges::all_of(c.rules, [&](const Rule& rule) {
    return !std::ranges::binary_search(rule.verbs, id) || find_steps(c.world, rule.code, steps);
  });
  if (!is_stepped && Number{verb.high} - verb.low >= most_number_runs) {
    c.diagnostics.report(
        verb.pos,
        fmt::format("this verb's rules tell apart more numbers than the limit of {}", most_number_runs),
        "narrow the range, or only compare 'number' with fixed numbers");
    return {};
  }
  for (Number value = verb.low; !is_stepped && value <= verb.high; ++value) steps.insert(value);
  return {steps.find(verb.low), std::next(steps.find(Number{verb.high} + 1))};
}

// The number or constant that this stretch of the range, a word of the written phrase, stands for.
std::optional<Number> range_end(Compilation& c, const Token& written, std::string_view range,
                                std::size_t from, std::size_t to) {
  if (const auto literal = parse_integer(range.substr(from, to - from))) return literal;
  const std::size_t start = written.text.find(range);
  if (start == std::string_view::npos || from >= to) return std::nullopt;
  const bool is_negative = range[from] == '-';
  const std::size_t at = start + from + (is_negative ? 1 : 0);
  const std::string_view name = written.text.substr(at, start + to - at);
  SourcePos pos = written.pos;
  pos.column += count_characters(written.text.substr(0, at));
  const auto value = c.constant({Token::Kind::name, name, fold_name(name), pos});
  return value && is_negative ? -*value : value;
}

}  // namespace

bool read_phrase_number(Compilation& c, Tokens& tokens, const Token& written, Phrase& phrase, Shape shape) {
  bool has_number = false;
  for (PhrasePart& part : phrase.parts) {
    const std::size_t dots = part.word.find("..");
    if (!part.word.starts_with('{') || !part.word.ends_with('}') || dots == std::string::npos) continue;
    const auto low = range_end(c, written, part.word, 1, dots);
    const auto high = range_end(c, written, part.word, dots + 2, part.word.size() - 1);
    if (!low || !high || *low > *high || *low < -limits::value || *high > limits::value) {
      tokens.fail(phrase.pos, fmt::format("'{}' is no range of numbers", part.word),
                  "write it as in {0..99}");
      return false;
    }
    const NumberedVerb range{static_cast<Value>(*low), static_cast<Value>(*high), {}, phrase.pos};
    NumberedVerb& verb = c.numbered_verbs.try_emplace(phrase.verb, range).first->second;
    if (c.world.verbs[phrase.verb].builtin) {
      tokens.fail(phrase.pos, "a built-in verb takes no number", "declare a new verb");
    } else if (std::exchange(has_number, true) || verb.low != range.low || verb.high != range.high) {
      tokens.fail(phrase.pos, "a verb takes one number, with the same range in all its phrases",
                  "declare another verb");
    }
    if (std::ranges::count(verb.shapes, shape) == 0) verb.shapes.push_back(shape);
    part = {.word = fmt::format("{}..{}", *low, *high), .is_number = true};
  }
  return has_number;
}

void name_number(Compilation& c, const Rule& rule, Scope& scope) {
  const auto numbered = std::ranges::find_if(rule.verbs, [&](VerbId verb) { return takes_number(c, verb); });
  if (numbered == rule.verbs.end() || find_symbol(c.names, "number") != nullptr) return;
  const NumberedVerb& first = c.numbered_verbs[*numbered];
  Typed value{Type::number, c.code.local(number_slot), first.low, first.high};
  for (const VerbId verb : rule.verbs) {
    if (!takes_number(c, verb)) continue;
    value.low = std::min<Number>(value.low, c.numbered_verbs[verb].low);
    value.high = std::max<Number>(value.high, c.numbered_verbs[verb].high);
  }
  value.present = c.code.negation(c.code.is(value.expr, no_number));
  scope.lets.push_back({{Token::Kind::name, "number", "number", first.pos}, number_slot, value});
}

void split_numbered_verbs(Compilation& c) {
  if (c.numbered_verbs.empty()) return;
  const VarId typed = c.world.variables.add({.name = "number",
                                             .role = VarRole::system,
                                             .low = -limits::value,
                                             .high = limits::value,
                                             .is_fact = false});
  for (const auto& [id, verb] : c.numbered_verbs) {
    const std::vector<Number> bounds = run_bounds(c, id, verb);
    std::vector<VerbId> runs;
    for (std::size_t next = 1; next < bounds.size(); ++next) {
      const NumberRun run{id, static_cast<Value>(bounds[next - 1]), static_cast<Value>(bounds[next] - 1),
                          typed};
      runs.push_back(
          c.world.verbs.add({.name = c.world.verbs[id].name, .shapes = verb.shapes, .numbers = run}));
    }
    for (Rule& rule : c.rules) {
      if (std::ranges::binary_search(rule.verbs, id))
        rule.verbs.insert(rule.verbs.end(), runs.begin(), runs.end());
    }
  }
}

StmtId bind_number(Compilation& c, const Verb& verb) {
  Builder& code = c.code;
  if (c.numbered_verbs.empty()) return {};
  if (!verb.numbers) return code.bind(number_slot, code.constant(no_number));
  // A search takes the run's first number. In play, prose needs the typed one, which has the same effects.
  const ExprId low = code.constant(verb.numbers->low);
  const ExprId typed =
      code.apply(Op::minimum, code.apply(Op::maximum, code.variable(verb.numbers->typed), low),
                 code.constant(verb.numbers->high));
  return code.sequence({code.bind(number_slot, low), code.narrate(code.bind(number_slot, typed))});
}

}  // namespace faden::compiler
