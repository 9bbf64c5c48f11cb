#include "publish/odds/long_odds.hpp"

#include <fmt/core.h>

#include "odds/best_play.hpp"
#include "odds/dice_sums.hpp"
#include "publish/odds/percent.hpp"

namespace faden::publish {

void note_long_odds(const World& world, const check::Limits& limits, check::Report& report) {
  constexpr double seldom = 0.05;
  constexpr double most_seconds = 0.25;
  if (report.winnable != true || report.roll || !odds::has_dice(world.code)) return;
  const odds::Chance chance = odds::enumerated_chance(world, check::Budget(limits).share(1, most_seconds));
  if (chance.high >= seldom) return;
  report.notes.push_back(
      {world.files[world.pos.file].name, world.pos.line,
       fmt::format("even the best play wins only {} of games; 'faden odds' tells where they are lost",
                   percent(chance))});
}

}  // namespace faden::publish
