#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "faden/result.hpp"

// Twine stories (Twee 3, published pages and archives; Harlowe and SugarCube) as faden source.
namespace faden::twine {

// In the Twine file, from 1.
struct Position {
  int line = 0;
  int column = 0;
};

struct Origin {
  Position position;
  std::string passage;  // empty for what belongs to the story as a whole
};

struct Notice {
  Origin origin;
  std::string message;
};

struct Translation {
  std::string source;
  std::string original;         // the Twine file, decoded
  std::vector<Origin> origins;  // one for each line of `source`
  std::vector<Notice> notes;    // about the file itself
  bool has_id = false;
  std::vector<std::string> offer_flags;  // the variables of `source` that put links on offer
};

// By its name, or else by how it starts.
bool is_twine_file(std::string_view name, std::string_view bytes);

// For `editing`, choices nest where they can. For `play` they keep the flags that saves know them by.
enum class Purpose { play, editing };

// `wins` names the passages that win. An error does not name the file.
Result<Translation> translate(std::string_view bytes, const std::vector<std::string>& wins,
                              Purpose purpose = Purpose::play);

}  // namespace faden::twine
