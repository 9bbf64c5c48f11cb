#include "shell/snapshot.hpp"

#include "engine/action.hpp"
#include "engine/machine.hpp"
#include "engine/scope.hpp"
#include "words/narrator.hpp"

namespace faden {
namespace {

std::vector<Picture> pictures_of(const World& world, const Place& place, const std::vector<ItemId>& items) {
  if (!place.picture) return {};
  std::vector<Picture> pictures{*place.picture};
  for (const ItemId item : items) {
    const auto& picture = world.items[item].picture;
    if (picture && place.kind == PlaceKind::room) pictures.push_back(*picture);
  }
  return pictures;
}

}  // namespace

Snapshot snapshot_of(const World& world, const State& state, Awaiting awaiting) {
  const Narrator narrator(world);
  Snapshot snapshot;
  snapshot.place = shown_place(world, state);
  const Place& place = world.places[snapshot.place];
  snapshot.kind = place.kind;
  snapshot.title = place.has_title ? narrator.line(state, place.title) : place.plain_title;
  if (world.status != StmtId::nothing) snapshot.status = narrator.line(state, world.status);
  snapshot.awaiting = awaiting;
  snapshot.outcome = outcome_of(world, state);
  snapshot.exits = exits_of(world, state);
  snapshot.items = items_in_sight(world, state);
  snapshot.inventory = items_in_hands(world, state);
  if (place.kind != PlaceKind::room || !is_dark(world, state)) {
    snapshot.pictures = pictures_of(world, place, snapshot.items);
  }
  if (place.map >= 0) snapshot.position = world.maps[place.map].point_of(here_of(world, state));
  if (awaiting != Awaiting::command || snapshot.outcome) return snapshot;
  const std::vector<ChoiceId> choices = listed_choices(world, state);
  snapshot.choices.reserve(choices.size());
  for (const ChoiceId choice : choices) {
    if (world.choices[choice].is_inline)
      snapshot.inline_choices.push_back(static_cast<int>(snapshot.choices.size()));
    snapshot.choices.push_back(narrator.line(state, world.choices[choice].label));
  }
  for (const ChoiceId id : place.choices) {
    const Choice& choice = world.choices[id];
    if (holds(world, state, choice.closed))
      snapshot.closed_choices.push_back(
          {narrator.line(state, choice.label), narrator.line(state, choice.reason)});
  }
  for (const PlaceId id : world.pages) {
    const Place& page = world.places[id];
    snapshot.pages.push_back({page.name, page.key, narrator.line(state, page.title)});
  }
  return snapshot;
}

}  // namespace faden
