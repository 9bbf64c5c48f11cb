#include "check/planner/scoring.hpp"

namespace faden::check {
namespace {

// `award` tests its flag in the sum and not in the guard.
const Update* flag_in_sum(const Model& model, const Transition& transition, const Update& sum) {
  for (const VarId id : model.terms.reads({&sum.value, 1})) {
    const Update* flag = transition.update_of(id);
    if (model.world->variables[id].role == VarRole::once && flag != nullptr &&
        model.terms.constant_value(flag->value))
      return flag;
  }
  return nullptr;
}

// Those of the transitions that change the number. None unless each has one.
std::set<Update> marks_of_writers(const Model& model, VarId number) {
  const std::set<VarId> reversible = reversible_variables(model);
  std::set<Update> marks;
  for (const Transition& transition : model.transitions) {
    if (!transition.writes(number) || transition.from == Control::opening ||
        model.leads_to(transition, PlaceKind::ending))
      continue;
    const Update* mark = flag_in_sum(model, transition, *transition.update_of(number));
    if (mark == nullptr) mark = mark_of(model, transition, reversible);
    if (mark == nullptr) return {};
    marks.insert(*mark);
  }
  return marks;
}

}  // namespace

std::optional<Target> with_all_points_earned(const Model& model, const Target& target) {
  std::vector<Predicate> deeds;
  for (const VarId id : variables_of(target)) {
    if (model.is_bookkeeping(id) || model.world->variables[id].type != VarType::number) continue;
    for (const auto [variable, term] : marks_of_writers(model, id)) {
      const Number value = *model.terms.constant_value(term);
      deeds.push_back({{{{variable, {value, value}, Predicate::accept}}}});
    }
  }
  if (deeds.empty()) return std::nullopt;
  Target guide = target;
  for (Way& way : guide) way.predicates.insert(way.predicates.end(), deeds.begin(), deeds.end());
  return guide;
}

}  // namespace faden::check
