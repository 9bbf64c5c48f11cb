#pragma once

#include <string>

#include "front/screen/window_module.hpp"
#include "window/sdl.hpp"

namespace faden::front {

// Draws scenes, and keeps the pictures of the last one.
class Pictures {
 public:
  Pictures(SDL_Renderer* renderer, PictureReader read) : renderer_(renderer), read_(std::move(read)) {}

  // As large as fits, at the top of the room. Gives the height.
  Result<int> draw(const shell::Scene& scene, Box room);

 private:
  Result<Owned<SDL_Surface>> load(const std::string& path) const;
  Result<Owned<SDL_Texture>> compose(const shell::Scene& scene) const;

  SDL_Renderer* renderer_;
  PictureReader read_;
  shell::Scene scene_;
  Result<Owned<SDL_Texture>> composed_ = Error{};
};

}  // namespace faden::front
