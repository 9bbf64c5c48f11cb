#include "compile/routines.hpp"

#include <fmt/core.h>

#include "compile/effects.hpp"
#include "compile/expressions.hpp"
#include "compile/operands.hpp"
#include "compile/passes.hpp"
#include "compile/statements.hpp"

namespace faden::compiler {
namespace {

StmtId expand_routine(Compilation& c, int index, Scope scope) {
  Routine& routine = c.routines[index];
  routine.is_called = true;
  scope.routines.push_back(index);
  scope.owner = "routine " + routine.name;
  scope.site.reset();
  const SiteId site = enter_site(c, *routine.line, SiteKind::routine, scope);
  return c.code.site(site, read_statements(c, lines_of(*routine.line), scope));
}

// A parameter has no type, so a list's value tells its list by its name alone.
Typed list_named_by(Compilation& c, Tokens& tokens, const Scope& scope) {
  const Token name = tokens.peek();
  Typed list;
  const bool stands_alone = tokens.peek(1).key == "," || tokens.peek(1).key == ")";
  if (name.kind != Token::Kind::name || !stands_alone || find_symbol(c.names, name.key) != nullptr ||
      find_let(scope, name.key) != nullptr)
    return list;
  for (const VarId id : c.world.variables.ids()) {
    if (c.world.variables[id].role != VarRole::declared || !find_list_value(c, number(id), name.key))
      continue;
    if (list.type == Type::unknown) {
      list = {.type = Type::list, .variable = number(id)};
    } else if (c.world.variables[id].values != c.world.variables[VarId{list.variable}].values) {
      tokens.fail(name.pos, fmt::format("'{}' is a value of several lists", name.text),
                  "rename it in one of them");
    }
  }
  return list;
}

std::vector<Typed> read_arguments(Compilation& c, Tokens& tokens, const Scope& scope) {
  std::vector<Typed> arguments;
  if (!tokens.accept("(") || tokens.accept(")")) return arguments;
  do {
    const SourcePos pos = tokens.peek().pos;
    arguments.push_back(read_value_like(c, tokens, scope, list_named_by(c, tokens, scope)));
    if (arguments.back().type == Type::text)
      tokens.fail(pos, "a text cannot be an argument", "use it directly");
  } while (tokens.accept(","));
  tokens.expect(")");
  return arguments;
}

}  // namespace

void read_parameters(Compilation& c, Declaration& routine) {
  Tokens& tokens = routine.rest;
  Scope scope;
  if (tokens.accept("(") && !tokens.accept(")")) {
    do {
      const auto name = tokens.expect_name("a name");
      if (!name || !may_name_value(c, tokens, scope, *name)) break;
      if (find_let(scope, name->key) != nullptr)
        tokens.fail(name->pos, fmt::format("'{}' is in this list twice", name->text), "remove one");
      scope.lets.push_back({*name, {}, {}});
      c.routines[routine.index].parameters.push_back(*name);
    } while (tokens.accept(","));
    tokens.expect(")");
  }
  c.routines[routine.index].has_bad_parameters = tokens.failed();
  tokens.expect_end();
}

StmtId read_do(Compilation& c, const Line& line, Tokens& tokens, Scope scope) {
  const Symbol* symbol = expect_symbol(c, tokens, c.routine_names, {NameKind::routine});
  if (symbol == nullptr) return {};
  const Routine& routine = c.routines[symbol->index];
  const std::vector<Typed> arguments = read_arguments(c, tokens, scope);
  if (routine.has_bad_parameters) return {};
  if (std::ranges::find(scope.routines, symbol->index) != scope.routines.end()) {
    tokens.fail(line.pos, fmt::format("the routine '{}' would run itself", symbol->name),
                "to repeat something, jump to a passage");
  } else if (arguments.size() != routine.parameters.size()) {
    tokens.fail(line.pos, fmt::format("the routine '{}' takes {} in brackets, but is given {}", symbol->name,
                                      routine.parameters.size(), arguments.size()));
  }
  if (tokens.failed() || !descend(c, scope, line.pos) || !may_copy(c, *routine.line, line.pos)) return {};
  std::vector<StmtId> parts;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (!has_room_for_let(tokens, scope, line.pos)) return {};
    const Token& name = routine.parameters[index];
    // What is fixed stays so, or a `move` of a parameter would let every item move.
    if (c.world.code[arguments[index].expr].op == Op::constant)
      scope.lets.push_back({name, free_local(scope), arguments[index]});
    else
      parts.push_back(bind_let(c, scope, name, arguments[index]));
  }
  parts.push_back(expand_routine(c, symbol->index, std::move(scope)));
  return c.code.sequence(parts);
}

void read_uncalled_routines(Compilation& c) {
  for (int index = 0; index < std::ssize(c.routines); ++index) {
    if (c.routines[index].is_called) continue;
    Scope scope{.may_ask = true, .lacks_caller = true};
    for (const Token& name : c.routines[index].parameters)
      scope.lets.push_back({name, free_local(scope), {}});
    expand_routine(c, index, std::move(scope));
  }
}

}  // namespace faden::compiler
