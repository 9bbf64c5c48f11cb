#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "import/twine/operators.hpp"
#include "import/twine/sugarcube_macros.hpp"

// SugarCube's square brackets, and the arguments of its macros, among which they may stand.
namespace faden::twine {
namespace {

// The parts of "[[label|target][setter]]" or "[img[source][target][setter]]".
struct Brackets {
  bool is_image = false;
  std::vector<std::string_view> parts;
  std::size_t length = 0;
};

std::optional<Brackets> brackets_at(std::string_view text) {
  Brackets found;
  for (const std::string_view opener : {"[img[", "[<img[", "[>img["}) {
    if (text.starts_with(opener)) found = {true, {}, opener.size() - 1};
  }
  if (!found.is_image && (!text.starts_with("[[") || text.starts_with("[[["))) return std::nullopt;
  text = text.substr(0, 4000);
  text = text.substr(0, text.find('\n'));
  std::size_t start = found.is_image ? found.length : 1;
  int depth = 0;
  for (std::size_t at = start; at < text.size(); ++at) {
    if (depth == 0 && text[at] != '[') {
      found.length = at + 1;
      return text[at] == ']' ? std::optional(found) : std::nullopt;
    }
    if (text[at] == '"') at += string_length(text.substr(at)).value_or(1) - 1;
    if (text[at] == '[' && depth++ == 0) start = at + 1;
    if (text[at] == ']' && --depth == 0) found.parts.push_back(text.substr(start, at - start));
  }
  return std::nullopt;
}

struct LinkParts {
  std::string_view label;
  std::string_view target;
};

LinkParts split_link(std::string_view inside) {
  std::size_t cut = 0;
  const auto is_separator = [](std::string_view rest) {
    return rest.starts_with('|') || rest.starts_with("->") || rest.starts_with("<-");
  };
  while (cut < inside.size() && !is_separator(inside.substr(cut)))
    cut += inside[cut] == '"' ? string_length(inside.substr(cut)).value_or(1) : 1;
  if (cut == inside.size()) return {trim(inside), trim(inside)};
  const std::string_view before = trim(inside.substr(0, cut));
  const std::string_view after = trim(inside.substr(cut + (inside[cut] == '|' ? 1 : 2)));
  return inside[cut] == '<' ? LinkParts{after, before} : LinkParts{before, after};
}

// A part of a link that names no passage is tried as an expression. Unless that gives a text or a number, it
// is taken as it is.
Expr link_value(const Scanner& in, std::string_view part) {
  Expr as_written = constant(std::string(part));
  const bool may_be_code = part.find_first_of("$_\"'`(.") != std::string_view::npos;
  if (in.context.passages.contains(part) || !may_be_code) return as_written;
  const Evaluation code = evaluated(in.context, in.spot(), part, part);
  const bool is_word = code.value.op == Op::unknown && part.find_first_of("$_(") == std::string_view::npos &&
                       !part.starts_with("setup.");
  if (code.always_fails() || is_word) return as_written;
  // Words with brackets, such as "Leave (quietly)", look like a call.
  if (code.has_effects())
    return part.find_first_of("$_.") == std::string_view::npos && part.find(' ') != std::string_view::npos
               ? as_written
               : Expr{Op::unknown};
  if (has_dice(code.value)) return code.value;
  return folded(
      ternary(Op::choose, is_kind(code.value, {"text", "number"}), code.value, std::move(as_written)));
}

bool is_external(const Scanner& in, const Expr& target) {
  const auto* name = literal<std::string>(target);
  if (name == nullptr || in.context.passages.contains(*name)) return false;
  return name->find_first_of("/\\?") != std::string::npos || name->starts_with("mailto:");
}

// A macro that is given such a link ignores its setter.
Nodes bracket_link(const Scanner& in, Spot at, const Brackets& link, Nodes body, std::string_view written,
                   bool has_setter) {
  const std::size_t setter = link.is_image ? 2 : 1;
  if (link.parts.size() < setter) return only({Kind::skipped, at, excerpt(written)});
  auto [label, target] = split_link(link.parts.front());
  if (link.is_image) {
    if (label == target) label = link.parts[1];
    target = trim(link.parts[1]);
  }
  Nodes words = only(with(Trait::plain, {Kind::print, at, "", link_value(in, label)}));
  Expr destination = link_value(in, target);
  if (is_external(in, destination)) return words;
  if (has_setter && link.parts.size() > setter && !trim(link.parts[setter]).empty())
    append(body, statements(in.context, at, link.parts[setter], written));
  return only(link_node(at, std::move(words), std::move(body), std::move(destination), written));
}

// The length of the string or the square brackets at the start of the text; 0 if there are none.
std::size_t quoted_length(std::string_view text) {
  if (text.starts_with('[')) return brackets_at(text).value_or(Brackets{}).length;
  return text.find_first_of("\"'`") == 0 ? string_length(text).value_or(0) : 0;
}

}  // namespace

std::optional<SugarMacro> take_sugar_macro(Scanner& in) {
  const std::string_view rest = in.rest();
  if (!rest.starts_with("<<") || rest.size() < 5 || in.absent.contains(">>")) return std::nullopt;
  std::size_t name_end = 3;
  if (rest[2] != '=' && rest[2] != '-') {
    if (std::isalpha(static_cast<unsigned char>(rest[rest[2] == '/' ? 3 : 2])) == 0) return std::nullopt;
    while (name_end < rest.size() && (rest[name_end] == '-' || name_length(rest.substr(name_end, 1)) > 0))
      ++name_end;
  }
  std::size_t end = name_end;
  while (end < rest.size() && !rest.substr(end).starts_with(">>")) {
    const bool opens = std::string_view("\"'`[").find(rest[end]) != std::string_view::npos;
    end += std::max<std::size_t>(opens ? quoted_length(rest.substr(end)) : 0, 1);
  }
  if (end >= rest.size()) end = rest.find(">>", name_end);
  if (end == std::string_view::npos) {
    in.absent.emplace(">>");
    return std::nullopt;
  }
  const Spot at = in.spot();
  in.at += end + 2;
  return SugarMacro{at, rest.substr(2, name_end - 2), trim(rest.substr(name_end, end - name_end)),
                    rest.substr(0, end + 2)};
}

std::optional<Nodes> take_sugar_link(Scanner& in) {
  const auto link = brackets_at(in.rest());
  if (!link || trim(link->parts.front()).empty()) return std::nullopt;
  const Spot at = in.spot();
  const std::string_view written = in.rest().substr(0, link->length);
  in.at += link->length;
  return bracket_link(in, at, *link, {}, written, true);
}

std::vector<std::string_view> split_arguments(std::string_view args) {
  std::vector<std::string_view> all;
  for (args = trim(args); !args.empty(); args = trim(args.substr(all.back().size()))) {
    const std::size_t length = quoted_length(args);
    all.push_back(args.substr(0, length > 0 ? length : args.find_first_of(" \t\n")));
  }
  return all;
}

Evaluation argument_values(const Scanner& in, const SugarMacro& macro) {
  Evaluation all{{}, {Op::collect, {constant(Collection{Shape::array})}}};
  for (const std::string_view argument : split_arguments(macro.args)) {
    const bool is_quoted = argument.size() > 1 && argument.starts_with('`');
    const bool is_variable =
        variable_length(argument) > 0 || argument.starts_with("setup.") || argument.starts_with("settings.");
    Evaluation one = evaluated(in.context, macro.at,
                               is_quoted ? argument.substr(1, argument.size() - 2) : argument, macro.written);
    one.value = folded(std::move(one.value));
    const bool is_constant =
        one.value.op == Op::constant && one.steps.empty() &&
        std::string_view("\"'-.0123456789tfnuN").find(argument.front()) != std::string_view::npos;
    if (const auto link = brackets_at(argument)) {
      one.value = link_value(in, split_link(link->parts[link->is_image ? link->parts.size() - 1 : 0]).target);
    } else if (is_quoted) {
      std::ranges::move(one.steps, std::back_inserter(all.steps));
    } else if (is_variable ? one.always_fails() : !is_constant) {
      one.value = constant(is_variable ? Nothing::unset : Constant{std::string(argument)});
    }
    all.value.args.push_back(std::move(one.value));
  }
  return all;
}

Nodes link_macro(const Scanner& in, const SugarMacro& macro, Nodes body, bool has_setter) {
  const auto written = split_arguments(macro.args);
  if (const auto link = brackets_at(written.front()); link && (!link->is_image || link->parts.size() > 1))
    return bracket_link(in, macro.at, *link, std::move(body), macro.written, has_setter);
  const Evaluation args = argument_values(in, macro);
  Node link = action_node(macro.at, printed(in, macro.at, args.value.args[1]), std::move(body));
  const bool has_target = written.size() > 1 && written[1] != "class" && written[1] != "id";
  link.repeats = !has_target;
  if (!has_target) return args.then(macro.at, only(std::move(link)));
  const Expr& target = args.value.args[2];
  // Without a passage it is a link that stays.
  Node staying = link;
  staying.repeats = true;
  link.body.push_back(with(Trait::own, jump_node(macro.at, target, macro.written)));
  const Expr stays = has_dice(target) ? constant(false) : folded(is_kind(target, {"unset", "null"}));
  Nodes either = when(macro.at, stays, only(std::move(staying)), only(std::move(link)));
  if (either.front().kind == Kind::branch) either.front().body.front().make(Trait::check);
  return args.then(macro.at, std::move(either));
}

}  // namespace faden::twine
