#include "compile/calls.hpp"

#include <fmt/core.h>

#include <set>

#include "compile/effects.hpp"
#include "compile/operands.hpp"
#include "compile/pauses.hpp"
#include "compile/statements.hpp"
#include "world/walkable.hpp"

namespace faden::compiler {
namespace {

// The values of `CallVariables::transfer`. A call adds the index of its pause.
constexpr int returning = 1;
constexpr int calling = 2;
constexpr Value no_caller = -1;

struct Callee {
  VarId caller;  // which of `pauses`, from 1
  VarId depth;   // of its open call, or 0
  VarId below;   // what `return_to` was before it
  std::vector<int> pauses{};
};

VarId add_place_variable(Compilation& c, std::string name) {
  return c.world.variables.add({.name = std::move(name),
                                .role = VarRole::system,
                                .type = VarType::place,
                                .low = no_caller,
                                .high = c.world.places.size() - 1,
                                .first = no_caller});
}

bool stands_in_page(const Compilation& c, const Scope& scope) {
  return scope.whereabouts.place && c.world.places[*scope.whereabouts.place].kind == PlaceKind::page;
}

bool calls_lead(const Compilation& c, PlaceId from, PlaceId to) {
  std::set<PlaceId> seen{from};
  for (std::vector<PlaceId> open{from}; !open.empty();) {
    const PlaceId place = open.back();
    open.pop_back();
    const auto callees = c.callees.find(place);
    if (callees == c.callees.end()) continue;
    std::ranges::copy_if(callees->second, std::back_inserter(open),
                         [&](PlaceId next) { return seen.insert(next).second; });
  }
  return seen.contains(to);
}

std::map<PlaceId, Callee> declare_callees(Compilation& c) {
  std::map<PlaceId, Callee> callees;
  for (int index = 0; index < std::ssize(c.pauses); ++index) {
    const Pause& pause = c.pauses[index];
    if (!pause.callee || pause.is_unused) continue;
    const auto [entry, is_new] = callees.try_emplace(*pause.callee);
    Callee& callee = entry->second;
    if (is_new) {
      const std::string& name = c.world.places[*pause.callee].name;
      callee = {c.world.variables.add({.name = "caller:" + name,
                                       .role = VarRole::system,
                                       .type = VarType::list,
                                       .pos = pause.pos,
                                       .values = {""}}),
                c.world.variables.add({.name = "depth:" + name, .role = VarRole::system}),
                add_place_variable(c, "below:" + name)};
    }
    callee.pauses.push_back(index);
    c.world.variables[callee.caller].values.push_back(pause.key);
    ++c.world.variables[callee.caller].high;
  }
  const auto count = static_cast<Value>(callees.size());
  for (const auto& [place, callee] : callees) c.world.variables[callee.depth].high = count;
  c.world.variables[c.calls->open].high = count;
  c.world.variables[c.calls->transfer].high = calling + static_cast<Value>(c.pauses.size());
  return callees;
}

StmtId close_call(Compilation& c, const Callee& callee) {
  Builder& code = c.code;
  return code.sequence({code.assign(callee.caller, ExprId::zero), code.assign(callee.depth, ExprId::zero),
                        code.assign(callee.below, code.constant(no_caller))});
}

// Drops the calls that lie deeper than `open` says.
StmtId drop_deeper_calls(Compilation& c, const std::map<PlaceId, Callee>& callees) {
  Builder& code = c.code;
  std::vector<StmtId> steps;
  for (const auto& [place, callee] : callees) {
    std::vector<StmtId> drop{close_call(c, callee)};
    for (const int index : callee.pauses) drop.push_back(forget_values(c, c.pauses[index]));
    steps.push_back(
        code.branch(code.apply(Op::greater, code.variable(callee.depth), code.variable(c.calls->open)),
                    code.sequence(drop)));
  }
  return code.sequence(steps);
}

// A call of a passage whose call is still open takes the place of that one.
StmtId open_call(Compilation& c, const Callee& callee, StmtId drop_deeper) {
  Builder& code = c.code;
  const auto [transfer, open, return_to] = *c.calls;
  // The player's place, in a form that a map of the story does not take for a way to every place.
  const ExprId anywhere =
      code.property(Property::place, code.property(Property::landing, code.variable(c.world.player.place)));
  std::vector<Case> callers;
  for (const int index : callee.pauses) {
    const auto place = c.pauses[index].whereabouts.place;
    callers.push_back(
        {calling + index, code.sequence({code.assign(callee.caller, code.constant(std::ssize(callers) + 1)),
                                         code.assign(return_to, place ? code.constant(*place) : anywhere)})});
  }
  const StmtId push = code.sequence({code.assign(callee.below, code.variable(return_to)),
                                     code.assign(open, code.apply(Op::add, code.variable(open), ExprId::one)),
                                     code.assign(callee.depth, code.variable(open))});
  const StmtId replace = code.sequence({code.assign(open, code.variable(callee.depth)), drop_deeper});
  return code.branch(code.apply(Op::greater, code.variable(transfer), code.constant(returning)),
                     code.sequence({code.branch(code.is(code.variable(callee.depth), 0), push, replace),
                                    code.select(code.variable(transfer), std::move(callers)),
                                    code.assign(transfer, ExprId::zero)}));
}

// For each place, what goes on after those calls of this passage that can be made there.
void add_resumptions(Compilation& c, const Callee& callee,
                     std::map<PlaceId, std::vector<StmtId>>& resumptions) {
  Builder& code = c.code;
  const VarId open = c.calls->open;
  const StmtId pop = code.sequence(
      {code.assign(c.calls->return_to, code.variable(callee.below)),
       code.assign(open, code.apply(Op::subtract, code.variable(open), ExprId::one)), close_call(c, callee)});
  std::map<PlaceId, std::vector<Case>> cases;
  Number caller = 0;
  for (const int index : callee.pauses) {
    const Pause& pause = c.pauses[index];
    const Case resume{++caller, code.sequence({pop, restore_values(c, pause), rest_of(c, pause),
                                               code.leave(Label::travel)})};
    for (const PlaceId place : places_of(c, pause)) cases[place].push_back(resume);
  }
  const ExprId is_innermost = code.equal(code.variable(callee.depth), code.variable(open));
  for (auto& [place, callers] : cases)
    resumptions[place].push_back(
        code.branch(is_innermost, code.select(code.variable(callee.caller), std::move(callers))));
}

// The place is shown again, but not entered.
StmtId come_back(Compilation& c, PlaceId place) {
  Builder& code = c.code;
  const Player& player = c.world.player;
  const bool is_described = is_walkable(c.world.places[place].kind);
  return code.sequence({code.assign(player.page, code.constant(no_page)),
                        code.assign(player.place, code.constant(place)),
                        code.announce(is_described ? Tell::resumed : Tell::heading, code.constant(place)),
                        code.announce(Tell::paragraph_end)});
}

}  // namespace

void declare_calls(Compilation& c) {
  bool has_call = false;
  for_each_line(c, [&](const Line& line) { has_call |= keyword_of(line) == "call"; });
  if (!has_call) return;
  c.calls = {c.world.variables.add({.name = "transfer", .role = VarRole::system}),
             c.world.variables.add({.name = "calls", .role = VarRole::system}),
             add_place_variable(c, "return_to")};
}

StmtId read_call(Compilation& c, const Line& line, Tokens& tokens, const Scope& scope) {
  const SourcePos pos = tokens.peek().pos;
  const auto callee = expect_place(c, tokens);
  if (!callee) return {};
  const Place& place = c.world.places[*callee];
  const auto caller = scope.whereabouts.place;
  if (place.kind != PlaceKind::passage)
    tokens.fail(pos, "only a passage can be called", "jump to other places with '->'");
  else if (stands_in_page(c, scope))
    tokens.fail(line.pos, "a page cannot call a passage, which would close it", "write a routine");
  else if (caller && calls_lead(c, *callee, *caller))
    tokens.fail(line.pos, fmt::format("the passage '{}' would call itself", place.name),
                "to repeat something, jump to a passage");
  if (tokens.failed()) return {};
  if (caller) c.callees[*caller].insert(*callee);
  const ExprId transfer = c.code.constant(calling + std::ssize(c.pauses));
  Pause& pause = add_pause(c, line, scope, place.name);
  pause.callee = callee;
  return c.code.sequence({keep_values(c, pause), c.code.assign(c.calls->transfer, transfer),
                          jump_to(c, c.code.constant(*callee), line.pos)});
}

StmtId read_return(Compilation& c, const Line& line, const Scope& scope) {
  if (!c.calls || stands_in_page(c, scope)) return go_back(c);
  Builder& code = c.code;
  const ExprId return_to = code.variable(c.calls->return_to);
  return code.branch(code.is(return_to, no_caller), go_back(c),
                     code.sequence({code.assign(c.calls->transfer, code.constant(returning)),
                                    jump_to(c, return_to, line.pos)}));
}

void settle_calls(Compilation& c) {
  if (!c.calls) return;
  Builder& code = c.code;
  const auto [transfer, open, return_to] = *c.calls;
  const std::map<PlaceId, Callee> callees = declare_callees(c);
  const StmtId drop_deeper = drop_deeper_calls(c, callees);
  const StmtId drop_all =
      code.branch(code.is(code.variable(open), 0), {},
                  code.sequence({code.assign(open, ExprId::zero),
                                 code.assign(return_to, code.constant(no_caller)), drop_deeper}));
  std::map<PlaceId, std::vector<StmtId>> resumptions;
  for (const auto& [place, callee] : callees) {
    precede_arrival(c, place, open_call(c, callee, drop_deeper));
    add_resumptions(c, callee, resumptions);
  }
  // A save from before an edit can name a call that is gone. Its `return` then enters the place anew.
  const StmtId begin_anew = code.branch(code.is(code.variable(transfer), returning),
                                        code.sequence({code.assign(transfer, ExprId::zero), drop_all}));
  for (const PlaceId place : c.world.places.ids()) {
    precede_arrival(
        c, place,
        code.sequence({begin_anew, is_walkable(c.world.places[place].kind) ? drop_all : StmtId::nothing}));
  }
  for (const auto& [place, steps] : resumptions) {
    const StmtId resume = code.sequence(
        {code.assign(transfer, ExprId::zero), come_back(c, place), code.sequence(steps), drop_all});
    precede_arrival(c, place, code.branch(code.is(code.variable(transfer), returning), resume));
  }
  // `back` reaches a room without an arrival.
  if (has_walkable_place(c.world))
    c.after_each_move.push_back(code.branch(place_is(c, PlaceKind::passage), {}, drop_all));
}

}  // namespace faden::compiler
