#include <fmt/core.h>

#include <algorithm>

#include "compile/effects.hpp"
#include "compile/followers.hpp"
#include "compile/numbers.hpp"
#include "compile/operands.hpp"
#include "compile/passes.hpp"
#include "compile/statements.hpp"
#include "compile/ways.hpp"

// Joins rules, built-in verbs and the blocks that follow a turn into one program for each move.
namespace faden::compiler {
namespace {

// The rules of one phase in the order in which they are tried: the first noun's, the second's, the place's,
// the rest.
StmtId dispatch(Compilation& c, const std::vector<const Rule*>& rules, Phase phase) {
  Builder& code = c.code;
  const ExprId place =
      phase == Phase::after ? code.local(Local::origin) : code.variable(c.world.player.place);
  const std::array keys{code.local(Local::noun1), code.local(Local::noun2), place};
  std::array<std::map<int, std::vector<StmtId>>, 4> groups;
  for (const Rule* rule : rules) {
    if (rule->phase == phase) groups[number(rule->owner)][rule->owner_index].push_back(rule->code);
  }
  std::vector<StmtId> parts;
  for (std::size_t owner = 0; owner < keys.size(); ++owner) {
    std::vector<Case> cases;
    for (const auto& [index, bodies] : groups[owner]) cases.push_back({index, code.sequence(bodies)});
    parts.push_back(code.select(keys[owner], std::move(cases)));
  }
  parts.push_back(code.sequence(groups[number(Rule::Owner::story)][0]));
  return code.sequence(parts);
}

StmtId unless_ended(Compilation& c, StmtId body) {
  return body == StmtId::nothing ? body
                                 : c.code.branch(place_is(c, PlaceKind::ending), {}, c.code.travel(body));
}

StmtId each_unless_ended(Compilation& c, std::vector<StmtId> blocks) {
  for (StmtId& block : blocks) block = unless_ended(c, block);
  return c.code.sequence(blocks);
}

StmtId every_turn(Compilation& c) {
  if (c.every_turn.empty()) return {};
  c.world.turn_begins = c.world.sites.add({SiteKind::turn});
  c.world.turn_ends = c.world.sites.add({SiteKind::turn});
  std::vector<StmtId> parts{c.code.site(*c.world.turn_begins, {})};
  for (const TurnBlock& block : c.every_turn) {
    parts.push_back(unless_ended(c, block.program));
    c.world.turn_blocks.push_back({parts.back(), block.pos});
  }
  parts.push_back(c.code.site(*c.world.turn_ends, {}));
  return c.code.sequence(parts);
}

StmtId close_page_without_choices(Compilation& c) {
  std::vector<Case> pages;
  pages.reserve(c.world.pages.size());
  for (const PlaceId page : c.world.pages)
    pages.push_back({number(page), c.code.branch(offers_a_choice(c, page), {}, close_page(c))});
  return c.code.select(c.code.variable(c.world.player.page), std::move(pages));
}

// After a step on a map the scene is told last, when all that walks there has moved.
StmtId show_new_tile(Compilation& c) {
  Builder& code = c.code;
  const ExprId has_stepped = code.is(code.local(Local::departed), stepped);
  const ExprId is_shown = code.is(code.variable(c.world.player.page), no_page);
  return code.narrate(code.branch(code.all({has_stepped, is_shown}), code.announce(Tell::scene)));
}

void assemble_verb(Compilation& c, Verb& verb, const std::vector<const Rule*>& rules) {
  Builder& code = c.code;
  const StmtId action = code.sequence({bind_number(c, verb), dispatch(c, rules, Phase::before),
                                       dispatch(c, rules, Phase::on), builtin_verb(c, verb)});
  std::vector<StmtId> parts{code.travel(code.block(Label::action, action))};
  if (const StmtId after = dispatch(c, rules, Phase::after); after != StmtId::nothing) {
    const ExprId has_left =
        verb.direction ? code.negation(code.is(code.local(Local::departed), 0)) : ExprId::one;
    parts.insert(parts.begin(), code.bind(Local::origin, code.variable(c.world.player.place)));
    parts.push_back(code.branch(code.all({code.local(Local::succeeded), has_left}),
                                unless_ended(c, code.sequence({bind_number(c, verb), after}))));
  }
  parts.push_back(c.world.end_of_turn);
  if (verb.direction && !c.world.maps.empty()) parts.push_back(show_new_tile(c));
  verb.program = code.sequence(parts);
  if (verb.builtin == Builtin::lock || verb.builtin == Builtin::unlock) {
    const ExprId holds_key = code.in_hands(code.property(Property::key, code.local(Local::noun1)));
    const ExprId is_own_key =
        code.equal(code.property(Property::key, code.local(Local::noun1)), code.local(Local::noun1));
    verb.offered = code.any(
        {code.negation(code.all({code.is(code.local(Local::noun2), Noun::none), holds_key})), is_own_key});
  }
}

void list_exits(Compilation& c) {
  for (const auto& [way, exit] : c.exits) {
    c.world.places[way.second].exits.push_back(way.first);
    if (const auto to = exit.leads_to()) c.world.places[way.second].neighbours.emplace_back(way.first, *to);
    if (!exit.rival) continue;
    c.diagnostics.report(*exit.rival,
                         fmt::format("'{}' from '{}' leads back to '{}' already", name_of(way.first),
                                     c.world.places[way.second].name, c.world.places[*exit.way_back_to].name),
                         "choose another direction, or write '->'");
  }
}

}  // namespace

void assemble(Compilation& c) {
  World& world = c.world;
  Builder& code = c.code;
  list_exits(c);
  const StmtId settle = code.sequence(
      {each_unless_ended(c, c.whenever), code.sequence(c.after_each_move), close_page_without_choices(c)});
  world.end_of_turn = code.sequence({c.after_action, every_turn(c), settle});
  for (const PlaceId place : world.places.ids()) hide_shadowed_answers(c, place);

  Table<VerbId, std::vector<const Rule*>> rules(world.verbs.size());
  for (const Rule& rule : c.rules) {
    for (const VerbId verb : rule.verbs) rules[verb].push_back(&rule);
  }
  for (const VerbId verb : world.verbs.ids()) assemble_verb(c, world.verbs[verb], rules[verb]);
  for (Choice& choice : world.choices) {
    const bool is_turn = world.places[choice.place].kind != PlaceKind::page;
    const StmtId action = code.sequence({is_turn ? StmtId::nothing : c.after_action, choice.program});
    choice.program = code.sequence({code.travel(action), is_turn ? world.end_of_turn : settle});
  }
  world.open_page =
      code.travel(code.sequence({c.after_action, jump_to(c, code.local(Local::noun1), world.pos)}));
  world.setup = code.sequence({code.sequence(c.first_values), code.sequence(c.draws)});
  world.opening = code.sequence({world.setup, c.after_action, c.opening_prose,
                                 code.travel(jump_to(c, code.constant(world.start), world.pos)), settle,
                                 note_all_company(c)});
}

}  // namespace faden::compiler
