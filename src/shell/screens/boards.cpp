#include "shell/screens/boards.hpp"

#include "games/route.hpp"

namespace faden::shell {

Board open_board(const grid::Grid& walls) {
  Board board{.size = {walls.width(), walls.height()}};
  for (const grid::Point field : games::all_fields(walls)) {
    board.tiles.push_back(walls.at(field) ? Tile::wall : Tile::floor);
  }
  return board;
}

Board fogged_board(const grid::Grid& walls, const grid::Grid& known, const grid::Grid& in_sight) {
  Board board = open_board(walls);
  for (const grid::Point field : games::all_fields(walls)) {
    if (!in_sight.at(field))
      board.at(field) = walls.at(field) ? Tile::remembered_wall : Tile::remembered_floor;
    if (!known.at(field)) board.at(field) = Tile::unknown;
  }
  return board;
}

void paint_floor(Board& board, const grid::Grid& where, Tile tile) {
  for (const grid::Point field : games::all_fields(where)) {
    if (!where.at(field)) continue;
    Tile& ground = board.at(field);
    if (ground != Tile::unknown && ground != Tile::wall && ground != Tile::remembered_wall) ground = tile;
  }
}

}  // namespace faden::shell
