#include "base/text.hpp"
#include "shell/screens/screens.hpp"

namespace faden::shell {
namespace {

std::string one_line(const Error& error) {
  if (error.file.empty() || error.line == 0) return error.message;
  return error.file.substr(error.file.rfind('/') + 1) + ":" + std::to_string(error.line) + ": " +
         error.message;
}

}  // namespace

bool browse(Shell& shell, const std::string& path) {
  auto folder = shell.services.list_folder(path.empty() ? "." : path);
  if (!folder) {
    shell.notice = folder.error().message;
    return false;
  }
  shell.folder = *std::move(folder);
  shell.selected = 0;
  return true;
}

bool open_story(Shell& shell, const std::string& name, const std::optional<SavedGame>& saved) {
  auto story = shell.services.open_story(name);
  const Result<Done> begun = story ? begin_story(shell, *std::move(story), saved) : story.error();
  if (!begun) shell.notice = one_line(begun.error());
  return static_cast<bool>(begun);
}

Menu story_files_menu(const Shell& shell) {
  const Folder& folder = shell.folder;
  Menu menu;
  for (const std::string& name : folder.stories) {
    const auto open = [path = folder.path + name](Shell& chosen) { return open_story(chosen, path); };
    menu.items.push_back({name, Screen::story, open});
  }
  for (const std::string& name : folder.folders) {
    const auto enter = [path = folder.path + name](Shell& chosen) { return browse(chosen, path); };
    menu.items.push_back(
        {name + "/", Screen::story_files, enter, label(shell, name == ".." ? "up" : "folder")});
  }
  const auto start_here = [](Shell& chosen) { chosen.path.set(chosen.folder.path); };
  menu.items.push_back({label(shell, "type_path"), Screen::story_path, always(start_here)});
  menu.items.push_back(back_item(shell));
  return menu;
}

void draw_story_files(const Shell& shell, View& view) {
  view.text = {plain_text(printable(shell.folder.path), Text::Kind::aside)};
}

void path_input(Shell& shell, const Input& input) {
  const auto path = shell.path.edit(input);
  if (!path) return;
  if (path->empty() || shell.services.list_folder(*path)) {
    if (browse(shell, *path)) go(shell, Screen::story_files);
  } else if (open_story(shell, *path)) {
    go(shell, Screen::story);
  } else if (std::holds_alternative<Press>(input)) {
    shell.path.set(*path);
  }
}

void draw_path(const Shell& shell, View& view) {
  view.text = {plain_text(label(shell, "path_question"))};
  view.prompt = shell.path.prompt();
  view.hint = label(shell, "hint_path");
}

}  // namespace faden::shell
