#include <array>
#include <nlohmann/json.hpp>

#include "base/source.hpp"
#include "base/text.hpp"
#include "shell/view_json.hpp"
#include "web/browser.hpp"
#include "web/player.hpp"
#include "web/unpack.hpp"

// What the page can call. page/types.d.ts has the forms of requests and answers.
namespace faden::web {
namespace {

using nlohmann::json;

struct Module {
  std::array<std::string, 2> arguments;
  std::string answer;
  std::map<std::string, std::string> files;
  std::optional<Player> player;
};

Module& the_module() {
  static Module instance;
  return instance;
}

shell::Button button_of(const json& request) {
  using enum shell::Key;
  static const std::map<std::string, shell::Key> keys{
      {"ArrowUp", up},  {"ArrowDown", down}, {"ArrowLeft", left},  {"ArrowRight", right},
      {"Enter", enter}, {"Escape", escape},  {"Tab", tab},         {"Backspace", backspace},
      {"Home", home},   {"End", end},        {"BackTab", back_tab}};
  const std::string name = request["key"];
  if (const auto key = keys.find(name); key != keys.end()) return {key->second, 0, request["pad"]};
  std::string_view text = name;
  return {character, pop_character(text), request["pad"]};
}

shell::Input input_of(const std::string& type, const json& request, const std::string& bytes) {
  const bool repeats = request.value("repeats", false);
  if (type == "press") return shell::Press{button_of(request), request["held"], repeats};
  if (type == "hold") return shell::Hold{button_of(request), request["down"]};
  if (type == "pick") return shell::Pick{request["id"], repeats};
  if (type == "hover") return shell::Hover{request["id"]};
  if (type == "touch") return shell::Touch{{request["x"], request["y"]}, repeats};
  if (type == "resize") return shell::Resize{{request["x"], request["y"]}};
  if (type == "tick") return shell::Tick{request["count"]};
  return shell::Line{bytes};
}

Result<Player::Setup> setup_of(const json& request, const Files& files) {
  Player::Setup setup{
      .seed = static_cast<std::uint64_t>(parse_integer(request["seed"].get<std::string>()).value_or(0)),
      .locale = request["locale"]};
  if (request["game"] == "ambush") setup.first_menu = shell::Screen::ambush_sides;
  if (request["game"] != "story") return setup;
  auto world = unpack_story(request["story"], files);
  if (!world) return Error{format_error(world.error().front())};
  if (world->home) world->home = page_path();
  setup.world = std::make_shared<const World>(*std::move(world));
  return setup;
}

json answer_to(Module& self, const json& request, const std::string& bytes) {
  const std::string type = request["type"];
  if (type == "begin") {
    auto setup = setup_of(request, MemoryFiles(std::move(self.files)));
    if (!setup) return {{"error", setup.error().message}};
    self.player.emplace(*std::move(setup));
  } else if (type == "save") {
    return self.player->save();
  } else if (type == "load") {
    self.player->load(bytes, request["name"].get<std::string>());
  } else if (type == "undo") {
    self.player->undo();
  } else if (type == "restart") {
    self.player->restart();
  } else if (type == "storage") {
    self.player->notice_storage();
  } else {
    self.player->send(input_of(type, request, bytes));
  }
  json view = shell::view_as_json(self.player->view());
  view["storageError"] = self.player->storage_error();
  view["typed"] = self.player->take_typed();
  return view;
}

}  // namespace

extern "C" {

// Makes room for one of the next call's two arguments, which the page then writes there.
FADEN_EXPORT("argument") char* faden_argument(int index, std::size_t size) {
  std::string& argument = the_module().arguments.at(index);
  argument.resize(size);
  return argument.data();
}

// Of a path and its bytes.
FADEN_EXPORT("addFile") void faden_add_file() {
  Module& self = the_module();
  self.files[self.arguments[0]] = std::move(self.arguments[1]);
}

// Of a request in JSON, and any bytes that go with it. Gives the size of the answer, which is JSON too.
FADEN_EXPORT("request") std::size_t faden_request() {
  Module& self = the_module();
  self.answer = answer_to(self, json::parse(self.arguments[0]), self.arguments[1])
                    .dump(-1, ' ', false, json::error_handler_t::replace);
  return self.answer.size();
}

FADEN_EXPORT("answer") const char* faden_answer() { return the_module().answer.data(); }
}

}  // namespace faden::web
