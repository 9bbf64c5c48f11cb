#include "web/hint_json.hpp"

#include <nlohmann/json.hpp>

namespace faden::web {

nlohmann::json game_as_json(Game game) {
  constexpr std::size_t most_values = 500'000;
  auto states = nlohmann::json::array();  // the latest first
  do {
    const State& state = game.state();
    states.push_back(
        {{"values", std::vector<Value>(state.values.begin(), state.values.end())}, {"texts", state.texts}});
  } while (states.size() * game.state().values.size() < most_values && game.undo());
  return states;
}

Game game_from_json(const World& world, const nlohmann::json& states) {
  Game game(world, 0);
  for (std::size_t index = states.size(); index-- > 0;) {
    State state = blank_state(world);
    for (const VarId id : world.variables.ids()) state.values[id] = states[index]["values"][number(id)];
    state.texts = states[index]["texts"].get<std::vector<std::string>>();
    game.restore(std::move(state));
  }
  return game;
}

nlohmann::json hint_as_json(const Hint& hint) {
  nlohmann::json written{
      {"kind", hint.kind},
      {"action", {hint.action.kind, hint.action.index, hint.action.noun1, hint.action.noun2}},
      {"faces", hint.faces},
      {"about", hint.about},
      {"undoSteps", hint.undo_steps}};
  if (hint.where) written["where"] = *hint.where;
  return written;
}

Hint hint_from_json(const nlohmann::json& hint) {
  if (hint.is_null()) return {};
  const nlohmann::json& action = hint["action"];
  return {hint["kind"],
          {action[0], action[1], action[2], action[3]},
          hint["faces"].get<std::vector<int>>(),
          hint["about"],
          hint.contains("where") ? std::optional(hint["where"].get<PlaceId>()) : std::nullopt,
          hint["undoSteps"]};
}

}  // namespace faden::web
