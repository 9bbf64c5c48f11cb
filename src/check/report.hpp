#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "check/evidence.hpp"

namespace faden::check {

enum class FindingKind : std::uint8_t {
  unwinnable,
  dead_end,
  claim,
  loop,
  broken_link,
  runtime_error,
  unreachable,
  doomed
};
enum class Severity : std::uint8_t { error, warning, note };

std::string_view name_of(FindingKind kind);
std::string_view name_of(Severity severity);
Severity severity_of(FindingKind kind);

// The one thing with which, put back, the story has been won.
struct Cause {
  enum class Kind : std::uint8_t { clock, destroyed, left_behind, out_of_reach, changed };
  Kind kind{};
  VarId variable{};
  ItemId item = Noun::none;
  bool gives_light = false;
  std::optional<SourcePos> needed_at{};
};

// What a finding is about, before it is put into words.
struct Fault {
  FindingKind kind{};
  SourcePos pos{};
  std::optional<PlaceId> place{};
  std::optional<SiteId> site{};
  ItemId item = Noun::none;
  // Of a claim, or of a gap's remark. 1 for the unreachable place that leads to the others of its group.
  std::size_t index = 0;
  std::optional<FatalMove> fatal_move{};
  std::optional<Path> path{};
  std::optional<Cause> cause{};
  int group = 0;  // shared by the faults with one cause
};

struct Finding {
  FindingKind kind{};
  std::string file;
  int line = 0;
  std::optional<std::string> name;
  std::string message;
  std::string cause{};               // may be empty
  std::vector<std::string> moves{};  // input lines
  std::optional<std::string> clock{};
  int group = 0;
  std::string summary{};  // the message without its place, for a group
  Fault fault{};
};

// Something that an author seldom means, or that an import left out.
struct Note {
  std::string file;
  int line = 0;
  std::string message;
};

struct OpenQuestion {
  enum class What : std::uint8_t { timing, winnable, dead_ends, claim, unreachable, loop, untranslated };
  What what{};
  std::optional<std::string> name{};
  std::string file{};  // empty if it has no line
  int line = 0;
  std::string message{};
};
std::string_view name_of(OpenQuestion::What what);

// A clock that the proof let the player put back, and what the walkthrough leaves of it.
struct Spare {
  std::string name;
  bool is_allowed = false;
  std::optional<Number> left{};
  Number whole = 0;
};

struct Report {
  bool complete = false;
  std::optional<bool> winnable;  // also empty for a story with no winning ending
  std::optional<bool> dead_ends;
  std::optional<std::vector<std::string>> walkthrough;
  bool shortest = false;
  std::optional<int> roll;
  std::vector<Finding> findings;
  std::vector<OpenQuestion> undecided;  // empty just when complete

  bool has_win = false;  // a winning ending is declared
  std::vector<Note> notes;
  std::vector<Spare> clocks;
  std::string settled;  // how much is, such as "41 of 43 places"
  std::string advice;   // why the search stopped, if following that would help
};

bool has_errors_or_warnings(const Report& report);
bool is_open_only_in_timing(const Report& report);

// In words, for `solve` and for an editor.
std::string why_undecided(const Report& report);
std::string advice_on(Stop stop);

}  // namespace faden::check
