#include "publish/odds/formats.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "publish/odds/charts.hpp"

namespace faden::publish {
namespace {

using OrderedJson = nlohmann::ordered_json;

std::string bar_as_text(odds::Chance size) {
  constexpr int cells = 20;
  std::string text;
  int cell = 0;
  for (const auto& [end, glyph] : {std::pair{size.low, "█"}, {size.high, "░"}, {1.0, "·"}}) {
    for (; cell < std::lround(end * cells); ++cell) text += glyph;
  }
  return text;
}

std::string chart_as_text(const Chart& chart) {
  int width = 0;
  for (const Bar& bar : chart.bars) width = std::max(width, text_width(bar.figure));
  std::string text = chart.heading + "\n";
  for (const Bar& bar : chart.bars)
    text += fmt::format("  {} {:>{}}  {}\n", bar_as_text(bar.size), bar.figure, width, bar.label);
  for (const std::string& remark : chart.remarks) text += "  " + remark + "\n";
  return text;
}

OrderedJson chance_as_json(odds::Chance chance) { return {{"low", chance.low}, {"high", chance.high}}; }

OrderedJson rolls_as_json(const World& world, const odds::BestPlay& best) {
  OrderedJson rolls = OrderedJson::object();
  for (const auto& [roll, chance] : best.by_roll)
    rolls[world.variables[roll.first].name][value_of(world, roll)] = chance_as_json(chance);
  return rolls;
}

OrderedJson losses_as_json(const World& world, const odds::Tally& games) {
  OrderedJson losses = OrderedJson::array();
  for (const auto& [scene, count] : games.losses) {
    losses.push_back({{"place", world.places[scene.place].name},
                      {"after", scene.after ? OrderedJson(world.places[*scene.after].name) : nullptr},
                      {"share", games.share(count)}});
  }
  return losses;
}

OrderedJson random_as_json(const World& world, const odds::Tally& games) {
  OrderedJson endings = OrderedJson::object();
  OrderedJson places = OrderedJson::object();
  for (const PlaceId id : world.places.ids()) {
    const Place& place = world.places[id];
    if (place.kind == PlaceKind::ending) endings[place.name] = games.share_ending_in(id);
    places[place.name] = games.share_seeing(id);
  }
  return {{"runs", games.score.games},
          {"endings", endings},
          {"unfinished", games.share(games.unfinished())},
          {"moves", games.lengths.empty() ? nullptr : OrderedJson(games.length_of(0.5))},
          {"places", places}};
}

}  // namespace

std::string odds_as_text(const World& world, const odds::Odds& odds) {
  std::vector<std::string> charts;
  std::ranges::transform(charts_of(world, odds), std::back_inserter(charts), chart_as_text);
  return printable(join(charts, "\n"));
}

std::string odds_as_json(const World& world, const odds::Odds& odds) {
  const odds::BestPlay best = odds.best.value_or(odds::BestPlay{});
  const OrderedJson json{{"best", odds.best ? chance_as_json(best.chance) : nullptr},
                         {"proved", odds.best ? chance_as_json(best.proved) : nullptr},
                         {"rolls", rolls_as_json(world, best)},
                         {"losses", losses_as_json(world, best.games)},
                         {"random", random_as_json(world, odds.random)}};
  return json.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

}  // namespace faden::publish
