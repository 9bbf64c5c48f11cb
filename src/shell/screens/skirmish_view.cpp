#include <algorithm>

#include "base/text.hpp"
#include "games/route.hpp"
#include "grid/steps.hpp"
#include "shell/screens/boards.hpp"
#include "shell/screens/screens.hpp"
#include "shell/screens/skirmish_play.hpp"

namespace faden::shell {
namespace {

std::string role_name(const Shell& shell, games::Role role) {
  return label(shell, std::array{"scout", "guard", "archer"}[static_cast<std::size_t>(role)]);
}

// Enemies have small letters, for screens without colour.
Piece unit_piece(const Shell& shell, const games::Unit& unit, Piece::Kind kind) {
  const std::string initial(first_characters(role_name(shell, unit.role), 1));
  return {unit.at, kind, side_hue(unit.side),
          unit.side == shell.skirmish->viewer ? initial : lower_case(initial),
          kind == Piece::Kind::mark ? 0 : unit.health};
}

Board outlook_board(const Shell& shell) {
  const SkirmishPlay& play = *shell.skirmish;
  const games::Outlook& outlook = play.skirmish.sides[play.viewer];
  const std::vector<grid::Point> fields = games::all_fields(outlook.walls);
  grid::Grid known = outlook.walls;
  for (const grid::Point field : fields) known.set(field, outlook.last_seen(field) > 0);
  Board board = fogged_board(outlook.walls, known, outlook.in_sight);

  const games::Unit* chosen = chosen_unit(play);
  if (chosen) {
    grid::Grid closed = closed_ground(outlook);
    closed.set(chosen->at, false);
    const grid::Distances distances(closed, chosen->at);
    for (const grid::Point field : fields) {
      if (distances.to(field) > 0 && distances.to(field) <= chosen->steps) board.at(field) = Tile::range;
    }
  }
  const auto target = aimed_at(play);
  for (const auto& [enemy, in_sight] : outlook.contacts) {
    if (!in_sight) board.pieces.insert(board.pieces.begin(), unit_piece(shell, enemy, Piece::Kind::mark));
    const Piece::Kind kind = target == enemy ? Piece::Kind::aimed_at : Piece::Kind::figure;
    if (in_sight) board.pieces.push_back(unit_piece(shell, enemy, kind));
  }
  for (const games::Unit& unit : outlook.units) {
    board.pieces.push_back(
        unit_piece(shell, unit, &unit == chosen ? Piece::Kind::chosen : Piece::Kind::figure));
    if (&unit == chosen || !chosen) board.focus = unit.at;
  }
  return board;
}

Text shot_text(const Shell& shell, const games::Shot& shot) {
  const auto name = [&](const games::Unit& unit) {
    return role_name(shell, unit.role) + " (" + side_name(shell, unit.side) + ")";
  };
  return plain_text(label(shell, shot.target.health > 0 ? "shot_hits" : "shot_fells",
                          {name(shot.shooter), name(shot.target), shot.target.health}),
                    shot.target.side == shell.skirmish->viewer ? Text::Kind::warning : Text::Kind::prose);
}

std::string abilities_text(const Shell& shell, games::Role role) {
  const games::Abilities can = games::abilities(role);
  return label(shell, "abilities", {role_name(shell, role), can.speed, can.sight, can.reach, can.damage});
}

}  // namespace

void draw_skirmish_rules(const Shell& shell, View& view) {
  std::vector<std::string> units;
  for (const games::Role role : {games::Role::scout, games::Role::guard, games::Role::archer}) {
    units.push_back(abilities_text(shell, role));
  }
  view.text = {plain_text(label(shell, "sides", {shell.sides}), Text::Kind::heading),
               plain_text(label(shell, "skirmish_turns")), plain_text(join(units, "\n"), Text::Kind::aside)};
}

void draw_skirmish(const Shell& shell, View& view) {
  const SkirmishPlay& play = *shell.skirmish;
  const games::Outlook& outlook = play.skirmish.sides[play.viewer];
  const games::Unit* chosen = chosen_unit(play);
  view.layout = View::Layout::game;
  view.status = label(shell, "round_of", {play.skirmish.round, side_name(shell, play.skirmish.turn)});
  view.board = outlook_board(shell);
  for (const games::Unit& unit : outlook.units) {
    view.badges.push_back({unit.can_shoot ? side_hue(unit.side) : Hue::dim,
                           label(shell, "unit_badge", {role_name(shell, unit.role), unit.health, unit.steps}),
                           &unit == chosen});
  }
  for (const games::Shot& shot : outlook.shots) view.text.push_back(shot_text(shell, shot));
  if (view.text.empty()) view.text.push_back(plain_text(label(shell, "skirmish_goal"), Text::Kind::aside));
  view.ticking = !chosen;
  view.hint = chosen ? abilities_text(shell, chosen->role) : label(shell, "computer_moves");
  if (!chosen) return;
  const std::size_t targets = games::targets(outlook, *chosen).size();
  view.buttons = {
      {fire_button, label(shell, "fire"), "F", "", targets > 0 ? Hue::bad : Hue::dim},
      {next_target_button, label(shell, "next_target"), "T", "", targets > 1 ? Hue::plain : Hue::dim},
      {next_unit_button, label(shell, "next_unit"), "Tab"},
      {end_turn_button, label(shell, "end_turn"), "E"}};
}

void draw_curtain(const Shell& shell, View& view) {
  const games::Skirmish& game = shell.skirmish->skirmish;
  view.text = {
      plain_text(label(shell, "round_of", {game.round, side_name(shell, game.turn)}), Text::Kind::heading),
      plain_text(label(shell, "curtain"), Text::Kind::aside)};
  view.hint = label(shell, "hint_curtain");
}

void draw_skirmish_result(const Shell& shell, View& view) {
  const SkirmishPlay& play = *shell.skirmish;
  view.layout = View::Layout::game;
  view.board = open_board(play.skirmish.walls);
  for (const games::Outlook& side : play.skirmish.sides) {
    for (const games::Unit& unit : side.units) {
      view.board->pieces.push_back(unit_piece(shell, unit, Piece::Kind::figure));
      view.board->focus = unit.at;
    }
  }
  for (const games::Shot& shot : play.skirmish.sides[play.viewer].shots)
    view.text.push_back(shot_text(shell, shot));
  const auto winner = games::winner(play.skirmish);
  view.is_result = true;
  view.banner = winner ? label(shell, "wins", {side_name(shell, *winner)}) : label(shell, "computer_wins");
}

}  // namespace faden::shell
