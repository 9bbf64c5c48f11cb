#include <nlohmann/json.hpp>

#include "base/source.hpp"
#include "base/text.hpp"
#include "shell/view_json.hpp"
#include "web/bridge/browser.hpp"
#include "web/bridge/exports.hpp"
#include "web/bridge/input_json.hpp"
#include "web/hint_json.hpp"
#include "web/player.hpp"
#include "web/unpack.hpp"

// What the page can ask. page/types.d.ts has the forms of requests and answers.
namespace faden::web {
namespace {

using nlohmann::json;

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

}  // namespace

json answer_to(const json& request, const std::string& bytes) {
  static std::optional<Player> player;
  const std::string type = request["type"];
  if (type == "save") return player->save();
  if (type == "transcript") return player->transcript();
  if (type == "game") return game_as_json(player->game());
  if (type == "begin") {
    auto setup = setup_of(request, MemoryFiles(std::move(added_files())));
    if (!setup) return {{"error", setup.error().message}};
    player.emplace(*std::move(setup));
  } else if (type == "load") {
    player->load(bytes, request["name"].get<std::string>());
  } else if (type == "undo") {
    player->undo();
  } else if (type == "restart") {
    player->restart();
  } else if (type == "hint") {
    player->give_hint(request.contains("found") ? std::optional(hint_from_json(request["found"]))
                                                : std::nullopt);
  } else if (type == "storage") {
    player->notice_storage();
  } else {
    player->send(input_of(request, bytes));
  }
  json view = shell::view_as_json(player->view());
  view["storageError"] = player->storage_error();
  view["typed"] = player->take_typed();
  view["awaitsHint"] = player->awaits_hint();
  return view;
}

}  // namespace faden::web
