#include <fmt/core.h>

#include "compile/passes.hpp"
#include "compile/prose.hpp"

// An item's `first`.
namespace faden::compiler {
namespace {

const Line* find_introduction(Compilation& c, ItemId id) {
  const Line* found = nullptr;
  for (const Line* ancestor : c.items[id].lineage) {
    for (const Line& line : ancestor->block) {
      if (keyword_of(line) != "first") continue;
      if (found != nullptr)
        c.diagnostics.report(line.pos, fmt::format("'{}' is given twice", "first"), "remove one");
      found = &line;
    }
    if (found != nullptr) break;
  }
  return found;
}

void read_introduction(Compilation& c, ItemId id, const Line& line) {
  Builder& code = c.code;
  Item& item = c.world.items[id];
  Tokens tokens(line, c);
  tokens.next();
  const Quoted words = tokens.expect_string("a text").value_or(Quoted{});
  tokens.expect_end();
  expect_no_block(c, line);
  const StmtId paragraph_end = code.announce(Tell::paragraph_end);
  item.introduction = code.sequence(
      {paragraph_end, read_caption(c, words, {.owner = item.name, .self = id}, &line).code, paragraph_end});

  // Where it started, until it has once been elsewhere. Only narration reads that, so no search needs it.
  const VarId home = c.world.variables.add({.name = item.name + ".home",
                                            .role = VarRole::system,
                                            .type = VarType::location,
                                            .high = location_count(c.world) - 1,
                                            .is_fact = false,
                                            .pos = line.pos});
  const ExprId location = code.variable(item.field(Field::location));
  item.is_unmoved = code.equal(location, code.variable(home));
  c.draws.push_back(code.assign(home, location));
  c.after_each_move.push_back(
      code.narrate(code.branch(item.is_unmoved, {}, code.assign(home, code.constant(Location::nowhere)))));
}

}  // namespace

void read_introductions(Compilation& c) {
  for (const ItemId id : c.items.ids()) {
    if (const Line* line = find_introduction(c, id)) read_introduction(c, id, *line);
  }
}

}  // namespace faden::compiler
