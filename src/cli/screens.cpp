#include "cli/screens.hpp"

#include <csignal>

#include "cli/commands.hpp"
#include "front/disk_saves.hpp"
#include "front/screen/run_shell.hpp"
#include "front/screen/terminal.hpp"
#include "front/screen/user_files.hpp"
#include "front/screen/window_module.hpp"
#include "load/bundled.hpp"
#include "load/twine_story.hpp"
#include "story/hints.hpp"

namespace faden::cli {
namespace {

std::vector<shell::Services::Listed> list_bundled() {
  std::vector<shell::Services::Listed> stories;
  for (const std::string& name : bundled_story_names()) {
    if (const auto story = open_story(name))
      stories.push_back({name, story->world->title, story->world->language});
  }
  return stories;
}

Result<shell::Story> open_for_menu(const std::string& name) {
  const auto story = open_story(name.find('/') == std::string::npos ? name : front::absolute_path(name));
  if (!story) return story.error().front();
  return shell_story(*story, name, session_options(*story, {}));
}

Command game_command(const std::string& name, const std::string& summary, const std::string& players,
                     Exit (*run)(const Arguments&)) {
  return {name,
          summary,
          "faden " + name + " --players 2 --window",
          {{"--players", Takes::integer, "N", players, false, 1, 4},
           {"--seed", Takes::integer, "N", "Deal the same game each time"},
           window_option()},
          run};
}

template <void (*Start)(shell::Shell&, int)>
Exit run_game(const Arguments& arguments) {
  shell::Shell shell = user_shell(arguments);
  Start(shell, static_cast<int>(arguments.integer("--players").value_or(1)));
  return show_screens(shell, arguments);
}

}  // namespace

Option window_option() { return {"--window", Takes::nothing, "", "Open a window"}; }

shell::Shell user_shell(const Arguments& arguments) {
  return shell::make_shell(
      {list_bundled, open_for_menu, front::list_folder, front::user_store(), front::user_locale()},
      seed_of(arguments));
}

SessionOptions session_options(const OpenedStory& story, const Arguments& arguments) {
  return {.seed = seed_of(arguments),
          .forced_face = forced_face_of(arguments),
          .saves = disk_saves(story.world),
          .hint = story::searching_hints(forced_face_of(arguments)),
          .author_tools = arguments.has("--watch")};
}

shell::Story shell_story(const OpenedStory& story, const std::string& name, SessionOptions options) {
  options.preface = what_is_not_carried_over(*story.world);
  return {story.path.empty() ? name : front::absolute_path(story.path), story.world, story.files,
          std::move(options)};
}

Exit show_screens(shell::Shell& shell, const Arguments& arguments, const std::function<void()>& poll) {
  // A limit on the size of files must fail a save, and not end the game.
  std::signal(SIGXFSZ, SIG_IGN);
  const auto read_picture = [&](const std::string& path) { return shell::picture_bytes(shell, path); };
  auto device = arguments.has("--window") ? front::open_window(read_picture) : front::open_terminal();
  if (!device) return fail(device.error());
  front::run_shell(shell, **device, poll);
  device->reset();
  // No screen was left to say that the story could not be kept.
  const Exit status = shell.notice.empty() ? Exit::fine : fail({shell.notice});
  front::end_by_caught_signal();
  return status;
}

Command race_command() {
  return game_command("race", "Race the computer's mouse through a maze",
                      "How many people run; 1 unless given", run_game<shell::start_in_race>);
}

Command ambush_command() {
  return game_command("ambush", "Cross a maze of hidden enemies, or hunt each other in it",
                      "1 plays alone, and 2 to 4 lead a side each; 1 unless given",
                      run_game<shell::start_in_ambush>);
}

Exit run_default(const Arguments& arguments) {
  shell::Shell shell = user_shell(arguments);
  return show_screens(shell, arguments);
}

}  // namespace faden::cli
