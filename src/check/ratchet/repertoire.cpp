#include "check/ratchet/repertoire.hpp"

namespace faden::check::ratchet {
namespace {

bool fills(const World& world, Slot slot, Noun noun) {
  if (slot == Slot::in_reach) return is_item(world, noun);
  return slot != Slot::empty || noun == Noun::none;
}

}  // namespace

Repertoire::Repertoire(const World& world, Moves& moves, const std::function<bool()>& keep_going)
    : with(world.items.size()) {
  for (const auto& [action, is_idle] : moves.all_verbs(keep_going)) {
    // A noun must be in reach if every shape that fits says so.
    ItemId first = action.noun1;
    ItemId second = action.noun2;
    for (const Shape shape : world.verbs[VerbId{action.index}].shapes) {
      if (!fills(world, shape.first, action.noun1) || !fills(world, shape.second, action.noun2)) continue;
      if (shape.first != Slot::in_reach) first = Noun::none;
      if (shape.second != Slot::in_reach) second = Noun::none;
    }
    if (first == Noun::none) std::swap(first, second);
    (first == Noun::none ? without_reach : with[first]).push_back({action, is_idle, second});
  }
}

}  // namespace faden::check::ratchet
