#include "check/symbolic/lids.hpp"

#include <algorithm>

namespace faden::check {
namespace {

bool needs_off(const Model& model, const Transition& transition, VarId flag) {
  return excludes(model, transition, flag, 1);
}

// Whether it may set `flag` and leave `other` set.
bool may_set_both(const Model& model, const Transition& transition, VarId flag, VarId other) {
  const auto may_set = [&](VarId id) {
    return transition.writes(id) && transition.update_of(id)->value != TermId::no;
  };
  if (!may_set(flag) || model.bounds[other].high == 0) return false;
  return transition.writes(other) ? may_set(other) : !needs_off(model, transition, other);
}

std::optional<FreeLid> as_free_lid(const Model& model, const Values& start, const Item& item) {
  FreeLid lid{item.field(Field::open), item.field(Field::locked), {}};
  if (!model.is_variable(lid.open) || (start[lid.open] != 0 && start[lid.locked] != 0)) return std::nullopt;
  const bool is_door = !item.spread.empty();
  bool can_close = false;
  for (const Transition& transition : model.transitions) {
    const auto is_of_lid = [&](const Update& update) {
      return update.variable == lid.open || update.variable == lid.locked || update.variable == model.control;
    };
    const bool does_more = !std::ranges::all_of(transition.updates, is_of_lid);
    if (may_set_both(model, transition, lid.open, lid.locked) ||
        may_set_both(model, transition, lid.locked, lid.open) ||
        (does_more && needs_off(model, transition, lid.open)))
      return std::nullopt;
    const bool closes = transition.writes(lid.open) && transition.update_of(lid.open)->value != TermId::yes;
    can_close = can_close || closes;
    lid.stays_open = lid.stays_open && (!closes || (model.ends_like_waiting(transition) && !does_more));
    if (transition.action && !does_more && !transition.writes(lid.locked) && transition.writes(lid.open) &&
        transition.update_of(lid.open)->value == TermId::yes)
      lid.openings.push_back(&transition);
  }
  return lid.openings.empty() || (is_door && !can_close) ? std::nullopt : std::optional(lid);
}

int depth_of(const Model& model, const Values& start, ItemId item) {
  int depth = 0;
  for (; item != Noun::none; ++depth)
    item = holder_at(*model.world, Location{start[model.world->items[item].field(Field::location)]});
  return depth;
}

}  // namespace

std::vector<FreeLid> find_free_lids(const Model& model, const Values& start, const std::set<VarId>& exact) {
  std::vector<FreeLid> lids;
  for (const Item& item : model.world->items) {
    if (exact.contains(item.field(Field::open))) continue;
    if (std::optional<FreeLid> lid = as_free_lid(model, start, item)) lids.push_back(*std::move(lid));
  }
  std::ranges::stable_sort(
      lids, {}, [&](const FreeLid& lid) { return depth_of(model, start, model.item_of(lid.open)); });
  return lids;
}

}  // namespace faden::check
