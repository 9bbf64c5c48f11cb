#pragma once

#include <queue>
#include <set>
#include <unordered_map>
#include <vector>

#include "check/planner/planner.hpp"

namespace faden::check {

// Best-first width search (Lipovetzky and Geffner), for puzzles that the relaxed plan is blind to, such as
// holding one's breath before a dive. It tries every move, and first in the states that show something new.
class Planner::WidthSearch {
 public:
  WidthSearch(Planner& planner, const Goal& goal, bool is_restless, Budget& budget);

  // Looks at no more than so many states.
  std::optional<Path> run(const Origin& origin, int most_states);

 private:
  using Feature = std::uint64_t;

  // Of a relaxed plan: how many facts it lacks, and a hash of their variables.
  struct Estimate {
    int facts = 0;
    Feature agenda = 0;
  };
  struct Entry {
    int staleness;  // 0 with a feature that is new to its bucket, 1 if that is only new to its room, else 2
    std::uint32_t lot;
    StateIndex index;
    auto operator<=>(const Entry&) const = default;
  };
  // The waiting states with one agenda, in one *chapter*. A chapter begins with each new turn of the plot.
  struct Bucket {
    Estimate estimate;
    int chapter = 0;
    double handicap = 0;  // each point halves its share of the time
    int taken = 0;
    double rank = 0;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting{};
  };

  bool is_new(Feature feature);
  void find_features();
  std::optional<Estimate> estimate();
  void wait(StateIndex index, Estimate estimate, int chapter);
  void rank(int bucket);
  std::optional<StateIndex> expand(StateIndex index, Estimate estimate, int chapter);

  Planner& p_;
  const World& world_;
  const Goal& goal_;
  Budget& budget_;
  bool is_restless_;
  Table<VarId, std::set<Number>> placings_;  // the locations to which rules move each item
  std::vector<VarId> places_;
  std::vector<bool> is_in_play_;  // by location

  StateStore store_;
  std::vector<std::pair<StateIndex, Move>> trail_;
  std::vector<bool> seen_;  // by feature; a collision only puts a state off
  std::unordered_map<Feature, std::optional<Estimate>> estimates_;
  std::unordered_map<Feature, int> bucket_ids_;
  std::vector<Bucket> buckets_;
  std::set<std::pair<double, int>> ranking_;
  std::set<VarId> planned_items_;  // the locations that some plan has changed
  std::set<PlaceId> hopeful_places_;
  int chapters_ = 0;
  bool is_thorough_ = false;  // a brief exploration finds no plan

  State state_;
  Key key_;
  std::vector<Feature> plot_;       // of the state in hand: its flags, and which items are in play
  std::vector<Feature> logistics_;  // its numbers, roughly, and the items at hand
};

}  // namespace faden::check
