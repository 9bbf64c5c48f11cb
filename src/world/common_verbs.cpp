#include "world/common_verbs.hpp"

#include <algorithm>

namespace faden {

const std::vector<CommonVerb>& common_verbs() {
  constexpr Shape none{};
  constexpr Shape one{Slot::in_reach};
  constexpr Shape two{Slot::in_reach, Slot::in_reach};
  constexpr Shape about{Slot::in_reach, Slot::anything};
  constexpr Shape text{Slot::anything};
  using enum Message;
  static const std::vector<CommonVerb> verbs{
      {"examine_me", {none}, me_plain},
      {"listen", {none, one}, listen_plain},
      {"smell", {none, one}, smell_plain},
      {"touch", {one}, touch_plain, person_objects},
      {"taste", {one}, taste_plain, person_objects},
      {"search", {none, one}, search_plain, person_objects},
      {"push", {one, two}, move_plain, person_objects},
      {"pull", {one}, move_plain, person_objects},
      {"turn", {one}, move_plain, person_objects},
      {"climb", {one}, climb_plain, person_objects},
      {"jump", {none, one}, jump_plain},
      {"sing", {none}, sing_plain},
      {"sleep", {none}, sleep_plain},
      {"attack", {one, two}, attack_plain},
      {"kiss", {one}, kiss_plain, person_objects},
      {"throw", {one, two}, throw_plain, person_objects},
      {"eat", {one}, eat_plain, person_objects},
      {"drink", {none, one}, drink_plain},
      {"show", {two}, show_plain},
      {"ask", {about}, talk_thing, ask_plain},
      {"tell", {about}, talk_thing, tell_plain},
      {"knock", {none, one}, knock_plain, person_objects},
      {"rub", {one, two}, pointless, person_objects},
      {"wave", {none, one}, wave_plain},
      {"swim", {none, one}, swim_plain},
      {"dig", {none, one, two}, dig_plain},
      {"sit", {none, one}, sit_plain, person_objects, "enter"},
      {"stand", {none}, stand_plain, {}, "exit"},
      {"yes", {none}, yes_no_plain},
      {"no", {none}, yes_no_plain},
      {"say", {text}, say_plain},
      {"cut", {one, two}, pointless, attack_plain},
      {"burn", {one, two}, pointless, attack_plain},
      {"tie", {one, two}, pointless, person_objects},
      {"untie", {one}, pointless},
      {"fill", {one, two}, pointless},
      {"pour", {one, two}, pointless},
      {"buy", {text}, buy_plain},
      {"wake", {none, one}, pointless},
      {"make", {text}, make_plain},
      {"follow", {one}, pointless},
      {"hide", {none, one}, pointless, person_objects},
      {"play", {none, one}, pointless, person_objects},
      {"drive", {none, one}, pointless, person_objects},
      {"warm", {one}, pointless, person_objects},
      {"fish", {none, one}, pointless},
      {"blow", {one}, pointless, person_objects},
      {"pry", {one, two}, attack_plain},
      {"mix", {one, two}, pointless, person_objects},
      {"aim", {one, two}, pointless},
      {"write", {text}, pointless},
      {"threaten", {one, two}, pointless, person_objects},
      {"aid", {one}, pointless},
      {"bow", {none, one}, pointless},
      {"seek", {text}, search_plain},
      {"count", {text}, pointless},
      {"dance", {none}, pointless},
      {"pray", {none}, pointless},
      {"think", {none}, think_plain},
      {"switch_on", {one}, switch_cannot},
      {"switch_off", {one}, switch_cannot},
      {"enter", {one}, enter_cannot},
      {"exit", {none, one}, stand_plain},
  };
  return verbs;
}

const CommonVerb* find_common_verb(std::string_view name) {
  const auto found = std::ranges::find(common_verbs(), name, &CommonVerb::name);
  return found == common_verbs().end() ? nullptr : &*found;
}

std::optional<VerbId> find_verb(const World& world, std::string_view name) {
  for (const VerbId id : world.verbs.ids()) {
    if (!world.verbs[id].builtin && world.verbs[id].name == name) return id;
  }
  return std::nullopt;
}

bool has_phrase(const World& world, VerbId verb) {
  return std::ranges::find(world.phrases, verb, &Phrase::verb) != world.phrases.end();
}

}  // namespace faden
