#include <cstdio>
#include <map>

#include "base/source.hpp"
#include "cli/commands.hpp"
#include "host/disk.hpp"
#include "manual/manual.hpp"

namespace faden::manual {
namespace {

Result<Done> write_all_files(const std::string& frame_path) {
  constexpr std::string_view blank = "{commands}\n";
  auto page = read_file(frame_path, std::size_t{1} << 20U);
  if (!page) return page.error();
  Commands commands = cli::all_commands();
  page->replace(page->find(blank), blank.size(), commands_as_roff(commands));

  const cli::Option help{"--help", cli::Takes::nothing, "", "List the options, with an example"};
  const std::vector own{
      cli::window_option(), help, {"--version", cli::Takes::nothing, "", "Print the version"}};
  for (cli::Command& command : commands) command.options.push_back(help);
  const std::map<std::string, std::string> files{{"faden.1", *page},
                                                 {"faden.bash", bash_completion(commands, own)},
                                                 {"faden.fish", fish_completion(commands, own)},
                                                 {"faden.zsh", zsh_completion(commands, own)}};
  for (const auto& [name, text] : files) {
    if (const auto written = write_file(name, text); !written) return written.error();
  }
  return Done{};
}

}  // namespace
}  // namespace faden::manual

// Writes into the working folder. The argument is the man page without its commands.
int main(int count, char** words) {
  const auto written = faden::manual::write_all_files(count == 2 ? words[1] : "");
  if (!written) std::fputs(faden::format_error(written.error()).c_str(), stderr);
  return written ? 0 : 1;
}
