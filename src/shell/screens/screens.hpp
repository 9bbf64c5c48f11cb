#pragma once

#include "shell/screens/labels.hpp"
#include "shell/screens/menu.hpp"
#include "shell/shell.hpp"

// The functions that the table of screens in shell.cpp names, and what they share.
namespace faden::shell {

// Goes back to a screen that is on the trail, or else forward to it.
void go(Shell& shell, Screen screen);
// Goes there, and takes no input until the player has stopped playing.
void show_result(Shell& shell, Screen result);
Screen previous_screen(const Shell& shell);
// Where leaving a game leads.
Screen home_screen(const Shell& shell);

// menus.cpp
Menu main_menu(const Shell& shell);
void draw_main_menu(const Shell& shell, View& view);
Menu new_game_menu(const Shell& shell);
Menu credits_menu(const Shell& shell);
void draw_credits(const Shell& shell, View& view);
Menu really_quit_menu(const Shell& shell);
void draw_really_quit(const Shell& shell, View& view);
Menu restart_menu(const Shell& shell);
void draw_really_restart(const Shell& shell, View& view);
Menu result_menu(const Shell& shell, Screen game, std::function<void(Shell&)> deal_again);

// options_screen.cpp
void read_stored(Shell& shell);
void store(Shell& shell, const std::string& name, std::string_view bytes);
Menu options_menu(const Shell& shell);
void options_input(Shell& shell, const Input& input);

// file_screens.cpp
bool browse(Shell& shell, const std::string& path);
bool open_story(Shell& shell, const std::string& name, const std::optional<SavedGame>& saved = {});
Menu story_files_menu(const Shell& shell);
void draw_story_files(const Shell& shell, View& view);
void path_input(Shell& shell, const Input& input);
void draw_path(const Shell& shell, View& view);

// story_screen.cpp
Result<Done> begin_story(Shell& shell, Story story, const std::optional<SavedGame>& saved);
void leave_story(Shell& shell);
void story_input(Shell& shell, const Input& input);

// story_view.cpp
std::optional<Board> map_board(const StoryPlay& play);
void draw_story(const Shell& shell, View& view);

// race_screen.cpp
Menu race_players_menu(const Shell& shell);
void draw_race_rules(const Shell& shell, View& view);
void begin_race(Shell& shell, int people);
void pause_race(RacePlay& play);
void race_input(Shell& shell, const Input& input);
void draw_race(const Shell& shell, View& view);
Menu race_result_menu(const Shell& shell);
void draw_race_result(const Shell& shell, View& view);

// ambush_screen.cpp
Menu ambush_sides_menu(const Shell& shell);
void draw_ambush_rules(const Shell& shell, View& view);
void begin_ambush(Shell& shell);
void ambush_input(Shell& shell, const Input& input);
void draw_ambush(const Shell& shell, View& view);
Menu ambush_result_menu(const Shell& shell);
void draw_ambush_result(const Shell& shell, View& view);

// skirmish_screen.cpp
Menu ambush_people_menu(const Shell& shell);
void begin_skirmish(Shell& shell, int sides, int people);
void skirmish_input(Shell& shell, const Input& input);
void close_curtain_if_due(Shell& shell);
Menu curtain_menu(const Shell& shell);
Menu skirmish_end_menu(const Shell& shell);

// skirmish_view.cpp
void draw_skirmish_rules(const Shell& shell, View& view);
void draw_skirmish(const Shell& shell, View& view);
void draw_curtain(const Shell& shell, View& view);
void draw_skirmish_result(const Shell& shell, View& view);

}  // namespace faden::shell
