#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/map_arguments.hpp"
#include "cli/map_drawing.hpp"
#include "cli/output_file.hpp"
#include "import/map_file.hpp"
#include "load/format.hpp"
#include "load/twine_story.hpp"
#include "story/story_file.hpp"

namespace faden::cli {
namespace {

Result<std::string> import_map(const std::string& path, const Arguments& arguments) {
  if (arguments.has("--win")) return Error{"--win is for Twine stories, and this is a map", "", path};
  const auto walls = read_walls(path, arguments);
  if (!walls) return walls.error();
  return MapDrawing(*walls).text();
}

// The source is compiled too, so that none is written which faden would refuse.
Result<std::string> import_twine(const std::string& path, std::string_view bytes, const Arguments& arguments,
                                 std::vector<std::string>& inputs) {
  if (arguments.has("--walls")) return Error{"--walls is for maps, and this is a Twine story", "", path};
  auto story = load_twine(path, bytes, arguments.texts("--win"), twine::Purpose::editing);
  if (!story) return story.error().front();
  for (const SourceFile& file : story->world.files) inputs.push_back(file.name);
  for (const Remark& remark : story->world.remarks) {
    if (remark.kind == RemarkKind::runtime_error) continue;  // only `check` knows whether it is met
    const std::string_view kind = remark.kind == RemarkKind::untranslated ? "not carried over: " : "";
    const std::string message = fmt::format("{}{}", kind, remark.message);
    fmt::print(stderr, "{}",
               format_error({message, "", story->world.files[remark.pos.file].name, remark.pos.line,
                             remark.pos.column}));
  }
  return std::move(story->translation.source);
}

Result<std::string> import_file(const std::string& path, const Arguments& arguments,
                                std::vector<std::string>& inputs) {
  const auto file = story::read_story_file(path);
  if (file && format_of(file->name, file->bytes) == StoryFormat::twine)
    return import_twine(file->folder + file->name, file->bytes, arguments, inputs);
  if (import::is_map_file(path)) return import_map(path, arguments);
  if (!file) return file.error();
  return Error{
      "this kind of file cannot be imported",
      "a Twine story's name ends in .twee, .tw or .html, and a map's in .tmx, .tmj, .json, .map or .txt",
      path};
}

Exit run_import(const Arguments& arguments) {
  const std::string path = *arguments.text("FILE");
  const auto output = arguments.text("-o,--output");
  // What is imported is there to be edited, so it has no seal.
  OutputFile file{output.value_or(""), "", {path}, arguments.has("--force")};
  if (const auto checked = check_output(file); !checked) return fail(checked.error());
  const auto text = import_file(path, arguments, file.inputs);
  if (!text) return fail(text.error());
  if (!output) {
    fmt::print("{}", *text);
  } else if (const auto written = write_output(file, *text); !written) {
    return fail(written.error());
  }
  return Exit::fine;
}

}  // namespace

Command import_command() {
  return {"import",
          "Turn a Twine story into faden source, or a map into rows of text",
          "faden import story.twee -o story.faden",
          {{"FILE", Takes::text, "", "A Twine story or Tweego folder, or a Tiled or Moving AI map", true},
           {"-o,--output", Takes::text, "FILE", "Write to this file, not to standard output"},
           force_option(),
           {"--win", Takes::texts, "TEXT", "A passage of a Twine story that wins"},
           walls_option()},
          run_import};
}

}  // namespace faden::cli
