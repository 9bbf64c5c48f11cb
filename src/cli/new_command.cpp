#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "host/disk.hpp"
#include "publish/ifid.hpp"
#include "publish/starter.hpp"

namespace faden::cli {
namespace {

using publish::starter_languages;

constexpr std::string_view story_ending = ".faden";

std::uint64_t fresh_bits() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

// "tales/the-well" gives "The well".
Result<std::string> title_from(const std::string& stem) {
  const auto name = decode_text(stem.substr(stem.rfind('/') + 1));
  if (!name) return Error{"a story's name must be UTF-8"};
  if (printable(*name) != *name || name->find('\n') != std::string::npos)
    return Error{"a story's name cannot hold control codes"};
  std::string title = *name;
  std::ranges::replace_if(title, [](char byte) { return byte == '-' || byte == '_'; }, ' ');
  if (trim(title).empty() || title.starts_with('.'))
    return Error{fmt::format("'{}' is no name for a story", stem), "try: faden new cave"};
  return capitalized(trim(title));
}

// Both files or neither.
Result<Done> save_starter(const std::string& stem, std::string_view source, std::string_view transcript) {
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
  if (std::ranges::count(starter_languages(), language) == 0) {
    return fail({fmt::format("no language is called '{}'", language),
                 "the languages are " + join(starter_languages(), ", ")});
  }
  std::string stem = *arguments.text("NAME");
  if (stem.ends_with(story_ending)) stem.resize(stem.size() - story_ending.size());
  const auto title = title_from(stem);
  if (!title) return fail(title.error());

  const std::string ifid = publish::make_ifid(fresh_bits(), fresh_bits());
  const auto starter = publish::write_starter(publish::StoryKind::parser_game, language, *title, ifid);
  if (!starter) return fail(starter.error());
  if (const auto written = save_starter(stem, starter->source, starter->transcript); !written)
    return fail(written.error());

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
