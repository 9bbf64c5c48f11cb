#pragma once

#include "shell/screens/plays.hpp"

// What the skirmish's input and its drawing share.
namespace faden::shell {

// The ids of its buttons.
enum SkirmishButton : int { fire_button, next_unit_button, next_target_button, end_turn_button };

inline bool is_computers_turn(const SkirmishPlay& play) { return play.skirmish.turn >= play.people; }

// Null while the computer moves.
const games::Unit* chosen_unit(const SkirmishPlay& play);

std::optional<games::Unit> aimed_at(const SkirmishPlay& play);

// What a unit cannot plan a walk through: obstacles, and ground that its side has not seen.
grid::Grid closed_ground(const games::Outlook& outlook);

}  // namespace faden::shell
