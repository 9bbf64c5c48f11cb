#pragma once

#include <set>

#include "check/symbolic/timing.hpp"

namespace faden::check {

// The model without the variables outside the cone of influence of the seeds (Kurshan's localisation). Those
// are hidden, and transitions that differ only in them are one. It has no count of the things in hand to update,
// and no triggers; the terms of the whole model mean the same in it.
//
// The cone leaves out what bears only on losing, or on how a choice turns out. Any cone is sound.
Model cone_of_influence(const Model& model, std::set<VarId> seeds, const Relaxed& relaxed, Budget budget);

}  // namespace faden::check
