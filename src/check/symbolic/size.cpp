#include "check/symbolic/size.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/obstacle.hpp"
#include "check/symbolic/queries.hpp"

namespace faden::check::symbolic {
namespace {

double count_in(Graph& graph, const Node& node) {
  Space& space = graph.space();
  Diagrams& diagrams = space.diagrams;
  Set states = node.states;
  int sites = 1;
  if (node.key.kind == NodeKey::Kind::region) {
    // Only the states of one late shape, with nothing in the hands, so that none is counted twice.
    const Point late =
        pick(diagrams, states, [&](int level) { return std::vector{diagrams.domain(level).high}; });
    const Signature signature = graph.regions().signature(node.key.home, late);
    states = diagrams.image(states, signature.guard, graph.regions().gathering(signature));
    sites = signature.spots;
  }
  return weigh(diagrams, states, [&](int level, Interval values) {
    if (!graph.liveness().is_live(node.stands.front(), level)) return 1.0;
    const bool has_loose = graph.regions().lifted_at(level) >= 0 && values.high == space.loose();
    return static_cast<double>(values.high) - values.low + (has_loose ? sites : 1);
  });
}

}  // namespace

double count_states(Graph& graph) {
  // A free state is in a position's node and in a region's, so the two kinds are not added.
  std::array<double, 2> counts{};
  for (const Node& node : graph.nodes()) {
    constexpr double enough = 1e9;
    if (node.key.kind == NodeKey::Kind::ending || std::ranges::max(counts) > enough) continue;
    counts[number(node.key.kind)] += count_in(graph, node);
  }
  return std::ranges::max(counts);
}

std::string what_is_large(Graph& graph) {
  const Space& space = graph.space();
  std::vector<Set> largest;
  std::vector<const Node*> latest;
  for (const Node& node : graph.nodes()) latest.push_back(&node);
  std::ranges::sort(latest, std::greater{}, [](const Node* node) { return node->states; });
  for (const Node* node : std::span(latest).first(std::min<std::size_t>(latest.size(), 4))) {
    std::vector<Set> nodes = nodes_of(space.diagrams, node->states);
    if (nodes.size() > largest.size()) largest = std::move(nodes);
  }
  std::map<int, double> widths;
  for (const Set node : largest) ++widths[space.diagrams.level_of(node)];
  std::vector<std::pair<double, int>> growths;
  for (auto level = widths.begin(); level != widths.end() && std::next(level) != widths.end(); ++level) {
    const double growth = std::next(level)->second / level->second;
    if (growth > 1) growths.emplace_back(-growth, level->first);
  }
  std::ranges::sort(growths);
  std::vector<std::string> labels;
  for (const auto& [growth, level] : std::span(growths).first(std::min<std::size_t>(growths.size(), 5))) {
    labels.push_back(label_of(space.world.variables[space.variables[level]]));
  }
  if (labels.empty())
    return "the search did not get past the first moves; it helps if fewer containers can be carried, or "
           "moved by rules";
  const std::string_view advice = space.world.turn_begins
                                      ? "it helps most if 'every turn' blocks change nothing while the "
                                        "player just walks about, and if counters have small ranges"
                                      : "it helps if counters have small ranges, and if items and flags are "
                                        "used soon after they are found";
  return fmt::format("the states grow most with: {}\n{}", join(labels, ", "), advice);
}

}  // namespace faden::check::symbolic
