#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "faden/grid.hpp"
#include "faden/result.hpp"

/// Loads, plays, saves and checks stories. All text is UTF-8.
namespace faden::story {

/// A compiled story. It never changes, so a copy is cheap, and games on any threads can share it.
class Story {
 public:
  const std::string& title() const;
  /// Empty if the story names none.
  const std::string& author() const;
  /// A code such as "en".
  const std::string& language() const;

 private:
  friend struct Access;
  struct Compiled;
  explicit Story(std::shared_ptr<const Compiled> compiled);
  std::shared_ptr<const Compiled> compiled_;
};

struct LoadOptions {
  /// The passage or message that wins a Twine story or a Scott Adams game, as these formats mark none.
  std::optional<std::string> win{};
};

/// The story, or all its errors in file order.
using Loaded = Result<Story, std::vector<Error>>;

/// Reads a .faden, Twine or Scott Adams file, and the files of its folder that it refers to.
Loaded load(const std::string& path, const LoadOptions& options = {});

/// Reads the story at `path` among these files, which are bytes by their paths, and leaves the disk alone.
/// The path of a Tweego folder ends in "/".
Loaded load_from(const std::map<std::string, std::string>& files, const std::string& path,
                 const LoadOptions& options = {});

enum class Outcome { win, lose, end };

/// A value of a list is given by its name, and so is a place.
using Value = std::variant<bool, std::int64_t, std::string>;

/// The story's answer, and how things stand after it. Places and items go by their names in the source.
struct Turn {
  std::string text;                ///< Without emphasis marks. A blank line parts paragraphs.
  bool understood = true;          ///< False if the line, or a part of it, was refused or needs more words.
  bool quit = false;               ///< The player has asked to stop.
  std::string place;               ///< Where the player is, or the open page, or the ending.
  std::string kind;                ///< Of that place: "room", "map", "passage", "page" or "ending".
  std::vector<std::string> exits;  ///< Keywords such as "north", in every language.
  std::vector<std::string> items;  ///< What is seen and not had, scenery included.
  std::vector<std::string> inventory;  ///< What is in the player's hands or worn.
  std::vector<std::string> choices;    ///< Labels. The player takes one by its number, from 1.
  std::map<std::string, Value> vars;   ///< An item's variable has a name such as "rat.hp".
  std::string status;
  std::optional<grid::Point> position;  ///< On a map.
  std::optional<Outcome> outcome;       ///< Once the story has ended.

  bool operator==(const Turn&) const = default;
};

struct GameOptions {
  /// The same seed gives the same dice on every platform.
  std::uint64_t seed = 0;
};

/// One playing of a story. It touches no file: what the player saves by typing lasts as long as the game.
class Game {
 public:
  explicit Game(const Story& story, const GameOptions& options = {});
  Game(Game&& other) noexcept;
  Game& operator=(Game&& other) noexcept;
  ~Game();

  /// The opening, and then the answer to the latest `play` or `restore`.
  const Turn& turn() const;

  /// Takes what a player types, without the line end: a command, a choice's number, "undo" or "hint".
  /// Gives `turn()`.
  const Turn& play(std::string_view line);

  /// The bytes of a save file, as `faden play --load` reads it.
  std::string save() const;

  /// Goes on from a save, even one of an earlier edition of the story. A failure changes nothing.
  /// The answer and the error are in the story's language, and call the save by `name`.
  Result<Done> restore(std::string_view save, std::string_view name);

 private:
  struct Playing;
  std::unique_ptr<Playing> playing_;
};

enum class Severity { error, warning, note };

struct Finding {
  std::string kind;  ///< Such as "dead_end". Later releases may add kinds.
  Severity severity = Severity::error;
  std::string file;
  int line = 0;
  std::optional<std::string> name;  ///< Of the place, the item or the missing passage.
  std::string message;
  std::vector<std::string> moves;  ///< Lines for `Game::play` that lead there.
};

struct Report {
  bool proved = false;            ///< Complete, and with no error or warning.
  bool complete = false;          ///< Every question is decided, so there are no other findings.
  std::optional<bool> winnable;   ///< Nothing if undecided, or if the story has no winning ending.
  std::optional<bool> dead_ends;  ///< Nothing if undecided.
  std::optional<std::vector<std::string>> walkthrough;  ///< Lines for `Game::play` that win under any seed.
  bool shortest = false;                                ///< No win has fewer moves than the walkthrough.
  std::vector<Finding> findings;
};

/// When either runs out, the report is not complete. What it does say still holds.
struct CheckOptions {
  double seconds = 30;
  std::size_t bytes = 2'000'000'000;
};

/// Proves that the story can be won and that no player can get stuck, or finds the moves that show otherwise.
/// A long search runs a second thread until it returns.
Report check(const Story& story, const CheckOptions& options = {});

}  // namespace faden::story
