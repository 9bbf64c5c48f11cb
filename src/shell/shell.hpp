#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/random.hpp"
#include "shell/input.hpp"
#include "shell/run_on.hpp"
#include "shell/screens/plays.hpp"
#include "shell/screens/stored.hpp"
#include "shell/view.hpp"

// The menus, stories and games behind every front end that fills a screen.
namespace faden::shell {

struct Folder {
  std::string path;  // absolute, and ending in "/"
  std::vector<std::string> folders;
  std::vector<std::string> stories;
};

// All that the shell needs of the world outside. What is left empty is not offered.
struct Services {
  struct Listed {
    std::string name;
    std::string title;
    std::string language;
  };
  std::function<std::vector<Listed>()> list_stories{};
  std::function<Result<Story>(const std::string& name_or_path)> open_story{};
  std::function<Result<Folder>(const std::string& path)> list_folder{};
  std::shared_ptr<SaveStore> store = std::make_shared<MemorySaves>();  // for "options" and "continue"
  std::string locale{};                                                // such as "de_AT.UTF-8"
  bool is_page = false;  // which cannot be quit, and has its own buttons to undo and to begin again
};

enum class Screen : std::uint8_t {
  main_menu,
  new_game,
  story_files,
  story_path,
  race_players,
  ambush_sides,
  ambush_people,
  options,
  credits,
  story,
  race,
  race_result,
  ambush,
  ambush_result,
  skirmish,
  curtain,
  skirmish_result,
  really_quit,
  really_restart,
  finished,
};

struct Shell {
  Services services;
  Options options;
  Random seeds;
  std::vector<Screen> trail{Screen::main_menu};  // the way here; the last one is shown
  int selected = 0;
  std::string notice;
  RunOn run_on;

  std::optional<Bookmark> bookmark;
  std::vector<Services::Listed> stories;
  Folder folder;
  LineEditor path;
  int sides = 2;
  grid::Point race_fields{160, 100};

  std::unique_ptr<StoryPlay> story;
  int picture_edition = 0;
  int sound_cue = 0;
  std::optional<RacePlay> race;
  std::optional<AmbushPlay> ambush;
  std::optional<SkirmishPlay> skirmish;

  Screen screen() const { return trail.back(); }
};

// At the main menu. The seed decides every game that is dealt.
Shell make_shell(Services services, std::uint64_t seed);

// These go straight into play, with no menu behind it: leaving the game finishes the shell.
Result<Done> start_in_story(Shell& shell, Story story, const std::optional<SavedGame>& saved = {});
void start_in_race(Shell& shell, int people);
void start_in_ambush(Shell& shell, int people);

View update(Shell& shell, const Input& input);
View view_of(const Shell& shell);

// Shows what the session of the story in play has answered to someone else, such as on being reloaded.
void show_reply(Shell& shell, const Reply& reply);

// The file behind a `Scene::Layer`, or a sound.
Result<std::string> picture_bytes(const Shell& shell, const std::string& path);

}  // namespace faden::shell
