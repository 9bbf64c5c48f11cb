#pragma once

#include <set>
#include <vector>

#include "check/model/model.hpp"

namespace faden::check {

// An item that the player has picked up may lie in any room from then on, and telling those apart is what
// makes a story large. So its location gets one more value, *loose*: in hand, or in any room or holder in
// which no rule looks for it.
struct LooseItem {
  ItemId item;
  VarId variable;
  std::vector<bool> locations;           // those that loose stands for
  bool is_in_hand = false;               // for a search that knows
  std::vector<bool> placed;              // those in which it may be without being loose
  std::vector<const Transition*> drops;  // that put it down and do nothing else
  std::vector<const Transition*> takes;  // likewise

  Number loose() const { return std::ssize(locations); }
  bool covers(Number location) const { return location >= 0 && location < loose() && locations[location]; }
  std::vector<Bounds> runs() const;  // of `locations`
};

// All that can be dropped, give no light and are not among `exact`.
std::vector<LooseItem> find_loose_items(const Model& model, const Values& start,
                                        const std::set<ItemId>& exact);

// Whether the item counts as loose after this update, where it can. What the story itself places does not.
bool comes_loose(const Model& model, const Transition& transition, const Update& update);

}  // namespace faden::check
