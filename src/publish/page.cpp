#include "publish/page.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "host/disk.hpp"
#include "host/program_parts.hpp"
#include "import/base64.hpp"
#include "publish/html.hpp"
#include "publish/pack.hpp"
#include "publish/phrases.hpp"
#include "shell/shell.hpp"
#include "shell/view_json.hpp"

namespace faden::publish {
namespace {

constexpr std::size_t max_module_bytes = std::size_t{16} << 20U;

Result<std::string> read_module() {
  if (const auto path = program_part("faden-web.wasm")) return read_file(*path, max_module_bytes);
  return Error{"this faden cannot write web pages, as faden-web.wasm is missing",
               "install clang-19, lld-19, libc++-19-dev-wasm32, libclang-rt-19-dev-wasm32 and wasi-libc, and "
               "build the target faden_web; './run export' does both"};
}

std::string deflated(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
           bytes.size());
  packed.resize(size);
  return packed;
}

// The page's modules as one. Their top-level names differ, so the imports can simply go.
std::string joined_scripts() {
  std::string script;
  for (const char* name : {"unicode.js", "engine.js", "dom.js", "board.js", "view.js", "controls.js",
                           "pointer.js", "gamepads.js", "audio.js", "menu.js", "main.js"}) {
    for (const std::string_view line : split(*find_asset(publish_assets(), name), '\n')) {
      if (!line.starts_with("import ")) script.append(line).append("\n");
    }
  }
  return script;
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
  // Nothing could answer these yet.
  view.entries.clear();
  view.buttons.clear();
  view.prompt.reset();
  return {{"storyId", world->id}, {"view", shell::view_as_json(view)}};
}

Result<std::string, Errors> write_page(nlohmann::json data, const std::string& title,
                                       const std::string& language, std::string_view authors_css) {
  const auto wasm = read_module();
  if (!wasm) return Errors{wasm.error()};
  for (const Asset& asset : publish_assets()) {
    if (!asset.name.ends_with(".txt")) continue;
    const std::string code(asset.name.substr(0, asset.name.find('.')));
    const Phrases phrases(code);
    for (const auto& [key, phrase] : phrases.all()) {
      if (key.starts_with("page_")) data["labels"][code][std::string(key.substr(key.find('_') + 1))] = phrase;
    }
  }
  return fmt::format(
      fmt::runtime(*find_asset(publish_assets(), "page.html")), fmt::arg("language", language),
      fmt::arg("title", escaped(title)), fmt::arg("style", style_element("page.css", authors_css)),
      fmt::arg("no_script", Phrases(language)("page_no_script")), fmt::arg("data", json_in_html(data)),
      fmt::arg("engine", import::to_base64(deflated(*wasm))), fmt::arg("script", joined_scripts()));
}

}  // namespace

Result<std::string, Errors> write_story_page(const std::shared_ptr<const World>& world,
                                             const StorySource& source, std::string_view authors_css) {
  const auto story = pack_story(source);
  if (!story) return story.error();
  const auto pictures = read_pictures(*world, *source.files);
  if (!pictures) return Errors{pictures.error()};
  const auto sounds = read_sounds(*world, *source.files);
  if (!sounds) return Errors{sounds.error()};
  return write_page({{"game", "story"},
                     {"story", *story},
                     {"pictures", *pictures},
                     {"sounds", *sounds},
                     {"opening", opening_of(world)}},
                    world->title, language_tag(*world, source), authors_css);
}

Result<std::string, Errors> write_game_page(const std::string& game, std::string_view authors_css) {
  return write_page({{"game", game}, {"pictures", nlohmann::json::object()}}, "faden " + game, "en",
                    authors_css);
}

}  // namespace faden::publish
