#include <fmt/core.h>

#include <csignal>

#include "cli/commands.hpp"
#include "cli/open_story.hpp"
#include "cli/recorder.hpp"
#include "cli/screens.hpp"
#include "cli/story_watcher.hpp"
#include "front/json_lines.hpp"
#include "front/plain.hpp"
#include "front/screen/terminal.hpp"
#include "host/disk.hpp"
#include "load/twine_story.hpp"

namespace faden::cli {
namespace {

// A transcript is made of lines, so --record plays line by line.
bool fills_screen(const Arguments& arguments) {
  const bool wants_lines = arguments.has("--plain") || arguments.has("--json") || arguments.has("--record");
  return arguments.has("--window") || (!wants_lines && front::has_full_screen_terminal());
}

Exit play_on_screen(const Arguments& arguments, shell::Story story,
                    const std::optional<shell::SavedGame>& saved, std::optional<StoryWatcher>& watcher) {
  shell::Shell shell = user_shell(arguments);
  if (const auto begun = shell::start_in_story(shell, std::move(story), saved); !begun)
    return fail(begun.error());
  if (!watcher) return show_screens(shell, arguments);
  return show_screens(shell, arguments, [&] {
    if (shell.screen() != shell::Screen::story) return;
    if (const auto reply = watcher->poll(shell.story->session)) shell::show_reply(shell, *reply);
  });
}

Exit run_play(const Arguments& arguments) {
  if (arguments.has("--plain") + arguments.has("--json") + arguments.has("--window") > 1) {
    return fail({"give only one of --plain, --json and --window"});
  }
  if (arguments.has("--record") && arguments.has("--window")) {
    return fail({"--record cannot be used with --window", "a transcript is made of typed lines"});
  }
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

  const SessionOptions options = session_options(*story, arguments);
  std::optional<shell::SavedGame> saved;
  if (const auto path = arguments.text("--load")) {
    auto bytes = read_file(*path, max_save_bytes);
    if (!bytes) return fail(bytes.error());
    saved = {*path, *std::move(bytes)};
  }
  std::optional<StoryWatcher> watcher;
  if (watches) watcher.emplace(story->path, arguments.text("--win"), *story->world);
  if (fills_screen(arguments)) {
    return play_on_screen(arguments, shell_story(*story, *arguments.text("STORY"), options), saved, watcher);
  }

  if (const std::string warning = what_is_not_carried_over(*story->world); !warning.empty())
    fmt::print(stderr, "{}\n\n", warning);
  Session session(story->world, options);
  const Result<Reply> first = saved ? session.load(saved->bytes, saved->name) : session.start();
  if (!first) return fail(first.error());

  PlayHooks hooks;
  if (watcher) hooks.poll = [&] { return watcher->poll(session); };
  std::optional<Recorder> recorder;
  if (const auto path = arguments.text("--record")) {
    auto opened = Recorder::open({*path, "", files_of(*story), arguments.has("--force")}, options);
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
           window_option(),
           {"--seed", Takes::integer, "N", "Roll the same dice each time"},
           roll_option(),
           {"--load", Takes::text, "FILE", "Go on from this save"},
           {"--watch", Takes::nothing, "",
            "Reload the story when it changes; allows @goto, @set, @give, @state and @why"},
           {"--record", Takes::text, "FILE", "Write a transcript for faden test"},
           force_option(),
           win_option()},
          run_play};
}

}  // namespace faden::cli
