#include "import/text_map.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "import/map_size.hpp"

namespace faden::import {
namespace {

// The rows of a map, and where they stand in the file.
struct MapLines {
  std::vector<std::string_view> rows;
  int skipped = 0;

  void skip(int count) {
    rows.erase(rows.begin(), rows.begin() + count);
    skipped += count;
  }
  Error error_at(int row, int column, std::string message, std::string hint) const {
    return {std::move(message), std::move(hint), "", skipped + row + 1, column + 1, std::string(rows[row])};
  }
};

struct MovingAiHeader {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

// A blank row that is as wide as the others is floor.
void drop_blank_ends(MapLines& lines) {
  const auto filled =
      std::ranges::find_if(lines.rows, [](std::string_view row) { return !trim(row).empty(); });
  const int width = filled == lines.rows.end() ? -1 : count_characters(*filled);
  const auto is_row = [&](std::string_view row) {
    return !trim(row).empty() || count_characters(row) == width;
  };
  while (!lines.rows.empty() && !is_row(lines.rows.back())) lines.rows.pop_back();
  lines.skip(static_cast<int>(std::ranges::find_if(lines.rows, is_row) - lines.rows.begin()));
}

// Blanks at the ends of rows are floor only if the map would be ragged without them.
void drop_trailing_blanks(std::vector<std::string_view>& rows) {
  std::vector<std::string_view> cut;
  for (const std::string_view row : rows) {
    const std::string_view core = trim(row);
    cut.push_back(row.substr(0, core.data() - row.data() + core.size()));
    if (core.empty() || count_characters(cut.back()) != count_characters(cut.front())) return;
  }
  rows = cut;
}

bool begins_with_header(const MapLines& lines) {
  const auto starts_with_word = [&](int row, std::string_view word) {
    const auto words = split_words(lines.rows[row]);
    return words.size() == 2 && words[0] == word;
  };
  return lines.rows.size() > 1 && starts_with_word(0, "type") &&
         (starts_with_word(1, "height") || starts_with_word(1, "width"));
}

Result<MovingAiHeader> take_header(MapLines& lines) {
  MovingAiHeader header;
  for (int row = 1; row < std::ssize(lines.rows); ++row) {
    const auto words = split_words(lines.rows[row]);
    if (words.size() == 1 && words[0] == "map") {
      lines.skip(row + 1);
      return header;
    }
    const auto size = words.size() == 2 ? parse_integer(words[1]) : std::nullopt;
    if (!size || (words[0] != "width" && words[0] != "height")) {
      return lines.error_at(row, 0, "this is no line of a Moving AI header",
                            "expected 'height N', 'width N' or 'map'");
    }
    (words[0] == "width" ? header.width : header.height) = *size;
  }
  return Error{"the map is empty",
               "the Moving AI header must end with the line 'map', and the rows follow it"};
}

Result<MapFile> map_of_rows(const MapLines& lines, int width, std::u32string_view blocking) {
  MapFile map{{}, grid::Grid(width, static_cast<int>(lines.rows.size()))};
  for (int y = 0; y < map.walls.height(); ++y) {
    int x = 0;
    for (std::string_view rest = lines.rows[y]; !rest.empty(); ++x) {
      const char32_t glyph = pop_character(rest);
      if (glyph < ' ') return lines.error_at(y, x, "a tab or control code is no field", "use '.' for floor");
      if (blocking.find(glyph) != std::u32string_view::npos) map.walls.set({x, y});
    }
    if (x != width) {
      return lines.error_at(y, std::min(x, width),
                            fmt::format("the map is ragged: this row has {} fields, not {}", x, width),
                            "make all rows equally long");
    }
    map.rows.emplace_back(lines.rows[y]);
  }
  return map;
}

}  // namespace

Result<MapFile> read_text_map(std::string_view bytes) {
  // Far more than any map has with its header and blank lines; each line costs memory.
  constexpr int most_lines = 100 * grid::max_side;
  if (std::ranges::count(bytes, '\n') > most_lines || std::ranges::count(bytes, '\r') > most_lines) {
    return Error{"the map is too large: it has too many lines",
                 fmt::format("each side may have up to {} fields", grid::max_side)};
  }
  const auto text = decode_text(bytes);
  if (!text) return text.error();
  constexpr std::string_view byte_order_mark = "\uFEFF";
  MapLines lines{split(
      std::string_view(*text).substr(text->starts_with(byte_order_mark) ? byte_order_mark.size() : 0), '\n')};
  drop_blank_ends(lines);
  std::optional<MovingAiHeader> header;
  if (begins_with_header(lines)) {
    const auto taken = take_header(lines);
    if (!taken) return taken.error();
    header = *taken;
  }
  drop_trailing_blanks(lines.rows);
  const int width = lines.rows.empty() ? 0 : count_characters(lines.rows.front());
  const auto height = std::ssize(lines.rows);
  if (header && (header->width != width || header->height != height)) {
    return Error{fmt::format("the header says {}x{}, but the map is {}x{}", header->width, header->height,
                             width, height)};
  }
  if (auto complaint = complaint_about_size(width, height)) return *std::move(complaint);
  // Moving AI also has "O" for out of bounds, and "W" for water that cannot be entered from land.
  return map_of_rows(lines, width, header ? U"#@TOW" : U"#@T");
}

}  // namespace faden::import
