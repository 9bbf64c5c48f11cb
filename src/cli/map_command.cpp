#include <fmt/core.h>

#include "base/text.hpp"
#include "check/check.hpp"
#include "cli/commands.hpp"
#include "cli/open_story.hpp"
#include "cli/output_file.hpp"
#include "cli/search_limits.hpp"
#include "odds/odds.hpp"
#include "publish/map/dot.hpp"
#include "publish/map/marks.hpp"

namespace faden::cli {
namespace {

void mark(const std::shared_ptr<const World>& world, const Arguments& arguments, publish::StoryGraph& graph) {
  const SearchLimits limits(arguments);
  if (arguments.has("--odds")) {
    const odds::Tally games = odds::play_at_random(*world, check::Budget(limits.limits()).share(0.5));
    for (const PlaceId id : world->places.ids()) {
      if (games.score.games > 0 && world->places[id].kind != PlaceKind::page)
        graph.spots[id].seen = games.share_seeing(id);
    }
  }
  publish::mark_findings(world, check::check_story(*world, limits.limits()), graph);
}

Exit run_map(const Arguments& arguments) {
  const std::string output = *arguments.text("-o,--output");
  const std::string format = lower_case(printable(output.substr(output.rfind('.') + 1)));
  if (format != "svg" && format != "png" && format != "dot")
    return fail(
        {fmt::format("cannot tell a map's format from '{}'", output), "end the name in .svg, .png or .dot"});
  const auto story = open_story(arguments);
  if (!story) return Exit::bad_input;

  publish::StoryGraph graph = publish::graph_of(*story->world);
  mark(story->world, arguments, graph);
  const std::string dot = publish::map_as_dot(*story->world, graph);
  const Result<std::string> drawn = format == "dot" ? dot : publish::draw_dot(dot, format);
  if (!drawn) return fail(drawn.error());
  const auto written = write_output({output, "map", files_of(*story), arguments.has("--force")}, *drawn);
  return written ? Exit::fine : fail(written.error());
}

}  // namespace

Command map_command() {
  return {"map",
          "Draw a story's rooms and passages, with what check finds",
          "faden map mini -o map.svg",
          {story_option(),
           {"-o,--output", Takes::text, "FILE", "The .svg, .png or .dot file to write", true},
           force_option(),
           {"--odds", Takes::nothing, "",
            "Shade the places by how often a reader who chooses at random sees them"},
           time_option(),
           win_option()},
          run_map};
}

}  // namespace faden::cli
