#pragma once

#include <optional>
#include <queue>
#include <set>
#include <unordered_map>
#include <vector>

#include "check/guided/features.hpp"
#include "check/state_store.hpp"

namespace faden::check {

// The states that wait to be expanded, in one bucket for each plot and agenda. Within a bucket,
// those come first that have something new to it. Among buckets, few tasks and a new turn of the plot count
// for one, and the time that it has had counts against it.
class Frontier {
 public:
  Frontier(const Features& features, std::size_t expected_states, Random& random);

  struct Waiting {
    StateIndex index;
    Distance distance;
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
    double handicap = 0;
    int taken = 0;
    double rank = 0;  // in `ranking_`, while any state waits
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting{};
  };

  bool is_new(Feature feature);
  int staleness_in(Feature bucket);
  double handicap_of(Distance distance);
  void rank(int bucket);

  const Features& features_;
  Random& random_;
  Sketch sketch_;
  std::vector<bool> seen_;  // a collision only puts a state off
  std::unordered_map<Feature, int> bucket_ids_;
  std::vector<Bucket> buckets_;
  std::set<std::pair<double, int>> ranking_;
  std::size_t waiting_ = 0;
};

}  // namespace faden::check
