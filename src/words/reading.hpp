#pragma once

#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "words/vocabulary.hpp"

// What one command of a line can mean.
namespace faden {

// What the player spoke of, and came from.
struct Recall {
  std::vector<Noun> mentioned;  // the latest last
  std::vector<Noun> group;      // of the last command, if it had several
  std::optional<PlaceId> came_from;
  std::set<ItemId> seen;
  std::vector<TextId> prose;  // the latest that was told
};

// All that a command is read against.
struct Situation {
  const World& world;
  const State& state;
  const Vocabulary& vocabulary;
  const Recall& recall;
  std::vector<ItemId> in_reach;
};

struct Step {
  Action action;
  Location from{};  // a player who is anywhere else has met the unexpected
};

// The moves that a command stands for. There is at least one.
struct Plan {
  enum class Kind : std::uint8_t { each, unlock_and_open, route };
  Kind kind = Kind::each;
  std::vector<Step> steps{};
  std::optional<Location> goal{};  // of a route
  ItemId sought = Noun::none;      // what the route leads to, if that is a thing
  FreeText free_text{};
};

struct Again {};

// "oops lamp"
struct Correction {
  Tokens words;
};

// The default answer to a common command. It is understood, but is no move.
struct Answer {
  Message message{};
  Noun item = Noun::none;
  Noun other = Noun::none;
};

// The command is `before`, the answer, and `after`.
struct Asking {
  Tokens before{};
  Tokens after{};
  Tokens doubtful{};            // for "Which?": the words that fit several nouns,
  std::vector<Noun> options{};  // and those nouns
  std::string asks_for{};       // else a key of the language's questions, or "where"
};

struct Complaint {
  Message message = Message::not_understood;
  Noun item = Noun::none;
  std::string word{};
  Number low = 0;  // a count, or a range of numbers
  Number high = 0;
};

using Meaning = std::variant<Complaint, Asking, Plan, MetaCommand, Again, Correction, Answer>;

// The best of all the ways to read these words, of which there is at least one.
// A `save` or `load` comes without its argument, which only the line as typed can give.
struct Reading {
  Meaning meaning{};
  std::optional<std::size_t> argument_from{};  // where in the line that begins
};
Reading read_command(const Situation& situation, TokenSpan command);

}  // namespace faden
