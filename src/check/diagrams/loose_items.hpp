#pragma once

#include <map>
#include <set>
#include <vector>

#include "check/model/model.hpp"

namespace faden::check {

// An item that lies where it began may never have been taken. What is proved of it as a loose one need not
// hold.
enum class Groups : bool { whole, without_placed };

// An item that the player has picked up may lie in any room from then on, and telling those apart is what
// makes a story large. So its location gets further values, each for a *group* of locations in which no rule
// looks for it. An item with such a value is *loose*.
struct LooseItem {
  ItemId item;
  VarId variable;
  std::vector<int> values;   // by location: that of its group, or else the location itself
  int groups = 0;            // their values follow the locations
  std::vector<bool> placed;  // by location: whether the item may be there without being loose

  int first_group() const { return static_cast<int>(values.size()); }
  // Whether one group includes the player's hands, so that taking it and putting it down there change
  // nothing.
  bool is_coarse() const { return covers(number(Location::carried)); }
  int taken() const { return values[number(Location::carried)]; }  // the value once it is
  // A last value, which no abstract state has. It lets a relation ask for a coarse item in hand.
  int in_hand() const { return first_group() + groups; }

  Number value_at(Number location) const {
    return location >= 0 && location < first_group() ? values[location] : location;
  }
  bool covers(Number location) const { return value_at(location) != location; }
  // Those of the groups with these values.
  std::vector<Bounds> locations_in(Bounds group_values, Groups extent = Groups::whole) const;
};

// No group of an item is only in part in one of its sets.
using Splits = std::map<ItemId, std::set<std::set<Location>>>;

// Of the items that can be dropped.
std::vector<LooseItem> find_loose_items(const Model& model, const Values& start, const Splits& splits);

// Whether the item counts as loose after this update, where it can: the player takes it, or it is left where
// the player is or puts it. What the story places elsewhere keeps its real location.
bool comes_loose(const Model& model, const Transition& transition, const Update& update);

}  // namespace faden::check
