#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "world/world.hpp"

// What a .dat file holds. Its own numbers stay as they are: room 7 is `rooms[7]`.
namespace faden::scott {

inline constexpr int carried = 255;  // as an item's location; 0 is out of play
inline constexpr int lamp_item = 9;
inline constexpr int dark_flag = 15;
inline constexpr int lamp_out_flag = 16;
inline constexpr int get_verb = 10;
inline constexpr int drop_verb = 18;
inline constexpr std::array exit_directions{Direction::north, Direction::south, Direction::east,
                                            Direction::west,  Direction::up,    Direction::down};

enum class Test : std::uint8_t {
  parameter,
  is_carried,
  is_here,
  is_present,
  in_room,
  not_here,
  not_carried,
  not_in_room,
  flag_set,
  flag_clear,
  carries_something,
  carries_nothing,
  not_present,
  in_play,
  not_in_play,
  counter_at_most,
  counter_above,
  at_start,
  not_at_start,
  counter_is,
};

// The numbers below and above these print messages.
enum class Order : std::uint8_t {
  get = 52,
  drop,
  go_to,
  destroy,
  set_dark,
  clear_dark,
  set_flag,
  destroy_too,
  clear_flag,
  die,
  put,
  game_over,
  look,
  score,
  inventory,
  set_flag_0,
  clear_flag_0,
  refill_lamp,
  clear_screen,
  save,
  swap_items,
  go_on,
  force_get,
  put_with,
  look_too,
  count_down,
  print_counter,
  set_counter,
  swap_room,
  swap_counter,
  add,
  subtract,
  print_noun,
  print_noun_line,
  print_line,
  swap_numbered_room,
  pause,
  picture,
};

std::optional<int> message_of(Order code);

struct Condition {
  Test test{};
  int value = 0;
};

struct Rule {
  int verb = 0;  // 0 for one that runs each turn
  int noun = 0;  // or then its chance, in percent
  std::vector<Condition> conditions;
  std::vector<int> parameters;
  std::array<Order, 4> codes{};
  SourcePos pos{};

  bool is_link() const { return verb == 0 && noun == 0; }
};

struct Room {
  std::array<int, 6> exits{};
  std::string text;
  SourcePos pos{};
};

struct Thing {
  std::string text;
  std::optional<std::string> word;  // by which the built-in GET and DROP know it, in lower case
  int location = 0;
  SourcePos pos{};
};

struct Database {
  int carry_limit = 0;
  int start_room = 0;
  int treasures = 0;
  int word_length = 0;
  int lamp_time = 0;
  int treasure_room = 0;
  std::vector<Rule> rules;
  std::vector<std::string> verbs;
  std::vector<std::string> nouns;
  std::vector<Room> rooms;
  std::vector<std::string> messages;
  std::vector<Thing> things;
};

// Checks the rooms that the player can get to. Only their translation knows what the numbers in rules mean.
Result<Database> read_database(const Table<FileId, SourceFile>& files);

}  // namespace faden::scott
