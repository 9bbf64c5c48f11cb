#include <nlohmann/json.hpp>

#include "publish/odds/charts.hpp"
#include "publish/odds/percent.hpp"
#include "story/timed_limits.hpp"
#include "studio/answers.hpp"

namespace faden::studio {

Json weigh_odds(const Compiled& story, double seconds) {
  check::Limits limits = story::timed_limits(seconds);
  limits.bytes /= 4;  // Nobody has asked for these, and they come after every edit.
  const odds::Odds odds = odds::find_odds(*story.world, limits);
  Json charts = Json::array();
  for (const publish::Chart& chart : publish::charts_of(*story.world, odds)) {
    Json bars = Json::array();
    for (const publish::Bar& bar : chart.bars)
      bars.push_back(
          {{"label", bar.label}, {"low", bar.size.low}, {"high", bar.size.high}, {"figure", bar.figure}});
    charts.push_back({{"heading", chart.heading}, {"bars", bars}, {"remarks", chart.remarks}});
  }
  return {{"best", odds.best ? publish::percent(odds.best->chance) : ""}, {"charts", charts}};
}

}  // namespace faden::studio
