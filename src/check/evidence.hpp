#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "check/budget.hpp"
#include "engine/action.hpp"

// What every search is asked, and what they find out between them. findings.hpp draws the conclusions.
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

enum class Aim : std::uint8_t { win, everything };

struct Question {
  Aim aim = Aim::everything;
  std::optional<State> from{};       // by default the story's opening
  std::optional<PlaceId> ending{};   // the goal; by default any winning ending
  std::optional<int> forced_face{};  // of every die
};

inline bool is_goal(const World& world, const Question& question, PlaceId place) {
  return question.ending ? place == *question.ending : world.places[place].outcome == Outcome::win;
}

// Whether the state breaks the claim, or meets a `possible`.
bool is_witness(const World& world, const State& state, const Claim& claim);

// Dead ends are told apart by where the fatal move is made, and by which it is.
struct FatalMove {
  PlaceId place{};
  enum class Cause : std::uint8_t { opening, action, passing_turn } cause = Cause::action;
  Action action{};  // only for that cause
  int block = -1;   // of the model, where a search tells passing turns apart by that
  auto operator<=>(const FatalMove&) const = default;
};

// An `every turn` block that a proof let run when the player chose.
struct RelaxedBlock {
  SourcePos pos;
  std::vector<VarId> clocks;
};

struct Evidence {
  explicit Evidence(const World& world)
      : reached_sites(world.sites.size()),
        reached_items(world.items.size()),
        claim_witnesses(world.claims.size()),
        unreachable_sites(world.sites.size()),
        unreachable_items(world.items.size()),
        has_no_witness(world.claims.size()) {}

  // What the engine has played.
  Table<SiteId, bool> reached_sites;
  Table<ItemId, bool> reached_items;
  std::optional<Path> win;
  bool win_is_shortest = false;
  std::vector<std::optional<Path>>
      claim_witnesses;                    // to a state that breaks the claim, or meets a `possible`
  std::map<FatalMove, Path> fatal_moves;  // each path ends with its fatal move
  std::set<ChoiceId> doomed;
  std::map<SourcePos, Path> loops;  // by their first jump

  // What is proved not to exist.
  Table<SiteId, bool> unreachable_sites;
  Table<ItemId, bool> unreachable_items;
  std::vector<bool> has_no_witness;
  bool has_no_win = false;
  bool knows_all_loops = false;
  bool knows_all_dead_ends = false;  // apart from the timing of these blocks:
  std::vector<RelaxedBlock> relaxed_blocks;

  Stop stop = Stop::none;
};

// For a search that has seen every state.
void rule_out_the_rest(Evidence& evidence);

// Whether a finding could name it, and it is neither reached nor ruled out.
bool is_open(const World& world, const Evidence& evidence, SiteId site);
bool is_open(const Evidence& evidence, ItemId item);
bool is_claim_open(const Evidence& evidence, std::size_t claim);
bool is_answered(const World& world, const Question& question, const Evidence& evidence);

// Adds what another search has found.
void add_to(Evidence& known, const Evidence& more);

}  // namespace faden::check
