#include "shell/view_json.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "base/ids.hpp"

namespace faden::shell {
namespace {

using nlohmann::json;

// In the order of their enums. The page uses them as the names of classes and colours.
constexpr std::array layout_names{"menu", "story", "game"};
constexpr std::array text_names{"prose", "heading", "aside", "echo", "warning", "drawing"};
constexpr std::array piece_names{"thing", "figure", "chosen", "aimed", "mark"};
constexpr std::array hue_names{"plain", "dim",  "accent", "good",   "bad",   "item",
                               "mouse", "blue", "green",  "yellow", "violet"};
static_assert(layout_names.size() == number(View::Layout::game) + 1 &&
              text_names.size() == number(Text::Kind::drawing) + 1 &&
              piece_names.size() == number(Piece::Kind::mark) + 1 &&
              hue_names.size() == number(Hue::violet) + 1);

json as_json(const Run& run);
json as_json(const Text& text);
json as_json(const Entry& entry);
json as_json(const Badge& badge);
json as_json(const Piece& piece);
json as_json(const Scene::Layer& layer);

template <class T>
json as_json(const std::vector<T>& values) {
  json list = json::array();
  for (const T& value : values) list.push_back(as_json(value));
  return list;
}

json as_json(grid::Point point) { return {{"x", point.x}, {"y", point.y}}; }

json as_json(const Run& run) {
  json written{{"text", run.text}, {"italic", run.italic}, {"bold", run.bold}};
  if (run.entry) written["entry"] = *run.entry;
  return written;
}

json as_json(const Text& text) {
  return {{"kind", text_names[number(text.kind)]}, {"runs", as_json(text.runs)}};
}

json as_json(const Entry& entry) {
  return {{"id", entry.id},
          {"label", entry.label},
          {"key", entry.key},
          {"value", entry.value},
          {"hue", hue_names[number(entry.hue)]}};
}

json as_json(const Badge& badge) {
  return {{"hue", hue_names[number(badge.hue)]}, {"text", badge.text}, {"chosen", badge.chosen}};
}

json as_json(const Piece& piece) {
  return {{"at", as_json(piece.at)},
          {"kind", piece_names[number(piece.kind)]},
          {"hue", hue_names[number(piece.hue)]},
          {"symbol", piece.symbol},
          {"health", piece.health}};
}

json as_json(const Scene::Layer& layer) { return {{"path", layer.path}, {"at", as_json(layer.at)}}; }

json as_json(const Board& board) {
  std::string letters;
  for (const Tile tile : board.tiles) letters += static_cast<char>('a' + number(tile));
  return {{"size", as_json(board.size)},
          {"tiles", letters},
          {"pieces", as_json(board.pieces)},
          {"focus", as_json(board.focus)},
          {"fine", board.fine}};
}

}  // namespace

json view_as_json(const View& view) {
  const auto scene = [&] { return json{{"layers", as_json(view.scene->layers)}, {"alt", view.scene->alt}}; };
  return {{"layout", layout_names[number(view.layout)]},
          {"title", view.title},
          {"status", view.status},
          {"scene", view.scene ? scene() : json()},
          {"board", view.board ? as_json(*view.board) : json()},
          {"banner", view.banner},
          {"isResult", view.is_result},
          {"badges", as_json(view.badges)},
          {"text", as_json(view.text)},
          {"entries", as_json(view.entries)},
          {"prompt", view.prompt.has_value()},
          {"buttons", as_json(view.buttons)},
          {"hint", view.hint},
          {"notice", view.notice},
          {"selected", view.selected ? json(*view.selected) : json()},
          {"audio", {{"music", view.audio.music}, {"sounds", view.audio.sounds}, {"cue", view.audio.cue}}},
          {"fresh", view.fresh},
          {"revision", view.revision},
          {"ticking", view.ticking}};
}

}  // namespace faden::shell
