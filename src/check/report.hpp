#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace faden::check {

enum class FindingKind : std::uint8_t { unwinnable, dead_end, claim, loop, broken_link, unreachable, doomed };
enum class Severity : std::uint8_t { error, warning, note };

std::string_view name_of(FindingKind kind);
std::string_view name_of(Severity severity);
Severity severity_of(FindingKind kind);

struct Finding {
  FindingKind kind{};
  std::string file;
  int line = 0;
  std::optional<std::string> name;
  std::string message;
  std::string cause{};               // may be empty
  std::vector<std::string> moves{};  // input lines
};

// Something that an author seldom means, or that an import left out.
struct Note {
  std::string file;
  int line = 0;
  std::string message;
};

struct Report {
  bool complete = false;
  std::optional<bool> winnable;  // also empty for a story with no winning ending
  std::optional<bool> dead_ends;
  std::optional<std::vector<std::string>> walkthrough;
  bool shortest = false;
  std::optional<int> roll;
  std::vector<Finding> findings;

  bool has_win = false;  // a winning ending is declared
  std::vector<Note> notes;
  std::string undecided;  // why, if not complete
  std::string search;
  double states = 0;
};

bool has_errors_or_warnings(const Report& report);

}  // namespace faden::check
