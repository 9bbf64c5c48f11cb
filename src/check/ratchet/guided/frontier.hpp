#pragma once

#include <optional>
#include <queue>
#include <set>
#include <unordered_map>
#include <vector>

#include "check/ratchet/guided/features.hpp"
#include "check/state_store.hpp"

namespace faden::check::ratchet {

// What counts against a bucket. One more halves its share of the time, as one more task does.
struct Weights {
  double for_plot_old_here;  // new only among the states with this many tasks
  double for_old_plot;
  double for_old_agenda;
  double for_stale_states;
  int first_share;  // in states
};
// The first suits a relaxation that knows the way, and the second one that is blind to a long puzzle.
inline constexpr Weights thorough{2, 2, 2, 12, 100};
inline constexpr Weights restless{2, 1, 0, 4, 16};

// The states that wait to be expanded, in one bucket for each agenda and chapter. A chapter begins with each
// new turn of the plot. Within a bucket, those states come first that have something new to it.
class Frontier {
 public:
  Frontier(const Features& features, Weights weights, std::size_t expected_states, Random& random);

  struct Waiting {
    StateIndex index;
    Distance distance;
    int chapter;       // its parent's
    bool is_measured;  // if not, the distance is its parent's
  };
  void add(Waiting waiting, const State& state);
  std::optional<Waiting> take();
  std::size_t bytes() const;

 private:
  struct Entry {
    int staleness;  // 0 with a new feature, 1 with one that is new to its spot, else 2
    std::uint32_t lot;
    StateIndex index;
    bool is_measured;
    auto operator<=>(const Entry&) const = default;
  };
  struct Bucket {
    Distance distance;
    int chapter = 0;
    double handicap = 0;
    int taken = 0;
    double rank = 0;  // in `ranking_`, while any state waits
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting{};
  };

  bool is_new(Feature feature);
  int staleness_in(Feature bucket);
  std::optional<double> handicap_of_new_plot(int tasks);
  void rank(int id);

  const Features& features_;
  Weights weights_;
  Random& random_;
  Sketch sketch_;
  std::vector<bool> seen_;  // a collision only puts a state off
  std::unordered_map<Feature, int> bucket_ids_;
  std::vector<Bucket> buckets_;
  std::set<std::pair<double, int>> ranking_;
  int chapters_ = 0;
  std::size_t waiting_ = 0;
};

}  // namespace faden::check::ratchet
