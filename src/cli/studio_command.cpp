#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/output_file.hpp"
#include "host/user_folders.hpp"
#include "publish/modules.hpp"

namespace faden::cli {
namespace {

// An opener that has not failed within a moment may be the browser itself, so it is not waited for.
bool open_in_browser(std::string path) {
  std::string program = "xdg-open";
  const std::array<char*, 3> words{program.data(), path.data(), nullptr};
  pid_t child = 0;
  if (posix_spawnp(&child, program.c_str(), nullptr, nullptr, words.data(), environ) != 0) return false;
  for (int tries = 0; tries < 100; ++tries) {
    int status = 0;
    if (waitpid(child, &status, WNOHANG) == child) return status == 0;
    usleep(20'000);
  }
  return true;
}

// Always the same path, since a browser may keep each file's storage apart.
Result<std::string> cached_studio_path() {
  auto folder = cache_folder();
  if (!folder) return folder;
  if (const auto made = make_folders(*folder); !made) return made.error();
  return *folder + "/studio.html";
}

Exit run_studio(const Arguments& arguments) {
  auto html = publish::write_studio();
  if (!html) return fail(html.error());
  const auto chosen = arguments.text("-o,--output");
  const Result<std::string> path = chosen ? *chosen : cached_studio_path();
  if (!path) return fail({path.error().message, "name a file with -o"});
  const auto written =
      write_output({*path, "studio", {}, arguments.has("--force") || !chosen}, *std::move(html));
  if (!written) return fail(written.error());
  if (chosen) return Exit::fine;
  fmt::print("{} {}\n",
             open_in_browser(*path) ? "Opened" : "No browser could be started. Open this file in one:",
             printable(*path));
  return Exit::fine;
}

}  // namespace

Command studio_command() {
  return {"studio",
          "Write, prove, play and publish in the browser",
          "faden studio -o studio.html",
          {{"-o,--output", Takes::text, "FILE", "Write the studio to this HTML file, and do not open it"},
           force_option()},
          run_studio};
}

}  // namespace faden::cli
