#include "compile/offers.hpp"

#include "compile/types.hpp"

namespace faden::compiler {

void offer_symbols(const Tokens& tokens, const Namespace& space, NameKind kind) {
  if (!tokens.at_cursor()) return;
  for (const auto& [key, symbol] : space) {
    if (symbol.kind == kind && key.find('.') == std::string::npos) tokens.offer(symbol.name, kind);
  }
}

void offer_item_variables(const Compilation& c, const Tokens& tokens, std::optional<ItemId> item) {
  if (!tokens.at_cursor()) return;
  for (const auto& [key, symbol] : c.names) {
    const std::size_t dot = key.find('.');
    if (dot != std::string::npos && (!item || key.substr(0, dot) == c.items[*item].key))
      tokens.offer(symbol.name, NameKind::variable);
  }
}

void offer_values(const Compilation& c, const Tokens& tokens, const Scope& scope, const Typed& model) {
  if (!tokens.at_cursor()) return;
  const auto fits = [&](Type type) { return model.type == Type::unknown || model.type == type; };
  for (const Let& let : scope.lets) {
    if (fits(let.value.type)) tokens.offer(let.name.text, NameKind::variable);
  }
  for (const auto& [key, symbol] : c.names) {
    if (symbol.kind == NameKind::variable && key.find('.') == std::string::npos &&
        fits(type_of(c.world.variables[VarId{symbol.index}].type))) {
      tokens.offer(symbol.name, NameKind::variable);
    }
  }
  if (fits(Type::number) || fits(Type::truth)) offer_symbols(tokens, c.names, NameKind::constant);
  if (model.type == Type::noun) offer_symbols(tokens, c.topics, NameKind::topic);
  if (model.type == Type::place) offer_symbols(tokens, c.names, NameKind::place);
  if (model.type != Type::list) return;
  for (const std::string& value : values_of(c, model)) tokens.offer(value, NameKind::value);
}

}  // namespace faden::compiler
