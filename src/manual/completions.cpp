#include <fmt/core.h>

#include "base/text.hpp"
#include "manual/manual.hpp"

namespace faden::manual {
namespace {

using cli::Option;
using cli::shell_word;
using cli::Takes;

bool takes_file(const Option& option) { return is_positional(option) || option.placeholder == "FILE"; }

std::vector<std::string> spellings_of(const Option& option) {
  const std::vector<std::string_view> names = split(option.name, ',');
  return {names.begin(), names.end()};
}

std::string bash_case(std::string_view pattern, const std::vector<Option>& options,
                      std::vector<std::string> operands) {
  std::string values;
  std::vector<std::string> flags;
  bool has_files = false;
  for (const Option& option : options) {
    if (is_positional(option)) {
      operands.insert(operands.end(), option.suggestions.begin(), option.suggestions.end());
      has_files = true;
      continue;
    }
    for (const std::string& name : spellings_of(option)) flags.push_back(name);
    if (option.takes == Takes::nothing) continue;
    values += fmt::format("        {}) words={} files={:d} ;;\n", join(spellings_of(option), " | "),
                          shell_word(join(option.suggestions, " ")), takes_file(option));
  }
  return fmt::format(
      "    {})\n      case $3 in\n{}        *) flags={} words={} files={:d} ;;\n      esac ;;\n", pattern,
      values, shell_word(join(flags, " ")), shell_word(join(operands, " ")), has_files);
}

std::string fish_lines(std::string_view condition, const std::vector<Option>& options) {
  std::string lines;
  for (const Option& option : options) {
    lines += fmt::format("complete -c faden -n '{}'", condition);
    if (!is_positional(option)) {
      for (const std::string& name : spellings_of(option))
        lines += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
      if (option.takes != Takes::nothing) lines += takes_file(option) ? " -r" : " -x";
      lines += " -d " + shell_word(option.help);
    }
    if (!option.suggestions.empty()) lines += " -a " + shell_word(join(option.suggestions, " "));
    lines += takes_file(option) ? " -F\n" : "\n";
  }
  return lines;
}

std::string zsh_help(std::string_view help) {
  std::string escaped;
  for (const char byte : help) {
    if (byte == '[' || byte == ']' || byte == ':') escaped += '\\';
    escaped += byte;
  }
  return escaped;
}

std::string zsh_action(const Option& option) {
  const std::string words = "(" + join(option.suggestions, " ") + ")";
  if (option.suggestions.empty()) return takes_file(option) ? "_files" : " ";
  return takes_file(option) ? fmt::format("{{_alternative 'names:name:{}' files:file:_files}}", words)
                            : words;
}

std::string zsh_arguments(const std::vector<Option>& options) {
  std::string specs;
  for (const Option& option : options) {
    const std::string_view repeats = option.takes == Takes::texts ? "*" : "";
    for (const std::string& name : spellings_of(option)) {
      std::string spec = is_positional(option)
                             ? fmt::format("{}:{}", repeats, name)
                             : fmt::format("{}{}[{}]", repeats, name, zsh_help(option.help));
      if (!is_positional(option) && option.takes != Takes::nothing) spec += ":" + option.placeholder;
      if (option.takes != Takes::nothing) spec += ":" + zsh_action(option);
      specs += " \\\n    " + shell_word(spec);
    }
  }
  return specs;
}

}  // namespace

std::string bash_completion(const Commands& commands, const std::vector<Option>& own) {
  std::string cases;
  std::vector<std::string> names;
  for (const cli::Command& command : commands) {
    cases += bash_case(command.name, command.options, {});
    names.push_back(command.name);
  }
  return fmt::format(R"(_faden() {{
  local command='' flags='' words='' files=0
  ((COMP_CWORD > 1)) && command=${{COMP_WORDS[1]}}
  case $command in
{}{}  esac
  [[ $2 == -* ]] && words=$flags files=0
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2"; ((files)) && compgen -f -- "$2")
}}
complete -o filenames -F _faden faden
)",
                     cases, bash_case("''", own, names));
}

std::string fish_completion(const Commands& commands, const std::vector<Option>& own) {
  std::string script = "complete -c faden -f\n" + fish_lines("__fish_use_subcommand", own);
  for (const cli::Command& command : commands) {
    script += fmt::format("complete -c faden -n __fish_use_subcommand -a {} -d {}\n", command.name,
                          shell_word(command.summary));
    script += fish_lines("__fish_seen_subcommand_from " + command.name, command.options);
  }
  return script;
}

std::string zsh_completion(const Commands& commands, const std::vector<Option>& own) {
  std::string summaries;
  std::string cases;
  for (const cli::Command& command : commands) {
    summaries += fmt::format("  {}\n", shell_word(command.name + ":" + command.summary));
    cases += fmt::format("  {}) _arguments{} ;;\n", command.name, zsh_arguments(command.options));
  }
  return fmt::format(R"(#compdef faden
local -a summaries=(
{})
if ((CURRENT == 2)); then
  _arguments{} \
    ':command:{{_describe command summaries}}'
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     summaries, zsh_arguments(own), cases);
}

}  // namespace faden::manual
