#include <algorithm>

#include "base/text.hpp"
#include "import/twine/expression.hpp"
#include "import/twine/sugarcube_macros.hpp"
#include "import/twine/tokens.hpp"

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
  const std::size_t cut = std::min({inside.find('|'), inside.find("->"), inside.find("<-")});
  if (cut == std::string_view::npos) return {trim(inside), trim(inside)};
  const std::string_view before = trim(inside.substr(0, cut));
  const std::string_view after = trim(inside.substr(cut + (inside[cut] == '|' ? 1 : 2)));
  return inside[cut] == '<' ? LinkParts{after, before} : LinkParts{before, after};
}

// A part of a link that names no passage is tried as an expression.
Expr link_value(const Scanner& in, std::string_view part) {
  Expr as_written = constant(std::string(part));
  if (in.passages->contains(part) || part.empty()) return as_written;
  Expr value = expression_value(part);
  if (part.starts_with("setup.") || part.starts_with("State.")) return value;
  // Plain words make JavaScript fail, and are then taken as they are.
  const bool has_words = holds_any(value, {Op::call}) || (value.op == Op::script && !part.ends_with(')'));
  const bool is_code = !has_words && (holds_any(value, {Op::variable, Op::either, Op::passage_name}) ||
                                      literal<std::string>(value) != nullptr || variable_length(part) > 0);
  return is_code ? value : as_written;
}

bool is_external(const Scanner& in, const Expr& target) {
  const auto* name = literal<std::string>(target);
  if (name == nullptr || in.passages->contains(*name)) return false;
  return name->find_first_of("/\\?") != std::string::npos || name->starts_with("mailto:");
}

Nodes bracket_link(const Scanner& in, Spot at, const Brackets& link, Nodes body, std::string_view written) {
  const std::size_t setter = link.is_image ? 2 : 1;
  if (link.parts.size() < setter) return {{Kind::skipped, at, excerpt(written)}};
  auto [label, target] = split_link(link.parts.front());
  if (link.is_image) {
    if (label == target) label = link.parts[1];
    target = trim(link.parts[1]);
  }
  Nodes shown = printed(in, at, link_value(in, label));
  Expr destination = link_value(in, target);
  if (is_external(in, destination)) return shown;
  if (link.parts.size() > setter && !trim(link.parts[setter]).empty()) {
    append(body, statements(at, parse_javascript(link.parts[setter]), written));
  }
  return {link_node(at, std::move(shown), std::move(body), std::move(destination), written)};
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
  return bracket_link(in, at, *link, {}, written);
}

std::vector<std::string_view> split_arguments(std::string_view args) {
  std::vector<std::string_view> all;
  for (args = trim(args); !args.empty(); args = trim(args.substr(all.back().size()))) {
    const std::size_t length = quoted_length(args);
    all.push_back(args.substr(0, length > 0 ? length : args.find_first_of(" \t\n")));
  }
  return all;
}

Expr argument_value(const Scanner& in, std::string_view argument) {
  if (const auto link = brackets_at(argument)) return link_value(in, split_link(link->parts.back()).target);
  if (argument.size() > 1 && argument.starts_with('`'))
    return expression_value(argument.substr(1, argument.size() - 2));
  Expr value = expression_value(argument);
  const bool is_code =
      value.op == Op::constant || variable_length(argument) > 0 || argument.starts_with("setup.");
  return is_code ? value : constant(std::string(argument));
}

Expr expression_value(std::string_view args) {
  std::vector<Expr> all = parse_javascript(args);
  return all.size() == 1 ? std::move(all.front()) : Expr{Op::script};
}

Nodes link_macro(const Scanner& in, const SugarMacro& macro, Nodes body) {
  silence(body);
  const auto args = split_arguments(macro.args);
  if (const auto link = brackets_at(args.front()); link && (!link->is_image || link->parts.size() > 1)) {
    return bracket_link(in, macro.at, *link, std::move(body), macro.written);
  }
  Nodes label = printed(in, macro.at, argument_value(in, args.front()));
  if (args.size() > 1 && args[1] != "class" && args[1] != "id") {
    return {
        link_node(macro.at, std::move(label), std::move(body), argument_value(in, args[1]), macro.written)};
  }
  return {{Kind::action, macro.at, "", {}, std::move(body), std::move(label), Trigger::link, true}};
}

}  // namespace faden::twine
