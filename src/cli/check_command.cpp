#include <fmt/core.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <future>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "check/check.hpp"
#include "check/usage.hpp"
#include "cli/commands.hpp"
#include "cli/open_story.hpp"
#include "cli/search_limits.hpp"
#include "cli/transcripts_beside.hpp"
#include "host/disk.hpp"
#include "publish/odds/long_odds.hpp"
#include "publish/report_formats.hpp"
#include "shell/transcript.hpp"

namespace faden::cli {
namespace {

// A transcript that cannot be read is for `faden test` to report.
std::vector<Game> recordings_of(const OpenedStory& story) {
  std::vector<Game> games;
  for (const FoundTranscript& found :
       story.path.empty() ? std::vector<FoundTranscript>{} : transcripts_beside(story.path)) {
    const auto bytes = read_file(found.path, max_transcript_bytes);
    const auto transcript = bytes ? read_transcript(*bytes) : bytes.error();
    if (transcript) games.push_back(game_of(story.world, *transcript));
  }
  return games;
}

// Loading cannot be interrupted, so if it outlasts the time, `give_up` reports that and the program ends. It
// always gets a second of the processor, since even with no time left a check finds broken links.
std::optional<OpenedStory> open_in_time(const Arguments& arguments, const check::Limits& limits,
                                        const std::function<void(const std::string&)>& give_up) {
  std::future<void> watch;  // waited for last, when the promise has gone with the loading
  std::promise<void> loading;
  watch = std::async(std::launch::async, [&, end = loading.get_future()] {
    while (end.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) {
      if (limits.elapsed() < limits.seconds || std::clock() < CLOCKS_PER_SEC) continue;
      give_up("the time ran out while the story was loading; --time gives more");
      std::fflush(stdout);
      std::_Exit(static_cast<int>(Exit::undecided));
    }
  });
  return open_story(arguments);
}

void print_report(const Arguments& arguments, const check::Report& report, const std::string& name) {
  if (arguments.has("--json")) std::fputs(publish::remarks_as_text(report, name).c_str(), stderr);
  std::fputs(
      (arguments.has("--json") ? publish::report_as_json(report) : publish::report_as_text(report, name))
          .c_str(),
      stdout);
}

check::Report nothing_decided(const std::string& why) {
  using What = check::OpenQuestion::What;
  check::Report report;
  report.has_win = true;
  report.undecided = {{.what = What::winnable, .message = "whether it can be won"},
                      {.what = What::dead_ends, .message = "whether a player can get stuck"}};
  report.advice = why;
  return report;
}

Exit run_check(const Arguments& arguments) {
  std::optional<SearchLimits> limits(arguments);
  const auto story = open_in_time(arguments, limits->limits(), [&](const std::string& why) {
    print_report(arguments, nothing_decided(why), *arguments.text("STORY"));
  });
  if (!story) return Exit::bad_input;
  const auto show_early = [&](const check::Finding& finding) {
    limits->show_while_searching(publish::finding_as_text(finding));
  };
  check::Report report = check::check_story(*story->world, limits->limits(),
                                            {forced_face_of(arguments), recordings_of(*story), show_early});
  publish::note_long_odds(*story->world, limits->limits(), report);
  limits.reset();
  print_report(arguments, report, story->world->files[FileId{}].name);
  if (check::has_errors_or_warnings(report)) return Exit::findings;
  return report.complete ? Exit::fine : Exit::undecided;
}

Result<PlaceId> find_ending(const World& world, const std::string& name) {
  std::vector<std::string> endings;
  for (const PlaceId id : world.places.ids()) {
    if (world.places[id].kind != PlaceKind::ending) continue;
    if (fold_name(world.places[id].name) == fold_name(name)) return id;
    endings.push_back(world.places[id].name);
  }
  return Error{fmt::format("no ending is called '{}'", name),
               endings.empty() ? "" : "the endings are " + join(endings, ", ")};
}

Exit find_no_walkthrough(const std::string& why, const std::string& file) {
  fail({"no walkthrough was found: " + why, "", file});
  return Exit::undecided;
}

Exit run_solve(const Arguments& arguments) {
  std::optional<SearchLimits> limits(arguments);
  const auto story = open_in_time(arguments, limits->limits(), [&](const std::string& why) {
    find_no_walkthrough(why, *arguments.text("STORY"));
  });
  if (!story) return Exit::bad_input;
  const World& world = *story->world;
  const std::string& file = world.files[FileId{}].name;
  std::optional<PlaceId> ending;
  if (const auto name = arguments.text("--ending")) {
    const auto found = find_ending(world, *name);
    if (!found) return fail(found.error());
    ending = *found;
  } else if (!check::has_winning_ending(world)) {
    fail({"the story has no winning ending",
          "name an ending with --ending, or for an imported story with --win", file});
    return Exit::findings;
  }
  const check::Solution solution =
      check::solve_story(world, limits->limits(), ending, forced_face_of(arguments));
  limits.reset();
  if (solution.lines) {
    for (const std::string& line : *solution.lines) std::puts(printable(line).c_str());
    return Exit::fine;
  }
  if (!solution.undecided.empty()) return find_no_walkthrough(solution.undecided, file);
  fail({ending ? "no play reaches that ending" : "the story cannot be won",
        "'faden check' names the obstacle", file});
  return Exit::findings;
}

}  // namespace

Command check_command() {
  return {"check",
          "Prove that a story can be won and that no player can get stuck",
          "faden check lighthouse",
          {story_option(),
           {"--json", Takes::nothing, "", "Print the report as JSON"},
           time_option(),
           memory_option(),
           roll_option(),
           win_option()},
          run_check};
}

Command solve_command() {
  return {"solve",
          "Print a walkthrough, one input a line",
          "faden solve crypt | faden play crypt",
          {story_option(),
           {"--ending", Takes::text, "NAME", "Reach this ending rather than a winning one"},
           time_option(),
           roll_option(),
           win_option()},
          run_solve};
}

}  // namespace faden::cli
