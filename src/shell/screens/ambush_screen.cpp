#include "games/route.hpp"
#include "grid/sight.hpp"
#include "shell/screens/boards.hpp"
#include "shell/screens/screens.hpp"

namespace faden::shell {
namespace {

// Whether the walk can go on: something that happens ends it, so that the player can think again.
bool creep(Shell& shell, grid::Point direction) {
  AmbushPlay& play = *shell.ambush;
  const auto stepped = games::step(play.ambush, direction);
  if (!stepped) return false;
  play.last = *stepped;
  if (games::is_over(play.ambush)) show_result(shell, Screen::ambush_result);
  return stepped->revealed == 0 && stepped->hits == 0;
}

// Over explored ground only, and out of sight if that can be done.
std::vector<grid::Point> known_route(const games::Ambush& ambush, grid::Point goal) {
  grid::Grid blocked = ambush.maze.walls;
  grid::Grid unsafe = games::known_danger(ambush);
  for (const grid::Point field : games::all_fields(blocked)) {
    if (!ambush.explored.at(field)) blocked.set(field);
    if (blocked.at(field)) unsafe.set(field);
  }
  const auto is_goal = [&](grid::Point field) { return field == goal; };
  std::vector<grid::Point> route = games::route_to_nearest(unsafe, ambush.player, is_goal);
  return route.empty() ? games::route_to_nearest(blocked, ambush.player, is_goal) : route;
}

void draw_ruin(const Shell& shell, Board board, View& view) {
  const games::Ambush& ambush = shell.ambush->ambush;
  int found = 0;
  board.at(ambush.maze.way_out) = Tile::goal;
  board.pieces.push_back({ambush.maze.way_out, Piece::Kind::thing, Hue::plain, "›"});
  for (const games::Enemy& enemy : ambush.enemies) {
    found += enemy.revealed ? 1 : 0;
    if (enemy.revealed || games::is_over(ambush)) {
      board.pieces.push_back(
          {enemy.at, enemy.revealed ? Piece::Kind::figure : Piece::Kind::mark, Hue::bad, "!"});
    }
  }
  board.pieces.push_back({ambush.player, Piece::Kind::figure, Hue::blue, "@"});
  board.focus = ambush.player;
  std::string hearts;
  for (int heart = 0; heart < games::ambush_health; ++heart) hearts += heart < ambush.health ? "♥" : "♡";

  view.layout = View::Layout::game;
  view.board = std::move(board);
  view.status = label(shell, "steps", {ambush.steps});
  view.badges = {{ambush.health > 3 ? Hue::good : Hue::bad, label(shell, "health", {hearts})},
                 {Hue::bad, label(shell, "enemies_found", {found, static_cast<int>(ambush.enemies.size())})}};
}

}  // namespace

Menu ambush_sides_menu(const Shell& shell) {
  Menu menu{{{label(shell, "alone"), Screen::ambush, always(begin_ambush)}}};
  for (int sides = 2; sides <= games::max_sides; ++sides) {
    menu.items.push_back({label(shell, "sides", {sides}), Screen::ambush_people,
                          always([sides](Shell& chosen) { chosen.sides = sides; })});
  }
  if (shell.trail.size() > 1) menu.items.push_back(back_item(shell));
  return menu;
}

void draw_ambush_rules(const Shell& shell, View& view) {
  view.text = {plain_text(label(shell, "ambush_rules")), plain_text(label(shell, "skirmish_rules"))};
}

void begin_ambush(Shell& shell) {
  shell.ambush = {games::deal_ambush(shell.seeds.next(), shell.options.difficulty)};
}

void ambush_input(Shell& shell, const Input& input) {
  if (const auto direction = pressed_direction(input)) creep(shell, *direction);
  if (const auto* touch = std::get_if<Touch>(&input)) {
    const std::vector<grid::Point> route = known_route(shell.ambush->ambush, touch->field);
    for (std::size_t next = 1; next < route.size(); ++next) {
      if (!creep(shell, route[next] - route[next - 1])) break;
    }
  }
}

void draw_ambush(const Shell& shell, View& view) {
  const auto& [ambush, last] = *shell.ambush;
  const grid::Grid& walls = ambush.maze.walls;
  grid::Grid in_sight(walls.width(), walls.height());
  for (const grid::Point field : grid::fields_to_draw(walls, {walls, ambush.player, games::ambush_sight})) {
    in_sight.set(field);
  }
  Board board = fogged_board(walls, ambush.explored, in_sight);
  paint_floor(board, games::known_danger(ambush), Tile::danger);
  draw_ruin(shell, std::move(board), view);
  if (last.hits > 0)
    view.text.push_back(plain_text(label(shell, "ambush_hit", {last.hits}), Text::Kind::warning));
  if (last.revealed > 0) view.text.push_back(plain_text(label(shell, "ambush_seen"), Text::Kind::warning));
  if (view.text.empty()) view.text.push_back(plain_text(label(shell, "ambush_goal"), Text::Kind::aside));
  view.hint = label(shell, "hint_ambush");
}

Menu ambush_result_menu(const Shell& shell) { return result_menu(shell, Screen::ambush, begin_ambush); }

void draw_ambush_result(const Shell& shell, View& view) {
  const games::Ambush& ambush = shell.ambush->ambush;
  const games::Crossing safest = *games::safest_crossing(ambush);
  Board board = open_board(ambush.maze.walls);
  for (const grid::Point field : safest.fields) board.at(field) = Tile::way;
  draw_ruin(shell, std::move(board), view);
  view.is_result = true;
  view.banner = label(shell, games::has_escaped(ambush) ? "escaped" : "fallen");
  view.text = {plain_text(label(shell, "safest_way", {static_cast<int>(safest.fields.size()) - 1}),
                          Text::Kind::aside)};
}

}  // namespace faden::shell
