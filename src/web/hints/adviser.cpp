#include <nlohmann/json.hpp>

#include "story/hints.hpp"
#include "web/bridge/exports.hpp"
#include "web/hint_json.hpp"
#include "web/unpack.hpp"

// The module that searches for the page's hints. page/hint_worker.js asks it.
namespace faden::web {

nlohmann::json answer_to(const nlohmann::json& request, const std::string& /*bytes*/) {
  static const auto world = unpack_story(request["story"], MemoryFiles(std::move(added_files())));
  static const HintFunction find_hint = story::searching_hints({});
  return world ? hint_as_json(find_hint(game_from_json(*world, request["game"]))) : nullptr;
}

}  // namespace faden::web
