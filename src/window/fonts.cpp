#include "window/fonts.hpp"

#include <fontconfig/fontconfig.h>

namespace faden::front {
namespace {

// The menus need arrows and hearts, and Polish letters.
std::string pattern_for(const Pen& pen) {
  std::string pattern = "sans-serif:charset=142 2190-2193 25b8 2661 2665";
  if (pen.face == Face::prose || pen.face == Face::heading) pattern = "serif:charset=142";
  if (pen.face == Face::fixed) pattern = "monospace";
  return pattern + ":scalable=true" + (pen.bold ? ":bold" : "") + (pen.italic ? ":italic" : "");
}

}  // namespace

Fonts::File Fonts::find_file(const std::string& pattern) {
  using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(pattern.c_str())), FcPatternDestroy);
  if (!wanted) return {};
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
  FcChar8* path = nullptr;
  if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &path) != FcResultMatch) return {};
  File file{reinterpret_cast<const char*>(path)};
  FcPatternGetInteger(found.get(), FC_INDEX, 0, &file.index);
  return file;
}

Fonts::Font& Fonts::font_for(const Pen& pen, int pixels) {
  const auto [font, is_new] = fonts_.try_emplace({pen.face, pen.bold, pen.italic, pixels});
  if (is_new) {
    const auto [file, is_unknown] = files_.try_emplace(pattern_for(pen));
    if (is_unknown) file->second = find_file(file->first);
    font->second.handle.reset(TTF_OpenFontIndex(file->second.path.c_str(), pixels, file->second.index));
    if (font->second.handle) TTF_SetFontHinting(font->second.handle.get(), TTF_HINTING_LIGHT);
  }
  return font->second;
}

int Fonts::width(std::string_view text, const Pen& pen, int pixels) {
  Font& font = font_for(pen, pixels);
  const auto [known, is_new] = font.widths.try_emplace(std::string(text));
  if (is_new && font.handle) TTF_SizeUTF8(font.handle.get(), known->first.c_str(), &known->second, nullptr);
  return known->second;
}

void Fonts::write(Point at, std::string_view text, const Pen& pen, int pixels, Rgb colour) {
  Font& font = font_for(pen, pixels);
  if (text.empty() || !font.handle) return;
  const auto [known, is_new] = font.textures.try_emplace(std::string(text));
  if (is_new) {
    const Owned<SDL_Surface> white(
        TTF_RenderUTF8_Blended(font.handle.get(), known->first.c_str(), {255, 255, 255, 255}));
    if (white) known->second.reset(SDL_CreateTextureFromSurface(renderer_, white.get()));
  }
  SDL_Texture* texture = known->second.get();
  SDL_Rect place{at.x, at.y + pixels * 35 / 100 - TTF_FontAscent(font.handle.get())};
  if (SDL_QueryTexture(texture, nullptr, nullptr, &place.w, &place.h) != 0) return;
  SDL_SetTextureColorMod(texture, colour.red, colour.green, colour.blue);
  SDL_RenderCopy(renderer_, texture, nullptr, &place);
}

void Fonts::forget_if_crowded() {
  if (fonts_.size() > 40) fonts_.clear();
  for (auto& [style, font] : fonts_) {
    if (font.textures.size() > 300) font.textures.clear();
    if (font.widths.size() > 20'000) font.widths.clear();
  }
}

}  // namespace faden::front
