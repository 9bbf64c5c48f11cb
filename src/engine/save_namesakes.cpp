#include <algorithm>

#include "engine/save_reader.hpp"

// Whose a save is, where several stories may have its id.
namespace faden::save_parts {

std::vector<std::uint32_t> prose_hashes(const World& world) {
  std::vector<std::uint32_t> hashes;
  for (const Text& text : world.code.texts) {
    if (text.pos.line > 0) hashes.push_back(static_cast<std::uint32_t>(stable_hash(text.words)));
  }
  std::ranges::sort(hashes);
  hashes.erase(std::ranges::unique(hashes).begin(), hashes.end());
  return hashes;
}

bool SaveReader::is_surely_own() {
  if (!world_.home || !loaded_.story_was_edited) return true;
  return !world_.names_are_numbers && !world_.home->empty() && optional_part("home") == home_hash(world_);
}

// The same items must be able to change, and the story must have most of the save's sample of prose, or
// without one most of its visited places.
bool SaveReader::resembles_story() {
  const Json::object_t& items = object(part("items"));
  for (const Item& item : world_.items) {
    if (can_change(world_.variables[item.field(Field::location)]) && !items.contains(item.name)) return false;
  }
  if (!std::ranges::all_of(items, [&](const auto& item) { return items_.find(item.first).has_value(); }))
    return false;

  const auto mostly = [&](const Json& list, auto is_known) {
    return 2 * std::ranges::count_if(array(list), is_known) > std::ssize(array(list));
  };
  if (const Json& sample = optional_part("sample"); !sample.empty()) {
    const std::vector<std::uint32_t> hashes = prose_hashes(world_);
    return mostly(sample, [&](const Json& hash) {
      return hash.is_number_unsigned() && std::ranges::binary_search(hashes, hash.get<std::uint32_t>());
    });
  }
  return mostly(part("visited"), [&](const Json& name) { return places_.find(text(name)).has_value(); });
}

}  // namespace faden::save_parts
