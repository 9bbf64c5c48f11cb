#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/open_story.hpp"
#include "cli/transcripts_beside.hpp"
#include "host/disk.hpp"
#include "shell/coverage.hpp"
#include "shell/transcript.hpp"

namespace faden::cli {
namespace {

// One change often alters all that follows, so only the first few are shown.
int report_differences(const std::string& path, const Transcript& expected, const Transcript& actual) {
  constexpr int most_shown = 3;
  int count = 0;
  for (std::size_t index = 0; index < expected.exchanges.size(); ++index) {
    const Exchange& exchange = expected.exchanges[index];
    if (exchange.output == actual.exchanges[index].output || ++count > most_shown) continue;
    fmt::print("{}:{}: {} differs\n{}", path, exchange.line,
               exchange.input ? fmt::format("the answer to '{}'", printable(*exchange.input)) : "the opening",
               describe_difference(exchange, actual.exchanges[index]));
  }
  if (count > most_shown) fmt::print("{}: and {} more\n", path, count - most_shown);
  return count;
}

Exit test_transcript(const OpenedStory& story, const FoundTranscript& transcript, bool update,
                     Coverage& coverage) {
  const std::string& path = transcript.path;
  const auto bytes = read_file(path, max_transcript_bytes);
  if (!bytes) return fail(bytes.error());
  const auto expected = read_transcript(*bytes);
  if (!expected) return fail(in_file(expected.error(), path));
  const Transcript actual =
      replay(story.world, *expected,
             {.author_tools = true, .listener = [&](const Events& events) { coverage.hear(events); }});
  const std::string shown = printable(path);
  if (report_differences(shown, *expected, actual) == 0) {
    fmt::print("{}: ok\n", shown);
    return Exit::fine;
  }
  if (!update) {
    fmt::print("{}: differs; if the story is right, run again with --update\n", shown);
    return Exit::findings;
  }
  if (!transcript.rival.empty()) {
    return fail({fmt::format("'{}' is not updated, as it may belong to '{}'", path, transcript.rival),
                 fmt::format("if it is this story's, name it: faden test {} {} --update",
                             shell_word(story.path), shell_word(path))});
  }
  if (const auto written = write_file(path, write_transcript(actual)); !written) return fail(written.error());
  fmt::print("{}: updated\n", shown);
  return Exit::fine;
}

void report_coverage(const World& world, const Coverage& coverage) {
  const Coverage::Tally tally = coverage.tally();
  for (const TextId id : tally.unseen) {
    constexpr int most_characters = 60;
    const Text& text = world.code.texts[id];
    const std::string_view words = trim(text.words);
    const std::string_view start = first_characters(words.substr(0, words.find('\n')), most_characters);
    fmt::print("{}:{}: never shown: {}{}\n", printable(world.files[text.pos.file].name), text.pos.line, start,
               start == words ? "" : "…");
  }
  fmt::print("The transcripts show {} of {} lines of prose.\n", tally.lines - std::ssize(tally.unseen),
             tally.lines);
}

Exit run_test(const Arguments& arguments) {
  if (arguments.text("STORY").value_or("").ends_with(".transcript"))
    return fail({"this is a transcript, and no story", "name the story first: faden test NAME.faden"});
  const auto story = open_story(arguments);
  if (!story) return Exit::bad_input;
  std::vector<FoundTranscript> transcripts;
  for (const std::string& path : arguments.texts("TRANSCRIPT")) transcripts.push_back({path});
  if (transcripts.empty() && !story->path.empty()) transcripts = transcripts_beside(story->path);
  if (transcripts.empty()) {
    return fail({"there is no transcript beside this story",
                 "name one, or make one with faden play NAME.faden --record NAME.transcript"});
  }
  Coverage coverage(*story->world);
  Exit worst = Exit::fine;
  for (const FoundTranscript& transcript : transcripts)
    worst = std::max(worst, test_transcript(*story, transcript, arguments.has("--update"), coverage));
  // After a difference the game may have gone astray, and the list would mislead.
  if (worst == Exit::fine) report_coverage(*story->world, coverage);
  return worst;
}

}  // namespace

Command test_command() {
  return {"test",
          "Replay transcripts, and name the prose that none of them shows",
          "faden test cave.faden",
          {story_option(),
           {"TRANSCRIPT", Takes::texts, "", "By default, those beside the story that begin with its name"},
           {"--update", Takes::nothing, "", "Rewrite the transcripts with what the story now says"},
           win_option()},
          run_test};
}

}  // namespace faden::cli
