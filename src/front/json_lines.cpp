#include "front/json_lines.hpp"

#include <array>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "front/line_input.hpp"
#include "shell/readout.hpp"

namespace faden {
namespace {

using TurnJson = nlohmann::ordered_json;

TurnJson item_names_json(const World& world, const std::vector<ItemId>& items) {
  TurnJson names = TurnJson::array();
  for (const ItemId item : items) names.push_back(world.items[item].name);
  return names;
}

TurnJson vars_json(const World& world, const State& state) {
  // Names are unique, so they are appended without the search that `operator[]` would make for each.
  TurnJson::object_t vars;
  for (NamedValue& variable : variables_of(world, state)) {
    std::visit([&](auto& value) { vars.emplace_back(std::move(variable.name), std::move(value)); },
               variable.value);
  }
  return vars;
}

void print_turn(const Session& session, const Reply& reply) {
  constexpr std::array<std::string_view, 3> outcome_names{"end", "win", "lose"};
  const World& world = session.world();
  const Snapshot snapshot = session.snapshot();
  const std::string& place = world.places[snapshot.place].name;
  TurnJson turn;
  turn["place"] = place;
  turn["kind"] = name_of(snapshot.kind);
  turn["text"] = text_of(reply);
  turn["understood"] = reply.understood;
  TurnJson& exits = turn["exits"] = TurnJson::array();
  for (const Direction exit : snapshot.exits) exits.push_back(name_of(exit));
  turn["items"] = item_names_json(world, snapshot.items);
  turn["inventory"] = item_names_json(world, snapshot.inventory);
  turn["choices"] = snapshot.choices;
  TurnJson& closed = turn["closed_choices"] = TurnJson::array();
  for (const ClosedChoice& choice : snapshot.closed_choices) closed.push_back(choice.label);
  turn["vars"] = vars_json(world, session.state());
  turn["status"] = snapshot.status;
  turn["ending"] = snapshot.outcome ? TurnJson(place) : TurnJson();
  turn["outcome"] = snapshot.outcome ? TurnJson(outcome_names[number(*snapshot.outcome)]) : TurnJson();
  if (snapshot.position) turn["position"] = {snapshot.position->x, snapshot.position->y};
  std::puts(turn.dump(-1, ' ', false, TurnJson::error_handler_t::replace).c_str());
}

}  // namespace

void play_json(Session& session, const Reply& first, const PlayHooks& hooks) {
  const auto input = piped_lines();
  print_turn(session, first);
  Prose news;  // of a reload, which waits for the next object so that each line still has exactly one
  while (const auto line = input->read({})) {
    if (const auto reloaded = hooks.poll ? hooks.poll() : std::nullopt) {
      if (reloaded->understood) news = reloaded->text;
      if (!reloaded->understood) std::fputs(plain_text(reloaded->text).c_str(), stderr);
    }
    Reply reply = session.input(*line);
    if (hooks.heard) hooks.heard(*line, reply);
    if (reply.silent) continue;
    reply.text.insert(reply.text.begin(), news.begin(), news.end());
    news.clear();
    print_turn(session, reply);
    if (reply.quit) break;
  }
}

}  // namespace faden
