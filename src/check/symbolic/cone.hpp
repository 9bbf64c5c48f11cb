#pragma once

#include "check/symbolic/encoding.hpp"

namespace faden::check {

// The model with only the variables in the cone of influence of the precision's seeds, and of where the
// player is (Kurshan's localisation). Transitions that differ only in the others are one. It has no triggers,
// and does not update the count of things in hand. The terms of the whole model mean the same in it.
//
// The cone leaves out what bears only on losing, or on how a choice with dice turns out. Any cone is sound.
Model cone_of_influence(const Model& model, const Precision& precision, Budget budget);

}  // namespace faden::check
