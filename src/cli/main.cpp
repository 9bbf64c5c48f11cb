#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "base/text.hpp"
#include "cli/commands.hpp"

namespace faden::cli {
namespace {

std::string complaint_about_number(const Option& option, const std::string& value) {
  char* end = nullptr;
  const double number = std::strtod(value.c_str(), &end);
  const bool whole = option.takes == Takes::integer;
  const bool readable = whole ? parse_integer(value).has_value() : !value.empty() && *end == '\0';
  if (readable && number >= option.low && number <= option.high) return "";
  const std::string range = option.high < Option{}.high
                                ? fmt::format("from {} to {}", option.low, option.high)
                                : fmt::format("of {} or more", option.low);
  return fmt::format("'{}' is not a {}number {}", value, whole ? "whole " : "", range);
}

void declare(CLI::App& app, const Option& option, Arguments& arguments) {
  const auto store = [&](const std::vector<std::string>& values) {
    arguments.given[option.name] = values;
    return true;
  };
  if (option.takes == Takes::nothing) {
    app.add_flag_callback(option.name, [store] { store({}); }, option.help);
    return;
  }
  CLI::Option* added = app.add_option(option.name, store, option.help);
  added->type_name(option.placeholder)->required(option.required);
  if (option.takes == Takes::texts) added->take_all()->allow_extra_args(!option.name.starts_with('-'));
  if (option.takes == Takes::integer || option.takes == Takes::real) {
    added->check([&](const std::string& value) { return complaint_about_number(option, value); });
  }
}

Error no_such_command(const std::string& word, const std::vector<Command>& commands) {
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const Command& command : commands) names.push_back(command.name);
  Error error{fmt::format("no command is called '{}'", word), "see faden --help"};
  if (const auto meant = closest_word(printable(word), names))
    error.hint = fmt::format("did you mean {}?", *meant);
  if (word == "help") error.hint = "write faden --help, or faden COMMAND --help";
  if (word.ends_with(".faden")) error.hint = "to play it: faden play " + shell_word(word);
  return error;
}

Exit run(int count, char** words) {
  const std::vector<Command> commands = all_commands();
  if (count > 1 && words[1][0] != '-' && std::ranges::count(commands, words[1], &Command::name) == 0)
    return fail(no_such_command(words[1], commands));
  Arguments arguments;
  CLI::App app(FADEN_SUMMARY, "faden");
  app.set_version_flag("--version", "faden " FADEN_VERSION);
  std::string footer =
      "With no command, faden shows its menu. COMMAND --help lists a command's options.\n\nExamples:";
  for (const Command& command : commands) footer += "\n  " + command.example;
  app.footer(footer);
  const Option window = window_option();
  declare(app, window, arguments);
  app.require_subcommand(0, 1);
  for (const Command& command : commands) {
    CLI::App* added = app.add_subcommand(command.name, command.summary);
    added->footer("Example:\n  " + command.example);
    for (const Option& option : command.options) declare(*added, option, arguments);
  }
  try {
    app.parse(count, words);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Exit::fine;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    return fail(
        {error.what(), fmt::format("see faden {}--help", chosen.empty() ? "" : chosen[0]->get_name() + " ")});
  }
  for (const Command& command : commands) {
    if (!app.got_subcommand(command.name)) continue;
    if (arguments.has(window.name) && std::ranges::count(command.options, window.name, &Option::name) == 0)
      return fail({fmt::format("faden {} opens no window", command.name), "leave out --window"});
    return command.run(arguments);
  }
  return run_default(arguments);
}

}  // namespace
}  // namespace faden::cli

int main(int count, char** words) try {
  const auto status = faden::cli::run(count, words);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    return static_cast<int>(faden::cli::fail({"cannot write to standard output"}));
  }
  return static_cast<int>(status);
} catch (const std::exception& failure) {  // Libraries throw, above all when memory runs out.
  return static_cast<int>(faden::cli::fail({failure.what()}));
}
