#include <csignal>

#include "cli/commands.hpp"
#include "cli/open_story.hpp"
#include "cli/recorder.hpp"
#include "cli/story_watcher.hpp"
#include "front/disk_saves.hpp"
#include "front/json_lines.hpp"
#include "front/plain.hpp"
#include "host/disk.hpp"

namespace faden::cli {
namespace {

Result<Reply> begin_session(Session& session, const std::optional<std::string>& save_path) {
  if (!save_path) return session.start();
  const auto bytes = read_file(*save_path, max_save_bytes);
  if (!bytes) return bytes.error();
  return session.load(*bytes, *save_path);
}

Exit run_play(const Arguments& arguments) {
  if (arguments.has("--plain") && arguments.has("--json"))
    return fail({"give only one of --plain and --json"});
  if (arguments.has("--record") && arguments.has("--load")) {
    return fail({"--record cannot be used with --load", "a transcript begins where the story does"});
  }
  const auto story = open_story(arguments);
  if (!story) return Exit::bad_input;
  const bool watches = arguments.has("--watch");
  if (watches && story->path.empty())
    return fail({"a bundled story has no file to watch", "name a story's file"});
  // A limit on the size of files must fail a save, and not end the game.
  std::signal(SIGXFSZ, SIG_IGN);

  const SessionOptions options{.seed = seed_of(arguments),
                               .forced_face = forced_face_of(arguments),
                               .saves = std::make_shared<DiskSaves>(story->world->id),
                               .author_tools = watches};
  Session session(story->world, options);
  const auto first = begin_session(session, arguments.text("--load"));
  if (!first) return fail(first.error());

  PlayHooks hooks;
  std::optional<StoryWatcher> watcher;
  if (watches) {
    watcher.emplace(story->path, arguments.text("--win"), *story->world);
    hooks.poll = [&] { return watcher->poll(session); };
  }
  std::optional<Recorder> recorder;
  if (const auto path = arguments.text("--record")) {
    auto opened = Recorder::open(*path, options);
    if (!opened) return fail(opened.error());
    recorder = *std::move(opened);
    recorder->add(std::nullopt, session, *first);
    hooks.heard = [&](std::string_view line, const Reply& reply) { recorder->add(line, session, reply); };
  }

  (arguments.has("--json") ? play_json : play_plain)(session, *first, hooks);
  return recorder && recorder->failed() ? Exit::bad_input : Exit::fine;
}

}  // namespace

Command play_command() {
  return {"play",
          "Play a story",
          "faden play mini",
          {story_option(),
           {"--plain", Takes::nothing, "", "Play line by line, as in a pipe"},
           {"--json", Takes::nothing, "", "Answer each line with one JSON object"},
           {"--seed", Takes::integer, "N", "Roll the same dice each time"},
           roll_option(),
           {"--load", Takes::text, "FILE", "Go on from this save"},
           {"--watch", Takes::nothing, "",
            "Reload the story when it changes; allows @goto, @set, @give, @state and @why"},
           {"--record", Takes::text, "FILE", "Write a transcript for faden test"},
           win_option()},
          run_play};
}

Exit run_default() { return run_play({{{story_option().name, {"mini"}}}}); }

}  // namespace faden::cli
