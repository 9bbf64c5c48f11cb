#pragma once

#include <SDL.h>
#include <SDL_ttf.h>

#include <memory>

#include "front/screen/device.hpp"
#include "front/screen/palette.hpp"

namespace faden::front {

struct SdlRelease {
  void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
  void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
  void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
  void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
  void operator()(SDL_Joystick* joystick) const { SDL_JoystickClose(joystick); }
  void operator()(SDL_GameController* controller) const { SDL_GameControllerClose(controller); }
  void operator()(TTF_Font* font) const { TTF_CloseFont(font); }
};

template <class T>
using Owned = std::unique_ptr<T, SdlRelease>;

constexpr SDL_Rect rect_of(Box box) { return {box.x, box.y, box.width, box.height}; }

}  // namespace faden::front
