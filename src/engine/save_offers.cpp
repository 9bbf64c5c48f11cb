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
  if (!loaded_.story_was_edited || loaded_.arrival || !damaged_part().empty()) return;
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
