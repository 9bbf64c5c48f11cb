#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace faden::grid {

// A radix heap: a priority queue for keys that never fall below the last one taken out, as in A*. It sorts
// by the highest bit in which a key differs from that one, and so spares a binary heap's unpredictable
// comparisons. Of equal keys the newest comes first, which in A* is the one nearest to the goal.
template <class Value>
class RisingQueue {
 public:
  struct Entry {
    std::uint64_t key;
    Value value;
  };

  bool empty() const { return filled_ == 0; }

  void clear() {
    for (auto& bucket : buckets_) bucket.clear();
    filled_ = 0;
    least_ = 0;
  }

  // The key must be below 2⁶³.
  void push(Entry entry) {
    const auto bucket = std::bit_width(entry.key ^ least_);
    buckets_[bucket].push_back(entry);
    filled_ |= std::uint64_t{1} << bucket;
  }

  Entry pop() {
    if (const int first = std::countr_zero(filled_); first > 0) {
      least_ = std::ranges::min(buckets_[first], {}, &Entry::key).key;
      for (const Entry& entry : buckets_[first]) push(entry);  // all go to lower buckets
      buckets_[first].clear();
      filled_ &= ~(std::uint64_t{1} << first);
    }
    const Entry entry = buckets_[0].back();
    buckets_[0].pop_back();
    filled_ -= buckets_[0].empty() ? 1 : 0;
    return entry;
  }

 private:
  std::array<std::vector<Entry>, 64> buckets_;
  std::uint64_t filled_ = 0;  // a bit for each bucket
  std::uint64_t least_ = 0;
};

}  // namespace faden::grid
