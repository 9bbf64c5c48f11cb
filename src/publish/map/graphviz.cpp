#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <memory>

#include "base/text.hpp"
#include "publish/map/dot.hpp"

namespace faden::publish {
namespace {

// Files rather than pipes, so that neither side waits for the other to read.
using Scratch = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

Scratch scratch_file() { return {std::tmpfile(), std::fclose}; }

std::string contents_of(const Scratch& file) {
  std::string bytes;
  std::array<char, 1U << 16U> block{};
  while (true) {
    const ssize_t size = pread(fileno(file.get()), block.data(), block.size(), std::ssize(bytes));
    if (size <= 0) return bytes;
    bytes.append(block.data(), size);
  }
}

}  // namespace

Result<std::string> draw_dot(std::string_view dot, const std::string& format) {
  const std::array streams{scratch_file(), scratch_file(), scratch_file()};
  const auto& [input, output, errors] = streams;
  if (!input || !output || !errors ||
      pwrite(fileno(input.get()), dot.data(), dot.size(), 0) != std::ssize(dot))
    return Error{fmt::format("cannot write a temporary file: {}", std::strerror(errno))};

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < std::ssize(streams); ++stream)
    posix_spawn_file_actions_adddup2(&actions, fileno(streams[stream].get()), stream);
  std::string program = "dot";
  std::string option = "-T" + format;
  const std::array<char*, 3> arguments{program.data(), option.data(), nullptr};
  pid_t child = 0;
  const int refusal = posix_spawnp(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (refusal != 0) {
    return Error{fmt::format("cannot run Graphviz's 'dot': {}", std::strerror(refusal)),
                 "install Graphviz (on Debian: apt install graphviz), or write a .dot file"};
  }

  int status = 0;
  if (waitpid(child, &status, 0) == child && status == 0) return contents_of(output);
  return Error{fmt::format("Graphviz could not draw the map: {}", trim(contents_of(errors)))};
}

}  // namespace faden::publish
