#pragma once

#include "window/fonts.hpp"
#include "window/pictures.hpp"
#include "window/shapes.hpp"

namespace faden::front {

// Draws with any SDL renderer, in its own pixels.
class WindowCanvas final : public Canvas {
 public:
  WindowCanvas(SDL_Renderer* renderer, PictureReader read_picture)
      : renderer_(renderer),
        fonts_(renderer),
        shapes_(renderer),
        pictures_(renderer, std::move(read_picture)) {}

  bool has_font() { return fonts_.are_usable(); }
  // 2 on a display with twice the usual pixels to the inch.
  void set_density(double density) { density_ = density; }

  void begin(const shell::View& view) override;
  void present() override { SDL_RenderPresent(renderer_); }

  Metrics metrics() const override { return metrics_; }
  int width(std::string_view text, const Pen& pen) override;
  void write(Point at, std::string_view text, const Pen& pen) override;
  void fill(Box box, Panel panel) override;
  void place_cursor(Point at) override;

  Point race_fields(Point /*room*/) const override { return {160, 100}; }
  Viewport fit(const shell::Board& board, Point room) const override;
  void draw(const shell::Board& board, const Viewport& viewport) override;
  Result<int> draw(const shell::Scene& scene, Box room) override { return pictures_.draw(scene, room); }

 private:
  int pixels_of(Face face) const;
  void draw_fine_tiles(const shell::Board& board, const Viewport& viewport);
  void draw_tile(const shell::Board& board, Point field, Box box);
  void draw_piece(const shell::Piece& piece, Box box);

  SDL_Renderer* renderer_;
  Fonts fonts_;
  Shapes shapes_;
  Pictures pictures_;
  double density_ = 1;
  int text_pixels_ = 18;
  Metrics metrics_;
};

}  // namespace faden::front
