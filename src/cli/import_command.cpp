#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/map_arguments.hpp"
#include "cli/map_drawing.hpp"
#include "host/disk.hpp"
#include "import/map_file.hpp"

namespace faden::cli {
namespace {

Result<std::string> import_map(const std::string& path, const Arguments& arguments) {
  if (arguments.has("--win")) return Error{"--win is for Twine stories, and this is a map", "", path};
  const auto walls = read_walls(path, arguments);
  if (!walls) return walls.error();
  return MapDrawing(*walls).text();
}

Exit run_import(const Arguments& arguments) {
  const std::string path = *arguments.text("FILE");
  const auto output = arguments.text("-o,--output");
  if (output && file_exists(*output) && !arguments.has("--force")) {
    return fail({fmt::format("'{}' exists already", *output), "add --force to replace it"});
  }
  if (!import::is_map_file(path)) {
    return fail({"this kind of file cannot be imported",
                 "a map's name ends in .tmx, .tmj, .json, .map or .txt", path});
  }
  const auto text = import_map(path, arguments);
  if (!text) return fail(text.error());
  if (!output) {
    fmt::print("{}", *text);
  } else if (const auto written = write_file(*output, *text); !written) {
    return fail(written.error());
  }
  return Exit::fine;
}

}  // namespace

Command import_command() {
  return {"import",
          "Turn a Twine story into faden source, or a map into rows of text",
          "faden import level.tmx --walls Rocks -o level.txt",
          {{"FILE", Takes::text, "", "A Twine story, or a Tiled or Moving AI map", true},
           {"-o,--output", Takes::text, "FILE", "Write to this file, not to standard output"},
           {"--force", Takes::nothing, "", "Replace that file if it exists"},
           {"--win", Takes::texts, "TEXT", "A passage of a Twine story that wins"},
           walls_option()},
          run_import};
}

}  // namespace faden::cli
