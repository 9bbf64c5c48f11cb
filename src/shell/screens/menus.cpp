#include <array>

#include "base/text.hpp"
#include "shell/screens/screens.hpp"

namespace faden::shell {
namespace {

Board logo() {
  // clang-format off
  constexpr std::array<std::string_view, 12> rows{
      "           ~~~~~~~~~~         ~~~~~~~~~~~            ",
      "           ~        ~         ~         ~            ",
      "    ###### ~  ####  ~ #####   ~ ######  ~ ##   ##    ",
      "    ##     ~ ##  ## ~ ##  ##  ~ ##      ~ ###  ##    ",
      "    ##     ~ ##  ## ~ ##   ## ~ ##      ~ #### ##    ",
      "~~~ #####  ~ ##  ## ~ ##   ## ~ #####   ~ ####### ~~~",
      "  ~ ##     ~ ###### ~ ##   ## ~ ##      ~ ## #### ~  ",
      "  ~ ##     ~ ##  ## ~ ##  ##  ~ ##      ~ ##  ### ~  ",
      "  ~ ##     ~ ##  ## ~ #####   ~ ######  ~ ##   ## ~  ",
      "  ~        ~        ~         ~         ~         ~  ",
      "  ~~~~~~~~~~        ~~~~~~~~~~~         ~~~~~~~~~~~  ",
      "                                                     "};
  // clang-format on
  Board board{.size = {static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}, .fine = true};
  for (const std::string_view row : rows) {
    for (const char field : row) {
      const Tile drawn = field == '#' ? Tile::lettering : Tile::thread;
      board.tiles.push_back(field == ' ' ? Tile::unknown : drawn);
    }
  }
  return board;
}

bool continue_story(Shell& shell) {
  const Bookmark bookmark = *shell.bookmark;
  return open_story(shell, bookmark.story, SavedGame{bookmark.title, bookmark.save});
}

void list_stories(Shell& shell) {
  if (shell.services.list_stories && shell.stories.empty()) shell.stories = shell.services.list_stories();
}

}  // namespace

Menu main_menu(const Shell& shell) {
  Menu menu{{{label(shell, "new_game"), Screen::new_game, always(list_stories)}}};
  if (shell.bookmark && shell.services.open_story) {
    menu.items.push_back({label(shell, "continue"), Screen::story, continue_story, shell.bookmark->title});
  }
  menu.items.push_back({label(shell, "options"), Screen::options});
  menu.items.push_back({label(shell, "credits"), Screen::credits});
  menu.items.push_back({label(shell, "quit"), Screen::finished});
  return menu;
}

void draw_main_menu(const Shell& shell, View& view) {
  view.board = logo();
  view.text = {plain_text(label(shell, "motto"), Text::Kind::aside)};
  view.hint = label(shell, "hint_main");
}

Menu new_game_menu(const Shell& shell) {
  Menu menu;
  for (const Services::Listed& story : shell.stories) {
    const auto table = label_tables().find(story.language);
    const std::string_view language =
        table == label_tables().end() ? story.language : table->second.find("language_name")->second;
    const auto open = [name = story.name](Shell& chosen) { return open_story(chosen, name); };
    menu.items.push_back({story.title, Screen::story, open, std::string(language)});
  }
  if (shell.services.list_folder) {
    const auto list = [](Shell& chosen) { return browse(chosen, chosen.folder.path) || browse(chosen, "/"); };
    menu.items.push_back({label(shell, "story_file") + "…", Screen::story_files, list});
  }
  menu.items.push_back({label(shell, "race"), Screen::race_players, {}, label(shell, "one_to_four")});
  menu.items.push_back({label(shell, "ambush"), Screen::ambush_sides, {}, label(shell, "one_to_four")});
  menu.items.push_back(back_item(shell));
  return menu;
}

Menu credits_menu(const Shell& shell) { return {{back_item(shell)}}; }

void draw_credits(const Shell& shell, View& view) {
  view.text = {plain_text("faden", Text::Kind::heading), plain_text(label(shell, "credits_name")),
               plain_text(label(shell, "credits_licence")),
               plain_text(label(shell, "credits_libraries"), Text::Kind::aside)};
}

Menu really_quit_menu(const Shell& shell) {
  return {{{label(shell, "no"), previous_screen(shell)}, {label(shell, "yes"), home_screen(shell)}}};
}

void draw_really_quit(const Shell& shell, View& view) {
  view.text = {plain_text(label(shell, "really_quit"), Text::Kind::heading)};
  if (shell.story && !shell.story->snapshot.outcome) {
    view.text.push_back(plain_text(label(shell, "story_is_kept"), Text::Kind::aside));
  }
}

Menu restart_menu(const Shell& shell) {
  const auto restart = [](Shell& sure) { show_reply(sure, sure.story->session.command({Meta::restart})); };
  return {{{label(shell, "no"), Screen::story}, {label(shell, "yes"), Screen::story, always(restart)}}};
}

void draw_really_restart(const Shell& shell, View& view) {
  view.title = printable(shell.story->session.world().title);
  view.text = {plain_text(label(shell, "really_restart"), Text::Kind::heading)};
}

Menu result_menu(const Shell& shell, Screen game, std::function<void(Shell&)> deal_again) {
  const Screen home = home_screen(shell);
  return {{{label(shell, "rematch"), game, always(std::move(deal_again))},
           {label(shell, home == Screen::main_menu ? "main_menu" : "quit"), home}},
          true};
}

}  // namespace faden::shell
