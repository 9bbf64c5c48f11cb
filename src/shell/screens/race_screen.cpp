#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "shell/screens/boards.hpp"
#include "shell/screens/screens.hpp"

namespace faden::shell {
namespace {

// Up, left, down and right for the players after the first, who has the arrows.
constexpr std::array<std::string_view, 3> runner_letters{"wasd", "ijkl", "8456"};
constexpr std::array<std::string_view, games::max_runners> runner_key_names{"←↑↓→", "WASD", "IJKL", "8456"};

int people_in(const games::Race& race) { return static_cast<int>(race.runners.size()); }

struct Steering {
  games::Runner* runner;
  grid::Point direction;
};

// Joysticks are dealt from the last player back, so that those without one have the handiest keys.
std::optional<Steering> steering_of(games::Race& race, const Button& button) {
  const int people = people_in(race);
  if (const auto direction = arrow_direction(button)) {
    return Steering{&race.runners[button.pad < 0 ? 0 : wrapped(-1 - button.pad, people)], *direction};
  }
  for (int player = 1; player < games::max_runners; ++player) {
    const auto direction = letter_direction(button, runner_letters[player - 1]);
    if (direction && (player < people || people == 1))
      return Steering{&race.runners[player % people], *direction};
  }
  return std::nullopt;
}

void deal_race(Shell& shell, int people, std::uint64_t seed) {
  const grid::Maze maze = games::race_maze(shell.race_fields.x, shell.race_fields.y, seed);
  const auto wins = shell.race ? shell.race->wins : decltype(RacePlay::wins){};
  shell.race = {games::start_race(maze, people, shell.options.difficulty), seed, shell.race_fields, wins};
}

// The mouse's first, as in `RacePlay::wins`.
std::vector<grid::Point> positions(const games::Race& race) {
  std::vector<grid::Point> all{race.mouse.position()};
  for (const games::Runner& runner : race.runners) all.push_back(runner.at);
  return all;
}

std::string racer_name(const Shell& shell, int racer) {
  return racer == 0 ? label(shell, "mouse") : side_name(shell, racer - 1);
}

Hue racer_hue(int racer) { return racer == 0 ? Hue::mouse : side_hue(racer - 1); }

void run_race(Shell& shell, int ticks) {
  RacePlay& play = *shell.race;
  for (int count = 0; count < ticks; ++count) games::tick(play.race);
  if (!games::is_over(play.race)) return;
  const std::vector<grid::Point> all = positions(play.race);
  for (std::size_t racer = 0; racer < all.size(); ++racer) {
    if (games::is_through(play.race, all[racer])) ++play.wins[racer];
  }
  play.best_way = games::shortest_way_out(play.race.maze.walls, play.race.maze.way_in);
  show_result(shell, Screen::race_result);
}

Board race_board(const RacePlay& play, bool thread_and_stones) {
  const games::Race& race = play.race;
  Board board = open_board(race.maze.walls);
  board.fine = true;
  board.focus = race.runners.front().at;
  constexpr std::array trails{Tile::blue_trail, Tile::green_trail, Tile::yellow_trail, Tile::violet_trail};
  for (int player = people_in(race) - 1; player >= 0; --player) {
    paint_floor(board, race.runners[player].trodden, trails[player]);
  }
  if (thread_and_stones) {
    paint_floor(board, race.mouse.stones(), Tile::stone);
    for (const grid::Point field : race.mouse.thread()) board.at(field) = Tile::thread;
  }
  for (const grid::Point field : play.best_way) board.at(field) = Tile::way;
  for (grid::Point field{board.size.x - 1, 0}; field.y < board.size.y; ++field.y) {
    if (!race.maze.walls.at(field)) board.at(field) = Tile::goal;
  }
  board.pieces.push_back({race.mouse.position(), Piece::Kind::figure, Hue::mouse, "M"});
  for (int player = people_in(race) - 1; player >= 0; --player) {
    board.pieces.push_back(
        {race.runners[player].at, Piece::Kind::figure, side_hue(player), std::to_string(player + 1)});
  }
  return board;
}

void draw_track(const Shell& shell, View& view) {
  const int tenths = std::max(0, shell.race->race.clock) * 10 / games::ticks_per_second;
  view.layout = View::Layout::game;
  view.status = fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
  view.board = race_board(*shell.race, shell.options.thread_and_stones);
}

}  // namespace

Menu race_players_menu(const Shell& shell) {
  Menu menu;
  for (int people = 1; people <= games::max_runners; ++people) {
    menu.items.push_back({label(shell, people == 1 ? "one_player" : "players", {people}), Screen::race,
                          always([people](Shell& chosen) { begin_race(chosen, people); }),
                          (people == 1 ? "" : "+ ") + std::string(runner_key_names[people - 1])});
  }
  if (shell.trail.size() > 1) menu.items.push_back(back_item(shell));
  return menu;
}

void draw_race_rules(const Shell& shell, View& view) { view.text = {plain_text(label(shell, "race_rules"))}; }

void begin_race(Shell& shell, int people) {
  shell.race.reset();
  deal_race(shell, people, shell.seeds.next());
}

// A key that is let go behind a menu would otherwise stay down.
void pause_race(RacePlay& play) {
  for (games::Runner& runner : play.race.runners) runner.held.clear();
}

void race_input(Shell& shell, const Input& input) {
  RacePlay& play = *shell.race;
  if (const auto* tick = std::get_if<Tick>(&input)) {
    run_race(shell, tick->count);
  } else if (std::holds_alternative<Resize>(input)) {
    if (play.race.clock < 0 && play.fields != shell.race_fields)
      deal_race(shell, people_in(play.race), play.seed);
  } else if (const auto* hold = std::get_if<Hold>(&input)) {
    const auto steering = steering_of(play.race, hold->button);
    if (steering) (hold->down ? games::hold : games::release)(*steering->runner, steering->direction);
  } else if (const auto* touch = std::get_if<Touch>(&input)) {
    games::Runner& first = play.race.runners.front();
    games::steer(first, step_toward(touch->field - first.at));
  } else if (is_press(input, U't')) {
    shell.options.thread_and_stones = !shell.options.thread_and_stones;
    store(shell, "options", write_options(shell.options));
  } else if (const auto* press = std::get_if<Press>(&input); press && !press->has_hold) {
    const auto steering = steering_of(play.race, press->button);
    if (steering) games::steer(*steering->runner, steering->direction);
  }
}

void draw_race(const Shell& shell, View& view) {
  const games::Race& race = shell.race->race;
  draw_track(shell, view);
  view.ticking = true;
  if (race.clock < 0) view.banner = std::to_string((-race.clock - 1) / games::ticks_per_second + 1);
  for (int player = 0; player < people_in(race); ++player) {
    view.badges.push_back(
        {side_hue(player), fmt::format("{} {}", side_name(shell, player), runner_key_names[player])});
  }
  view.badges.push_back({Hue::mouse, label(shell, "mouse")});
  view.hint = label(shell, "hint_race");
}

Menu race_result_menu(const Shell& shell) {
  return result_menu(shell, Screen::race,
                     [](Shell& again) { deal_race(again, people_in(again.race->race), again.seeds.next()); });
}

void draw_race_result(const Shell& shell, View& view) {
  const RacePlay& play = *shell.race;
  draw_track(shell, view);
  view.is_result = true;
  const std::vector<grid::Point> all = positions(play.race);
  std::vector<std::string> winners;
  for (int racer = 0; racer < std::ssize(all); ++racer) {
    const bool won = games::is_through(play.race, all[racer]);
    if (won) winners.push_back(racer_name(shell, racer));
    view.badges.push_back(
        {racer_hue(racer), fmt::format("{} {}", racer_name(shell, racer), play.wins[racer]), won});
  }
  view.banner = label(shell, winners.size() > 1 ? "dead_heat" : "wins", {join(winners, ", ")});
  if (games::is_through(play.race, all.front())) view.banner = label(shell, "mouse_wins");
  view.hint = label(shell, "hint_race_result", {static_cast<int>(play.best_way.size()) - 1});
}

}  // namespace faden::shell
