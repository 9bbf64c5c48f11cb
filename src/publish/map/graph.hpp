#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "world/world.hpp"

// The places of a story and the ways between them.
namespace faden::publish {

struct Way {
  std::optional<PlaceId> from;  // none for a rule that can run anywhere
  PlaceId to{};
  std::optional<VerbId> verb{};
  std::optional<Direction> direction{};
  std::optional<ChoiceId> choice{};
  ItemId item = Noun::none;  // whose rule it is; `from` is then only where that item starts
  std::array<ItemId, 2> nouns{Noun::none, Noun::none};  // that the rule asks for
  ItemId door = Noun::none;
  bool is_conditional = false;
  bool is_fatal = false;  // taking it can leave the story unwinnable

  bool operator==(const Way&) const = default;
};

struct Spot {
  std::vector<ItemId> items{};  // that start here
  bool is_unreachable = false;
  std::vector<std::string> fatal_moves{};  // those that are no way
};

struct StoryGraph {
  Table<PlaceId, Spot> spots;
  std::vector<Way> ways;
  bool has_hidden_ways = false;  // to a remembered room, which could be any and is not drawn
  bool is_judged = false;        // there are no other unreachable places or fatal moves
};

// Every jump in the compiled rules, whatever conditions it stands in.
StoryGraph graph_of(const World& world);

// As it reads at the story's start.
std::string choice_label(const World& world, ChoiceId id);

// Marks what a search proves. The search is bounded by work, not time, so the marks are always the same.
void mark_findings(const World& world, StoryGraph& graph);

}  // namespace faden::publish
