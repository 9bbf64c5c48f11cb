#include "publish/map/returns.hpp"

#include <map>
#include <set>

namespace faden::publish {
namespace {

bool is_hidden_variable(const World& world, Number id, std::string_view name) {
  const Variable& variable = world.variables[static_cast<VarId>(id)];
  return variable.role == VarRole::system && variable.name == name;
}

using WaysFrom = std::map<std::optional<PlaceId>, std::vector<const Way*>>;

// The passages in which a call of this one can still be the innermost.
std::set<PlaceId> scene_of(const StoryGraph& graph, WaysFrom& jumps, PlaceId callee) {
  std::set<PlaceId> scene{callee};
  for (std::vector<std::optional<PlaceId>> open{callee, std::nullopt}; !open.empty();) {
    const std::optional<PlaceId> from = open.back();
    open.pop_back();
    for (const Way* way : jumps[from]) {
      if (graph.spots[way->to].kind == PlaceKind::passage && scene.insert(way->to).second)
        open.emplace_back(way->to);
    }
  }
  return scene;
}

}  // namespace

Way::Transfer transfer_of(const World& world, StmtId before, StmtId jump) {
  const Code& code = world.code;
  if (code[jump].op != Do::jump || code[before].op != Do::assign ||
      !is_hidden_variable(world, code[before].subject, "transfer"))
    return Way::Transfer::none;
  return code[code[jump].a].op == Op::variable ? Way::Transfer::back : Way::Transfer::call;
}

void drop_foreign_returns(StoryGraph& graph) {
  WaysFrom jumps;
  std::map<PlaceId, std::set<std::optional<PlaceId>>> callers;
  for (const Way& way : graph.ways) {
    const bool is_in_page = way.from && graph.spots[*way.from].kind == PlaceKind::page;
    if (way.transfer == Way::Transfer::none) jumps[is_in_page ? std::nullopt : way.from].push_back(&way);
    // An item's rule may run in other places than the one in which the item starts.
    if (way.transfer == Way::Transfer::call)
      callers[way.to].insert(way.item == Noun::none ? way.from : std::nullopt);
  }
  std::map<PlaceId, std::set<std::optional<PlaceId>>> homes;
  for (const auto& [callee, places] : callers) {
    for (const PlaceId passage : scene_of(graph, jumps, callee))
      homes[passage].insert(places.begin(), places.end());
  }
  std::erase_if(graph.ways, [&](const Way& way) {
    return way.transfer == Way::Transfer::back && way.from && !homes[*way.from].contains(way.to) &&
           !homes[*way.from].contains(std::nullopt);
  });
}

}  // namespace faden::publish
