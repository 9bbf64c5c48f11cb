#include "base/text.hpp"
#include "shell/map_view.hpp"
#include "shell/screens/screens.hpp"
#include "shell/screens/story_offers.hpp"

namespace faden::shell {
namespace {

Tile tile_of(const MapCell& cell) {
  const bool is_wall = cell.kind == MapCell::Kind::wall;
  switch (cell.known) {
    case MapCell::Known::seen: return is_wall ? Tile::wall : Tile::floor;
    case MapCell::Known::remembered: return is_wall ? Tile::remembered_wall : Tile::remembered_floor;
    default: return Tile::unknown;
  }
}

std::optional<Piece> piece_of(const MapCell& cell, grid::Point at) {
  const auto thing = [&](Hue hue) {
    return Piece{at, Piece::Kind::thing, cell.known == MapCell::Known::seen ? hue : Hue::dim, cell.symbol};
  };
  switch (cell.kind) {
    case MapCell::Kind::player: return Piece{at, Piece::Kind::figure, Hue::blue, cell.symbol};
    case MapCell::Kind::person: return Piece{at, Piece::Kind::figure, Hue::bad, cell.symbol};
    case MapCell::Kind::item: return thing(Hue::item);
    case MapCell::Kind::door: return thing(Hue::violet);
    case MapCell::Kind::feature: return thing(Hue::good);
    default: return std::nullopt;
  }
}

std::string_view story_hint(const StoryPlay& play) {
  if (takes_single_keys(play)) return "hint_choices";
  return play.snapshot.kind == PlaceKind::map ? "hint_map" : "hint_prompt";
}

std::string status_with_bars(const Session& session) {
  const World& world = session.world();
  Prose status = Narrator(world).narrate(session.state(), recite(world, session.state(), world.status));
  for (Paragraph& paragraph : status) paragraph = with_bars(paragraph);
  return plain_text(status);
}

Audio audio_of(const Shell& shell) {
  const Session& session = shell.story->session;
  const World& world = session.world();
  Audio audio{.cue = shell.sound_cue};
  if (world.music) audio.music = world.variables[*world.music].values[session.state().values[*world.music]];
  for (const int sound : shell.story->sounds) {
    // The story may have been edited since.
    if (sound < std::ssize(world.sounds)) audio.sounds.push_back(world.sounds[sound].path);
  }
  return audio;
}

// Makes a link of the words where the prose last has them.
void link_words(std::vector<Text>& texts, const std::string& words, int entry) {
  for (auto text = texts.rbegin(); text != texts.rend() && !words.empty(); ++text) {
    std::vector<Run>& runs = text->runs;
    for (std::size_t index = runs.size(); text->kind == Text::Kind::prose && index-- > 0;) {
      const Run whole = runs[index];
      const std::size_t at = whole.text.rfind(words);
      if (at == std::string::npos || whole.entry) continue;
      runs[index].text.resize(at);
      runs.insert(runs.begin() + static_cast<std::ptrdiff_t>(index) + 1,
                  {{words, whole.italic, whole.bold, entry},
                   {whole.text.substr(at + words.size()), whole.italic, whole.bold}});
      std::erase_if(runs, [](const Run& run) { return run.text.empty(); });
      return;
    }
  }
}

}  // namespace

std::optional<Board> map_board(const StoryPlay& play) {
  if (play.snapshot.kind != PlaceKind::map) return std::nullopt;
  const auto map = map_view(play.session.world(), play.session.state(), 81, 41);
  if (!map) return std::nullopt;
  Board board{.size = {map->width, map->height}, .focus = map->player - map->origin};
  for (int y = 0; y < map->height; ++y) {
    for (int x = 0; x < map->width; ++x) {
      board.tiles.push_back(tile_of(map->at(x, y)));
      if (auto piece = piece_of(map->at(x, y), {x, y})) board.pieces.push_back(*std::move(piece));
    }
  }
  return board;
}

void draw_story(const Shell& shell, View& view) {
  const StoryPlay& play = *shell.story;
  const Snapshot& snapshot = play.snapshot;
  const std::string& story_title = play.session.world().title;
  view.layout = View::Layout::story;
  view.title = printable(is_page_like(play) ? story_title : snapshot.title);
  view.status = printable(snapshot.status.empty() ? story_title : status_with_bars(play.session));
  if (view.status == view.title) view.status.clear();
  if (!snapshot.pictures.empty()) {
    view.scene = Scene{.alt = printable(snapshot.pictures.front().alt), .edition = shell.picture_edition};
    for (const Picture& picture : snapshot.pictures) view.scene->layers.push_back({picture.path, picture.at});
  }
  view.board = map_board(play);
  if (shell.options.sound) view.audio = audio_of(shell);

  const std::size_t first = is_page_like(play) ? play.page_start : 0;
  view.text.assign(play.scrollback.begin() + static_cast<std::ptrdiff_t>(first), play.scrollback.end());
  for (const int choice : snapshot.inline_choices) link_words(view.text, snapshot.choices[choice], choice);
  for (const ClosedChoice& closed : snapshot.closed_choices)
    view.text.push_back({Text::Kind::aside, {{printable(closed.text())}}});
  view.fresh = play.fresh - first;
  view.revision = play.revision;

  for (const Offer& offer : play.offers) {
    (offer.entry.id < play.choices ? view.entries : view.buttons).push_back(offer.entry);
  }
  view.selected = play.focus;
  if (!takes_single_keys(play)) view.prompt = play.editor.prompt();
  view.hint = label(shell, story_hint(play));
}

}  // namespace faden::shell
