#include "compile/menus.hpp"

#include <set>

#include "compile/pauses.hpp"
#include "compile/ways.hpp"

namespace faden::compiler {
namespace {

// A page can be opened over a menu, so its own have a variable of their own.
std::optional<VarId>& menu_in(Compilation& c, std::optional<PlaceId> place) {
  return c.menus[place && c.world.places[*place].kind == PlaceKind::page ? 1 : 0];
}

ExprId offers_any(Compilation& c, const Pause& pause) {
  std::vector<ExprId> offers;
  offers.reserve(pause.choices.size());
  for (const Choice& choice : pause.choices) offers.push_back(choice.offered);
  return c.code.any(offers);
}

void require_menu(Compilation& c, Choice& choice, VarId menu, Value value) {
  const ExprId is_open = c.code.is(c.code.variable(menu), value);
  choice.offered = c.code.all({is_open, choice.offered});
  if (choice.closed != ExprId::zero) choice.closed = c.code.all({is_open, choice.closed});
}

// The end of the turn may take away all that an open menu offers, or the player from its place.
StmtId lapse(Compilation& c, const Pause& pause, StmtId close, StmtId go_on) {
  Builder& code = c.code;
  const StmtId if_empty = code.branch(offers_any(c, pause), {}, code.travel(code.sequence({close, go_on})));
  const auto place = pause.whereabouts.place;
  if (!place) return if_empty;
  const bool is_page = c.world.places[*place].kind == PlaceKind::page;
  return code.branch(code.is(code.variable(is_page ? c.world.player.page : c.world.player.place), *place),
                     if_empty, close);
}

}  // namespace

StmtId read_menu(Compilation& c, const Lines& group, const Scope& scope) {
  Builder& code = c.code;
  const Line& first = *group.front();
  Pause& pause = add_pause(c, first, scope, Tokens(first, c).peek(1).text);
  std::optional<VarId>& menu = menu_in(c, scope.whereabouts.place);
  if (!menu) {
    menu = c.world.variables.add({.name = &menu == c.menus.data() ? "menu" : "page_menu",
                                  .role = VarRole::system,
                                  .type = VarType::list,
                                  .pos = first.pos,
                                  .values = {""}});
    c.world.menus.push_back(*menu);
  }
  Variable& variable = c.world.variables[*menu];
  variable.values.push_back(pause.key);
  pause.menu_value = ++variable.high;

  const Scope waiting = while_paused(c, pause, scope);
  Scope resumed = scope;
  resumed.is_resumed = true;
  std::vector<WrittenChoice> choices;
  for (const Line* line : group) {
    Tokens tokens(*line, c);
    choices.push_back(read_choice(c, *line, tokens, waiting, resumed));
  }
  pause.choices = settle_group(c, std::move(choices));
  const StmtId ask =
      code.sequence({code.assign(*menu, code.constant(pause.menu_value)), code.leave(Label::travel)});
  return code.sequence(
      {keep_values(c, pause), code.branch(offers_any(c, pause), ask, forget_values(c, pause))});
}

void settle_menus(Compilation& c) {
  Builder& code = c.code;
  std::set<PlaceId> hosts;
  std::map<VarId, std::vector<Case>> lapses;
  for (const Pause& pause : c.pauses) {
    if (pause.choices.empty()) continue;
    const VarId menu = *menu_in(c, pause.whereabouts.place);
    const std::vector<PlaceId> places = places_of(c, pause);
    for (const PlaceId place : places) {
      if (!hosts.insert(place).second) continue;
      for (const ChoiceId own : c.world.places[place].choices) require_menu(c, c.world.choices[own], menu, 0);
    }
    const StmtId close = code.sequence({code.assign(menu, ExprId::zero), restore_values(c, pause)});
    const StmtId go_on = rest_of(c, pause);
    for (Choice choice : pause.choices) {
      require_menu(c, choice, menu, pause.menu_value);
      choice.program = code.sequence({close, choice.program, go_on});
      for (const PlaceId place : places) add_choice(c, place, choice);
    }
    if (!places.empty()) lapses[menu].push_back({pause.menu_value, lapse(c, pause, close, go_on)});
  }
  for (auto& [menu, cases] : lapses)
    c.after_each_move.push_back(code.select(code.variable(menu), std::move(cases)));
  for (const PlaceId place : c.world.places.ids()) {
    if (const auto menu = menu_in(c, place)) precede_arrival(c, place, code.assign(*menu, ExprId::zero));
  }
}

void hold_verbs_during_menus(Compilation& c) {
  const std::optional<VarId> menu = menu_in(c, std::nullopt);
  if (!menu) return;
  const ExprId is_closed = c.code.is(c.code.variable(*menu), 0);
  for (Verb& verb : c.world.verbs) verb.offered = c.code.all({is_closed, verb.offered});
}

}  // namespace faden::compiler
