#pragma once

#include <array>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "base/hash.hpp"
#include "engine/game.hpp"

// What the writer and the reader of saves agree on.
namespace faden::save_parts {

using Json = nlohmann::json;

inline constexpr std::array<std::string_view, number(Location::first_item)> location_names{
    "nowhere", "carried", "worn", "spread"};
inline constexpr std::array<std::string_view, number(Field::count)> field_names{"location", "open", "locked",
                                                                                "lit"};

// What no rule can change is the story's to say, and not the save's.
inline bool can_change(const Variable& variable) { return variable.low != variable.high; }

inline bool tracks_visits(const World& world, const Place& place) {
  const Variable& variable = world.variables[place.visited];
  return variable.role == VarRole::visited && can_change(variable);
}

// Tells whether the source was edited.
inline std::string fingerprint(const World& world) {
  std::uint64_t hash = stable_hash("");
  for (const SourceFile& file : world.files) hash = stable_hash(file.text, hash);
  return std::to_string(hash);
}

// Where things stand until play changes them. It must not depend on the dice.
inline State untouched_state(const World& world) { return first_values(world, {}, 1); }

// A choice that is on offer while one of `World::offer_flags` is set.
struct FlaggedChoice {
  VarId flag;
  std::string text;
};
// Those of the player's place.
std::vector<FlaggedChoice> flagged_choices(const World& world, const State& state);

// Hashes of the author's own lines of prose, in rising order. The first few are a fair sample of the story.
std::vector<std::uint32_t> prose_hashes(const World& world);

inline std::string home_hash(const World& world) { return std::to_string(stable_hash(*world.home)); }

// These three are saved as parts of their own, since they must agree with each other.
inline bool is_whereabouts(const World& world, VarId id) {
  return id == world.player.place || id == world.player.here || id == world.player.page;
}

}  // namespace faden::save_parts
