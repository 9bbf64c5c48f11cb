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
  bool has_begun = true;                     // false if the opening's jumps never end
  bool passed_a_gap = false;                 // anywhere on the path: something untranslated
};

// Nothing unless each move is on offer and rolls just its dice. A move that loops is taken back, as in play.
// `before_move` is called for each.
std::optional<Replay> replay(const World& world, const Question& question, const Path& path,
                             const std::function<void(const State&, const Move&)>& before_move = {},
                             Table<SiteId, bool>* reached = nullptr);

// Makes those of the moves that are on offer in their turn, and marks the sites that run. A roll that a move
// does not have comes out lowest, or as forced. It stops when it has lost its way.
void play_loosely(const World& world, State state, std::span<const Move> moves,
                  std::optional<int> forced_face, Table<SiteId, bool>& reached);

// The moves that lead through these states, as far as there are any. The first is that after the opening.
Path path_through(const World& world, const Question& question, std::span<const Table<VarId, Value>> states);

// The lines that play the path under any seed. Nothing if one of its moves cannot be typed.
std::optional<std::vector<std::string>> input_lines(const World& world, const Question& question,
                                                    const Path& path, Phraser& phraser);

std::vector<int> faces_of(const Rolls& rolls);

// Of a path's last move, with the states around it. Without a move both are the first state.
using PathTest = std::function<bool(const State& before, const Move* move, const State& after)>;

// Deletes moves for as long as the path still plays and its end passes the test.
Path without_needless_moves(const World& world, const Question& question, Path path, const PathTest& is_kept,
                            Budget budget);

}  // namespace faden::check
