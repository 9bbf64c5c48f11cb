#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"

// What the compiler can record for an editor while it reads a story, with errors or without.
namespace faden {

// A name in the source, and one declaration that it stands for. A declaration mentions itself. A name that
// stands for several, as the `hp` of `noun1.hp` may, has a mention for each.
struct Mention {
  enum class Kind : std::uint8_t {
    name,
    include,     // a path in quotes, whose declaration is the start of that file
    map_object,  // an item's name in the map file that is read here
    unresolved,  // in a routine that nobody calls; it has no declaration
  };
  SourcePos pos;
  int length = 0;  // in characters
  SourcePos declaration;
  Kind kind = Kind::name;
  auto operator<=>(const Mention&) const = default;
};

// A declaration, or a rule, choice or variable directly inside one.
struct Section {
  std::string keyword;
  SourcePos pos;
  int last_line = 0;
  std::string heading;  // its name, or its first line if it has none
  SourcePos heading_pos;
  std::vector<Section> parts;
};

enum class NameKind : std::uint8_t {
  place,
  item,
  variable,
  text,
  topic,
  routine,
  verb,
  value,
  keyword,
  constant,
  definition,
  region,
  kind,
  timer
};
std::string_view name_of(NameKind kind);

// A word that can stand where the source has `cursor_mark`.
struct Offer {
  NameKind kind = NameKind::keyword;
  std::string word;
  auto operator<=>(const Offer&) const = default;
};
inline constexpr std::string_view cursor_mark = "_ǂcursorǂ_";

struct SourceIndex {
  Table<FileId, std::string> files;  // the story's own and all that it includes, inside its folder
  std::set<Mention> mentions;
  std::vector<Section> sections;
  std::set<Offer> offers;
};

// An error unless this is a single name, and no reserved word.
Result<Done> check_name(std::string_view bytes);

}  // namespace faden
