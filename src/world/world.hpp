#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "faden/grid.hpp"
#include "world/direction.hpp"
#include "world/message.hpp"
#include "world/program.hpp"

// The compiled story. It never changes in play.
namespace faden {

enum class PlaceId : int {};
enum class VerbId : int {};
enum class ChoiceId : int {};

// The items come first, then the topics.
enum class Noun : int { none = -1 };
using ItemId = Noun;

// Where an item can be. After these come one location for each item, each place and each tile, in that order.
enum class Location : int {
  nowhere,
  carried,
  worn,
  spread,  // in all of the item's `spread` at once, as a door is
  first_item,
};

enum class VarType : std::uint8_t { number, truth, list, place, location };

enum class VarRole : std::uint8_t {
  declared,  // by the author, as `name`
  system,    // one of `Player`, or another that a save knows by its `name`
  item_field,
  visited,
  once,   // known by `name` (its owner's), `text` and `deed`
  cycle,  // likewise
};

struct Variable {
  std::string name;
  VarRole role = VarRole::declared;
  VarType type = VarType::number;
  Value low = 0;  // equal to `high` if no rule can change it
  Value high = 0;
  Value first = 0;  // before `World::setup` runs
  // Rules read facts, so those are the key of a search. The rest is memory, which only narration reads.
  bool is_fact = true;
  SourcePos pos{};
  std::vector<std::string> values{};  // of a list, as written
  std::vector<std::string> labels{};  // what prose prints for them; empty for a list that the compiler made
  std::string text{};
  std::string deed{};  // a hash of its source apart from `text`; empty if there is no more
  int ordinal = 0;     // among its owner's variables of this role
};

struct TextVariable {
  std::string name;
  std::string first;
};
inline constexpr int max_typed_characters = 40;

enum class PlaceKind : std::uint8_t { room, map, passage, page, ending };
enum class Outcome : std::uint8_t { end, win, lose };

struct Picture {
  std::string path;  // inside the story's folder
  std::string alt;
  grid::Point at{};
  SourcePos pos{};
};

struct Sound {
  std::string path;  // inside the story's folder
  SourcePos pos{};
};

struct Place {
  std::string name;  // in lower case, but an imported passage keeps its own
  PlaceKind kind = PlaceKind::room;
  Outcome outcome = Outcome::end;
  SourcePos pos{};
  bool has_title = false;   // if not, the title is the name as written
  std::string plain_title;  // with what it prints or chooses left out
  StmtId title{};
  StmtId arrival{};
  StmtId look{};  // of a room, map or ending: shows it again
  ExprId dark{};  // the condition alone, whatever is lit
  VarId visited{};
  SiteId site{};
  std::vector<Direction> exits;
  std::vector<std::pair<Direction, PlaceId>> neighbours;  // by the exits that always lead to one place
  std::vector<ChoiceId> choices;
  std::optional<Picture> picture;
  std::string key;  // of a page
  int map = -1;     // index into `World::maps`
};

// All tiles of a map that have one glyph.
struct TileKind {
  std::string glyph;
  bool blocks_move = false;
  bool blocks_sight = false;
  bool is_special = false;  // stepping on it runs a block
  ItemId door = Noun::none;
};

struct Map {
  PlaceId place{};
  int width = 0;
  int height = 0;
  std::optional<int> sight;
  Location first_tile{};
  Location entry{};
  std::vector<std::uint16_t> tiles;  // in reading order; indices into `World::tile_kinds`

  bool contains(grid::Point at) const { return at.x >= 0 && at.y >= 0 && at.x < width && at.y < height; }
  Location location_at(grid::Point at) const { return Location{number(first_tile) + at.y * width + at.x}; }
  grid::Point point_of(Location tile) const {
    const int index = number(tile) - number(first_tile);
    return {index % width, index / width};
  }
};

enum class Trait : std::uint8_t {
  fixed,
  scenery,
  person,
  wearable,
  container,
  surface,
  openable,
  lockable,
  light,
  solid,
  proper,
  edible,
  switch_,
  seat,
  vehicle,
};
constexpr unsigned bit(Trait trait) { return 1U << static_cast<unsigned>(trait); }

enum class Gender : std::uint8_t { unknown, masculine, feminine, neuter, plural };

// What the player's words and the narration know of an item or a topic.
struct Naming {
  std::string name;  // in the source, in lower case
  std::string shown;
  std::vector<std::string> words;                               // further ones, as written
  std::array<std::string, number(GrammarCase::count)> forms{};  // empty where the story gives none
  Gender gender = Gender::unknown;
  SourcePos pos{};
};

struct Item : Naming {
  unsigned traits = 0;
  ItemId key = Noun::none;
  VarId first_field{};
  std::vector<Location> spread;
  StmtId introduction{};  // stands in for its listing while `is_unmoved` holds
  ExprId is_unmoved{};
  std::optional<Picture> picture;

  bool is(Trait trait) const { return (traits & bit(trait)) != 0; }
  VarId field(Field which) const { return VarId{number(first_field) + number(which)}; }
};

enum class Builtin : std::uint8_t {
  go,
  take,
  drop,
  put,
  open,
  close,
  lock,
  unlock,
  wear,
  remove,
  light,
  extinguish,
  examine,
  read,
  talk,
  give,
  use,
  wait,
};
inline constexpr std::array<std::string_view, 18> builtin_names{
    "go",     "take",  "drop",       "put",     "open", "close", "lock", "unlock", "wear",
    "remove", "light", "extinguish", "examine", "read", "talk",  "give", "use",    "wait"};

enum class Slot : std::uint8_t {
  empty,
  in_reach,  // `_`: an item in reach
  anything,  // `*`: any item or topic, or no noun for other text
};

struct Shape {
  Slot first = Slot::empty;
  Slot second = Slot::empty;
  bool operator==(const Shape&) const = default;
};

// A verb that takes a number is one verb for each run of numbers that its rules treat alike.
struct NumberRun {
  VerbId declared{};  // the verb that has the phrases
  Value low = 0;
  Value high = 0;
  VarId typed{};  // the memory that tells narration which of them was typed
};

// `go` is one verb for each direction.
struct Verb {
  std::string name;
  std::optional<Builtin> builtin;  // a label: the engine runs `program` and nothing else
  std::optional<Direction> direction;
  std::vector<Shape> shapes;     // the nouns that it can take
  ExprId offered = ExprId::one;  // what the nouns must fulfil besides
  StmtId program{};
  std::optional<NumberRun> numbers{};
  std::array<std::vector<Noun>, 2> ruled{};  // labels: the first and second nouns that its rules name
};

struct PhrasePart {
  std::string word;  // as written; empty for a noun
  int noun = 0;      // 1 or 2
  Slot slot = Slot::empty;
  bool is_number = false;  // `word` is then its range
};

// One that the story adds; the built-in ones are the language's. For `go`, its one noun is a direction.
struct Phrase {
  VerbId verb{};
  std::vector<PhrasePart> parts;
  SourcePos pos{};
};

enum class ChoiceKind : std::uint8_t { listed, answer, other_answer };

struct Choice {
  ChoiceKind kind = ChoiceKind::listed;
  PlaceId place{};
  StmtId label{};
  std::vector<std::string> answers;
  std::optional<int> asks;  // the text variable that the next line goes to
  ExprId offered = ExprId::one;
  StmtId program{};
  SiteId site{};
  ExprId closed{};  // it is shown with its `reason`, but not offered
  StmtId reason{};
  bool is_inline = false;
};

enum class SiteKind : std::uint8_t {
  place,
  exit,
  tile,
  rule,
  choice,
  branch,
  routine,
  every_turn,
  whenever,
  jump,
  turn,  // `World::turn_begins` and `turn_ends`
  gap,   // a `missing`, `untranslated` or `error` line, whose Remark has the same position
  // These three are for the shell, which has the prose and the history that they act on.
  clear,
  undo,
  undo_visit,
};

// A piece of the source that a move can run, so that findings can name it.
struct Site {
  SiteKind kind = SiteKind::branch;
  SourcePos pos{};
  std::optional<SiteId> parent;
  ItemId item = Noun::none;               // whose declaration it stands in
  std::vector<std::string> requirements;  // of a rule, as written
};

enum class ClaimKind : std::uint8_t { always, never, possible };

struct Claim {
  ClaimKind kind = ClaimKind::always;
  ExprId condition{};
  SourcePos pos{};
};

// One of the blocks that run after each turn, with its condition.
struct TurnBlock {
  StmtId program{};
  SourcePos pos{};
};

struct Wording {
  Message message{};
  std::string text;  // as written between the quotes
};

enum class RemarkKind : std::uint8_t {
  note,          // something that an author seldom means
  broken_link,   // to the passage `name`, which an imported story lacks
  untranslated,  // the passage `name` of an imported story does what these rules do not, so nothing is proved
  runtime_error,  // the engine that an imported story was written for shows an error here
};

// What the reader of the source has to say, for `check` to report.
struct Remark {
  RemarkKind kind = RemarkKind::note;
  SourcePos pos{};
  std::string name;
  std::string message;
};

// The variables that say where the player is.
struct Player {
  VarId place{};    // a room, map, passage or ending
  VarId here{};     // the Location of the last room or tile
  VarId page{};     // the open page, or `no_page`
  VarId gave_up{};  // a losing ending was entered while a page was open
};
inline constexpr Value no_page = -1;

struct SourceFile {
  std::string name;
  std::string text;
};

class Dialect;

struct World {
  std::string id;
  // Set if `id` is a mere title or file name, which other stories may have too: where this one lies, if
  // known.
  std::optional<std::string> home;
  bool names_are_numbers = false;  // as in `item12`, so an edit may give a name to another thing
  std::string title;
  std::string author;
  std::string language = "en";
  SourcePos pos{};
  std::optional<int> carry;    // a label, like `Verb::builtin`
  bool implicit_open = false;  // labels too: the parser makes these moves first
  bool implicit_take = false;
  PlaceId start{};

  Table<VarId, Variable> variables;
  std::vector<TextVariable> text_variables;
  // The variables that an importer made up to put choices on offer. Each passage uses them for its own.
  std::vector<std::string> offer_flags;
  Player player;
  std::optional<VarId> score;         // that `award` adds to
  std::optional<VarId> prose_chance;  // the random stream of `{any}`, from 1 up
  std::optional<VarId> music;         // a list of the paths of `sounds`, after one for silence
  std::vector<VarId> menus;           // each is 0 unless play has stopped at choices within a block
  std::vector<Sound> sounds;
  Table<PlaceId, Place> places;
  std::vector<PlaceId> pages;
  std::vector<Map> maps;
  std::vector<TileKind> tile_kinds;
  Table<ItemId, Item> items;
  std::vector<Naming> topics;
  Table<VerbId, Verb> verbs;
  std::vector<Phrase> phrases;
  std::shared_ptr<const Dialect> dialect;  // if set, lines are read by it, and not by any phrases
  Table<ChoiceId, Choice> choices;

  Code code;
  StmtId setup{};        // gives variables their first values and draws the maps' items
  StmtId opening{};      // `setup`, the opening prose and the arrival at the start
  StmtId open_page{};    // opens the page that is its first noun
  StmtId end_of_turn{};  // the part that all moves which are turns share
  StmtId status{};
  // Empty sites before and after the `every turn` blocks, if there are any.
  std::optional<SiteId> turn_begins;
  std::optional<SiteId> turn_ends;
  std::vector<TurnBlock> turn_blocks;  // inside `end_of_turn`, one straight after the other

  std::vector<Claim> claims;
  ExprId dead_ends_allowed{};
  std::vector<VarId> timing_allowed;  // the counters that may run out
  std::vector<Wording> wordings;
  std::vector<Remark> remarks;
  Table<SiteId, Site> sites;
  Table<FileId, SourceFile> files;
  std::vector<std::string> map_files;  // all that was read for a `from`, inside the story's folder
};

inline bool is_item(const World& world, Number noun) { return noun >= 0 && noun < world.items.size(); }
inline bool is_item(const World& world, Noun noun) { return is_item(world, number(noun)); }
inline int noun_count(const World& world) {
  return world.items.size() + static_cast<int>(world.topics.size());
}
const Naming& naming_of(const World& world, Noun noun);

inline Location location_of(ItemId item) { return Location{number(Location::first_item) + number(item)}; }
inline Location location_of(const World& world, PlaceId place) {
  return Location{number(Location::first_item) + world.items.size() + number(place)};
}
inline bool is_in_hands(Location location) {
  return location == Location::carried || location == Location::worn;
}
int location_count(const World& world);

// The item that this location is in or on, or none.
inline ItemId holder_at(const World& world, Location location) {
  const int index = number(location) - number(Location::first_item);
  return is_item(world, index) ? ItemId{index} : Noun::none;
}
// The place that this location is, or is a tile of.
std::optional<PlaceId> place_at(const World& world, Location location);
// Null unless the location is a tile.
const Map* map_at(const World& world, Location location);
const TileKind& tile_kind_at(const World& world, const Map& map, grid::Point at);

// An argument of the wrong sort gives what the property gives for "none": -1, nowhere or no bits.
Number property(const World& world, Property which, Number of);

std::optional<VerbId> find_verb(const World& world, Builtin builtin, std::optional<Direction> direction = {});
std::string_view name_of(PlaceKind kind);

// The error, with the file, line, column and source line of this position.
Error error_at(const Table<FileId, SourceFile>& files, SourcePos pos, std::string message,
               std::string hint = "");

}  // namespace faden
