#include "load/twine_story.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "base/text.hpp"
#include "compile/compile.hpp"
#include "import/twine/tweego.hpp"

namespace faden {
namespace {

// The files that a story was read from: one, or those of a folder.
using TwineFiles = std::vector<twine::JoinedFile>;

SourcePos position_in(const TwineFiles& files, twine::Position at) {
  const auto after = std::ranges::lower_bound(files, at.line, {}, &twine::JoinedFile::line);
  const auto index = std::max<std::ptrdiff_t>(after - files.begin() - 1, 0);
  // A script's header is the line before its file.
  if (after != files.end() && after->line == at.line && at.line > 0)
    return {static_cast<FileId>(after - files.begin()), 1, 1};
  return {static_cast<FileId>(index), at.line - files[index].line, at.column};
}

Error error_in(const TwineFiles& files, const std::string& path, Error error) {
  if (error.line == 0) return in_file(std::move(error), path);
  const SourcePos pos = position_in(files, {error.line, error.column});
  error.line = pos.line;
  return in_file(std::move(error), path + files[number(pos.file)].path);
}

twine::Origin origin_of(const twine::Translation& translation, int line) {
  const bool is_known = line >= 1 && line <= std::ssize(translation.origins);
  return is_known ? translation.origins[line - 1] : twine::Origin{};
}

void relocate(World& world, const twine::Translation& translation, const TwineFiles& files) {
  const auto move_all = [&](auto& things) {
    for (auto& thing : things)
      thing.pos = position_in(files, origin_of(translation, thing.pos.line).position);
  };
  move_all(world.places);
  move_all(world.sites);
  move_all(world.variables);
  move_all(world.code.texts);
  move_all(world.remarks);
  world.pos = position_in(files, origin_of(translation, world.pos.line).position);
}

// The compiler's notes are about source that the author has not seen.
void rewrite_remarks(World& world, twine::Translation& translation) {
  std::map<std::pair<int, int>, std::string> seen;
  std::vector<Remark> kept;
  for (Remark& remark : world.remarks) {
    if (remark.kind == RemarkKind::note) continue;
    twine::Origin& origin = translation.origins[remark.pos.line - 1];
    if (remark.kind != RemarkKind::broken_link) remark.name = origin.passage;
    // A remark is found by its position, so one macro's several remarks move apart. And a header stands in
    // every passage, but was written once.
    for (twine::Position& at = origin.position;; ++at.column) {
      const auto [entry, is_new] = seen.try_emplace({at.line, at.column}, remark.message);
      if (is_new) kept.push_back(remark);
      if (entry->second == remark.message) break;
    }
  }
  world.remarks = std::move(kept);
}

}  // namespace

Result<TwineStory, Errors> load_twine(const std::string& path, std::string_view bytes,
                                      const std::vector<std::string>& wins, twine::Purpose purpose) {
  TwineFiles files = path.ends_with('/') ? twine::files_in_joined(bytes) : TwineFiles{};
  const bool is_one_file = files.empty();
  // The first is the story as a whole, and so a folder itself.
  files.emplace(files.begin());
  auto translation = twine::translate(bytes, wins, purpose);
  if (!translation) return Errors{error_in(files, path, translation.error())};
  auto world = compile(path, translation->source);
  if (!world) {
    Errors errors;
    for (const Error& error : world.error()) {
      const twine::Position at = origin_of(*translation, error.line).position;
      errors.push_back(error_in(
          files, path, {"in the translation of this story, " + error.message, "", "", at.line, at.column}));
    }
    return errors;
  }

  for (Place& place : world->places) {
    place.name = place.plain_title = origin_of(*translation, place.pos.line).passage;
  }
  if (!translation->has_id) world->home = "";
  world->offer_flags = translation->offer_flags;
  rewrite_remarks(*world, *translation);
  relocate(*world, *translation, files);
  for (const twine::Notice& note : translation->notes) {
    world->remarks.push_back(
        {RemarkKind::note, position_in(files, note.origin.position), note.origin.passage, note.message});
  }
  if (is_one_file) files.front().text = std::move(translation->original);
  world->files = {};
  for (twine::JoinedFile& file : files) world->files.add({path + file.path, std::move(file.text)});
  return TwineStory{*std::move(translation), *std::move(world)};
}

std::string what_is_not_carried_over(const World& world) {
  constexpr int most_shown = 5;
  std::string text;
  int count = 0;
  for (const Remark& remark : world.remarks) {
    if (remark.kind != RemarkKind::untranslated || ++count > most_shown) continue;
    text += fmt::format("\n  {}:{}: {}", world.files[remark.pos.file].name, remark.pos.line, remark.message);
  }
  if (count == 0) return "";
  if (count > most_shown)
    text += fmt::format("\n  and {} more; 'faden check' lists them", count - most_shown);
  return printable("This story may not play as it does in Twine. Not carried over:" + text);
}

}  // namespace faden
