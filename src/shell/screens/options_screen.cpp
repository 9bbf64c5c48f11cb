#include <algorithm>
#include <iterator>

#include "shell/screens/screens.hpp"

namespace faden::shell {
namespace {

// Each moves to the next or the previous value, and counts round.
struct Setting {
  std::string_view name;
  std::string_view (*value)(const Options&);
  void (*turn)(Options&, int step);
};

void turn_language(Options& options, int step) {
  const auto& tables = label_tables();
  const auto index = static_cast<int>(std::distance(tables.begin(), tables.find(options.language)));
  options.language = std::next(tables.begin(), wrapped(index + step, static_cast<int>(tables.size())))->first;
}

constexpr std::array<Setting, 5> settings{{
    {"language", [](const Options&) -> std::string_view { return "language_name"; }, turn_language},
    {"difficulty",
     [](const Options& now) { return difficulty_names[static_cast<std::size_t>(now.difficulty)]; },
     [](Options& now, int step) {
       now.difficulty =
           games::Difficulty{wrapped(static_cast<int>(now.difficulty) + step, difficulty_names.size())};
     }},
    {"thread_and_stones",
     [](const Options& now) -> std::string_view { return now.thread_and_stones ? "shown" : "hidden"; },
     [](Options& now, int /*step*/) { now.thread_and_stones = !now.thread_and_stones; }},
    {"text_size", [](const Options& now) { return text_sizes[now.text_size].name; },
     [](Options& now, int step) { now.text_size = wrapped(now.text_size + step, text_sizes.size()); }},
    {"sound", [](const Options& now) -> std::string_view { return now.sound ? "sound_on" : "sound_off"; },
     [](Options& now, int /*step*/) { now.sound = !now.sound; }},
}};

void change(Shell& shell, const Setting& setting, int step) {
  setting.turn(shell.options, step);
  store(shell, "options", write_options(shell.options));
}

// Gives `use` the bytes that are stored under this name, if there are any.
void read_one(Shell& shell, const std::string& name,
              const std::function<std::optional<Unreadable>(std::string_view)>& use) {
  const auto bytes = shell.services.store->read(name);
  if (!bytes) shell.notice = bytes.error().message;
  if (!bytes || !*bytes) return;
  if (const auto fault = use(**bytes)) {
    shell.notice =
        label(shell, *fault == Unreadable::newer ? "stored_newer" : "stored_damaged", {name + ".json"});
  }
}

}  // namespace

void read_stored(Shell& shell) {
  read_one(shell, "options", [&](std::string_view bytes) -> std::optional<Unreadable> {
    const auto options = read_options(bytes, shell.options);
    if (!options) return options.error();
    shell.options = *options;
    return std::nullopt;
  });
  read_one(shell, "continue", [&](std::string_view bytes) -> std::optional<Unreadable> {
    const auto bookmark = read_bookmark(bytes);
    if (!bookmark) return bookmark.error();
    if (!bookmark->save.empty()) shell.bookmark = *bookmark;
    return std::nullopt;
  });
}

void store(Shell& shell, const std::string& name, std::string_view bytes) {
  const Result<Done> written = shell.services.store->write(name, bytes);
  if (!written) shell.notice = written.error().message;
}

Menu options_menu(const Shell& shell) {
  Menu menu;
  for (const Setting& setting : settings) {
    menu.items.push_back({label(shell, setting.name), Screen::options,
                          always([&setting](Shell& chosen) { change(chosen, setting, 1); }),
                          "‹ " + label(shell, setting.value(shell.options)) + " ›"});
  }
  menu.items.push_back(back_item(shell));
  return menu;
}

void options_input(Shell& shell, const Input& input) {
  if (shell.selected >= std::ssize(settings)) return;
  if (is_press(input, Key::right)) change(shell, settings[shell.selected], 1);
  if (is_press(input, Key::left)) change(shell, settings[shell.selected], -1);
}

}  // namespace faden::shell
