#pragma once

#include <map>

#include "window/sdl.hpp"

namespace faden::front {

// Flat shapes with smooth edges, which SDL's renderer lacks.
class Shapes {
 public:
  explicit Shapes(SDL_Renderer* renderer) : renderer_(renderer) {}

  void rectangle(Box box, Rgb colour);
  void rounded(Box box, int radius, Rgb colour);
  void disc(Point centre, int radius, Rgb colour);
  void ring(Point centre, int radius, int thickness, Rgb colour);

 private:
  SDL_Texture* ring_texture(int radius, int thickness, Rgb colour);

  SDL_Renderer* renderer_;
  std::map<std::pair<int, int>, Owned<SDL_Texture>> rings_;
};

}  // namespace faden::front
