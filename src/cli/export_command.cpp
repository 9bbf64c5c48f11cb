#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "cli/open_story.hpp"
#include "cli/output_file.hpp"
#include "host/disk.hpp"
#include "load/load.hpp"
#include "load/twine_story.hpp"
#include "publish/book/book.hpp"
#include "publish/modules.hpp"
#include "publish/pack.hpp"
#include "publish/page.hpp"
#include "story/story_file.hpp"

namespace faden::cli {
namespace {

// Room for fonts and pictures as `data:` addresses.
constexpr std::size_t max_css_bytes = std::size_t{16} << 20U;

Result<std::string> read_css(const std::optional<std::string>& path) {
  if (!path) return std::string();
  const auto bytes = read_file(*path, max_css_bytes);
  if (!bytes) return bytes.error();
  const auto text = decode_text(*bytes);
  return text ? text : in_file(text.error(), *path);
}

Result<story::StoryFile> bundled_file(const std::string& name, const Files& files) {
  const auto bytes = files.read(name + ".faden", max_story_bytes);
  if (!bytes) return bytes.error();
  return story::StoryFile{"", name + ".faden", *bytes};
}

// Adds the story's files to `inputs`.
Result<std::string, Errors> exported(const Arguments& arguments, const std::string& css,
                                     std::vector<std::string>& inputs) {
  const std::string name = *arguments.text("STORY");
  const auto win = arguments.text("--win");
  if ((name == "race" || name == "ambush") && (!file_exists(name) || file_exists(name + "/."))) {
    if (arguments.has("--book")) return Errors{{fmt::format("'{}' is no story, so it makes no book", name)}};
    const auto engine = publish::packed_module("faden-web.wasm");
    if (!engine) return Errors{engine.error()};
    return publish::write_game_page(name, css, *engine);
  }
  const auto story = open_story(name, win);
  if (!story) return story.error();
  std::ranges::copy(files_of(*story), std::back_inserter(inputs));

  const auto file = story->path.empty() ? bundled_file(name, *story->files) : story::read_story_file(name);
  if (!file) return Errors{file.error()};
  const publish::StorySource source{file->name, file->bytes, story->files.get(), win};
  if (arguments.has("--book")) return publish::write_book(*story->world, source, css);
  if (const std::string warning = what_is_not_carried_over(*story->world); !warning.empty())
    fmt::print(stderr, "{}\n", warning);
  const auto modules = publish::read_page_modules();
  if (!modules) return Errors{modules.error()};
  return publish::write_story_page(story->world, source, css, *modules);
}

Exit run_export(const Arguments& arguments) {
  OutputFile output{*arguments.text("-o,--output"), arguments.has("--book") ? "book" : "page",
                    arguments.texts("--css"), arguments.has("--force")};
  const auto css = read_css(arguments.text("--css"));
  if (!css) return fail(css.error());
  auto html = exported(arguments, *css, output.inputs);
  if (!html) {
    for (const Error& error : html.error()) fail(error);
    return Exit::bad_input;
  }
  const auto written = write_output(output, *std::move(html));
  return written ? Exit::fine : fail(written.error());
}

}  // namespace

Command export_command() {
  Option story = story_option();
  story.help += "; or race, or ambush";
  story.suggestions.insert(story.suggestions.end(), {"race", "ambush"});
  return {"export",
          "Write a story as one web page, or as a gamebook to print",
          "faden export mini -o game.html",
          {story,
           {"-o,--output", Takes::text, "FILE", "The HTML file to write", true},
           force_option(),
           {"--book", Takes::nothing, "", "Write numbered sections for paper"},
           {"--css", Takes::text, "FILE", "Add this style sheet"},
           win_option()},
          run_export};
}

}  // namespace faden::cli
