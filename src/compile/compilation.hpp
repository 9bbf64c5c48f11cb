#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compile/compile.hpp"
#include "compile/tokens.hpp"
#include "compile/typed.hpp"
#include "world/builder.hpp"

// What the passes of the compiler share. There is no syntax tree besides the outline: once all names are
// declared, each line is read straight into code.
namespace faden::compiler {

struct Symbol {
  NameKind kind;
  int index = -1;
  SourcePos pos;
  std::string name;  // as written
};

// By folded name. An item's variable is "item.variable".
using Namespace = std::unordered_map<std::string, Symbol>;

struct Declaration {
  const Line* line;
  std::string keyword;
  Tokens rest;     // after the keyword and the name
  int index = -1;  // of the place, item, topic or routine
  std::string key;
};

enum class Phase : std::uint8_t { before, on, after };
inline constexpr std::array<std::string_view, 3> rule_keywords{"before", "on", "after"};

struct Rule {
  enum class Owner : std::uint8_t { first_noun, second_noun, place, story };
  Phase phase = Phase::on;
  Owner owner = Owner::story;
  int owner_index = 0;
  std::vector<VerbId> verbs;
  Noun noun1 = Noun::none;  // none fits any
  Noun noun2 = Noun::none;
  bool always_decides = false;  // it has no condition and never continues
  bool is_copied = false;       // by `like`
  bool names_kind = false;      // so it fits fewer actions than its nouns say
  bool fits_any_verb = false;
  bool continues = false;
  StmtId code{};
  SourcePos pos;
};

struct ItemSource {
  const Line* line = nullptr;
  std::string key;
  std::optional<Token> like;
  std::vector<const Line*> lineage;  // its own declaration, then those that it is like
  std::vector<Location> starts;
  bool is_drawn = false;  // `setup` puts it on a tile
  StmtId description{};
  std::optional<VarId> is_on{};  // of a switch
};

struct Routine {
  const Line* line = nullptr;
  std::string name;
  std::vector<Token> parameters{};
  bool is_called = false;
  bool has_bad_parameters = false;  // all else that is wrong with it may follow from that
};

// A `const` or a `define`.
struct Definition {
  Tokens rest;  // after the name
  bool is_used = false;
  bool is_being_read = false;
  std::optional<ExprId> value{};  // of a constant, once it is known
  bool is_truth = false;
};

struct ItemKind {
  const Line* line = nullptr;
  std::optional<Token> like;
  std::vector<ItemId> members{};
};

struct Exit {
  StmtId code{};
  std::optional<PlaceId> way_back_to;  // if it is not written, but follows from a `<->`
  std::optional<SourcePos> rival{};    // another `<->` that wants this way back
  std::optional<PlaceId> target{};     // if it is written with one
  SourcePos pos{};
  std::optional<ItemId> door{};

  std::optional<PlaceId> leads_to() const { return target ? target : way_back_to; }
};

// The block of an `in N turns`.
struct Alarm {
  const Line* line;
  ItemId self;
  StmtId code{};
};

struct Timer {
  VarId left{};   // turns, or 0
  VarId which{};  // of the alarms was set last
  SourcePos pos{};
  std::vector<Alarm> alarms{};
  std::vector<Token> mentions{};
};

// Where the player can be while a line runs.
struct Whereabouts {
  std::optional<PlaceId> place;
  bool is_walkable = false;
  ItemId beside = Noun::none;  // an item that is in reach
};

// A noun or a `let`, and the variable that keeps it while play has stopped.
struct Kept {
  Local slot;
  VarId variable;
  Typed value;
  bool is_read = false;
};

// Where a block stops, for a group of choices or for a `call`, and what it does when it goes on.
struct Pause {
  std::string key;  // by which saves know it
  SourcePos pos;
  Whereabouts whereabouts;
  std::vector<Kept> kept{};
  std::vector<StmtId> rest{};  // of its own block, and then of each block around that
  bool is_sealed = false;      // the blocks further out do not wait for it
  bool is_unused = false;      // in a routine that nobody calls
  std::vector<Choice> choices{};
  Value menu_value = 0;
  std::optional<PlaceId> callee{};
};

struct CallVariables {
  VarId transfer;   // tells an arrival that it is a call or a return; 0 between moves
  VarId open;       // how many calls
  VarId return_to;  // the place in which the innermost was made
};

struct Entry {
  PlaceId from;
  Location tile;
};

// What the phrases of a verb say of its number.
struct NumberedVerb {
  Value low = 0;
  Value high = 0;
  std::vector<Shape> shapes;
  SourcePos pos;
};

struct Compilation : Feedback {
  Compilation(const Resources& story_resources, SourceIndex* wanted)
      : Feedback{{}, Indexer(wanted)}, resources(story_resources) {}

  const Resources& resources;
  World world;
  Builder code{world.code};

  std::deque<std::string> sources;  // lines point into these
  std::deque<std::vector<Line>> outlines;
  Table<FileId, std::string> paths;
  std::vector<Declaration> declarations;  // in file order, with includes in their places

  Namespace names;
  Namespace topics;
  Namespace verbs;
  Namespace routine_names;
  std::unordered_map<std::string, VerbId> phrase_owners;  // by folded words and kinds of noun
  std::map<VerbId, NumberedVerb> numbered_verbs;
  std::optional<VarId> seat;  // which seat or vehicle the player is in, from 1
  std::vector<Routine> routines;
  Table<ItemId, ItemSource> items;
  std::deque<Definition> definitions;
  int open_definitions = 0;
  std::vector<ItemKind> kinds;
  std::vector<std::vector<PlaceId>> regions;
  std::optional<std::vector<ItemId>> holders;  // the items that others can be in, once `with` has asked
  std::map<VarId, Number> awards;              // the points, by the flag that says they are given

  // The parts that `assemble` joins.
  std::vector<StmtId> first_values;
  std::vector<StmtId> draws;
  StmtId opening_prose{};
  std::vector<Rule> rules;
  std::vector<TurnBlock> every_turn;
  std::vector<StmtId> whenever;
  StmtId after_action{};  // before the end of the turn, and before a move that is no turn
  std::vector<StmtId> after_each_move;
  std::deque<Pause> pauses;
  std::map<std::string, int> pause_keys;      // how often each was asked for
  std::array<std::optional<VarId>, 2> menus;  // which group is on offer: in the place, and in a page
  std::optional<CallVariables> calls;
  std::map<PlaceId, std::set<PlaceId>> callees;  // by caller
  std::deque<Timer> timers;
  std::map<std::string, int> timer_keys;
  std::map<std::pair<Direction, PlaceId>, Exit> exits;
  std::map<PlaceId, std::vector<Entry>> entries;
  std::vector<Case> tile_blocks;  // by tile kind

  std::map<std::pair<const Line*, SiteKind>, SiteId> sites;
  std::map<std::tuple<const Line*, std::string, int>, VarId> hidden_variables;  // by line, owner and column
  std::map<std::pair<std::string, VarRole>, int> hidden_counts;
  std::unordered_set<int> read_variables;
  std::unordered_set<int> set_variables;
  int continues = 0;  // how many `continue`s have been read
  std::int64_t copied_characters = 0;
};

// Reports a reserved or repeated name. Null if the name cannot be used.
Symbol* declare_name(Compilation& c, Namespace& space, const Token& name, NameKind kind, int index,
                     const std::string& prefix = "");

const Symbol* find_symbol(const Namespace& space, const std::string& key);

// Null unless the next token is a name of this kind; it is then read.
const Symbol* accept_symbol(Compilation& c, Tokens& tokens, NameKind kind);

// Reads a name of one of these kinds, or reports what it is instead and what may be meant.
const Symbol* expect_symbol(Compilation& c, Tokens& tokens, const Namespace& space,
                            std::initializer_list<NameKind> kinds);
std::optional<PlaceId> expect_place(Compilation& c, Tokens& tokens);
std::optional<ItemId> expect_item(Compilation& c, Tokens& tokens);

// For a message at `from`: "line 7", or "caves.faden:7" if that is in another file.
std::string line_seen_from(const Compilation& c, SourcePos from, SourcePos line);

// For a line that takes no block.
void expect_no_block(Compilation& c, const Line& line);

// Visits each line of the declarations, at any depth, but no prose.
void for_each_line(const Compilation& c, const std::function<void(const Line&)>& visit);

// Counts a line that is read again for a routine's call or an item's copy. False past the limit.
bool may_copy(Compilation& c, const Line& line, SourcePos where);
bool may_copy(Compilation& c, std::int64_t characters, SourcePos where);

}  // namespace faden::compiler
