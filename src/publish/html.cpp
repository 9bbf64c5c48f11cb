#include "publish/html.hpp"

#include <fmt/core.h>

#include "base/sound_type.hpp"
#include "base/text.hpp"
#include "import/base64.hpp"
#include "publish/phrases.hpp"

namespace faden::publish {
namespace {

constexpr std::size_t max_picture_bytes = std::size_t{32} << 20U;

Result<std::string> data_address(const Files& files, const std::string& path) {
  const auto bytes = files.read(path, max_picture_bytes);
  if (!bytes) return bytes.error();
  for (const auto& [magic, type] : {std::pair{"\x89PNG", "png"}, {"\xff\xd8", "jpeg"}, {"BM", "bmp"}}) {
    if (bytes->starts_with(magic))
      return fmt::format("data:image/{};base64,{}", type, import::to_base64(*bytes));
  }
  return Error{fmt::format("'{}' is no PNG, BMP or JPEG picture", path), "save it in one of those formats"};
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    switch (const char32_t character = pop_character(text)) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      case 0xfffe:
      case 0xffff: break;  // XML forbids them.
      default: append_character(safe, character);
    }
  }
  return safe;
}

std::string style_element(std::string_view name, std::string_view authors_css) {
  std::string css(*find_asset(publish_assets(), name));
  char before = 0;
  for (const char byte : trim(authors_css)) {
    if (before == '<' && byte == '/') css += '\\';
    css += before = byte;
  }
  return fmt::format("<style>\n{}\n</style>", css);
}

Result<PictureData> read_sounds(const World& world, const Files& files) {
  PictureData data;
  for (const auto& [path, pos] : world.sounds) {
    const auto bytes = files.read(path, max_picture_bytes);
    if (!bytes) return error_at(world.files, pos, bytes.error().message, bytes.error().hint);
    const auto type = sound_type(*bytes);
    if (!type)
      return error_at(world.files, pos, fmt::format("'{}' is no Ogg, MP3 or WAV file", path),
                      "save it in one of those formats");
    data[path] = fmt::format("data:{};base64,{}", *type, import::to_base64(*bytes));
  }
  return data;
}

Result<PictureData> read_pictures(const World& world, const Files& files) {
  std::vector<std::optional<Picture>> pictures;
  for (const Place& place : world.places) pictures.push_back(place.picture);
  for (const Item& item : world.items) pictures.push_back(item.picture);
  PictureData data;
  for (const auto& picture : pictures) {
    if (!picture || data.contains(picture->path)) continue;
    auto address = data_address(files, picture->path);
    if (!address) return error_at(world.files, picture->pos, address.error().message, address.error().hint);
    data[picture->path] = *std::move(address);
  }
  return data;
}

}  // namespace faden::publish
