#include "publish/page.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "publish/html.hpp"
#include "publish/ifid.hpp"
#include "publish/pack.hpp"
#include "publish/phrases.hpp"
#include "shell/shell.hpp"
#include "shell/view_json.hpp"

namespace faden::publish {
namespace {

// Modules of script as one. Their top-level names differ, so the imports can simply go.
std::string joined_scripts(std::initializer_list<const char*> names) {
  std::string script;
  for (const char* name : names) {
    for (std::string_view line : split(*find_asset(publish_assets(), name), '\n')) {
      constexpr std::string_view exported = "export ";
      if (line.starts_with(exported)) line.remove_prefix(exported.size());
      if (!line.starts_with("import ")) script.append(line).append("\n");
    }
  }
  return script;
}

std::string player_script() {
  return joined_scripts({"unicode.js", "engine.js", "dom.js", "board.js", "view.js", "controls.js",
                         "pointer.js", "gamepads.js", "audio.js", "hints.js", "download.js", "menu.js",
                         "opening.js", "main.js"});
}

// With no "<", nothing in it can end its element or begin a comment.
std::string json_in_html(const nlohmann::json& data) {
  std::string text;
  for (const char byte : data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
    if (byte == '<')
      text += "\\u003c";
    else
      text += byte;
  }
  return text;
}

// The first screen, to be read while the engine starts. Null if dice make it differ from player to player.
nlohmann::json opening_of(const std::shared_ptr<const World>& world) {
  shell::Shell screens = shell::make_shell({.locale = world->language, .is_page = true}, 0);
  if (!shell::start_in_story(screens, {world->id, world})) return nullptr;
  if (world->prose_chance || screens.story->session.state().dice.random != Random{SessionOptions{}.seed})
    return nullptr;
  shell::View view = shell::view_of(screens);
  // A choice waits for the engine. These would need it at once.
  view.buttons.clear();
  view.prompt.reset();
  return {{"storyId", world->id}, {"view", shell::view_as_json(view)}};
}

struct PageParts {
  std::string title;
  std::string language;
  std::string ifid{};
  std::string_view authors_css;
  std::string script;
  PageModules modules{};
};

std::string write_page(nlohmann::json data, const PageParts& parts) {
  for (const Asset& asset : publish_assets()) {
    if (!asset.name.ends_with(".txt")) continue;
    const std::string code(asset.name.substr(0, asset.name.find('.')));
    const Phrases phrases(code);
    for (const auto& [key, phrase] : phrases.all()) {
      if (key.starts_with("page_")) data["labels"][code][std::string(key.substr(key.find('_') + 1))] = phrase;
    }
  }
  const std::string ifid =
      parts.ifid.empty()
          ? ""
          : fmt::format(R"(<meta prefix="ifiction: http://babel.ifarchive.org/protocol/iFiction/" )"
                        R"(property="ifiction:ifid" content="{}">)",
                        parts.ifid);
  const std::string hint_script =
      parts.modules.hints.empty() ? "" : joined_scripts({"unicode.js", "engine.js", "hint_worker.js"});
  return fmt::format(fmt::runtime(*find_asset(publish_assets(), "page.html")),
                     fmt::arg("language", parts.language), fmt::arg("title", escaped(parts.title)),
                     fmt::arg("ifid", ifid), fmt::arg("style", style_element("page.css", parts.authors_css)),
                     fmt::arg("no_script", Phrases(parts.language)("page_no_script")),
                     fmt::arg("data", json_in_html(data)), fmt::arg("engine", parts.modules.engine),
                     fmt::arg("script", parts.script), fmt::arg("hint_script", hint_script),
                     fmt::arg("hints", parts.modules.hints));
}

}  // namespace

Result<std::string, Errors> write_story_page(const std::shared_ptr<const World>& world,
                                             const StorySource& source, std::string_view authors_css,
                                             const PageModules& modules) {
  const auto story = pack_story(source);
  if (!story) return story.error();
  const auto pictures = read_pictures(*world, *source.files);
  if (!pictures) return Errors{pictures.error()};
  const auto sounds = read_sounds(*world, *source.files);
  if (!sounds) return Errors{sounds.error()};
  return write_page(
      {{"game", "story"},
       {"story", *story},
       {"pictures", *pictures},
       {"sounds", *sounds},
       {"opening", opening_of(world)}},
      {world->title, language_tag(*world, source), ifid_of(*world), authors_css, player_script(), modules});
}

std::string write_game_page(const std::string& game, std::string_view authors_css,
                            const std::string& engine) {
  return write_page({{"game", game}, {"pictures", nlohmann::json::object()}},
                    {"faden " + game, "en", "", authors_css, player_script(), {engine}});
}

std::string write_empty_page(const std::string& script, std::string_view css) {
  return write_page({{"game", "story"}, {"pictures", nlohmann::json::object()}},
                    {"faden", "en", "", css, script});
}

}  // namespace faden::publish
