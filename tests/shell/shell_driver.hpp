#pragma once

#include <gtest/gtest.h>

#include <map>
#include <stdexcept>

#include "base/source.hpp"
#include "base/text.hpp"
#include "load/bundled.hpp"
#include "load/load.hpp"
#include "shell/shell.hpp"

namespace faden::shell {

// The bundled stories, and a disk that holds /home/riddle.faden and /home/broken.faden.
inline Result<Story> open_test_story(const std::string& name) {
  static const std::map<std::string, std::string> disk{
      {"/home/broken.faden", "story \"B\"\n  start nowhere_at_all\n"},
      {"/home/riddle.faden", R"(story "Riddle"
  start gate
passage gate
  | What is twice *eleven*?
  answer "22" -> inside
  choice "Wait" -> gate
  choice "Give up" -> outside
ending inside win "Inside"
ending outside lose "Outside"
)"}};
  static std::map<std::string, std::shared_ptr<const World>> worlds;
  if (!worlds.contains(name)) {
    const auto bytes =
        disk.contains(name) ? disk.at(name) : bundled_files().read(name + ".faden", max_story_bytes);
    if (!bytes) return bytes.error();
    auto world = load_story(disk.contains(name) ? name : name + ".faden", *bytes, bundled_files());
    if (!world) return world.error().front();
    worlds[name] = std::make_shared<const World>(*std::move(world));
  }
  return Story{name, worlds[name], {std::shared_ptr<void>(), &bundled_files()}};
}

inline Services test_services(std::shared_ptr<SaveStore> store = std::make_shared<MemorySaves>(),
                              std::string locale = "C") {
  const auto list_stories = [] {
    return std::vector<Services::Listed>{
        {"mini", "Mini", "de"}, {"przeprawa", "Przeprawa", "pl"}, {"crypt", "Crypt", "en"}};
  };
  const auto list_folder = [](const std::string& path) -> Result<Folder> {
    if (path == "." || path == "/") return Folder{"/", {"home", "locked"}, {}};
    if (path == "/home" || path == "/home/") return Folder{"/home/", {}, {"broken.faden", "riddle.faden"}};
    return Error{"cannot read '" + path + "'"};
  };
  return {list_stories, open_test_story, list_folder, std::move(store), std::move(locale)};
}

// Uses a shell as a player would, with no device.
struct Driver {
  Shell shell;
  View view;

  explicit Driver(Services services = test_services(), std::uint64_t seed = 1)
      : shell(make_shell(std::move(services), seed)), view(update(shell, Resize{{24, 12}})) {}

  void send(const Input& input) { view = update(shell, input); }
  void press(Key key, int pad = keyboard) { send(Press{{key, 0, pad}}); }
  void type(std::string_view text) {
    while (!text.empty()) send(Press{{Key::character, pop_character(text)}});
  }
  void enter(std::string_view line) {
    type(line);
    press(Key::enter);
  }

  void rest() { send(Tick{games::ticks_per_second}); }

  // Clicks on each of these in turn.
  void pick(const std::vector<std::string>& path) {
    for (const std::string& label : path) {
      std::vector<Entry> all = view.entries;
      all.insert(all.end(), view.buttons.begin(), view.buttons.end());
      const auto found = std::ranges::find(all, label, &Entry::label);
      ASSERT_NE(found, all.end()) << "nothing is labelled " << label;
      send(Pick{found->id});
    }
  }

  std::vector<std::string> labels() const {
    std::vector<std::string> all;
    for (const auto* entries : {&view.entries, &view.buttons}) {
      for (const Entry& entry : *entries) all.push_back(entry.label);
    }
    return all;
  }

  std::string text() const {
    std::string all;
    for (const Text& paragraph : view.text) {
      for (const Run& run : paragraph.runs) all += run.text;
      all += '\n';
    }
    return all;
  }
};

inline Story story_from(std::string_view source, const std::string& name = "test.faden") {
  auto world = load_story(name, source, bundled_files());
  if (!world) throw std::runtime_error(format_error(world.error().front()));
  return {name, std::make_shared<const World>(*std::move(world))};
}

inline Driver in_story(Story story, Services services = test_services()) {
  Driver player(std::move(services));
  EXPECT_TRUE(start_in_story(player.shell, std::move(story)));
  player.view = view_of(player.shell);
  return player;
}

inline Driver in_story(const std::string& name, Services services = test_services()) {
  return in_story(*open_test_story(name), std::move(services));
}

}  // namespace faden::shell
