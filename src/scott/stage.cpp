#include "scott/stage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace faden::scott {

Stage::Stage(World& target, const Database& database, bool can_be_won)
    : world(target), data(database), code(target.code) {
  world.start = PlaceId{data.start_room};
  if (data.carry_limit >= 0) world.carry = data.carry_limit;
  add_player();
  add_items();
  if (is_item(world, lamp_item) && data.lamp_time >= 0)
    lamp_time = declared({.name = "light", .low = -1, .high = data.lamp_time, .first = data.lamp_time});
  items_here_ = list_items(here(), "I can also see: ", "");
  inventory_ = list_items(location(carried), "I'm carrying: ", "I'm carrying nothing.");
  for (const Room& room : data.rooms) add_room(room);
  game_over_ = add_ending("game_over", can_be_won ? Outcome::lose : Outcome::end);
  win_ = can_be_won ? add_ending("win", Outcome::win) : game_over_;
  world.variables[world.player.place].high = world.places.size() - 1;
  Variable& here = world.variables[world.player.here];
  here.high = location_count(world) - 1;
}

void Stage::add_player() {
  const auto add = [&](std::string name, VarType type, Value first) {
    const Value low = std::min(first, 0);
    return world.variables.add({std::move(name), VarRole::system, type, low, low, first});
  };
  world.player = {add("place", VarType::place, data.start_room), add("here", VarType::location, 0),
                  add("page", VarType::place, no_page), add("gave_up", VarType::truth, 0)};
}

void Stage::add_items() {
  for (const Thing& thing : data.things) {
    Item item{{.name = fmt::format("item{}", world.items.size()), .pos = thing.pos}, bit(Trait::proper)};
    item.shown = trim(thing.text).empty() ? item.name : trim(thing.text);
    std::ranges::replace(item.shown, '\n', ' ');
    item.first_field = VarId{world.variables.size()};
    for (const std::string_view field : {"location", "open", "locked", "lit"}) {
      const Value value = field == "lit" && world.items.size() == lamp_item ? 1 : 0;
      world.variables.add({fmt::format("{}.{}", item.name, field), VarRole::item_field,
                           field == "location" ? VarType::location : VarType::truth, value, value, value,
                           true, thing.pos});
    }
    world.items.add(std::move(item));
  }
  for (const ItemId id : world.items.ids()) {
    Variable& variable = world.variables[world.items[id].field(Field::location)];
    const Number start = world.code[location(data.things[number(id)].location)].value;
    variable.low = variable.high = variable.first = static_cast<Value>(start);
  }
}

PlaceId Stage::add_place(Place place, std::vector<StmtId> arrival) {
  place.visited = world.variables.add(
      {.name = place.name, .role = VarRole::visited, .type = VarType::truth, .high = 1, .is_fact = false});
  place.site = world.sites.add({SiteKind::place, place.pos});
  arrival.push_back(code.assign(world.player.place, code.constant(world.places.size())));
  arrival.push_back(code.assign(place.visited, ExprId::one));
  place.arrival = code.site(place.site, code.sequence(arrival));
  return world.places.add(std::move(place));
}

void Stage::add_room(const Room& room) {
  const int index = world.places.size();
  Place place{.name = fmt::format("room{}", index), .pos = room.pos, .has_title = true};
  place.plain_title = room.text.starts_with('*') ? room.text.substr(1) : "I'm in a " + room.text;
  std::ranges::replace(place.plain_title, '\n', ' ');
  place.dark = code.variable(flag(dark_flag));
  place.title =
      code.narrate(code.branch(code.apply(Op::dark), code.tell_text("I can't see. It is too dark!", {}),
                               code.tell_text(place.plain_title, room.pos)));
  std::vector<std::string> exits;
  for (std::size_t way = 0; way < room.exits.size(); ++way) {
    if (room.exits[way] == 0) continue;
    place.exits.push_back(exit_directions[way]);
    exits.push_back(capitalized(name_of(exit_directions[way])));
  }
  const StmtId sights = code.sequence(
      {say(fmt::format("Obvious exits: {}.", exits.empty() ? "none" : join(exits, ", "))), items_here_});
  place.look = code.narrate(code.sequence(
      {code.announce(Tell::heading, code.constant(index)), code.branch(code.apply(Op::dark), {}, sights)}));
  add_place(std::move(place), {code.assign(world.player.here, location(index)), ask_for_look()});
}

PlaceId Stage::add_ending(std::string name, Outcome outcome) {
  const std::string title = outcome == Outcome::win ? "Well done" : "The game is now over";
  Place place{std::move(name), PlaceKind::ending, outcome, world.pos, true, title};
  place.title = code.narrate(code.tell_text(title, {}));
  place.look = code.announce(Tell::heading, code.constant(world.places.size()));
  return add_place(place, {place.look});
}

StmtId Stage::list_items(ExprId at, const std::string& lead, std::string_view if_none) {
  const ExprId has_begun = code.local(Local::first_let);
  const StmtId before_item =
      code.sequence({code.branch(has_begun, code.tell_text(" - ", {}), code.tell_text(lead, {})),
                     code.bind(Local::first_let, ExprId::one)});
  std::vector<StmtId> parts{code.bind(Local::first_let, ExprId::zero)};
  for (const ItemId item : world.items.ids()) {
    parts.push_back(code.branch(code.equal(location_of(number(item)), at),
                                code.sequence({before_item, code.tell_text(world.items[item].shown, {})})));
  }
  parts.push_back(code.branch(has_begun, {}, say(if_none)));
  parts.push_back(end_paragraph());
  return code.narrate(code.sequence(parts));
}

VarId Stage::declared(Variable variable) {
  const auto [entry, is_new] = variables_.try_emplace(variable.name);
  if (is_new) entry->second = world.variables.add(std::move(variable));
  return entry->second;
}

VarId Stage::flag(int index) {
  constexpr int flags = 32;
  return declared({.name = fmt::format("flag{}", index % flags), .type = VarType::truth});
}

VarId Stage::counter(std::string_view name) {
  const VarId id = declared({.name = std::string(name), .low = -1, .high = highest_count_});
  if (std::ranges::count(counters_, id) == 0) counters_.push_back(id);
  return id;
}

void Stage::let_counters_reach(Value value) {
  highest_count_ = std::max(highest_count_, value);
  for (const VarId id : counters_) world.variables[id].high = highest_count_;
}

VarId Stage::saved_room(std::string_view name) {
  return declared(
      {.name = std::string(name), .type = VarType::place, .high = static_cast<Value>(data.rooms.size()) - 1});
}

StmtId Stage::set(VarId variable, Value value) {
  world.variables[variable].high = std::max(world.variables[variable].high, value);
  return code.assign(variable, code.constant(value));
}

ExprId Stage::location(int room_or_carried) {
  if (room_or_carried == carried) return code.constant(Location::carried);
  // Games park items in rooms that they lack. Such an item is in play, but never at hand.
  if (room_or_carried >= std::ssize(data.rooms)) return code.constant(Location::nowhere);
  return code.constant(faden::location_of(world, PlaceId{room_or_carried}));
}

ExprId Stage::location_of(int item) {
  return code.variable(world.items[ItemId{item}].field(Field::location));
}

// The test is for equality, so a load that has passed the limit has no limit.
ExprId Stage::hands_are_full() {
  return world.carry ? code.is(code.apply(Op::hand_count), *world.carry) : ExprId::zero;
}

StmtId Stage::move(int item, ExprId to) {
  Variable& variable = world.variables[world.items[ItemId{item}].field(Field::location)];
  variable.low = 0;
  variable.high = location_count(world) - 1;
  return code.set_field(code.constant(item), Field::location, to);
}

// With no jump, since the action goes on afterwards.
StmtId Stage::enter(int room) { return world.places[PlaceId{room}].arrival; }

StmtId Stage::enter(ExprId room) {
  std::vector<Case> rooms;
  rooms.reserve(data.rooms.size());
  for (int index = 0; index < std::ssize(data.rooms); ++index) rooms.push_back({index, enter(index)});
  return code.site(world.sites.add({SiteKind::jump}), code.select(room, std::move(rooms)));
}

StmtId Stage::end(Outcome outcome, SourcePos pos) {
  return code.jump(code.constant(outcome == Outcome::win ? win_ : game_over_),
                   world.sites.add({SiteKind::jump, pos}));
}

StmtId Stage::say(std::string_view words) {
  if (trim(words).empty()) return {};
  return code.narrate(
      code.sequence({code.tell_text(std::string(trim(words)), {}), code.tell({Tell::line_end})}));
}

StmtId Stage::inventory() { return code.sequence({end_paragraph(), inventory_}); }

StmtId Stage::ask_for_look() { return code.narrate(code.bind(Local::departed, ExprId::one)); }

StmtId Stage::look_if_asked() {
  std::vector<Case> looks;
  for (const PlaceId id : IdRange<PlaceId>{static_cast<int>(data.rooms.size())})
    looks.push_back({number(id), world.places[id].look});
  return code.narrate(code.branch(code.local(Local::departed),
                                  code.select(code.variable(world.player.place), std::move(looks))));
}

}  // namespace faden::scott
