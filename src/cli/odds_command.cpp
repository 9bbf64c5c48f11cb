#include <fmt/core.h>

#include <cstdio>

#include "cli/commands.hpp"
#include "cli/open_story.hpp"
#include "cli/search_limits.hpp"
#include "publish/odds/formats.hpp"

namespace faden::cli {
namespace {

Exit run_odds(const Arguments& arguments) {
  std::optional<SearchLimits> limits(arguments);
  const auto story = open_story(arguments);
  if (!story) return Exit::bad_input;
  odds::Options options;
  options.runs = arguments.integer("--runs").value_or(options.runs);
  if (arguments.has("--seed")) options.seed = seed_of(arguments);
  const odds::Odds found = odds::find_odds(*story->world, limits->limits(), options);
  limits.reset();
  const auto format = arguments.has("--json") ? publish::odds_as_json : publish::odds_as_text;
  std::fputs(format(*story->world, found).c_str(), stdout);
  return odds::is_decided(found) ? Exit::fine : Exit::undecided;
}

}  // namespace

Command odds_command() {
  const odds::Options usual;
  return {
      "odds",
      "Tell how likely a win is, with the best play and by choosing at random",
      "faden odds przeprawa",
      {story_option(),
       {"--json", Takes::nothing, "", "Print the odds as JSON"},
       {"--runs", Takes::integer, "N", fmt::format("Play so many games at random (default {})", usual.runs),
        false, 1, 1e9},
       {"--seed", Takes::integer, "N", fmt::format("Pick which games those are (default {})", usual.seed)},
       time_option(),
       memory_option(),
       win_option()},
      run_odds};
}

}  // namespace faden::cli
