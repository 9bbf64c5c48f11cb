#include "window/pictures.hpp"

#include <SDL_image.h>

#include <algorithm>

#include "window/picture_size.hpp"

namespace faden::front {
namespace {

constexpr int max_picture_side = 8192;

Error unusable_picture(const std::string& path, const std::string& why) {
  return {"cannot show '" + path + "': " + why};
}

}  // namespace

Result<Owned<SDL_Surface>> Pictures::load(const std::string& path) const {
  const Result<std::string> bytes = read_(path);
  if (!bytes) return bytes.error();
  const std::unique_ptr<SDL_RWops, decltype(&SDL_RWclose)> file(
      SDL_RWFromConstMem(bytes->data(), static_cast<int>(bytes->size())), SDL_RWclose);
  // SDL_image knows many more formats, which a browser would not show.
  if (!file || !(IMG_isPNG(file.get()) || IMG_isJPG(file.get()) || IMG_isBMP(file.get()))) {
    return unusable_picture(path, "it is no PNG, JPEG or BMP file");
  }
  if (declared_side(*bytes) > max_picture_side) {
    return unusable_picture(path, "a side is longer than " + std::to_string(max_picture_side) + " pixels");
  }
  Owned<SDL_Surface> surface(IMG_Load_RW(file.get(), 0));
  if (!surface) return unusable_picture(path, SDL_GetError());
  return surface;
}

// The layers are joined before they are scaled, so that an item's edge does not bleed.
Result<Owned<SDL_Texture>> Pictures::compose(const shell::Scene& scene) const {
  Owned<SDL_Surface> whole;
  for (const shell::Scene::Layer& layer : scene.layers) {
    const auto picture = load(layer.path);
    if (!picture) return picture.error();
    SDL_Rect place{layer.at.x, layer.at.y};
    if (whole) {
      SDL_BlitSurface(picture->get(), nullptr, whole.get(), &place);
    } else {
      whole.reset(SDL_ConvertSurfaceFormat(picture->get(), SDL_PIXELFORMAT_ARGB8888, 0));
    }
  }
  Owned<SDL_Texture> texture(SDL_CreateTextureFromSurface(renderer_, whole.get()));
  if (!texture) return unusable_picture(scene.layers.front().path, SDL_GetError());
  SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeLinear);
  return texture;
}

Result<int> Pictures::draw(const shell::Scene& scene, Box room) {
  if (scene != scene_) {
    scene_ = scene;
    composed_ = compose(scene);
  }
  if (!composed_) return composed_.error();
  Point size;
  SDL_QueryTexture(composed_->get(), nullptr, nullptr, &size.x, &size.y);
  const int height = std::min(room.height, room.width * size.y / size.x);
  const int width = height * size.x / size.y;
  const SDL_Rect place{room.x + (room.width - width) / 2, room.y, width, height};
  SDL_RenderCopy(renderer_, composed_->get(), nullptr, &place);
  return height;
}

}  // namespace faden::front
