#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/state.hpp"

namespace faden {

// What the next line will be taken for.
enum class Awaiting : std::uint8_t { command, text, save_name, load_name };

struct PageLink {
  std::string name;  // typing it, or the key, opens the page
  std::string key;   // may be empty
  std::string title;
};

struct ClosedChoice {
  std::string label;
  std::string reason;

  std::string text() const { return reason.empty() ? label : label + " (" + reason + ")"; }
};

// All that a front end shows beside the prose, but for the map: see `map_view`.
struct Snapshot {
  PlaceId place{};  // the open page, or else where the player is
  PlaceKind kind = PlaceKind::room;
  std::string title;
  std::string status;
  Awaiting awaiting = Awaiting::command;
  std::vector<std::string> choices;  // the player types their numbers, from 1
  std::vector<int> inline_choices;   // among those, from 0
  std::vector<ClosedChoice> closed_choices;
  std::vector<PageLink> pages;
  std::vector<Direction> exits;
  std::vector<ItemId> items;            // seen and not had, scenery included
  std::vector<ItemId> inventory;        // in the player's hands
  std::vector<Picture> pictures;        // the place's, then those of the items to draw over it; or none
  std::optional<grid::Point> position;  // on a map
  std::optional<Outcome> outcome;
};

Snapshot snapshot_of(const World& world, const State& state, Awaiting awaiting = Awaiting::command);

}  // namespace faden
