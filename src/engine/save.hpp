#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/event.hpp"
#include "engine/state.hpp"

// Saves, as strings. They know everything by name, so they outlive edits to the story. docs/saves.md has the
// format.
namespace faden {

inline constexpr std::string_view save_format = "faden save";
inline constexpr int save_version = 1;
inline constexpr std::size_t max_save_bytes = std::size_t{64} << 20U;

// Paragraphs as the player read them. They came from statements that must not run twice.
using SavedProse = std::vector<std::vector<event::Printed>>;

struct Save {
  State state;
  SavedProse passage_prose;  // of the passage under the player
  SavedProse page_prose;     // of the open page
  int moves = 0;
};

std::string write_save(const World& world, const Save& save);

// Where the story no longer agrees with the save.
struct SaveNotice {
  enum class Kind : std::uint8_t {
    gone,     // the story has no such thing any more
    changed,  // its saved value is no longer possible, so it has the nearest or its first
    unsure,   // the save does not tell what is right for it after an edit
  };
  Kind kind;
  std::string name;
  bool operator==(const SaveNotice&) const = default;
};

struct LoadedSave : Save {
  bool story_was_edited = false;
  bool may_be_namesakes = false;  // it resembles this story, but another with its id may have written it
  std::vector<SaveNotice> notices;
  // Set if the player's place is gone or of another kind: play must begin by arriving here.
  std::optional<PlaceId> arrival;
};

struct SaveRefusal {
  enum class Kind : std::uint8_t { not_a_save, damaged, newer, other_story };
  Kind kind;
  std::string detail;  // the other story's id, the newer version, or the part that is damaged
};

// Whether these bytes call themselves a save, be it a damaged one.
bool looks_like_save(std::string_view bytes);

// With `former_id`, the save is known to be of this story before an edit, which may have changed its id.
Result<LoadedSave, SaveRefusal> read_save(const World& world, std::string_view bytes,
                                          std::optional<std::string_view> former_id = {});

}  // namespace faden
