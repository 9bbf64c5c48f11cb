#pragma once

#include <functional>

#include "cli/command.hpp"
#include "cli/open_story.hpp"
#include "shell/shell.hpp"

// What the commands that fill a terminal or a window share.
namespace faden::cli {

// With the bundled stories, and the user's files and options.
shell::Shell user_shell(const Arguments& arguments);

// For every story that a person plays, from the menu or by `faden play`.
SessionOptions session_options(const OpenedStory& story, const Arguments& arguments);

// `name` is what `open_story` was given.
shell::Story shell_story(const OpenedStory& story, const std::string& name, SessionOptions options);

// Runs the shell to its end in the terminal, or with --window in a window. `poll` is as for `run_shell`.
Exit show_screens(shell::Shell& shell, const Arguments& arguments, const std::function<void()>& poll = {});

}  // namespace faden::cli
