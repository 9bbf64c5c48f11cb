#pragma once

#include <optional>

#include "front/screen/device.hpp"

namespace faden::front {

// Draws with ncurses, which must have been started. Text keeps the user's own colours.
class TerminalCanvas final : public Canvas {
 public:
  TerminalCanvas();

  void begin(const shell::View& view) override;
  void present() override;

  Metrics metrics() const override;
  int width(std::string_view text, const Pen& pen) override;
  void write(Point at, std::string_view text, const Pen& pen) override;
  void fill(Box box, Panel panel) override;
  void place_cursor(Point at) override { cursor_ = at; }

  Point race_fields(Point room) const override;
  Viewport fit(const shell::Board& board, Point room) const override;
  void draw(const shell::Board& board, const Viewport& viewport) override;
  Result<int> draw(const shell::Scene& /*scene*/, Box /*room*/) override { return 0; }

 private:
  void draw_half_blocks(const shell::Board& board, const Viewport& viewport) const;
  void draw_piece(const shell::Board& board, const shell::Piece& piece, Point at) const;

  int colours_ = 0;
  std::optional<Point> cursor_;
};

}  // namespace faden::front
