#pragma once

#include <compare>
#include <vector>

#include "engine/state.hpp"

namespace faden {

// One move of the player's.
struct Action {
  enum class Kind : std::uint8_t { verb, choice, page };
  Kind kind = Kind::verb;
  int index = 0;  // a VerbId, ChoiceId or PlaceId
  Noun noun1 = Noun::none;
  Noun noun2 = Noun::none;

  static Action of(VerbId verb, Noun noun1 = Noun::none, Noun noun2 = Noun::none) {
    return {Kind::verb, number(verb), noun1, noun2};
  }
  static Action of(ChoiceId choice) { return {Kind::choice, number(choice)}; }
  static Action of(PlaceId page) { return {Kind::page, number(page), Noun{number(page)}}; }

  auto operator<=>(const Action&) const = default;
};

StmtId program_of(const World& world, const Action& action);

// Whether the player can make this move now. Play and the checker both ask here, so they cannot disagree.
// `lock X` and `unlock X` alone are no moves while X's key is in hand: the key is then their second noun.
bool is_offered(const World& world, const State& state, const Action& action);

// Verbs are for rooms and maps with no page open.
bool takes_verbs(const World& world, const State& state);

// The listed choices on offer, which the player knows by their numbers from 1.
std::vector<ChoiceId> listed_choices(const World& world, const State& state);

// Every move on offer.
std::vector<Action> offered_actions(const World& world, const State& state);

}  // namespace faden
