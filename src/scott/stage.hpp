#pragma once

#include <map>
#include <string>
#include <string_view>

#include "scott/database.hpp"
#include "world/builder.hpp"

namespace faden::scott {

// A game's rooms, items and registers as parts of a World, and the small programs that touch them.
// Room N is PlaceId N. What is out of play lies in room 0, since a player who gets there can see it.
class Stage {
 public:
  Stage(World& target, const Database& database, bool can_be_won);

  World& world;
  const Database& data;
  Builder code;

  // Made when first named, and constant until something sets them.
  VarId flag(int index);
  VarId counter(std::string_view name = "counter");
  VarId saved_room(std::string_view name);
  StmtId set(VarId variable, Value value);
  void let_counters_reach(Value value);
  std::optional<VarId> lamp_time;  // unless it never runs down

  ExprId location(int room_or_carried);
  ExprId location_of(int item);
  ExprId here() { return code.variable(world.player.here); }
  ExprId is_at(int item, int room_or_carried) {
    return code.equal(location_of(item), location(room_or_carried));
  }
  ExprId is_here(int item) { return code.equal(location_of(item), here()); }
  ExprId is_present(int item) { return code.any({is_at(item, carried), is_here(item)}); }
  ExprId hands_are_full();
  StmtId move(int item, ExprId to);

  StmtId enter(int room);
  StmtId enter(ExprId room);
  StmtId end(Outcome outcome, SourcePos pos);

  StmtId say(std::string_view words);
  StmtId end_paragraph() { return code.announce(Tell::paragraph_end); }
  StmtId inventory();
  // ScottFree keeps the room on the screen. Here it is described at the end of a turn that asked for it.
  StmtId ask_for_look();
  StmtId look_if_asked();

 private:
  VarId declared(Variable variable);
  void add_player();
  void add_items();
  void add_room(const Room& room);
  PlaceId add_place(Place place, std::vector<StmtId> arrival);
  PlaceId add_ending(std::string name, Outcome outcome);
  StmtId list_items(ExprId at, const std::string& lead, std::string_view if_none);

  std::map<std::string, VarId> variables_;
  std::vector<VarId> counters_;
  Value highest_count_ = 0;
  StmtId items_here_{};
  StmtId inventory_{};
  PlaceId game_over_{};
  PlaceId win_{};
};

}  // namespace faden::scott
