#include "compile/operands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/unicode.hpp"
#include "compile/expressions.hpp"
#include "compile/limits.hpp"
#include "compile/offers.hpp"
#include "compile/types.hpp"

namespace faden::compiler {
namespace {

bool are_alike(const Compilation& c, const Symbol& a, const Symbol& b) {
  if (a.kind == NameKind::text || b.kind == NameKind::text) return &a == &b;
  const Variable& first = c.world.variables[VarId{a.index}];
  const Variable& second = c.world.variables[VarId{b.index}];
  return first.type == second.type && first.values == second.values;
}

VariableChoice read_item_variable(Compilation& c, Tokens& tokens, const Scope& scope) {
  const Token owner = tokens.peek();
  VariableChoice choice{read_noun(c, tokens, scope), {}};
  tokens.expect(".");
  const std::optional<ItemId> item = known_item(c, choice.noun);
  offer_item_variables(c, tokens, item);
  const auto name = tokens.expect_name("a variable");
  if (!name) return choice;
  if (choice.noun.type == Type::unknown) {
    c.index.mention(*name, {}, Mention::Kind::unresolved);
    return choice;
  }
  const auto add_option = [&](ItemId candidate) {
    const Symbol* symbol = find_symbol(c.names, c.items[candidate].key + "." + name->key);
    if (symbol == nullptr) return;
    choice.options.emplace_back(candidate, symbol);
    c.index.mention(*name, symbol->pos);
  };
  if (item) {
    add_option(*item);
  } else {
    for (const ItemId any : c.world.items.ids()) add_option(any);
  }
  if (choice.options.empty()) {
    tokens.fail(name->pos, fmt::format("'{}' has no variable '{}'", owner.text, name->text),
                "declare it with 'var' inside the item");
  }
  const auto differs = [&](const auto& option) {
    return !are_alike(c, *option.second, *choice.options.front().second);
  };
  if (std::ranges::any_of(choice.options, differs)) {
    tokens.fail(name->pos,
                fmt::format("the items' variables called '{}' are not all of one kind", name->text),
                "name the item");
    choice.options.clear();
  }
  for (const auto& [holder, symbol] : choice.options) {
    if (symbol->kind == NameKind::variable)
      c.index.join_lists(symbol->index, choice.options.front().second->index);
  }
  return choice;
}

}  // namespace

bool sees_noun(const Compilation& c, const Tokens& tokens, const Scope& scope) {
  if (const Let* let = find_let(scope, tokens.peek().key))
    return let->value.type == Type::noun || let->value.type == Type::unknown;
  if (tokens.may_take("self") || tokens.may_take("noun1") || tokens.may_take("noun2")) return true;
  offer_symbols(tokens, c.names, NameKind::item);
  const Symbol* symbol = find_symbol(c.names, tokens.peek().key);
  return symbol != nullptr && symbol->kind == NameKind::item;
}

Typed read_noun(Compilation& c, Tokens& tokens, const Scope& scope) {
  const Token token = tokens.peek();
  if (const Let* let = find_let(scope, token.key)) {
    c.index.mention(tokens.next(), let->name.pos);
    require_type(c, tokens, token.pos, let->value, {Type::noun});
    return tokens.failed() ? Typed{} : let->value;
  }
  if (tokens.accept("noun1") || tokens.accept("noun2")) {
    if (scope.timer != nullptr)
      tokens.fail(token.pos, "the action is over when a timer runs",
                  "name the item, or write 'self' inside it");
    if (!scope.has_nouns)
      return {.type = Type::noun, .expr = c.code.constant(Noun::none), .present = ExprId::zero};
    const Local which = token.key == "noun1" ? Local::noun1 : Local::noun2;
    const ExprId noun = scope.kept_nouns ? (*scope.kept_nouns)[number(which)] : c.code.local(which);
    return {.type = Type::noun, .expr = noun, .present = c.code.negation(c.code.is(noun, Noun::none))};
  }
  if (tokens.accept("self")) {
    if (scope.self != Noun::none) return {Type::noun, c.code.constant(scope.self)};
    if (!scope.lacks_caller)
      tokens.fail(token.pos, "'self' means something only inside an item", "write the item's name");
    return {};
  }
  const auto item = expect_item(c, tokens);
  return item ? Typed{Type::noun, c.code.constant(*item)} : Typed{};
}

std::optional<ItemId> known_item(const Compilation& c, const Typed& noun) {
  const Expr& expr = c.world.code[noun.expr];
  const bool is_known = noun.type == Type::noun && expr.op == Op::constant && is_item(c.world, expr.value);
  return is_known ? std::optional(static_cast<ItemId>(expr.value)) : std::nullopt;
}

ExprId is_an_item(Compilation& c, const Typed& noun) {
  if (known_item(c, noun)) return ExprId::one;
  return c.code.negation(c.code.is(c.code.property(Property::inside, noun.expr), Location::nowhere));
}

ExprId read_place(Compilation& c, Tokens& tokens, const Scope& scope) {
  const Token token = tokens.peek();
  offer_values(c, tokens, scope, {Type::place});
  Typed value;
  if (const Let* let = find_let(scope, token.key); let != nullptr && tokens.peek(1).key != ".") {
    c.index.mention(tokens.next(), let->name.pos);
    value = let->value;
  } else if (sees_variable(c, tokens, scope)) {
    value = value_of(c, read_variable(c, tokens, scope));
  } else if (const Symbol* symbol = find_symbol(c.names, token.key);
             symbol != nullptr && symbol->kind == NameKind::definition) {
    Tokens name(Quoted{tokens.next().text, token.pos}, c);
    value = read_expression(c, name, scope);
  } else {
    return c.code.constant(expect_place(c, tokens).value_or(PlaceId{}));
  }
  if (value.type != Type::place && value.type != Type::unknown) {
    tokens.fail(token.pos, fmt::format("'{}' holds no place", tokens.source_since(token)),
                "declare it as 'var NAME: place = …'");
  }
  return value.expr;
}

bool sees_variable(const Compilation& c, const Tokens& tokens, const Scope& scope) {
  if (tokens.peek(1).key == ".") return sees_noun(c, tokens, scope);
  const Symbol* symbol = find_symbol(c.names, tokens.peek().key);
  return symbol != nullptr && (symbol->kind == NameKind::variable || symbol->kind == NameKind::text);
}

VariableChoice read_variable(Compilation& c, Tokens& tokens, const Scope& scope) {
  const Token first = tokens.peek();
  VariableChoice choice;
  if (tokens.peek(1).key == ".") {
    choice = read_item_variable(c, tokens, scope);
  } else if (const Symbol* symbol = expect_symbol(c, tokens, c.names, {NameKind::variable, NameKind::text})) {
    choice.options.emplace_back(Noun::none, symbol);
  }
  for (const auto& [item, symbol] : choice.options) {
    if (scope.being_declared && symbol->kind == NameKind::variable &&
        symbol->index >= number(*scope.being_declared)) {
      tokens.fail(first.pos, "a first value can read only variables that are declared above it",
                  fmt::format("move the declaration of '{}' up", symbol->name));
    }
  }
  return choice;
}

Typed value_of(Compilation& c, const Symbol& variable) {
  if (variable.kind == NameKind::text) return {.type = Type::text, .variable = variable.index};
  const Variable& declared = c.world.variables[VarId{variable.index}];
  return {type_of(declared.type), c.code.variable(VarId{variable.index}), declared.low, declared.high,
          variable.index};
}

Typed value_of(Compilation& c, const VariableChoice& choice) {
  if (choice.options.empty()) return {};
  Typed value = value_of(c, *choice.options.front().second);
  std::vector<ExprId> fits;
  for (const auto& [item, symbol] : choice.options) {
    if (symbol->kind == NameKind::variable) c.read_variables.insert(symbol->index);
    if (item == Noun::none) return value;
    const Typed option = value_of(c, *symbol);
    fits.push_back(c.code.is(choice.noun.expr, item));
    value.expr = c.code.apply(Op::choose, fits.back(), option.expr, value.expr);
    value.low = std::min(value.low, option.low);
    value.high = std::max(value.high, option.high);
  }
  value.present = c.code.any(fits);
  return value;
}

ItemFlag read_item_flag(Tokens& tokens) {
  static constexpr std::array<std::string_view, 4> flags{"worn", "open", "locked", "lit"};
  const bool wanted = !tokens.accept("not");
  return {Field{tokens.expect_one_of(flags, "an item's state").value_or(0)}, wanted};
}

ExprId place_is(Compilation& c, PlaceKind kind) {
  return c.code.is(c.code.property(Property::kind, c.code.variable(c.world.player.place)), kind);
}

const Let* find_let(const Scope& scope, const std::string& key) {
  const Let* innermost = nullptr;
  for (const Let& let : scope.lets) {
    if (let.name.key == key) innermost = &let;
  }
  return innermost;
}

bool has_room_for_let(Tokens& tokens, const Scope& scope, SourcePos pos) {
  if (std::ssize(scope.lets) < limits::lets) return true;
  tokens.fail(pos, fmt::format("this passes the limit of {} 'let's at a time", limits::lets));
  return false;
}

std::optional<int> find_list_value(const Compilation& c, int variable, const std::string& key) {
  const std::vector<std::string>& values = c.world.variables[VarId{variable}].values;
  const auto found =
      std::ranges::find(values, key, [](const std::string& value) { return fold_name(value); });
  return found == values.end() ? std::nullopt : std::optional(static_cast<int>(found - values.begin()));
}

}  // namespace faden::compiler
