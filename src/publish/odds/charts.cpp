#include "publish/odds/charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "publish/odds/percent.hpp"

namespace faden::publish {
namespace {

using odds::BestPlay;
using odds::Tally;

constexpr std::size_t most_places = 10;

Bar bar_of(std::string label, odds::Chance chance) { return {std::move(label), chance, percent(chance)}; }
Bar bar_of(std::string label, double share) { return {std::move(label), {share, share}, percent(share)}; }

void keep_first(Chart& chart, std::size_t count) {
  if (chart.bars.size() <= count) return;
  chart.remarks.push_back(fmt::format("--json lists {} more.", chart.bars.size() - count));
  chart.bars.resize(count);
}

void put_longest_first(Chart& chart) {
  std::ranges::stable_sort(chart.bars, std::greater{}, [](const Bar& bar) { return bar.size.low; });
}

std::string place_as_text(const World& world, PlaceId id) {
  const Place& place = world.places[id];
  const bool says_more = place.has_title && !place.plain_title.empty() &&
                         lower_case(place.plain_title) != lower_case(place.name);
  return says_more ? fmt::format("{} \"{}\"", place.name, place.plain_title) : place.name;
}

// The half width of the 95% interval, at its widest.
std::string margin_of(const Tally& games) {
  const double points = 98 / std::sqrt(static_cast<double>(games.score.games));
  return fmt::format("From {} games: each share is within {:.1f} points, 19 times in 20.", games.score.games,
                     std::ceil(10 * points) / 10);
}

std::string why_open(check::Stop stop) {
  switch (stop) {
    case check::Stop::time: return "The time ran out before all was worked out.";
    case check::Stop::memory: return "The story has more states than fit in the memory.";
    case check::Stop::interrupted: return "The search was interrupted.";
    case check::Stop::none: break;
  }
  return "Play can reach what an import left untranslated, or a move with too many dice to follow.";
}

Chart best_chart(const BestPlay& best) {
  Chart chart{"With the best play", {bar_of("wins", best.chance)}};
  if (best.is_learnt) {
    chart.remarks = {fmt::format("The best way to play that was found won {} of {} games.",
                                 percent(best.games.share(best.games.score.wins)), best.games.score.games),
                     "The lower figure follows from that, and is wrong less than one time in a billion. The "
                     "upper is proved."};
  } else {
    constexpr double exact = 1e-6;
    chart.remarks = {best.chance.width() < exact ? "This is exact." : "Both figures are proved."};
  }
  if (best.chance.width() > odds::close_enough) chart.remarks.push_back(why_open(best.stop));
  return chart;
}

Chart rolls_chart(const World& world, const BestPlay& best) {
  constexpr std::size_t most_rolls = 60;
  Chart chart{"By the opening roll"};
  for (const auto& [roll, chance] : best.by_roll)
    chart.bars.push_back(
        bar_of(fmt::format("with {} {}", world.variables[roll.first].name, value_of(world, roll)), chance));
  keep_first(chart, most_rolls);
  return chart;
}

Chart losses_chart(const World& world, const BestPlay& best) {
  Chart chart{best.is_learnt ? "Where that way to play loses" : "Where the best play loses"};
  for (const auto& [scene, count] : best.games.losses) {
    const std::string after = scene.after ? ", after " + world.places[*scene.after].name : "";
    chart.bars.push_back(bar_of(place_as_text(world, scene.place) + after, best.games.share(count)));
  }
  put_longest_first(chart);
  keep_first(chart, most_places / 2);
  if (!chart.bars.empty()) chart.remarks.push_back(margin_of(best.games));
  return chart;
}

Chart endings_chart(const World& world, const odds::Odds& odds) {
  const Tally& games = odds.random;
  Chart chart{"Choosing at random"};
  if (games.score.games < odds.options.runs)
    chart.remarks.push_back(
        fmt::format("There was time for {} of {} games.", games.score.games, odds.options.runs));
  if (games.score.games == 0) return chart;
  for (const PlaceId id : world.places.ids()) {
    if (world.places[id].kind != PlaceKind::ending) continue;
    const std::string_view outcome = std::array{"ends", "wins", "loses"}[number(world.places[id].outcome)];
    chart.bars.push_back(
        bar_of(fmt::format("{}: {}", outcome, place_as_text(world, id)), games.share_ending_in(id)));
  }
  put_longest_first(chart);
  keep_first(chart, 2 * most_places);
  if (games.unfinished() > 0)
    chart.bars.push_back(bar_of(fmt::format("stuck, or no ending in {} moves", odds::most_random_moves),
                                games.share(games.unfinished())));
  if (!games.lengths.empty()) {
    chart.remarks.push_back(
        fmt::format("Moves to an ending: usually {}, and from {} to {} in eight games of ten.",
                    games.length_of(0.5), games.length_of(0.1), games.length_of(0.9)));
  }
  chart.remarks.push_back(margin_of(games));
  return chart;
}

Chart rare_places_chart(const World& world, const Tally& games) {
  constexpr double seldom = 0.05;
  Chart chart{"Seen in fewer than one of twenty such games"};
  for (const PlaceId id : world.places.ids()) {
    const PlaceKind kind = world.places[id].kind;
    if (games.score.games > 0 && kind != PlaceKind::ending && kind != PlaceKind::page &&
        games.share_seeing(id) < seldom)
      chart.bars.push_back(bar_of(place_as_text(world, id), games.share_seeing(id)));
  }
  std::ranges::stable_sort(chart.bars, {}, [](const Bar& bar) { return bar.size.low; });
  keep_first(chart, most_places);
  return chart;
}

}  // namespace

std::vector<Chart> charts_of(const World& world, const odds::Odds& odds) {
  std::vector<Chart> charts{{"With the best play", {}, {"The story has no winning ending."}}};
  if (odds.best)
    charts = {best_chart(*odds.best), rolls_chart(world, *odds.best), losses_chart(world, *odds.best)};
  charts.push_back(endings_chart(world, odds));
  charts.push_back(rare_places_chart(world, odds.random));
  std::erase_if(charts, [](const Chart& chart) { return chart.bars.empty() && chart.remarks.empty(); });
  return charts;
}

std::string value_of(const World& world, odds::OpeningRoll roll) {
  const auto [id, value] = roll;
  switch (world.variables[id].type) {
    case VarType::truth: return value != 0 ? "true" : "false";
    case VarType::list: return world.variables[id].values[value];
    case VarType::place: return world.places[PlaceId{value}].name;
    default: return std::to_string(value);
  }
}

}  // namespace faden::publish
