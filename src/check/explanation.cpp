#include "check/explanation.hpp"

#include <algorithm>

#include "check/model/clocks.hpp"
#include "engine/scope.hpp"

namespace faden::check {
namespace {

constexpr int effort_to_win = 400;

// Makes the moves of the mended state's win in the lost state too, and gives the line at which they part.
std::optional<SourcePos> line_that_needs(const World& world, Question mended, Question lost,
                                         const std::vector<Move>& win) {
  for (const Move& move : win) {
    const std::optional<Replay> wanted = replay(world, mended, {{}, {move}});
    const std::optional<Replay> actual = replay(world, lost, {{}, {move}});
    if (!wanted) break;
    mended.from = wanted->after;
    if (actual) lost.from = actual->after;
    const std::vector<SiteId> none;
    const auto parts = std::ranges::mismatch(wanted->sites, actual ? actual->sites : none).in1;
    const bool is_same_play = place_of(world, *mended.from) == place_of(world, *lost.from);
    for (auto site = parts; site != wanted->sites.end(); --site) {
      const SiteKind kind = world.sites[*site].kind;
      if (kind == SiteKind::turn || kind == SiteKind::every_turn || (kind == SiteKind::place && is_same_play))
        break;
      if (kind != SiteKind::place) return world.sites[*site].pos;
      if (site == wanted->sites.begin()) break;
    }
  }
  return std::nullopt;
}

Cause::Kind fate_of(const World& world, const State* before, const State& lost, ItemId item) {
  if (before == nullptr) return Cause::Kind::out_of_reach;
  return where(world, lost, item) == Location::nowhere ? Cause::Kind::destroyed : Cause::Kind::left_behind;
}

// Each with the value to put back: what the move changed, and then each item that is not at hand.
std::vector<std::pair<Cause, Value>> candidates(const Model& model, const State* before, const State& lost) {
  const World& world = *model.world;
  std::vector<std::pair<Cause, Value>> found;
  for (const VarId id : world.variables.ids()) {
    if (before == nullptr || before->values[id] == lost.values[id] || model.is_bookkeeping(id) ||
        !model.is_variable(id) || world.variables[id].role == VarRole::visited)
      continue;
    const ItemId item = model.item_located_by(id);
    found.emplace_back(
        Cause{item == Noun::none ? Cause::Kind::changed : fate_of(world, before, lost, item), id, item},
        before->values[id]);
  }
  std::ranges::stable_partition(found, [&](const auto& one) {
    return one.first.item != Noun::none && model.can_be_held[one.first.item];
  });
  for (const ItemId item : world.items.ids()) {
    const VarId location = world.items[item].field(Field::location);
    const bool is_in_play = before == nullptr || where(world, lost, item) != Location::nowhere;
    if (model.can_be_held[item] && is_in_play && !has(world, lost, item))
      found.emplace_back(Cause{fate_of(world, before, lost, item), location, item},
                         number(Location::carried));
  }
  return found;
}

}  // namespace

std::optional<Cause> find_clock(Strategy& strategy, const State& lost, Budget budget) {
  const Model* model = strategy.model();
  for (const Block& block : model != nullptr ? model->blocks : std::vector<Block>{}) {
    for (const Clock& clock : block.clocks) {
      State mended = lost;
      put_back(*model, clock, mended);
      if (mended.values != lost.values && strategy.find_win(mended, effort_to_win, budget))
        return Cause{Cause::Kind::clock, clock.variable};
    }
  }
  return std::nullopt;
}

std::optional<Cause> find_cause(const World& world, Strategy& strategy, const State* before,
                                const State& lost, std::optional<int> forced_face, Budget budget) {
  const Model* model = strategy.model();
  if (model == nullptr) return std::nullopt;
  for (auto [cause, value] : candidates(*model, before, lost)) {
    State mended = lost;
    mended.values[cause.variable] = value;
    const ItemId holder = holder_at(world, Location{value});
    const bool is_in_itself = cause.item != Noun::none && holder != Noun::none &&
                              encloses(world, lost, cause.item, Location{value});
    const auto win =
        budget.has_time() && !is_in_itself ? strategy.find_win(mended, effort_to_win, budget) : std::nullopt;
    if (!win) continue;
    cause.gives_light = cause.item != Noun::none && world.items[cause.item].is(Trait::light);
    cause.needed_at = line_that_needs(world, {.from = mended, .forced_face = forced_face},
                                      {.from = lost, .forced_face = forced_face}, *win);
    return cause;
  }
  return std::nullopt;
}

}  // namespace faden::check
