#include "import/twine/operators.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/text.hpp"

namespace faden::twine {
namespace {

// A text that keeps growing must stop being followed at some point.
constexpr std::size_t longest_joined_text = 2000;

template <class T>
std::optional<Constant> compared(Op op, const T& a, const T& b) {
  switch (op) {
    case Op::equal:
    case Op::loosely_equal: return a == b;
    case Op::less: return a < b;
    case Op::at_most: return a <= b;
    case Op::greater: return a > b;
    default: return a >= b;
  }
}

std::optional<Constant> apply_to_doubles(Op op, double a, double b) {
  if (is_comparison(op)) return compared(op, a, b);
  if (std::isnan(a) || std::isnan(b)) return Nothing::not_a_number;
  const bool divides = op == Op::divide || op == Op::quotient || op == Op::remainder;
  if (divides && b == 0) return std::nullopt;
  switch (op) {
    case Op::add: return from_double(a + b);
    case Op::subtract: return from_double(a - b);
    case Op::multiply: return from_double(a * b);
    case Op::divide: return from_double(a / b);
    case Op::quotient: return from_double(std::floor(a / b));
    case Op::remainder: return from_double(std::fmod(a, b));
    case Op::minimum: return from_double(std::min(a, b));
    default: return from_double(std::max(a, b));
  }
}

bool is_nullish(const Constant& value) {
  return value == Constant{Nothing::unset} || value == Constant{Nothing::null};
}

bool has_identity(const Constant& value) {
  const auto* collection = std::get_if<Collection>(&value);
  return collection != nullptr && (collection->shape == Shape::array || collection->shape == Shape::object);
}

std::optional<Constant> strictly_equal(const Constant& left, const Constant& right) {
  const bool are_typed = std::holds_alternative<Typed>(left) && std::holds_alternative<Typed>(right);
  if (are_typed || (has_identity(left) && left == right)) return std::nullopt;
  return left == right && left != Constant{Nothing::not_a_number};
}

std::optional<Constant> combine_collections(Op op, const Collection& left, const Collection& right) {
  std::optional<Constant> result = left;
  const std::size_t step = left.has_keys() ? 2 : 1;
  if (op == Op::take_away && left.has_keys()) return Nothing::failure;
  for (std::size_t i = 0; i < right.items.size() && result; i += step) {
    std::vector<Constant> args{*std::move(result), right.items[i]};
    if (left.has_keys()) args.push_back(right.items[i + 1]);
    const Op adds = left.has_keys() ? Op::with_element : Op::with_last;
    result = call(op == Op::unite ? adds : Op::without, args);
  }
  return result;
}

std::optional<Constant> combine_alike(Op op, const Constant& left, const Constant& right) {
  const std::string kind = kind_name(left);
  if (kind != kind_name(right)) return Nothing::failure;
  if (const auto* collection = std::get_if<Collection>(&left))
    return combine_collections(op, *collection, *std::get_if<Collection>(&right));
  if (kind == "number" || (kind == "text" && op == Op::unite)) return apply(for_numbers(op), left, right);
  if (kind == "text") return call(Op::without, std::vector{left, right});
  if (op == Op::take_away) return Nothing::failure;
  return kind == "truth" ? Constant{counts_as_true(left) || counts_as_true(right)} : left;
}

Expr folded_choice(Expr expr) {
  const bool holds = counts_as_true(expr.args.front().value);
  if (expr.op == Op::logical_not) return constant(!holds);
  if (expr.op == Op::choose) return std::move(expr.args[holds ? 1 : 2]);
  return std::move(expr.args[holds == (expr.op == Op::logical_and) ? 1 : 0]);
}

// A part of a collection that is spelt out, whatever its other parts are.
std::optional<Expr> part_of_literal(const Expr& expr) {
  const Expr& whole = expr.args.front();
  if (whole.op != Op::collect || has_dice(whole)) return std::nullopt;
  Collection places = *literal<Collection>(whole.args.front());
  for (std::size_t i = 1; i < whole.args.size(); ++i) {
    const bool is_key = places.has_keys() && i % 2 == 1;
    if (places.shape == Shape::set || (is_key && whole.args[i].op != Op::constant)) return std::nullopt;
    places.items.push_back(is_key ? whole.args[i].value : Constant{static_cast<Integer>(i)});
  }
  std::vector<Constant> args{places};
  if (expr.op != Op::length && expr.args[1].op != Op::constant) return std::nullopt;
  if (expr.op != Op::length) args.push_back(expr.args[1].value);
  const auto result = call(expr.op, args);
  if (!result) return std::nullopt;
  const auto* place = expr.op == Op::element ? std::get_if<Integer>(&*result) : nullptr;
  return place != nullptr ? whole.args[*place] : constant(*result);
}

// Makes "turns - 1 > 2" into "turns > 3", which shows how far the count matters.
void move_offset(Expr& comparison) {
  Expr& left = comparison.args[0];
  const bool is_count =
      left.op == Op::subtract && left.args[0].op == Op::variable && left.args[0].name.starts_with('#');
  if (!is_count || literal<Integer>(left.args[1]) == nullptr ||
      literal<Integer>(comparison.args[1]) == nullptr)
    return;
  comparison.args[1] = number(*literal<Integer>(comparison.args[1]) + *literal<Integer>(left.args[1]));
  left = variable(left.args[0].name);
}

std::optional<Expr> folded_function(const Expr& expr) {
  const Expr& first = expr.args.front();
  const bool takes_part = expr.op == Op::element || expr.op == Op::has_key || expr.op == Op::length;
  if (expr.op == Op::kind && first.op != Op::variable) {
    if (Expr kind = kind_of(first); kind.op == Op::constant) return kind;
  }
  if (expr.op == Op::floor && first.op == Op::divide) return Expr{Op::quotient, first.args};
  if (first.op == Op::choose && (takes_part || expr.op == Op::kind) && !has_dice(expr)) {
    Expr spread = first;
    for (const std::size_t side : {1, 2}) {
      std::vector<Expr> args{first.args[side]};
      args.insert(args.end(), expr.args.begin() + 1, expr.args.end());
      spread.args[side] = folded({expr.op, std::move(args)});
    }
    return spread;
  }
  return takes_part ? part_of_literal(expr) : std::nullopt;
}

}  // namespace

std::optional<Constant> from_double(double value) {
  if (std::isnan(value)) return Nothing::not_a_number;
  if (std::abs(value) > largest_number) return std::nullopt;
  if (value == std::floor(value)) return static_cast<Integer>(value);
  // JavaScript and fmt part ways in how they print smaller ones.
  return std::abs(value) < 1e-4 ? std::nullopt : std::optional<Constant>(value);
}

std::optional<double> to_double(const Constant& value) {
  if (const auto* whole = std::get_if<Integer>(&value)) return static_cast<double>(*whole);
  if (const auto* fraction = std::get_if<double>(&value)) return *fraction;
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? 1 : 0;
  if (const auto* nothing = std::get_if<Nothing>(&value)) return *nothing == Nothing::null ? 0 : std::nan("");
  const auto* written = std::get_if<std::string>(&value);
  if (written == nullptr) return std::nullopt;
  const std::string text(trim(*written));
  if (text.empty()) return 0;
  if (text.starts_with('0') && text.find_first_of("xXbBoO") == 1) return std::nullopt;
  if (text.find_first_not_of("0123456789+-.eE") != std::string::npos) return std::nan("");
  char* end = nullptr;
  const double parsed = std::strtod(text.c_str(), &end);
  return *end == '\0' ? parsed : std::nan("");
}

Op for_numbers(Op op) {
  if (op == Op::unite) return Op::add;
  return op == Op::take_away ? Op::subtract : op;
}

std::optional<Integer> as_operand(Op op, const Constant& value) {
  if (const auto* whole = std::get_if<Integer>(&value)) return *whole;
  const bool is_text = std::holds_alternative<std::string>(value);
  if (op == Op::equal || op != for_numbers(op) || (op == Op::add && is_text)) return std::nullopt;
  if (op == Op::loosely_equal && is_nullish(value)) return std::nullopt;
  const auto converted = to_double(value);
  const auto result = converted ? from_double(*converted) : std::nullopt;
  const auto* whole = result ? std::get_if<Integer>(&*result) : nullptr;
  return whole != nullptr ? std::optional(*whole) : std::nullopt;
}

std::optional<Constant> apply_to_number(Op op, const Constant& other) {
  if (other == Constant{Nothing::failure}) return other;
  if (op == Op::equal || (op == Op::loosely_equal && is_nullish(other))) return false;
  if (op != for_numbers(op))
    return kind_name(other) == "number" ? std::nullopt : std::optional(Nothing::failure);
  const auto converted = to_double(other);
  if (!converted || !std::isnan(*converted) || (op == Op::add && kind_name(other) == "text"))
    return std::nullopt;
  return is_comparison(op) ? Constant{false} : Constant{Nothing::not_a_number};
}

std::optional<Constant> apply(Op op, const Constant& left, const Constant& right) {
  if (left == Constant{Nothing::failure} || right == Constant{Nothing::failure}) return Nothing::failure;
  if (op != for_numbers(op)) return combine_alike(op, left, right);
  const int texts =
      static_cast<int>(kind_name(left) == "text") + static_cast<int>(kind_name(right) == "text");
  if (op == Op::equal || (op == Op::loosely_equal && texts == 2)) return strictly_equal(left, right);
  if (op == Op::loosely_equal && (is_nullish(left) || is_nullish(right)))
    return is_nullish(left) && is_nullish(right);
  if (std::holds_alternative<Typed>(left) || std::holds_alternative<Typed>(right)) {
    const bool has_number = std::holds_alternative<Integer>(left) || std::holds_alternative<Integer>(right);
    return op == Op::loosely_equal && has_number ? std::optional<Constant>(false) : std::nullopt;
  }
  if (op == Op::add && texts > 0) {
    std::string joined = shown(left) + shown(right);
    const bool is_plain = kind_name(left) != "object" && kind_name(right) != "object";
    return is_plain && joined.size() <= longest_joined_text ? std::optional<Constant>(std::move(joined))
                                                            : std::nullopt;
  }
  if (texts == 2 && is_comparison(op)) return compared(op, shown(left), shown(right));
  const auto a = to_double(left);
  const auto b = to_double(right);
  return a && b ? apply_to_doubles(op, *a, *b) : std::nullopt;
}

bool keeps_whole_numbers(Op function) {
  return function == Op::floor || function == Op::round || function == Op::as_number ||
         function == Op::characters;
}

Expr folded(Expr expr) {
  for (Expr& arg : expr.args) arg = folded(std::move(arg));
  if (expr.args.empty()) return expr;
  if (is_logical(expr.op) || expr.op == Op::choose)
    return expr.args.front().op == Op::constant ? folded_choice(std::move(expr)) : expr;
  if (!is_operator(expr.op) && !is_function(expr.op)) return expr;
  std::vector<Constant> values;
  for (const Expr& arg : expr.args) {
    if (arg.op == Op::constant) values.push_back(arg.value);
  }
  if (values.size() < expr.args.size()) {
    if (is_comparison(expr.op)) move_offset(expr);
    auto simpler = is_function(expr.op) ? folded_function(expr) : std::nullopt;
    return simpler ? *std::move(simpler) : expr;
  }
  auto result = is_operator(expr.op) ? apply(expr.op, values[0], values[1]) : call(expr.op, values);
  return result ? constant(*std::move(result)) : Expr{Op::unknown};
}

Expr kind_of(const Expr& expr) {
  switch (expr.op) {
    case Op::constant: return constant(kind_name(expr.value));
    case Op::variable:
      if (expr.name == turn_count || expr.name == arrival_count) return constant("number");
      if (expr.name == previous_passage) return constant("text");
      break;
    case Op::collect:
    case Op::unite:
    case Op::take_away:
    case Op::with_element: return kind_of(expr.args.front());
    case Op::logical_not:
    case Op::has_key:
    case Op::contains:
    case Op::has_tag: return constant("truth");
    case Op::logical_and:
    case Op::logical_or:
    case Op::add:
    case Op::either:
    case Op::choose: {
      Expr kind = kind_of(expr.args.back());
      const auto is_alike = [&](const Expr& arg) { return kind_of(arg) == kind; };
      if (std::all_of(expr.args.begin() + (expr.op == Op::choose ? 1 : 0), expr.args.end() - 1, is_alike) &&
          kind.op == Op::constant && (expr.op != Op::add || !is_literal(kind, "truth")))
        return kind;
      break;
    }
    case Op::joined:
    case Op::upper:
    case Op::lower:
    case Op::upper_first:
    case Op::trimmed:
    case Op::as_text:
    case Op::fixed:
    case Op::kind:
    case Op::passage_name: return constant("text");
    case Op::random:
    case Op::length:
    case Op::count:
    case Op::index_of:
    case Op::as_number:
    case Op::floor:
    case Op::round:
    case Op::visits:
    case Op::tagged_visits: return constant("number");
    default:
      if (is_operator(expr.op)) return constant(is_comparison(expr.op) ? "truth" : "number");
  }
  // Dice that are rolled again would fall otherwise.
  return has_dice(expr) ? Expr{Op::unknown} : unary(Op::kind, expr);
}

Expr is_kind(const Expr& expr, std::initializer_list<const char*> kinds) {
  const Expr kind = kind_of(expr);
  Expr fits = constant(false);
  for (const char* name : kinds) fits = disjunction(std::move(fits), is_value(kind, name));
  return fits;
}

}  // namespace faden::twine
