#include "check/diagrams/variable_order.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "world/walkable.hpp"

namespace faden::check {
namespace {

// From the leaves upward. Whether a thing is in reach depends on the bags around it, and then on their lids;
// a diagram that asks in this order has little to remember.
enum class Tier : std::uint8_t {
  progress,
  position,
  clock,
  scene,
  wanderer,
  door,
  holder,
  light,
  carried,
  loose_holder,
  plot
};

// Their locations, and the flags that set them going.
std::set<VarId> of_wanderers(const Model& model) {
  const std::set<VarId> locations = wandering_variables(model);
  std::set<VarId> variables = locations;
  for (const Transition& transition : model.transitions) {
    const auto moves = [&](VarId id) { return transition.writes(id); };
    if (transition.action || transition.from == Control::opening || std::ranges::none_of(locations, moves))
      continue;
    std::ranges::copy_if(transition.reads, std::inserter(variables, variables.end()),
                         [&](VarId id) { return model.item_of(id) == Noun::none; });
  }
  return variables;
}

// What is set anew for each fight or talk.
std::set<VarId> of_scenes(const Model& model) {
  const std::set<VarId> reversible = reversible_variables(model);
  std::set<VarId> variables;
  for (const Transition& transition : model.transitions) {
    if (!model.leads_to(transition, PlaceKind::passage)) continue;
    for (const Update& update : transition.updates) {
      if (reversible.contains(update.variable) && model.item_of(update.variable) == Noun::none)
        variables.insert(update.variable);
    }
  }
  return variables;
}

Table<VarId, Tier> tiers_of(const Model& model, const std::set<VarId>& loose) {
  const World& world = *model.world;
  Table<VarId, Tier> tiers(model.bounds.size(), Tier::plot);
  const auto lower = [&](VarId id, Tier tier) { tiers[id] = std::min(tiers[id], tier); };
  for (const VarId id : tiers.ids()) {
    if (model.is_bookkeeping(id)) tiers[id] = id >= model.control ? Tier::progress : Tier::position;
  }
  if (!has_walkable_place(world)) {
    for (const auto& [variable, places] : model.jump_targets) lower(variable, Tier::door);
    return tiers;
  }
  for (const ItemId id : world.items.ids()) {
    const Item& item = world.items[id];
    const VarId location = item.field(Field::location);
    if (loose.contains(location) && model.is_holder[id]) lower(location, Tier::loose_holder);
    if (!loose.contains(location) && model.can_be_held[id])
      lower(location, model.is_holder[id] ? Tier::holder : Tier::carried);
    if (model.gives_light(id)) lower(location, Tier::light);
    lower(item.field(Field::lit), Tier::light);
    const auto is_looked_for_inside = [&](const std::set<Location>& tested) {
      return tested.contains(location_of(id));
    };
    constexpr int few_items = 3;
    if (model.has_lock(id) &&
        std::ranges::count_if(model.tested_locations, is_looked_for_inside) <= few_items)
      continue;
    lower(item.field(Field::open), Tier::door);
    lower(item.field(Field::locked), Tier::door);
  }
  for (const VarId id : of_wanderers(model)) lower(id, Tier::wanderer);
  for (const VarId id : walking_variables(model)) lower(id, Tier::wanderer);
  for (const VarId id : of_scenes(model)) lower(id, Tier::scene);
  for (const Block& block : model.blocks) {
    for (const Clock& clock : block.clocks) lower(clock.variable, Tier::clock);
  }
  return tiers;
}

// Between positions in a list of variables: the first is the one that changes earlier.
using Links = std::set<std::pair<int, int>>;

// The causal graph among these variables, without the links that follow from others, and with one between
// variables that change together.
Links links_among(const Model& model, const CausalGraph& causes, const std::vector<VarId>& variables) {
  Table<VarId, int> indices(model.bounds.size(), -1);
  for (int index = 0; index < std::ssize(variables); ++index) indices[variables[index]] = index;
  Table<VarId, std::set<int>> nearest(model.bounds.size());
  std::vector<std::set<int>> ancestors(variables.size());
  Links links;
  for (const auto& [variable, parents] : causes) {
    std::set<int> direct;
    std::set<int> indirect;
    for (const VarId parent : parents) direct.insert(nearest[parent].begin(), nearest[parent].end());
    for (const int parent : direct) indirect.insert(ancestors[parent].begin(), ancestors[parent].end());
    std::erase_if(direct, [&](int parent) { return indirect.contains(parent); });
    const int index = indices[variable];
    nearest[variable] = index < 0 ? direct : std::set{index};
    if (index < 0) continue;
    for (const int parent : direct) links.emplace(parent, index);
    indirect.merge(direct);
    ancestors[index] = std::move(indirect);
  }
  for (const Transition& transition : model.transitions) {
    std::set<int> written;
    for (const Update& update : transition.updates) written.insert(indices[update.variable]);
    written.erase(-1);
    if (written.size() < 2 || transition.from == Control::opening) continue;
    for (auto earlier = written.begin(); std::next(earlier) != written.end(); ++earlier)
      links.emplace(*earlier, *written.rbegin());
  }
  return links;
}

// A diagram must remember about one bit for each variable on one side of a level that has a link to the
// other.
double width_estimate(const std::vector<int>& order, const Links& links) {
  const auto count = static_cast<int>(order.size());
  std::vector<int> levels(count);
  for (int level = 0; level < count; ++level) levels[order[level]] = level;
  std::vector<int> highest(count);
  std::iota(highest.begin(), highest.end(), 0);
  std::vector<int> lowest = highest;
  int inversions = 0;
  for (const auto& [parent, child] : links) {
    const auto [low, high] = std::minmax(levels[parent], levels[child]);
    highest[low] = std::max(highest[low], high);
    lowest[high] = std::min(lowest[high], low);
    inversions += levels[parent] > levels[child] ? 1 : 0;
  }
  std::vector<std::pair<int, int>> changes(count);
  for (int level = 0; level < count; ++level) {
    ++changes[level].first;
    --changes[highest[level]].first;
    ++changes[lowest[level]].second;
    --changes[level].second;
  }
  double sum = 0;
  int below = 0;
  int above = 0;
  for (const auto& [from_below, from_above] : changes)
    sum += std::ldexp(1, std::min(below += from_below, above += from_above));
  // Saturation likes causes below their effects.
  constexpr double per_inversion = 3;
  return sum * (1 + per_inversion * inversions / count);
}

// Each chain of causes stays together. Then each variable in turn moves to where the estimate is least.
std::vector<int> narrow_order(int count, const Links& links) {
  std::vector<std::vector<int>> children(count);
  std::vector<int> waits_for(count);
  for (const auto& [parent, child] : links) {
    children[parent].push_back(child);
    ++waits_for[child];
  }
  std::vector<int> depths(count);
  for (int index = count - 1; index >= 0; --index) {
    for (const int child : children[index]) depths[index] = std::max(depths[index], depths[child] + 1);
  }
  std::vector<int> order;
  const auto place = [&](const auto& self, std::vector<int> ready) -> void {
    std::ranges::stable_sort(ready, {}, [&](int index) { return depths[index]; });
    for (const int index : ready) {
      order.push_back(index);
      std::erase_if(children[index], [&](int child) { return --waits_for[child] > 0; });
      self(self, children[index]);
    }
  };
  std::vector<int> roots;
  for (int index = 0; index < count; ++index) {
    if (waits_for[index] == 0) roots.push_back(index);
  }
  place(place, roots);
  constexpr int most_estimates = 400'000;
  const int reach = std::min(count, most_estimates / std::max(1, count * count * 4));
  double best = width_estimate(order, links);
  for (int round = 0; round < 3; ++round) {
    for (int index = 0; index < count && reach > 0; ++index) {
      const int from = static_cast<int>(std::ranges::find(order, index) - order.begin());
      std::vector<int> without = order;
      without.erase(without.begin() + from);
      for (int to = std::max(0, from - reach); to < std::min(count, from + reach + 1); ++to) {
        std::vector<int> moved = without;
        moved.insert(moved.begin() + to, index);
        if (const double width = width_estimate(moved, links); width < best)
          std::tie(best, order) = std::tie(width, moved);
      }
    }
  }
  return order;
}

}  // namespace

std::vector<VarId> order_variables(const Model& model, const CausalGraph& causes,
                                   const std::set<VarId>& loose) {
  const Table<VarId, Tier> tiers = tiers_of(model, loose);
  std::vector<VarId> variables;
  for (const VarId id : tiers.ids()) {
    if (model.is_variable(id)) variables.push_back(id);
  }
  // Falling ids put `place` above `here` and `page`, and an item's location above its flags.
  std::ranges::sort(variables, {}, [&](VarId id) { return std::pair(tiers[id], -number(id)); });
  const auto from = [&](Tier tier) {
    return std::ranges::lower_bound(variables, tier, {}, [&](VarId id) { return tiers[id]; });
  };
  std::vector<VarId> plot(from(Tier::plot), variables.end());
  std::array parts{std::vector(variables.begin(), from(Tier::clock)),
                   std::vector(from(Tier::clock), from(Tier::loose_holder)),
                   std::vector(from(Tier::loose_holder), from(Tier::plot))};
  Table<VarId, std::size_t> ranks(tiers.size(), causes.size());
  for (std::size_t rank = 0; rank < causes.size(); ++rank) ranks[causes[rank].variable] = rank;
  std::ranges::stable_sort(plot, {}, [&](VarId id) { return ranks[id]; });
  if (causes.empty()) {
    parts.back().insert(parts.back().end(), plot.begin(), plot.end());
  } else {
    for (const int index : narrow_order(static_cast<int>(plot.size()), links_among(model, causes, plot)))
      parts.back().push_back(plot[index]);
  }
  if (!has_walkable_place(*model.world)) std::ranges::reverse(parts);
  std::vector<VarId> order;
  for (const std::vector<VarId>& part : parts) order.insert(order.end(), part.begin(), part.end());
  return order;
}

}  // namespace faden::check
