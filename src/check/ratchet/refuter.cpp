#include "check/ratchet/refuter.hpp"

#include <algorithm>
#include <ranges>

#include "check/ratchet/symbolic/queries.hpp"

namespace faden::check::ratchet {

Refuter::Refuter(Atlas& atlas, Envelope& envelope, std::vector<int> frame)
    : atlas_(atlas), diagrams_(atlas.space().diagrams), envelope_(envelope), frame_(std::move(frame)) {}

std::vector<int> Refuter::culprits(const symbolic::Point& state, Set hopeful) {
  Set alike = symbolic::set_of(diagrams_, state);
  std::vector<int> levels;
  for (const int level : symbolic::support_of(diagrams_, alike)) {
    if (std::ranges::count(frame_, level) > 0) continue;
    const Set wider = diagrams_.image(alike, Set::all, symbolic::forgetting(diagrams_, {level}));
    if (diagrams_.intersect(wider, hopeful) == Set::none)
      alike = wider;
    else
      levels.push_back(level);
  }
  return levels;
}

const Sets* Refuter::envelope_without(int vertex, const symbolic::Point& state, Set hopeful,
                                      const Sets& known) {
  const auto lacks_it = [&](const Sets& sets) { return !symbolic::contains(diagrams_, sets[vertex], state); };
  for (const auto& [levels, sets] : envelopes_) {
    if (lacks_it(sets)) return &sets;
  }
  const std::vector<int> all = culprits(state, hopeful);
  std::vector<std::vector<int>> attempts;
  attempts.reserve(all.size() + 1);
  for (const int level : all) attempts.push_back({level});
  // The cost grows fast with each item that is followed.
  constexpr std::size_t most_culprits = 4;
  if (all.size() <= most_culprits) attempts.push_back(all);
  for (const std::vector<int>& levels : attempts) {
    const auto [entry, is_new] = envelopes_.try_emplace(levels);
    if (!is_new) continue;
    std::vector<int> followed = frame_;
    followed.insert(followed.end(), levels.begin(), levels.end());
    entry->second = envelope_.over(followed, known);
    if (lacks_it(entry->second)) return &entry->second;
  }
  return nullptr;
}

}  // namespace faden::check::ratchet
