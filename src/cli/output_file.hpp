#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"

// Which files a command may replace.
namespace faden::cli {

struct OutputFile {
  std::string path;
  // Such as "map". Without --force, only a file that is sealed as this kind is replaced, or none if it is
  // empty.
  std::string kind;
  std::vector<std::string> inputs;  // of the command, which not even --force replaces
  bool is_forced = false;
};

Option force_option();

// An error if writing the file would lose something.
Result<Done> check_output(const OutputFile& output);

// Checks, seals and writes.
Result<Done> write_output(const OutputFile& output, std::string bytes);

}  // namespace faden::cli
