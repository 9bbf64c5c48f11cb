#pragma once

#include <array>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "base/hash.hpp"
#include "world/world.hpp"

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

// These three are saved as parts of their own, since they must agree with each other.
inline bool is_whereabouts(const World& world, VarId id) {
  return id == world.player.place || id == world.player.here || id == world.player.page;
}

}  // namespace faden::save_parts
