#include "compile/guesses.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace faden::compiler {
namespace {

struct Guess {
  GuessAt where;
  std::string_view words;
  std::string_view hint;
};

constexpr auto guesses = std::to_array<Guess>({
    {GuessAt::margin, "in,words,dark,choice,north,south,east,west,up,down,inside,outside",
     "indent it under its place or item"},
    {GuessAt::margin, "person,npc,thing,object,container",
     "declare an 'item', and write traits such as 'person' on a line under it"},
    {GuessAt::margin, "door",
     "declare an 'item', and name it in an exit, as in 'north <-> hall through gate'"},
    {GuessAt::line_start, "n,s,e,w,ne,nw,se,sw,u,d,out",
     "write a direction in full, such as 'south' or 'outside'"},
    {GuessAt::line_start, "in", "an exit is called 'inside'; 'in ROOM' stands directly under an item"},
    {GuessAt::line_start, "item,room,passage,ending,verb,routine",
     "a declaration stands at the margin; an item is put into a room by its own line 'in ROOM'"},
    {GuessAt::line_start, "go,goto,jump,win,lose,end", "jump to a place or an ending with '->'"},
    {GuessAt::line_start, "give,take,put,remove,destroy",
     "write 'move ITEM to player', 'to here' or 'to nowhere'"},
    {GuessAt::line_end, "if", "write the 'if' on a line of its own, and indent under it what depends on it"},
    {GuessAt::line_end, "by", "a key is named as in 'locked with key'"},
    {GuessAt::name, "in", "ask where the player is with 'player in PLACE'"},
    {GuessAt::name, "look,x", "looking at a thing is the verb 'examine'"},
});

}  // namespace

std::optional<std::string> hint_for_guess(GuessAt where, std::string_view word) {
  for (const Guess& guess : guesses) {
    if (guess.where == where && std::ranges::count(split(guess.words, ','), word) > 0)
      return std::string(guess.hint);
  }
  return std::nullopt;
}

}  // namespace faden::compiler
