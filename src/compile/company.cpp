#include "compile/company.hpp"

#include <set>

namespace faden::compiler {
namespace {

// Programs have no loops, so the test names each item that could hold another. Any item can be moved into, so
// this looks ahead at every `move` and `walk`.
std::vector<ItemId> find_holders(Compilation& c) {
  std::set<ItemId> named;
  bool may_be_any = false;
  for_each_line(c, [&](const Line& line) {
    if (keyword_of(line) != "move" && keyword_of(line) != "walk") return;
    Tokens tokens(line, c);
    Token last;
    while (!tokens.at_end()) last = tokens.next();
    const Symbol* symbol = find_symbol(c.names, last.key);
    if (symbol != nullptr && symbol->kind == NameKind::item) named.insert(ItemId{symbol->index});
    may_be_any |= symbol != nullptr ? symbol->kind == NameKind::kind
                                    : last.key != "player" && last.key != "here" && last.key != "nowhere";
  });
  for (const ItemSource& item : c.items) {
    for (const Location start : item.starts) named.insert(holder_at(c.world, start));
  }
  std::vector<ItemId> holders;
  for (const ItemId id : c.world.items.ids()) {
    const Item& item = c.world.items[id];
    if (may_be_any || named.contains(id) || item.is(Trait::container) || item.is(Trait::surface))
      holders.push_back(id);
  }
  return holders;
}

// The item itself, and each that it may lie in, with the condition that it does.
std::vector<std::pair<ExprId, ExprId>> wrappers_of(Compilation& c, ExprId item) {
  Builder& code = c.code;
  if (!c.holders) c.holders = find_holders(c);
  std::vector<std::pair<ExprId, ExprId>> wrappers{{item, ExprId::one}};
  for (const ItemId id : *c.holders) {
    const ExprId holder = code.constant(id);
    if (code.equal(holder, item) != ExprId::one)
      wrappers.emplace_back(holder, code.apply(Op::encloses, holder, code.field(item, Field::location)));
  }
  return wrappers;
}

// Of a room or tile.
ExprId stands_at(Compilation& c, ExprId item, ExprId location) {
  Builder& code = c.code;
  std::vector<ExprId> ways{
      code.all({code.apply(Op::has, item), code.equal(location, code.variable(c.world.player.here))})};
  for (const auto& [wrapper, wraps] : wrappers_of(c, item))
    ways.push_back(code.all({wraps, code.apply(Op::lies_in, wrapper, location)}));
  return code.any(ways);
}

ExprId is_with_player(Compilation& c, ExprId item) {
  Builder& code = c.code;
  const ExprId here = code.variable(c.world.player.here);
  return code.any({code.apply(Op::has, item),
                   code.all({code.negation(code.is(here, Location::nowhere)), stands_at(c, item, here)})});
}

// Whether `other` stands where `item`, or what it lies in, does. That is no one location for a door.
ExprId has_joined(Compilation& c, ExprId item, ExprId other) {
  Builder& code = c.code;
  const ExprId last_inside = code.constant(number(location_of(c.world, PlaceId{0})) - 1);
  std::vector<ExprId> locations;
  for (const auto& [wrapper, wraps] : wrappers_of(c, item))
    locations.push_back(code.apply(Op::choose, wraps, code.field(wrapper, Field::location), ExprId::zero));
  // Places and tiles come after all other locations.
  const ExprId outermost = code.fold(Op::maximum, locations);
  return code.all({code.apply(Op::greater, outermost, last_inside), stands_at(c, other, outermost)});
}

}  // namespace

ExprId are_together(Compilation& c, std::optional<ExprId> first, std::optional<ExprId> second) {
  if (!first && !second) return ExprId::one;
  if (!first || !second) return is_with_player(c, first ? *first : *second);
  return c.code.any({c.code.all({is_with_player(c, *first), is_with_player(c, *second)}),
                     has_joined(c, *first, *second), has_joined(c, *second, *first)});
}

}  // namespace faden::compiler
