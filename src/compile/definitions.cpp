#include "compile/definitions.hpp"

#include <fmt/core.h>

#include "compile/expressions.hpp"
#include "compile/limits.hpp"
#include "compile/types.hpp"

namespace faden::compiler {
namespace {

// Constants are read before the variables have their types, so no other name may be looked at.
void expect_only_constants(const Compilation& c, Tokens& tokens) {
  static constexpr std::array<std::string_view, 7> words{"true", "false", "not", "and", "or", "min", "max"};
  for (std::size_t ahead = 0; tokens.peek(ahead).kind != Token::Kind::end; ++ahead) {
    const Token token = tokens.peek(ahead);
    const Symbol* symbol = find_symbol(c.names, token.key);
    const bool is_allowed = symbol != nullptr ? symbol->kind == NameKind::constant
                                              : is_among(token.key, words) || token.key == cursor_mark;
    if (token.kind == Token::Kind::name && !is_allowed)
      tokens.fail(token.pos, fmt::format("'{}' is no constant", token.text),
                  "for what can change, write 'define'");
  }
}

}  // namespace

bool begin_definition(Compilation& c, const Symbol& symbol) {
  Definition& definition = c.definitions[symbol.index];
  if (definition.is_being_read || c.open_definitions >= limits::nesting) {
    c.diagnostics.report(symbol.pos,
                         fmt::format("'{}' is made of itself, or lies deeper in others than the limit of {}",
                                     symbol.name, limits::nesting));
    return false;
  }
  ++c.open_definitions;
  return definition.is_used = definition.is_being_read = true;
}

Typed value_of_constant(Compilation& c, const Symbol& constant) {
  Definition& definition = c.definitions[constant.index];
  if (!definition.value && begin_definition(c, constant)) {
    Tokens tokens = definition.rest;
    expect_only_constants(c, tokens);
    const Typed value = read_expression(c, tokens, {.no_dice = "a constant"});
    tokens.expect_end();
    definition.value = c.world.code[value.expr].op == Op::constant ? value.expr : ExprId::zero;
    definition.is_truth = value.type == Type::truth;
    end_definition(c, constant);
  }
  if (!definition.value) return {};
  const Number value = c.world.code[*definition.value].value;
  return definition.is_truth ? truth(*definition.value)
                             : Typed{Type::number, *definition.value, value, value};
}

void end_definition(Compilation& c, const Symbol& symbol) {
  c.definitions[symbol.index].is_being_read = false;
  --c.open_definitions;
}

std::optional<Number> constant_number(Compilation& c, const Token& name) {
  const Symbol* symbol = find_symbol(c.names, name.key);
  if (symbol == nullptr || symbol->kind != NameKind::constant) return std::nullopt;
  c.index.mention(name, symbol->pos);
  const Typed value = value_of_constant(c, *symbol);
  return value.type == Type::number ? std::optional(value.low) : std::nullopt;
}

void read_unused_definitions(Compilation& c) {
  for (const Declaration& declaration : c.declarations) {
    if (declaration.keyword != "const" && declaration.keyword != "define") continue;
    if (c.definitions[declaration.index].is_used) continue;
    const Symbol& symbol = c.names.at(declaration.key);
    Tokens name(Quoted{symbol.name, symbol.pos}, c);
    read_expression(
        c, name,
        {.has_nouns = true, .lacks_caller = declaration.line->text.find("self") != std::string_view::npos});
  }
}

void read_region(Compilation& c, Declaration& region) {
  Tokens& tokens = region.rest;
  tokens.expect(":");
  do {
    if (const auto place = expect_place(c, tokens)) c.regions[region.index].push_back(*place);
  } while (tokens.accept(","));
  tokens.expect_end();
  expect_no_block(c, *region.line);
}

const std::vector<PlaceId>* accept_region(Compilation& c, Tokens& tokens) {
  const Symbol* symbol = accept_symbol(c, tokens, NameKind::region);
  return symbol != nullptr ? &c.regions[symbol->index] : nullptr;
}

}  // namespace faden::compiler
