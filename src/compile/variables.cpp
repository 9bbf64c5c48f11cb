#include <fmt/core.h>

#include <ranges>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "compile/expressions.hpp"
#include "compile/limits.hpp"
#include "compile/operands.hpp"
#include "compile/passes.hpp"

namespace faden::compiler {
namespace {

void read_range(Tokens& tokens, Variable& variable) {
  const SourcePos pos = tokens.peek().pos;
  variable.low = static_cast<Value>(tokens.expect_integer("the lowest value", -limits::value, limits::value));
  tokens.expect("..");
  variable.high =
      static_cast<Value>(tokens.expect_integer("the highest value", -limits::value, limits::value));
  if (variable.low > variable.high) tokens.fail(pos, "this range is empty", "write the lower number first");
  if (tokens.failed()) variable.low = variable.high = 0;
}

void read_list(Compilation& c, Tokens& tokens, Variable& variable) {
  variable.type = VarType::list;
  std::unordered_set<std::string> seen;
  do {
    const auto value = tokens.expect_name("a range such as 0..9, or a list of names");
    if (!value) break;
    if (is_reserved(*value) || value->kind == Token::Kind::number) {
      tokens.fail(value->pos, fmt::format("'{}' cannot be a list's value", value->text),
                  "choose another name");
    } else if (!seen.insert(value->key).second) {
      tokens.fail(value->pos, fmt::format("'{}' is in this list twice", value->text), "remove one");
    }
    variable.values.emplace_back(value->text);
    variable.labels.push_back(tokens.accept_plain_string().value_or(variable.values.back()));
    c.index.declare_value(c.world.variables.size(), *value);
  } while (tokens.accept(","));
  variable.high = std::max(0, static_cast<int>(variable.values.size()) - 1);
}

bool accept_type(Tokens& tokens, std::string_view type) {
  const Token& next = tokens.peek(1);
  return next.key != "," && next.key != ".." && next.kind != Token::Kind::string && tokens.accept(type);
}

// Reads a declaration up to its first value.
void read_type(Compilation& c, Tokens& tokens, Symbol& symbol, std::string name) {
  Variable variable{.name = std::move(name), .pos = symbol.pos};
  if (!tokens.accept(":")) {
    const Token::Kind first = tokens.peek(1).kind;
    const bool is_number = (first == Token::Kind::number || first == Token::Kind::dice) &&
                           tokens.peek(2).kind == Token::Kind::end;
    if (is_number)
      tokens.fail(symbol.pos, "a number needs a range",
                  fmt::format("write 'var {}: 0..99 = {}'", symbol.name, tokens.peek(1).text));
    variable.type = is_number ? VarType::number : VarType::truth;
    variable.high = 1;
  } else if (accept_type(tokens, "text")) {
    tokens.expect("=");
    symbol.kind = NameKind::text;
    symbol.index = static_cast<int>(c.world.text_variables.size());
    const std::string first = tokens.expect_plain_string("the first text");
    c.world.text_variables.push_back(
        {variable.name, std::string(first_characters(first, max_typed_characters))});
    return;
  } else if (accept_type(tokens, "place")) {
    variable.type = VarType::place;
    variable.high = std::max(0, c.world.places.size() - 1);
  } else if (tokens.sees("-") || tokens.peek().kind == Token::Kind::number || tokens.peek(1).key == "..") {
    read_range(tokens, variable);
  } else {
    read_list(c, tokens, variable);
  }
  variable.first = variable.low;
  symbol.index = number(c.world.variables.add(std::move(variable)));
}

void declare_item_variables(Compilation& c, ItemId item, std::vector<PendingValue>& pending) {
  const ItemSource& source = c.items[item];
  const std::string prefix = source.key + ".";
  // The copied variables come first, so that the item's own can read them; its own replace those of that
  // name.
  std::vector<std::pair<Token, Tokens>> declared;
  for (const Line* ancestor : std::views::reverse(source.lineage)) {
    const auto copied = std::ssize(declared);
    for (const Line& line : ancestor->block) {
      if (keyword_of(line) != "var") continue;
      expect_no_block(c, line);
      Tokens tokens(line, c);
      tokens.next();
      const auto name = tokens.expect_name("a name");
      if (!name) continue;
      const auto same = std::find_if(declared.begin(), declared.begin() + copied,
                                     [&](const auto& old) { return old.first.key == name->key; });
      if (same == declared.begin() + copied) {
        declared.emplace_back(*name, std::move(tokens));
      } else {
        c.index.mention(*name, same->first.pos);
        *same = {*name, std::move(tokens)};
      }
    }
  }
  for (auto& [name, tokens] : declared) {
    Symbol* symbol = declare_name(c, c.names, name, NameKind::variable, -1, prefix);
    if (symbol == nullptr) continue;
    read_type(c, tokens, *symbol, fmt::format("{}.{}", c.world.items[item].name, lower_case(name.text)));
    pending.push_back({symbol, std::move(tokens), item});
  }
}

}  // namespace

std::vector<PendingValue> declare_variables(Compilation& c) {
  std::vector<PendingValue> pending;
  for (Declaration& declaration : c.declarations) {
    if (declaration.keyword == "item") declare_item_variables(c, ItemId{declaration.index}, pending);
    if (declaration.keyword != "var") continue;
    expect_no_block(c, *declaration.line);
    Symbol& symbol = c.names.find(declaration.key)->second;
    read_type(c, declaration.rest, symbol, lower_case(symbol.name));
    pending.push_back({&symbol, declaration.rest, Noun::none});
  }
  return pending;
}

void read_first_values(Compilation& c, std::vector<PendingValue>& pending) {
  for (auto& [symbol, tokens, self] : pending) {
    if (symbol->kind == NameKind::variable) {
      const VarId id{symbol->index};
      if (!tokens.accept("=")) tokens.fail_expecting("'=' and a first value");
      const Typed value =
          read_value_like(c, tokens, {.self = self, .being_declared = id}, value_of(c, *symbol));
      Variable& variable = c.world.variables[id];
      if (const Expr& expr = c.world.code[value.expr]; expr.op == Op::constant) {
        variable.first = static_cast<Value>(std::clamp<Number>(expr.value, variable.low, variable.high));
      } else {
        c.first_values.push_back(c.code.assign(id, value.expr));
      }
    }
    tokens.expect_end();
  }
}

}  // namespace faden::compiler
