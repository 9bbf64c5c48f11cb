#include <algorithm>

#include "engine/save_reader.hpp"

// The flags that put an imported passage's links on offer. They are numbered, so an edit gives them to other
// links. Only those of the player's passage matter: each passage sets its own when it is entered.
namespace faden::save_parts {
namespace {

std::string words_of_choice(const World& world, const State& state, const Choice& choice) {
  std::string words = join(choice.answers, "|");
  for (const Event& event : recite(world, state, choice.label)) {
    if (const auto* said = std::get_if<event::Said>(&event)) words += world.code.texts[said->text].words;
    if (const auto* printed = std::get_if<event::Printed>(&event)) words += printed->words;
  }
  return words;
}

std::vector<VarId> unsaved_variables(const World& world, const Json& saved) {
  std::vector<VarId> unsaved;
  if (world.offer_flags.empty()) return unsaved;
  for (const VarId id : world.variables.ids()) {
    const Variable& variable = world.variables[id];
    if (variable.role == VarRole::declared && !saved.contains(variable.name)) unsaved.push_back(id);
  }
  return unsaved;
}

// An earlier release may have translated the story with other variables. If it had more flags, or lacked what
// the player's passage sets, its flags may be for other links, so the links are those of a new arrival.
void take_page_from(const State& entered, const World& world, const std::vector<VarId>& unsaved,
                    bool had_more_flags, State& state) {
  const auto is_as_entered = [&](VarId id) { return entered.values[id] == state.values[id]; };
  if (!had_more_flags && std::ranges::all_of(unsaved, is_as_entered)) return;
  for (const VarId id : unsaved) state.values[id] = entered.values[id];
  for (const VarId id : world.variables.ids()) {
    if (std::ranges::count(world.offer_flags, world.variables[id].name) > 0)
      state.values[id] = entered.values[id];
  }
}

}  // namespace

std::vector<FlaggedChoice> flagged_choices(const World& world, const State& state) {
  std::vector<FlaggedChoice> flagged;
  for (const ChoiceId id : world.places[place_of(world, state)].choices) {
    const Choice& choice = world.choices[id];
    const Expr& offered = world.code[choice.offered];
    if (offered.op != Op::variable) continue;
    const VarId flag{static_cast<int>(offered.value)};
    if (std::ranges::count(world.offer_flags, world.variables[flag].name) > 0)
      flagged.push_back({flag, words_of_choice(world, state, choice)});
  }
  return flagged;
}

bool SaveReader::is_offer_flag(const std::string& name) {
  // Another release may translate the same story with fewer.
  if (!loaded_.story_was_edited && name.starts_with("offer_")) return true;
  const Json& flags = member(whole(), "offer_flags");
  return flags.is_array() && std::ranges::count(array(flags), Json(name)) > 0;
}

State SaveReader::after_entering_anew() const {
  Game scratch(world_, 0);
  scratch.restore(state_);
  scratch.step(Action::of(place_of(world_, state_)));
  return place_of(world_, scratch.state()) == place_of(world_, state_) ? scratch.state() : first_;
}

void SaveReader::read_offers() {
  if (loaded_.arrival || !damaged_part().empty()) return;
  if (!loaded_.story_was_edited) {
    const std::vector<VarId> unsaved = unsaved_variables(world_, part("variables"));
    const bool had_more_flags =
        !world_.offer_flags.empty() &&
        part("variables").contains("offer_" + std::to_string(world_.offer_flags.size() + 1));
    if (!unsaved.empty() || had_more_flags)
      take_page_from(after_entering_anew(), world_, unsaved, had_more_flags, state_);
    return;
  }
  const std::vector<FlaggedChoice> choices = flagged_choices(world_, state_);
  if (choices.empty()) return;
  const Json& json = optional_part("offers");
  if (json.is_null()) {
    keep_unlabelled_offers(choices);
    return;
  }
  const Json::array_t& saved = array(json);
  std::vector<Features> then;
  then.reserve(saved.size());
  for (const Json& offer : saved) then.push_back({text(member(offer, "text"))});
  std::vector<Features> now;
  now.reserve(choices.size());
  for (const FlaggedChoice& choice : choices) now.push_back({choice.text});

  // A new link that is not on offer at once may be one that an earlier choice would have revealed.
  const State entered = after_entering_anew();
  std::set<VarId> doubtful;
  for (const FlaggedChoice& choice : choices) {
    state_.values[choice.flag] = entered.values[choice.flag];
    if (entered.values[choice.flag] == 0) doubtful.insert(choice.flag);
  }
  const std::vector<Partner> partners = pair_up(then, now);
  for (std::size_t index = 0; index < saved.size(); ++index) {
    if (!partners[index].index) continue;
    const VarId flag = choices[*partners[index].index].flag;
    state_.values[flag] = truth(member(saved[index], "value"));
    doubtful.erase(flag);
  }
  if (!doubtful.empty() || !std::ranges::all_of(partners, &Partner::is_sure))
    unsure(world_.places[place_of(world_, state_)].name);
}

// The save has only the flags' numbers. If it lacks one, the passage has gained links, and the others may
// have moved.
void SaveReader::keep_unlabelled_offers(const std::vector<FlaggedChoice>& choices) {
  const Json& saved = part("variables");
  const auto is_saved = [&](const FlaggedChoice& choice) {
    return saved.contains(world_.variables[choice.flag].name);
  };
  if (!std::ranges::all_of(choices, is_saved)) {
    const State entered = after_entering_anew();
    for (const FlaggedChoice& choice : choices) state_.values[choice.flag] = entered.values[choice.flag];
  }
  unsure(world_.places[place_of(world_, state_)].name);
}

}  // namespace faden::save_parts
