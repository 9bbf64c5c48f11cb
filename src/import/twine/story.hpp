#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "import/twine/twine.hpp"

// What the containers, Twee and HTML, hold: named passages whose text has no meaning yet.
namespace faden::twine {

struct Passage {
  std::string name;
  std::vector<std::string> tags;
  std::string text;
  Position header;
  Position start;  // of the text

  bool has_tag(std::string_view tag) const { return std::ranges::find(tags, tag) != tags.end(); }
};

struct Story {
  std::string title;
  std::string ifid;
  std::string format;  // as declared; may be empty
  std::string format_version{};
  std::string start = "Start";
  std::vector<Passage> passages;
  std::vector<Passage> scripts;
  std::string style_sheet{};
  bool is_whole = true;            // unlike a lone Twee file, which may be one of several
  bool has_outer_scripts = false;  // the page around it has others than the engine's
  std::vector<Notice> notes;
};

// Both take decoded text.
Result<Story> read_twee(std::string_view text);
Result<Story> read_html(std::string_view page);

// The page around a story is not read, so it may be in any encoding.
std::string without_stray_bytes(std::string_view page);

// "&mdash;" gives "—", and what is no entity stays as it is.
std::string decode_entity(std::string_view entity);

}  // namespace faden::twine
