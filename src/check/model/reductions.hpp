#pragma once

#include "check/model/model.hpp"

// What is read off the transitions once all are there.
namespace faden::check {

// Of the commands with one effect, those go that need all that another needs. Most are refusals, which do
// what waiting does.
void drop_subsumed_commands(Model& model);

// Finds the values that variables can have in play from this start.
void narrow_domains(Model& model, const Values& start);

}  // namespace faden::check
