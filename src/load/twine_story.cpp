#include "load/twine_story.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/text.hpp"
#include "compile/compile.hpp"

namespace faden {
namespace {

twine::Origin origin_of(const twine::Translation& translation, int line) {
  const bool is_known = line >= 1 && line <= std::ssize(translation.origins);
  return is_known ? translation.origins[line - 1] : twine::Origin{};
}

SourcePos position_in_twine(const twine::Origin& origin) {
  return {{}, origin.position.line, origin.position.column};
}

void relocate(World& world, const twine::Translation& translation) {
  const auto move_all = [&](auto& things) {
    for (auto& thing : things) thing.pos = position_in_twine(origin_of(translation, thing.pos.line));
  };
  move_all(world.places);
  move_all(world.sites);
  move_all(world.variables);
  move_all(world.code.texts);
  move_all(world.remarks);
  world.pos = position_in_twine(origin_of(translation, world.pos.line));
}

// The compiler's notes are about source that the author has not seen.
void rewrite_remarks(World& world, const twine::Translation& translation) {
  std::set<std::tuple<int, int, std::string>> seen;
  std::vector<Remark> kept;
  for (Remark& remark : world.remarks) {
    const twine::Origin origin = origin_of(translation, remark.pos.line);
    if (remark.kind == RemarkKind::untranslated) remark.name = origin.passage;
    // A header stands in every passage, and was written once.
    const bool is_new = seen.emplace(origin.position.line, origin.position.column, remark.message).second;
    if (remark.kind != RemarkKind::note && is_new) kept.push_back(std::move(remark));
  }
  world.remarks = std::move(kept);
}

}  // namespace

Result<TwineStory, Errors> load_twine(const std::string& path, std::string_view bytes,
                                      const std::vector<std::string>& wins) {
  auto translation = twine::translate(bytes, wins);
  if (!translation) return Errors{in_file(translation.error(), path)};
  auto world = compile(path, translation->source);
  if (!world) {
    Errors errors;
    for (const Error& error : world.error()) {
      const twine::Position at = origin_of(*translation, error.line).position;
      errors.push_back({"in the translation of this story, " + error.message, "", path, at.line, at.column});
    }
    return errors;
  }

  for (Place& place : world->places) {
    place.name = place.plain_title = origin_of(*translation, place.pos.line).passage;
  }
  if (!translation->has_id) world->home = "";
  world->offer_flags = translation->offer_flags;
  rewrite_remarks(*world, *translation);
  relocate(*world, *translation);
  for (const twine::Notice& note : translation->notes) {
    world->remarks.push_back(
        {RemarkKind::note, position_in_twine(note.origin), note.origin.passage, note.message});
  }
  world->files[FileId{}].text = std::move(translation->original);
  return TwineStory{*std::move(translation), *std::move(world)};
}

}  // namespace faden
