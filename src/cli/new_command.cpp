#include <fmt/core.h>

#include <filesystem>

#include "base/asset.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "host/disk.hpp"
#include "load/load.hpp"
#include "shell/transcript.hpp"

namespace faden {

// For each language, a story with {title} in it and a transcript that has only the player's lines.
std::span<const Asset> starter_files();

}  // namespace faden

namespace faden::cli {
namespace {

constexpr std::string_view story_ending = ".faden";

std::vector<std::string> starter_languages() {
  std::vector<std::string> codes;
  for (const Asset& asset : starter_files()) {
    if (asset.name.ends_with(story_ending)) codes.emplace_back(asset.name.substr(0, asset.name.find('.')));
  }
  return codes;
}

// "tales/the-well" gives "The well", written for a string of the story language.
Result<std::string> title_from(const std::string& stem) {
  const auto name = decode_text(stem.substr(stem.rfind('/') + 1));
  if (!name) return Error{"a story's name must be UTF-8"};
  if (printable(*name) != *name || name->find('\n') != std::string::npos)
    return Error{"a story's name cannot hold control codes"};
  std::string title;
  for (const char byte : *name) {
    if (byte == '\\' || byte == '"' || byte == '{' || byte == '*') title += '\\';
    title += byte == '-' || byte == '_' ? ' ' : byte;
  }
  if (trim(title).empty() || title.starts_with('.'))
    return Error{fmt::format("'{}' is no name for a story", stem), "try: faden new cave"};
  return capitalized(trim(title));
}

// The answers are played afresh, so they are always in the words of this release.
Result<std::string> starter_transcript(const std::string& source, const std::string& language) {
  auto world = load_story("new.faden", source, MemoryFiles());
  if (!world) return world.error().front();
  const auto lines = read_transcript(*find_asset(starter_files(), language + ".transcript"));
  if (!lines) return lines.error();
  return write_transcript(replay(std::make_shared<const World>(*std::move(world)), *lines, {}));
}

// Both files or neither.
Result<Done> write_starter(const std::string& stem, std::string_view source, std::string_view transcript) {
  const std::string story_path = stem + ".faden";
  const std::string transcript_path = stem + ".transcript";
  std::error_code ignored;
  for (const std::string& path : {story_path, transcript_path}) {
    if (std::filesystem::exists(std::filesystem::symlink_status(path, ignored)))
      return Error{fmt::format("'{}' exists already", path), "choose another name"};
  }
  if (const auto written = write_file(story_path, source); !written) return written.error();
  auto written = write_file(transcript_path, transcript);
  if (!written) std::filesystem::remove(story_path, ignored);
  return written;
}

Exit run_new(const Arguments& arguments) {
  const std::string language = lower_case(printable(arguments.text("--language").value_or("en")));
  const auto starter = find_asset(starter_files(), language + ".faden");
  if (!starter) {
    return fail({fmt::format("no language is called '{}'", language),
                 "the languages are " + join(starter_languages(), ", ")});
  }
  std::string stem = *arguments.text("NAME");
  if (stem.ends_with(story_ending)) stem.resize(stem.size() - story_ending.size());
  const auto title = title_from(stem);
  if (!title) return fail(title.error());

  constexpr std::string_view blank = "{title}";
  std::string source(*starter);
  source.replace(source.find(blank), blank.size(), *title);
  const auto transcript = starter_transcript(source, language);
  if (!transcript) return fail(transcript.error());
  if (const auto written = write_starter(stem, source, *transcript); !written) return fail(written.error());

  fmt::print(
      "Wrote {0}.faden and {0}.transcript. Next:\n"
      "  faden play {1} --watch   # play it while you edit\n"
      "  faden check {1}          # prove that no player can get stuck\n"
      "  faden test {1}           # replay the transcript\n",
      printable(stem), shell_word(printable((stem.starts_with('-') ? "./" : "") + stem + ".faden")));
  return Exit::fine;
}

}  // namespace

Command new_command() {
  return {"new",
          "Start a small story, with a transcript that tests it",
          "faden new cave --language de",
          {{"NAME", Takes::text, "", "Write NAME.faden and NAME.transcript, unless either exists", true},
           suggesting(starter_languages(), {"--language", Takes::text, "L",
                                            join(starter_languages(), ", ") + "; en unless given"})},
          run_new};
}

}  // namespace faden::cli
