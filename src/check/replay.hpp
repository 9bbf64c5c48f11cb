#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "check/evidence.hpp"
#include "engine/machine.hpp"
#include "words/phrase.hpp"

// No path is shown before the engine has played it.
namespace faden::check {

// What the last move of a path did.
struct Replay {
  State before;  // with no moves: the blank state, which is none of play
  State after;
  std::vector<SiteId> sites;  // that it ran, in order
  Changes changes;
  std::vector<std::size_t> changes_at_site;  // how many there were when each of `sites` began
  bool passed_a_gap = false;                 // anywhere on the path: something untranslated
};

// Nothing unless each move is on offer and rolls just its dice. A move that loops is taken back, as in play.
// `before_move` is called for each.
std::optional<Replay> replay(const World& world, const Question& question, const Path& path,
                             const std::function<void(const State&, const Move&)>& before_move = {});

// Makes those of the moves that are on offer in their turn, and marks the sites that run. A roll that a move
// does not have comes out lowest, or as forced. It stops when it has lost its way.
void play_loosely(const World& world, State state, std::span<const Move> moves,
                  std::optional<int> forced_face, Table<SiteId, bool>& reached);

// The lines that play the path under any seed. Nothing if one of its moves cannot be typed.
std::optional<std::vector<std::string>> input_lines(const World& world, const Question& question,
                                                    const Path& path, Phraser& phraser);

std::vector<int> faces_of(const Rolls& rolls);

// Deletes moves for as long as the path still plays and its end passes `is_kept`. The last `fixed` moves
// stay.
Path without_needless_moves(const World& world, const Question& question, Path path, std::size_t fixed,
                            const std::function<bool(const State&)>& is_kept, Budget budget);

}  // namespace faden::check
