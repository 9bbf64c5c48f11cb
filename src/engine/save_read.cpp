#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "base/json_depth.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "engine/game.hpp"
#include "engine/save.hpp"
#include "engine/save_reader.hpp"

namespace faden {

using save_parts::Features;
using save_parts::Fields;
using save_parts::Json;
using save_parts::Partner;
using save_parts::SaveReader;

Result<LoadedSave, SaveRefusal> SaveReader::read(bool is_own) {
  constexpr int max_moves = 1'000'000'000;  // leaves room to count on
  const Dice dice = read_dice(part("dice"));
  first_ = first_values(world_, {dice.random, {}});
  state_ = first_;
  state_.dice = dice;
  loaded_.story_was_edited = text(part("source")) != save_parts::fingerprint(world_);
  loaded_.moves = std::clamp(integer(part("moves")), 0, max_moves);
  loaded_.may_be_namesakes = !is_own && !is_surely_own();
  if (loaded_.may_be_namesakes && !resembles_story() && damaged_part().empty())
    return SaveRefusal{SaveRefusal::Kind::other_story, printable(world_.id)};
  read_untouched();
  read_whereabouts();
  read_variables(part("variables"), VarRole::declared);
  read_variables(part("system"), VarRole::system);
  read_texts(part("texts"));
  read_items(part("items"));
  read_visited(part("visited"));
  read_counters(part("once"), VarRole::once);
  read_counters(part("cycle"), VarRole::cycle);
  read_explored(part("explored"));
  read_offers();
  close_empty_menus();
  if (!damaged_part().empty()) return SaveRefusal{SaveRefusal::Kind::damaged, damaged_part()};
  return std::move(loaded_);
}

// An edit may have taken away all that an open menu offered, which would leave the player with no move.
void SaveReader::close_empty_menus() {
  if (!loaded_.story_was_edited || !damaged_part().empty()) return;
  const Value page = state_.values[world_.player.page];
  for (const Value shown : {page, no_page}) {
    state_.values[world_.player.page] = shown;
    const auto is_on_offer = [&](ChoiceId id) { return is_offered(world_, state_, Action::of(id)); };
    if (std::ranges::any_of(world_.places[shown_place(world_, state_)].choices, is_on_offer)) continue;
    for (const VarId menu : world_.menus) {
      if (std::exchange(state_.values[menu], 0) != 0)
        changed(world_.places[shown_place(world_, state_)].name);
    }
  }
  state_.values[world_.player.page] = page;
}

Dice SaveReader::read_dice(const Json& json) {
  Dice dice;
  const std::string& digits = text(member(json, "state"));
  const char* end = digits.data() + digits.size();
  const auto parsed = std::from_chars(digits.data(), end, dice.random.state);
  require(parsed.ec == std::errc{} && parsed.ptr == end);
  for (const Json& face : array(member(json, "next"))) dice.fixed.push_back(integer(face));
  std::ranges::reverse(dice.fixed);
  return dice;
}

void SaveReader::read_untouched() {
  const Json& json = optional_part("untouched");
  if (!loaded_.story_was_edited || json.is_null()) return;
  lists_untouched_ = true;
  untouched_ = save_parts::untouched_state(world_);
  for (const auto& [what, names] : object(json)) {
    for (const Json& name : array(names)) untouched_names_.emplace(what, text(name));
  }
}

// Nothing if the variable has become one of another type.
std::optional<Value> SaveReader::read_value(const Variable& variable, const Json& json) {
  switch (variable.type) {
    case VarType::number: return json.is_number() ? std::optional(integer(json)) : std::nullopt;
    case VarType::truth: return json.is_boolean() ? std::optional<Value>(truth(json)) : std::nullopt;
    case VarType::list: {
      if (!json.is_string()) return std::nullopt;
      const auto found = std::ranges::find(variable.values, fold_name(text(json)), fold_name);
      return static_cast<Value>(found - variable.values.begin());
    }
    case VarType::place: {
      if (json.is_null()) return -1;
      const auto place = json.is_string() ? places_.find(text(json)) : std::nullopt;
      return place ? std::optional(number(*place)) : std::nullopt;
    }
    default: {
      const auto location = read_location(json, variable.name);
      return location ? std::optional(number(*location)) : std::nullopt;
    }
  }
}

void SaveReader::read_variables(const Json& json, VarRole role) {
  SavedNames<VarId> variables;
  for (const VarId id : world_.variables.ids()) {
    const Variable& variable = world_.variables[id];
    if (variable.role == role && !save_parts::is_whereabouts(world_, id)) variables.add(variable.name, id);
  }
  for (const auto& [name, value] : object(json)) {
    if (const auto id = variables.find(name)) {
      assign(*id, read_value(world_.variables[*id], value), name);
      // Play often brings a variable back to its first value, so the new first one may not be meant.
      if (was_untouched("variables", name) && state_.values[*id] != untouched_.values[*id]) unsure(name);
    } else if (role == VarRole::declared && !is_offer_flag(name)) {
      gone(name);
    }
  }
}

void SaveReader::read_texts(const Json& json) {
  for (const auto& [name, value] : object(json)) {
    const auto found = std::ranges::find(world_.text_variables, name, &TextVariable::name);
    if (found == world_.text_variables.end()) {
      // An earlier release may have asked for text that this one takes as an answer.
      if (loaded_.story_was_edited || world_.offer_flags.empty()) gone(name);
    } else if (text(value) != found->first) {
      state_.texts[found - world_.text_variables.begin()] =
          first_characters(printable(text(value)), max_typed_characters);
      if (was_untouched("variables", name)) unsure(name);
    }
  }
}

// A name that an imported passage shares with its ending is listed once for each that was visited.
void SaveReader::read_visited(const Json& json) {
  std::map<std::string_view, int> listed;
  for (const Json& name : array(json)) {
    if (!places_.find(text(name))) gone(text(name));
    ++listed[text(name)];
  }
  for (const Place& place : world_.places) {
    const auto found = listed.find(place.name);
    if (save_parts::tracks_visits(world_, place) && found != listed.end() && found->second-- > 0)
      state_.values[place.visited] = 1;
  }
}

void SaveReader::read_counters(const Json& json, VarRole role) {
  std::map<std::string_view, std::vector<VarId>> by_owner;
  for (const VarId id : world_.variables.ids()) {
    if (world_.variables[id].role == role) by_owner[world_.variables[id].name].push_back(id);
  }
  for (const auto& [owner, saved] : object(json)) read_counters_of(owner, array(saved), by_owner[owner]);
}

void SaveReader::read_counters_of(const std::string& owner, const Json::array_t& saved,
                                  const std::vector<VarId>& present) {
  std::vector<Features> then;
  then.reserve(saved.size());
  for (const Json& counter : saved)
    then.push_back(
        {text(member(counter, "text")), counter.contains("deed") ? text(member(counter, "deed")) : ""});
  std::vector<Features> now;
  now.reserve(present.size());
  for (const VarId id : present) now.push_back({world_.variables[id].text, world_.variables[id].deed});

  const std::vector<Partner> partners = pair_up(then, now);
  const auto paired =
      std::ranges::count_if(partners, [](const Partner& one) { return one.index.has_value(); });
  for (std::size_t index = 0; index < saved.size(); ++index) {
    const Value value = integer(member(saved[index], "value"));
    const Partner& partner = partners[index];
    if (value == 0) continue;
    if (!partner.index && paired == std::ssize(present))
      changed(owner);
    else if (!partner.is_sure)
      unsure(owner);
    if (!partner.index) continue;
    const VarId id = present[*partner.index];
    if (value >= world_.variables[id].low && value <= world_.variables[id].high)
      state_.values[id] = value;
    else
      changed(owner);
  }
}

void SaveReader::read_explored(const Json& json) {
  for (const auto& [name, saved] : object(json)) {
    const Json::array_t& runs = array(saved);
    require(runs.size() % 3 == 0);
    const auto place = places_.find(name);
    if (!place || world_.places[*place].map < 0) continue;
    const Map& map = world_.maps[world_.places[*place].map];
    for (std::size_t run = 0; run + 2 < runs.size(); run += 3) {
      grid::Point at{integer(runs[run]), integer(runs[run + 1])};
      for (int left = integer(runs[run + 2]); left > 0 && map.contains(at); --left, ++at.x) {
        state_.explored[number(map.location_at(at))] = true;
      }
    }
  }
}

bool looks_like_save(std::string_view bytes) {
  const std::size_t name = bytes.find('"' + std::string(save_format) + '"');
  return name != std::string_view::npos && bytes.find('{') < name &&
         bytes.substr(0, name).find("\"format\"") != std::string_view::npos;
}

Result<LoadedSave, SaveRefusal> read_save(const World& world, std::string_view bytes,
                                          std::optional<std::string_view> former_id) {
  using enum SaveRefusal::Kind;
  const auto text = decode_text(bytes);
  const Json root = Json::parse(text && !json_nests_absurdly(*text) ? trim(*text) : "", nullptr, false);
  if (root.is_discarded()) {
    return looks_like_save(bytes) ? SaveRefusal{damaged, "JSON"} : SaveRefusal{not_a_save, ""};
  }
  if (Fields::member(root, "format") != save_format) return SaveRefusal{not_a_save, ""};
  Fields fields(root);
  const int version = fields.integer(fields.part("version"));
  if (version > save_version) return SaveRefusal{newer, std::to_string(version)};
  fields.require(version >= 1);
  const std::string& id = fields.text(fields.part("id"));
  if (!fields.damaged_part().empty()) return SaveRefusal{damaged, fields.damaged_part()};
  if (id != world.id && id != former_id) return SaveRefusal{other_story, printable(id)};
  return SaveReader(world, root).read(former_id.has_value());
}

}  // namespace faden
