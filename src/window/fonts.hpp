#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "window/sdl.hpp"

namespace faden::front {

// Sets text in the system's fonts, and keeps what it has measured and rendered. SDL_ttf must be running.
class Fonts {
 public:
  explicit Fonts(SDL_Renderer* renderer) : renderer_(renderer) {}

  // Whether the system has a font at all.
  bool are_usable() { return font_for({}, 16).handle != nullptr; }

  int width(std::string_view text, const Pen& pen, int pixels);
  // `at` is on the left, half way up the text's capitals.
  void write(Point at, std::string_view text, const Pen& pen, int pixels, Rgb colour);

  // Call it between frames.
  void forget_if_crowded();

 private:
  struct File {
    std::string path;
    int index = 0;
  };
  struct Font {
    Owned<TTF_Font> handle;
    std::unordered_map<std::string, int> widths;
    std::unordered_map<std::string, Owned<SDL_Texture>> textures;
  };

  Font& font_for(const Pen& pen, int pixels);
  static File find_file(const std::string& pattern);

  SDL_Renderer* renderer_;
  std::map<std::string, File> files_;
  std::map<std::tuple<Face, bool, bool, int>, Font> fonts_;
};

}  // namespace faden::front
