#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "check/budget.hpp"
#include "engine/action.hpp"

// What every search is asked, and what it answers. findings.hpp words the answer.
namespace faden::check {

struct Roll {
  int count;
  int sides;
  int sum;
  bool operator==(const Roll&) const = default;
};
using Rolls = std::vector<Roll>;

struct Move {
  Action action;
  Rolls rolls;
};

struct Path {
  Rolls opening;  // empty if the question gave the first state
  std::vector<Move> moves;
};

enum class Aim : std::uint8_t {
  win,       // only a way to the goal
  coverage,  // only what can be reached
  everything,
};

struct Question {
  Aim aim = Aim::everything;
  std::optional<State> from{};       // by default the story's opening
  std::optional<PlaceId> ending{};   // the goal; by default any winning ending
  std::optional<int> forced_face{};  // of every die
};

inline bool is_goal(const World& world, const Question& question, PlaceId place) {
  return question.ending ? place == *question.ending : world.places[place].outcome == Outcome::win;
}

// Dead ends are told apart by where the fatal move is made, and by which it is.
struct FatalMove {
  PlaceId place{};
  enum class Cause : std::uint8_t { opening, action, passing_turn } cause = Cause::action;
  Action action{};  // only for that cause
  auto operator<=>(const FatalMove&) const = default;
};

struct Evidence {
  explicit Evidence(const World& world)
      : reached_sites(world.sites.size()),
        reached_items(world.items.size()),
        claim_witnesses(world.claims.size()) {}

  // These hold however far the search came.
  Table<SiteId, bool> reached_sites;
  Table<ItemId, bool> reached_items;
  std::optional<Path> win;
  bool win_is_shortest = false;
  std::vector<std::optional<Path>>
      claim_witnesses;                    // to a state that breaks the claim, or meets a `possible`
  std::map<FatalMove, Path> fatal_moves;  // each path ends with its fatal move
  std::set<ChoiceId> doomed;
  std::map<SourcePos, Path> loops;  // by their first jump

  // Only these make the absence of something a proof.
  bool saw_all_states = false;     // nothing else can be reached
  bool judged_all_states = false;  // there are no other fatal moves
  bool has_no_dead_ends = false;   // which may be known without either

  Stop stop = Stop::none;
  std::string obstacle;  // if the search was not complete: what made it large, in words for an author
  std::string search;    // its name
  double states = 0;     // how many it covered, at least
};

}  // namespace faden::check
