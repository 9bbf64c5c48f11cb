#include "window/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace faden::front {

SDL_Texture* Shapes::ring_texture(int radius, int thickness, Rgb colour) {
  if (rings_.size() > 100) rings_.clear();
  Owned<SDL_Texture>& texture = rings_[{radius, thickness}];
  if (!texture) {
    const int side = 2 * radius;
    std::vector<std::uint32_t> pixels;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const double depth = radius - std::hypot(x + 0.5 - radius, y + 0.5 - radius);
        const double cover = std::min(depth, thickness < radius ? thickness - depth : radius) + 0.5;
        pixels.push_back(static_cast<std::uint32_t>(255 * std::clamp(cover, 0.0, 1.0)) << 24U | 0xffffffU);
      }
    }
    texture.reset(
        SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, side, side));
    SDL_UpdateTexture(texture.get(), nullptr, pixels.data(), 4 * side);
    SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
  }
  SDL_SetTextureColorMod(texture.get(), colour.red, colour.green, colour.blue);
  return texture.get();
}

void Shapes::rectangle(Box box, Rgb colour) {
  if (box.width <= 0 || box.height <= 0) return;
  const SDL_Rect rect = rect_of(box);
  SDL_SetRenderDrawColor(renderer_, colour.red, colour.green, colour.blue, SDL_ALPHA_OPAQUE);
  SDL_RenderFillRect(renderer_, &rect);
}

void Shapes::rounded(Box box, int radius, Rgb colour) {
  radius = std::min({radius, box.width / 2, box.height / 2});
  for (const int x : {box.x + radius, box.x + box.width - radius}) {
    for (const int y : {box.y + radius, box.bottom() - radius}) disc({x, y}, radius, colour);
  }
  rectangle({box.x + radius, box.y, box.width - 2 * radius, box.height}, colour);
  rectangle({box.x, box.y + radius, box.width, box.height - 2 * radius}, colour);
}

void Shapes::disc(Point centre, int radius, Rgb colour) { ring(centre, radius, radius, colour); }

void Shapes::ring(Point centre, int radius, int thickness, Rgb colour) {
  if (radius <= 0) return;
  const SDL_Rect place{centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
  SDL_RenderCopy(renderer_, ring_texture(radius, thickness, colour), nullptr, &place);
}

}  // namespace faden::front
