#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "engine/pairing.hpp"
#include "engine/save.hpp"
#include "engine/save_fields.hpp"

namespace faden::save_parts {

template <class Id>
class SavedNames {
 public:
  void add(std::string_view name, Id id) { ids_.emplace(name, id); }
  std::optional<Id> find(std::string_view name) const {
    const auto found = ids_.find(name);
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  std::map<std::string_view, Id> ids_;
};

// Lays what a save knows over the story's first values.
class SaveReader : Fields {
 public:
  SaveReader(const World& world, const Json& root) : Fields(root), world_(world) {
    for (const PlaceId id : world.places.ids()) places_.add(world.places[id].name, id);
    for (const ItemId id : world.items.ids()) items_.add(world.items[id].name, id);
  }

  // With `is_own`, the caller knows that this story wrote the save.
  Result<LoadedSave, SaveRefusal> read(bool is_own);

 private:
  void notice(SaveNotice::Kind kind, std::string_view name) {
    if (noticed_.emplace(name).second) loaded_.notices.push_back({kind, printable(name)});
  }
  void gone(std::string_view name) { notice(SaveNotice::Kind::gone, name); }
  void changed(std::string_view name) { notice(SaveNotice::Kind::changed, name); }
  void unsure(std::string_view name) { notice(SaveNotice::Kind::unsure, name); }

  // Whether play had left it as the story then began. `what` is "variables" or an item's field.
  bool was_untouched(std::string_view what, std::string_view name) const {
    return untouched_names_.contains({what, name});
  }

  // Without a value, or with one that the story has ruled out, the variable keeps its first.
  void assign(VarId id, std::optional<Value> value, std::string_view name) {
    const Variable& variable = world_.variables[id];
    const bool fits = value && *value >= variable.low && *value <= variable.high;
    if (!fits) changed(name);
    if (fits || (value && variable.type == VarType::number)) {
      state_.values[id] = std::clamp(*value, variable.low, variable.high);
    }
  }

  // save_read.cpp
  Dice read_dice(const Json& json);
  void close_empty_menus();
  void read_untouched();
  std::optional<Value> read_value(const Variable& variable, const Json& json);
  void read_variables(const Json& json, VarRole role);
  void read_texts(const Json& json);
  void read_visited(const Json& json);
  void read_counters(const Json& json, VarRole role);
  void read_counters_of(const std::string& owner, const Json::array_t& saved,
                        const std::vector<VarId>& present);
  void read_explored(const Json& json);

  // save_namesakes.cpp
  bool is_surely_own();
  bool resembles_story();

  // save_offers.cpp
  bool is_offer_flag(const std::string& name);
  void read_offers();
  void keep_unlabelled_offers(const std::vector<FlaggedChoice>& choices);
  State after_entering_anew() const;

  // save_locations.cpp
  SavedProse read_prose(const Json& json);
  std::optional<Location> read_location(const Json& json, std::string_view whose);
  void read_whereabouts();
  Location read_here(const Json& json, std::string_view place_name);
  Location here_in(PlaceId place, Location here);
  void read_page(const Json& json);
  void read_items(const Json& json);
  void read_item_field(ItemId id, Field field, const Json& json, std::set<ItemId>& placed);
  std::vector<ItemId> find_ring() const;
  void untangle_items(std::set<ItemId>& placed);

  const World& world_;
  SavedNames<PlaceId> places_;
  SavedNames<ItemId> items_;
  State first_;
  State untouched_;
  bool lists_untouched_ = false;
  std::set<std::pair<std::string_view, std::string_view>> untouched_names_;
  LoadedSave loaded_;
  State& state_ = loaded_.state;
  std::set<std::string, std::less<>> noticed_;
};

}  // namespace faden::save_parts
