#include "compile/habits.hpp"

#include <fmt/core.h>

#include <set>

#include "compile/definitions.hpp"
#include "compile/effects.hpp"
#include "compile/expressions.hpp"
#include "compile/followers.hpp"
#include "compile/statements.hpp"

namespace faden::compiler {
namespace {

std::vector<PlaceId> read_haunts(Compilation& c, Tokens& tokens) {
  std::vector<PlaceId> places;
  do {
    if (const auto* region = accept_region(c, tokens))
      places.insert(places.end(), region->begin(), region->end());
    else if (const auto place = expect_place(c, tokens))
      places.push_back(*place);
  } while (tokens.accept(","));
  return places;
}

StmtId walk_to(Compilation& c, ItemId id, ExprId location) {
  const ExprId item = c.code.constant(id);
  return as_walk(c, item, c.code.set_field(item, Field::location, location),
                 Local{number(Local::first_let) + 1});
}

StmtId walk_to(Compilation& c, ItemId id, PlaceId place) {
  return walk_to(c, id, c.code.constant(property(c.world, Property::landing, number(place))));
}

StmtId patrol(Compilation& c, ItemId id, const std::vector<PlaceId>& stops, SourcePos pos) {
  Builder& code = c.code;
  const int count = static_cast<int>(stops.size());
  // From elsewhere, the first step leads to the first stop.
  const auto start = std::ranges::find_if(stops, [&](PlaceId stop) {
    return std::ranges::count(c.items[id].starts, location_of(c.world, stop)) > 0;
  });
  const VarId at =
      c.world.variables.add({.name = c.world.items[id].name + ".patrol",
                             .role = VarRole::system,
                             .high = count - 1,
                             .first = std::min(static_cast<int>(start - stops.begin()), count - 1),
                             .pos = pos});
  std::vector<Case> steps;
  steps.reserve(stops.size());
  for (const PlaceId stop : stops) steps.push_back({std::ssize(steps), walk_to(c, id, stop)});
  const ExprId next =
      code.apply(Op::remainder, code.apply(Op::add, code.variable(at), ExprId::one), code.constant(count));
  // Places and tiles come after all other locations.
  const ExprId is_away = code.apply(Op::less, code.variable(c.world.items[id].field(Field::location)),
                                    code.constant(location_of(c.world, PlaceId{0})));
  return code.branch(
      is_away, {}, code.sequence({code.assign(at, next), code.select(code.variable(at), std::move(steps))}));
}

// The die has one face for staying, and then one for each exit that is open.
StmtId stray(Compilation& c, ItemId id, const std::vector<const Exit*>& exits) {
  Builder& code = c.code;
  const ExprId face = code.local(Local::first_let);
  ExprId faces = ExprId::one;
  std::vector<StmtId> steps{StmtId::nothing};
  for (const Exit* exit : exits) {
    const ExprId is_open = exit->door ? code.field(code.constant(*exit->door), Field::open) : ExprId::one;
    faces = code.apply(Op::add, faces, is_open);
    steps.push_back(
        code.branch(code.all({is_open, code.equal(face, faces)}), walk_to(c, id, *exit->leads_to())));
  }
  ExprId die = ExprId::one;
  for (int sides = 2; sides <= std::ssize(exits) + 1; ++sides)
    die = code.apply(Op::choose, code.is(faces, sides), code.roll(1, sides), die);
  steps.front() = code.bind(Local::first_let, die);
  return code.sequence(steps);
}

StmtId wander(Compilation& c, ItemId id, const std::vector<PlaceId>& places) {
  const std::set<PlaceId> range(places.begin(), places.end());
  std::map<PlaceId, std::vector<const Exit*>> exits;
  for (const auto& [way, exit] : c.exits) {
    if (const auto to = exit.leads_to(); to && range.contains(*to)) exits[way.second].push_back(&exit);
  }
  std::vector<Case> rooms;
  rooms.reserve(exits.size());
  for (const auto& [room, ways] : exits)
    rooms.push_back({number(location_of(c.world, room)), stray(c, id, ways)});
  return c.code.select(c.code.variable(c.world.items[id].field(Field::location)), std::move(rooms));
}

TurnBlock read_habit(Compilation& c, ItemId id, const Line& line) {
  Tokens tokens(line, c);
  const std::string keyword = tokens.next().key;
  const std::vector<PlaceId> places = keyword == "follows" ? std::vector<PlaceId>{} : read_haunts(c, tokens);
  Scope scope{.owner = c.world.items[id].name, .self = id};
  const ExprId condition = tokens.accept("if") ? read_condition(c, tokens, scope) : ExprId::one;
  tokens.expect_end();
  expect_no_block(c, line);
  if (tokens.failed() || (keyword != "follows" && places.empty())) return {};
  let_change(c, id, Field::location);
  StmtId step{};
  if (keyword == "follows")
    step = c.code.branch(is_left_behind(c, id), walk_to(c, id, c.code.variable(c.world.player.here)));
  else
    step = keyword == "wanders" ? wander(c, id, places) : patrol(c, id, places, line.pos);
  const SiteId site = enter_site(c, line, SiteKind::every_turn, scope);
  const StmtId note = note_company(c, c.code.constant(id));
  if (keyword == "follows")
    return {c.code.sequence({c.code.branch(condition, c.code.site(site, step)), note}), line.pos};
  return {c.code.branch(condition, c.code.site(site, c.code.sequence({step, note}))), line.pos};
}

}  // namespace

std::vector<TurnBlock> read_habits(Compilation& c) {
  static constexpr std::array<std::string_view, 3> keywords{"patrols", "wanders", "follows"};
  std::vector<TurnBlock> blocks;
  for (const ItemId id : c.items.ids()) {
    std::map<std::string, const Line*> owners;  // by keyword; an item's own line replaces one that it copies
    for (const Line* ancestor : c.items[id].lineage) {
      for (const Line& line : ancestor->block) {
        const std::string keyword = keyword_of(line);
        if (!is_among(keyword, keywords)) continue;
        const auto [owner, is_new] = owners.try_emplace(keyword, ancestor);
        if (is_new)
          blocks.push_back(read_habit(c, id, line));
        else if (owner->second == ancestor)
          c.diagnostics.report(line.pos, fmt::format("'{}' is given twice", keyword), "remove one");
      }
    }
  }
  return blocks;
}

}  // namespace faden::compiler
