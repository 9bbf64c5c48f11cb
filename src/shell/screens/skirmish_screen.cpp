#include <algorithm>

#include "games/computer.hpp"
#include "games/route.hpp"
#include "shell/screens/screens.hpp"
#include "shell/screens/skirmish_play.hpp"

namespace faden::shell {
namespace {

constexpr int ticks_per_seen_order = 10;

bool is_decided(const SkirmishPlay& play) {
  const auto first = play.skirmish.sides.begin();
  const auto has_fallen = [](const games::Outlook& side) { return side.units.empty(); };
  return games::winner(play.skirmish) || std::all_of(first, first + play.people, has_fallen);
}

// Passes over those that can do no more, unless all are like that.
void choose_next_unit(SkirmishPlay& play, int step) {
  const games::Outlook& outlook = play.skirmish.sides[play.viewer];
  const int count = static_cast<int>(outlook.units.size());
  const auto now = static_cast<int>(chosen_unit(play) - outlook.units.data());
  play.chosen = outlook.units[wrapped(now + step, count)].role;
  play.aim = 0;
  for (int tried = 1; tried <= count; ++tried) {
    const games::Unit& unit = outlook.units[wrapped(now + step * tried, count)];
    if (unit.steps == 0 && games::targets(outlook, unit).empty()) continue;
    play.chosen = unit.role;
    return;
  }
}

// Plays the computer's orders up to one that the only person at the screen can see. With several people
// nobody may watch, and it goes on to the next person's turn.
void let_computer_play(SkirmishPlay& play) {
  games::Skirmish& game = play.skirmish;
  while (is_computers_turn(play) && !is_decided(play)) {
    const games::Outlook before = game.sides[play.viewer];
    games::obey(game, games::choose_order(game.sides[game.turn]));
    const games::Outlook& after = game.sides[play.viewer];
    const bool shot = after.shots != before.shots;
    if (play.people == 1 && (shot || after.contacts != before.contacts)) {
      play.wait = ticks_per_seen_order * (shot ? 4 : 1);
      return;
    }
  }
  if (is_decided(play)) return;
  play.viewer = game.turn;
  play.chosen = game.sides[game.turn].units.front().role;
  play.curtain_due = play.people > 1;
}

void fire(SkirmishPlay& play, grid::Point target) {
  if (games::obey(play.skirmish, games::Shoot{play.chosen, target})) choose_next_unit(play, 1);
}

// A click chooses a unit, shoots at an enemy, or walks until someone comes into sight.
void touch_field(SkirmishPlay& play, grid::Point field) {
  const games::Outlook& outlook = play.skirmish.sides[play.viewer];
  const auto own = std::ranges::find(outlook.units, field, &games::Unit::at);
  if (own != outlook.units.end()) {
    play.chosen = own->role;
    return;
  }
  const std::vector<grid::Point> route = games::route_to_nearest(
      closed_ground(outlook), chosen_unit(play)->at, [&](grid::Point at) { return at == field; });
  if (route.empty()) fire(play, field);
  const auto in_sight = [&] { return std::ranges::count(outlook.contacts, true, &games::Contact::in_sight); };
  for (std::size_t next = 1; next < route.size(); ++next) {
    const auto before = in_sight();
    const bool moved = games::obey(play.skirmish, games::Move{play.chosen, route[next] - route[next - 1]});
    if (!moved || in_sight() > before) break;
  }
}

void command_side(Shell& shell, const Input& input) {
  SkirmishPlay& play = *shell.skirmish;
  const auto* pick = std::get_if<Pick>(&input);
  const auto picks = [&](SkirmishButton button) { return pick && pick->id == button; };
  const auto target = aimed_at(play);
  if (const auto direction = pressed_direction(input)) {
    games::obey(play.skirmish, games::Move{play.chosen, *direction});
  } else if (const auto* touch = std::get_if<Touch>(&input)) {
    touch_field(play, touch->field);
  } else if (target && (picks(fire_button) || is_select(input) || is_press(input, U'f'))) {
    fire(play, target->at);
    shell.run_on.spend();
  } else if (picks(next_unit_button) || is_select(input) || is_press(input, Key::tab)) {
    choose_next_unit(play, 1);
  } else if (is_press(input, Key::back_tab)) {
    choose_next_unit(play, -1);
  } else if (picks(next_target_button) || is_press(input, U't') || is_press(input, Key::home)) {
    ++play.aim;
  } else if (picks(end_turn_button) || is_press(input, U'e') || is_press(input, Key::end)) {
    games::obey(play.skirmish, games::EndTurn{});
    shell.run_on.spend();
    let_computer_play(play);
  }
}

}  // namespace

const games::Unit* chosen_unit(const SkirmishPlay& play) {
  const std::vector<games::Unit>& units = play.skirmish.sides[play.viewer].units;
  const auto unit = std::ranges::find(units, play.chosen, &games::Unit::role);
  return is_computers_turn(play) || unit == units.end() ? nullptr : &*unit;
}

std::optional<games::Unit> aimed_at(const SkirmishPlay& play) {
  const games::Unit* unit = chosen_unit(play);
  if (!unit) return std::nullopt;
  const std::vector<games::Unit> targets = games::targets(play.skirmish.sides[play.viewer], *unit);
  if (targets.empty()) return std::nullopt;
  return targets[play.aim % targets.size()];
}

grid::Grid closed_ground(const games::Outlook& outlook) {
  grid::Grid closed = games::known_obstacles(outlook);
  for (const grid::Point field : games::all_fields(closed)) {
    if (outlook.last_seen(field) == 0) closed.set(field);
  }
  return closed;
}

Menu ambush_people_menu(const Shell& shell) {
  Menu menu;
  for (int people = 1; people <= shell.sides; ++people) {
    menu.items.push_back({label(shell, people == 1 ? "one_player" : "players", {people}), Screen::skirmish,
                          always([people](Shell& chosen) { begin_skirmish(chosen, chosen.sides, people); }),
                          people == shell.sides ? "" : label(shell, "computers", {shell.sides - people})});
  }
  menu.items.push_back(back_item(shell));
  return menu;
}

void begin_skirmish(Shell& shell, int sides, int people) {
  games::Skirmish game = games::deal_skirmish(shell.seeds.next(), sides);
  people = std::min(people, static_cast<int>(game.sides.size()));
  std::vector<games::Unit> units;
  for (const games::Outlook& side : game.sides)
    units.insert(units.end(), side.units.begin(), side.units.end());
  for (games::Unit& unit : units) {
    if (unit.side >= people) unit.health += games::by_difficulty(shell.options.difficulty, {-1, 0, 2});
  }
  shell.skirmish = {
      .skirmish = games::start_skirmish(game.walls, units), .people = people, .curtain_due = people > 1};
}

void skirmish_input(Shell& shell, const Input& input) {
  SkirmishPlay& play = *shell.skirmish;
  if (!is_computers_turn(play)) {
    command_side(shell, input);
  } else if (const auto* tick = std::get_if<Tick>(&input)) {
    play.wait -= tick->count;
    if (play.wait <= 0) let_computer_play(play);
    shell.run_on.spend();
  }
  if (is_decided(play)) show_result(shell, Screen::skirmish_result);
}

void close_curtain_if_due(Shell& shell) {
  if (shell.screen() == Screen::skirmish && shell.skirmish->curtain_due) go(shell, Screen::curtain);
}

Menu curtain_menu(const Shell& shell) {
  const auto open = [](Shell& ready) { ready.skirmish->curtain_due = false; };
  return {{{label(shell, "ready"), Screen::skirmish, always(open)}}};
}

Menu skirmish_end_menu(const Shell& shell) {
  return result_menu(shell, Screen::skirmish, [](Shell& again) {
    begin_skirmish(again, static_cast<int>(again.skirmish->skirmish.sides.size()), again.skirmish->people);
  });
}

}  // namespace faden::shell
