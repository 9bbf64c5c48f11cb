#include "check/ratchet/guided/frontier.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace faden::check::ratchet {

Frontier::Frontier(const Features& features, Weights weights, std::size_t expected_states, Random& random)
    : features_(features),
      weights_(weights),
      random_(random),
      seen_(std::bit_ceil(std::clamp<std::size_t>(expected_states, 64, 1U << 17U) * 1024)) {}

std::size_t Frontier::bytes() const {
  constexpr std::size_t per_bucket = 2 * sizeof(Bucket) + 96;
  return seen_.size() / 8 + 2 * waiting_ * sizeof(Entry) + buckets_.size() * per_bucket;
}

bool Frontier::is_new(Feature feature) {
  const std::size_t bit = feature & (seen_.size() - 1);
  const bool was_seen = seen_[bit];
  seen_[bit] = true;
  return !was_seen;
}

int Frontier::staleness_in(Feature bucket) {
  int staleness = 2;
  for (const Feature feature : sketch_.logistics) {
    const Feature in_bucket = combined(bucket, static_cast<Number>(feature));
    if (!is_new(combined(in_bucket, static_cast<Number>(sketch_.spot)))) continue;
    staleness = is_new(in_bucket) || feature == 0 ? 0 : std::min(staleness, 1);
  }
  for (const Feature feature : sketch_.plot) {
    if (is_new(combined(bucket ^ sketch_.spot, ~static_cast<Number>(feature))))
      staleness = std::min(staleness, 1);
  }
  return staleness;
}

std::optional<double> Frontier::handicap_of_new_plot(int tasks) {
  std::optional<double> handicap;
  for (const Feature feature : sketch_.plot) {
    if (!is_new(combined(combined(1, tasks), static_cast<Number>(feature)))) continue;
    const bool is_unheard_of = is_new(combined(2, static_cast<Number>(feature)));
    handicap = is_unheard_of ? 0 : handicap.value_or(weights_.for_plot_old_here);
  }
  return handicap;
}

void Frontier::rank(int id) {
  Bucket& bucket = buckets_[id];
  ranking_.erase({bucket.rank, id});
  if (bucket.waiting.empty()) return;
  bucket.rank = bucket.handicap + std::log2(weights_.first_share + bucket.taken) +
                (bucket.waiting.top().staleness == 2 ? weights_.for_stale_states : 0);
  ranking_.emplace(bucket.rank, id);
}

void Frontier::add(Waiting waiting, const State& state) {
  auto [index, distance, chapter, is_measured] = waiting;
  features_.sketch(state, sketch_);
  const std::optional<double> for_plot = handicap_of_new_plot(distance.tasks);
  if (for_plot) chapter = ++chapters_;
  const Feature key = combined(distance.agenda, chapter);
  const auto [entry, is_first] = bucket_ids_.try_emplace(key, static_cast<int>(buckets_.size()));
  if (is_first) {
    const double for_agenda = is_new(combined(distance.agenda, -1)) ? 0 : weights_.for_old_agenda;
    const double chance = random_.below(1000) / 1000.0;
    buckets_.push_back(
        {distance, chapter, distance.tasks + for_plot.value_or(weights_.for_old_plot) + for_agenda + chance});
  }
  Bucket& bucket = buckets_[entry->second];
  bucket.waiting.push({staleness_in(key), static_cast<std::uint32_t>(random_.next()), index, is_measured});
  if (bucket.waiting.top().index == index) rank(entry->second);
  ++waiting_;
}

std::optional<Frontier::Waiting> Frontier::take() {
  if (ranking_.empty()) return std::nullopt;
  const int id = ranking_.begin()->second;
  Bucket& bucket = buckets_[id];
  const Entry& top = bucket.waiting.top();
  const Waiting next{top.index, bucket.distance, bucket.chapter, top.is_measured};
  bucket.waiting.pop();
  ++bucket.taken;
  --waiting_;
  rank(id);
  return next;
}

}  // namespace faden::check::ratchet
