#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "world/world.hpp"

// The places of a story and the ways between them.
namespace faden::publish {

struct Way {
  enum class Transfer : std::uint8_t { none, call, back };  // by `call` or `return`

  std::optional<PlaceId> from;  // none for a rule that can run anywhere
  PlaceId to{};
  std::optional<VerbId> verb{};
  std::optional<Direction> direction{};
  std::optional<ChoiceId> choice{};
  ItemId item = Noun::none;  // whose rule it is; `from` is then only where that item starts
  std::array<ItemId, 2> nouns{Noun::none, Noun::none};  // that the rule asks for
  ItemId door = Noun::none;
  std::optional<SiteId> site{};  // the exit, rule, choice or place that it is written in
  bool is_conditional = false;
  bool is_fatal = false;  // taking it can leave the story unwinnable
  Transfer transfer = Transfer::none;

  bool operator==(const Way&) const = default;
};

enum class Reach : std::uint8_t {
  possible,
  unlinked,  // no ways lead here from the start, but what an import left out may
  unreachable,
};

struct Spot {
  std::string title;
  PlaceKind kind = PlaceKind::room;
  Outcome outcome = Outcome::end;
  ExprId dark{};
  bool is_missing = false;      // only a broken link names it
  bool has_gap = false;         // an import left something out
  std::vector<ItemId> items{};  // that start here
  Reach reach = Reach::possible;
  std::vector<std::string> fatal_moves{};  // those that are no way
  std::optional<double> seen{};            // in this share of the games at random
};

struct StoryGraph {
  Table<PlaceId, Spot> spots;  // the World's places, and then the missing ones
  std::vector<Way> ways;
  bool has_hidden_ways = false;  // to a remembered room, which could be any and is not drawn
  bool is_judged = false;        // there are no other unreachable places or fatal moves
};

// Every jump in the compiled rules, from each place in which its conditions may hold. A program may also run
// a place's arrival without a jump. A site of the kind `jump` holds a return to a remembered place.
StoryGraph graph_of(const World& world);

// As it reads at the story's start.
std::string choice_label(const World& world, ChoiceId id);

}  // namespace faden::publish
