#include "shell/shell.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "shell/screens/screens.hpp"

namespace faden::shell {
namespace {

// Where Esc leads.
enum class Back : std::uint8_t { nowhere, previous, confirm };

struct Row {
  Screen screen;
  std::string_view title;  // the key of its label
  Back back;
  Menu (*menu)(const Shell&);
  void (*input)(Shell&, const Input&);
  void (*draw)(const Shell&, View&);
};

// clang-format off
constexpr std::array<Row, 20> rows{{
    {Screen::main_menu,       "faden",       Back::nowhere,  main_menu,          nullptr,        draw_main_menu},
    {Screen::new_game,        "new_game",    Back::previous, new_game_menu,      nullptr,        nullptr},
    {Screen::story_files,     "story_file",  Back::previous, story_files_menu,   nullptr,        draw_story_files},
    {Screen::story_path,      "story_file",  Back::previous, nullptr,            path_input,     draw_path},
    {Screen::race_players,    "race",        Back::previous, race_players_menu,  nullptr,        draw_race_rules},
    {Screen::ambush_sides,    "ambush",      Back::previous, ambush_sides_menu,  nullptr,        draw_ambush_rules},
    {Screen::ambush_people,   "ambush",      Back::previous, ambush_people_menu, nullptr,        draw_skirmish_rules},
    {Screen::options,         "options",     Back::previous, options_menu,       options_input,  nullptr},
    {Screen::credits,         "credits",     Back::previous, credits_menu,       nullptr,        draw_credits},
    {Screen::story,           "faden",       Back::confirm,  nullptr,            story_input,    draw_story},
    {Screen::race,            "race",        Back::confirm,  nullptr,            race_input,     draw_race},
    {Screen::race_result,     "race",        Back::confirm,  race_result_menu,   nullptr,        draw_race_result},
    {Screen::ambush,          "ambush",      Back::confirm,  nullptr,            ambush_input,   draw_ambush},
    {Screen::ambush_result,   "ambush",      Back::confirm,  ambush_result_menu, nullptr,        draw_ambush_result},
    {Screen::skirmish,        "ambush",      Back::confirm,  nullptr,            skirmish_input, draw_skirmish},
    {Screen::curtain,         "ambush",      Back::confirm,  curtain_menu,       nullptr,        draw_curtain},
    {Screen::skirmish_result, "ambush",      Back::confirm,  skirmish_end_menu,  nullptr,        draw_skirmish_result},
    {Screen::really_quit,     "faden",       Back::previous, really_quit_menu,   nullptr,        draw_really_quit},
    {Screen::really_restart,  "faden",       Back::previous, restart_menu,       nullptr,        draw_really_restart},
    {Screen::finished,        "faden",       Back::nowhere,  nullptr,            nullptr,        nullptr},
}};
// clang-format on
static_assert(std::ranges::is_sorted(rows, {}, &Row::screen) &&
              rows.back().screen == Screen{rows.size() - 1});

const Row& row_of(const Shell& shell) { return rows[static_cast<std::size_t>(shell.screen())]; }

bool means_back(const Row& row, const Input& input) {
  if (row.back == Back::confirm) return is_press(input, Key::escape) || is_press(input, Key::f10);
  return is_press(input, Key::escape) || (row.menu && is_press(input, Key::backspace));
}

void go_back(Shell& shell, Back back) {
  switch (back) {
    case Back::nowhere: break;
    case Back::previous: go(shell, previous_screen(shell)); break;
    case Back::confirm: go(shell, Screen::really_quit); break;
  }
}

// Letters steer in the games, but in a story they begin a command.
bool is_typing(const Shell& shell, const Input& input) {
  return shell.screen() == Screen::story &&
         (std::holds_alternative<Line>(input) || is_press(input, Key::character));
}

void handle(Shell& shell, const Input& input) {
  const Row& row = row_of(shell);
  if (shell.screen() == Screen::finished || !shell.run_on.admits(input, is_typing(shell, input))) return;
  const bool is_answer = std::holds_alternative<Press>(input) || std::holds_alternative<Pick>(input);
  if (is_answer || std::holds_alternative<Close>(input)) shell.notice.clear();
  if (const auto* resize = std::get_if<Resize>(&input)) shell.race_fields = resize->fields;

  if (std::holds_alternative<Close>(input)) {
    go(shell, Screen::finished);
  } else if (means_back(row, input)) {
    if (!shell.services.is_page || shell.screen() != Screen::story) go_back(shell, row.back);
  } else {
    if (row.input) row.input(shell, input);
    if (row.menu) menu_input(shell, row.menu(shell), input);
  }
}

}  // namespace

void go(Shell& shell, Screen screen) {
  if (screen == shell.screen()) return;
  const auto known = std::ranges::find(shell.trail, screen);
  shell.trail.erase(screen == Screen::finished ? shell.trail.begin() : known, shell.trail.end());
  shell.trail.push_back(screen);
  shell.selected = 0;
  shell.run_on.spend();
  if (shell.story && std::ranges::count(shell.trail, Screen::story) == 0) leave_story(shell);
  if (shell.race) pause_race(*shell.race);
}

void show_result(Shell& shell, Screen result) {
  go(shell, result);
  shell.run_on.await_rest();
}

Screen previous_screen(const Shell& shell) {
  return shell.trail.size() > 1 ? shell.trail[shell.trail.size() - 2] : Screen::finished;
}

Screen home_screen(const Shell& shell) {
  return shell.trail.front() == Screen::main_menu ? Screen::main_menu : Screen::finished;
}

Shell make_shell(Services services, std::uint64_t seed) {
  Shell shell{std::move(services), {}, {seed}};
  shell.options.language = language_of_locale(shell.services.locale);
  read_stored(shell);
  return shell;
}

Result<Done> start_in_story(Shell& shell, Story story, const std::optional<SavedGame>& saved) {
  Result<Done> begun = begin_story(shell, std::move(story), saved);
  if (begun) shell.trail = {Screen::story};
  return begun;
}

void start_in_race(Shell& shell, int people) {
  begin_race(shell, people);
  shell.trail = {Screen::race};
}

void start_in_ambush(Shell& shell, int people) {
  if (people > 1) {
    begin_skirmish(shell, people, people);
    shell.trail = {Screen::skirmish};
  } else {
    begin_ambush(shell);
    shell.trail = {Screen::ambush};
  }
  close_curtain_if_due(shell);
}

View update(Shell& shell, const Input& input) {
  handle(shell, input);
  close_curtain_if_due(shell);
  return view_of(shell);
}

View view_of(const Shell& shell) {
  const Row& row = row_of(shell);
  View view;
  view.title = label(shell, row.title);
  view.notice = printable(shell.notice);
  view.text_size = text_sizes[shell.options.text_size].percent;
  view.finished = shell.screen() == Screen::finished;
  view.revision = -1 - static_cast<int>(shell.screen());
  if (row.draw) row.draw(shell, view);
  if (row.menu) draw_menu(shell, row.menu(shell), view);
  if (shell.run_on.awaits_rest()) {
    view.entries.clear();
    view.buttons.clear();
    view.selected.reset();
    view.ticking = true;
  }
  return view;
}

}  // namespace faden::shell
