#include "window/speaker.hpp"

#include <utility>

#include "base/sound_type.hpp"

namespace faden::front {
namespace {

Error unplayable(const std::string& path, const std::string& why) {
  return {"cannot play '" + path + "': " + why};
}

SDL_RWops* as_file(const std::string& bytes) {
  return SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace

Speaker::~Speaker() {
  music_.reset();
  chunks_.clear();
  if (!is_open_) return;
  Mix_CloseAudio();
  Mix_Quit();
}

Result<Done> Speaker::play(const shell::Audio& audio) {
  Result<Done> result = Done{};
  if (audio.music != music_path_) result = change_music(audio.music);
  if (audio.sounds.empty() || std::exchange(cue_, audio.cue) == audio.cue) return result;
  for (const std::string& path : audio.sounds) {
    if (auto played = play_sound(path); !played) result = std::move(played);
  }
  return result;
}

Result<std::string> Speaker::prepare(const std::string& path) {
  constexpr int rate = 44'100;
  constexpr int buffered_samples = 2048;
  Result<std::string> bytes = read_(path);
  if (!bytes) return bytes;
  // SDL_mixer knows more formats, which a browser would not play.
  if (!sound_type(*bytes)) return unplayable(path, "it is no Ogg, MP3 or WAV file");
  is_open_ = is_open_ || Mix_OpenAudio(rate, MIX_DEFAULT_FORMAT, 2, buffered_samples) == 0;
  if (!is_open_) return unplayable(path, SDL_GetError());
  return bytes;
}

Result<Done> Speaker::change_music(const std::string& path) {
  music_.reset();
  music_path_ = path;
  if (path.empty()) return Done{};
  Result<std::string> bytes = prepare(path);
  if (!bytes) return bytes.error();
  music_bytes_ = *std::move(bytes);
  music_.reset(Mix_LoadMUS_RW(as_file(music_bytes_), 1));
  if (!music_ || Mix_PlayMusic(music_.get(), -1) != 0) return unplayable(path, SDL_GetError());
  return Done{};
}

Result<Done> Speaker::play_sound(const std::string& path) {
  const Result<std::string> bytes = prepare(path);
  if (!bytes) return bytes.error();
  std::unique_ptr<Mix_Chunk, Release> chunk(Mix_LoadWAV_RW(as_file(*bytes), 1));
  if (!chunk) return unplayable(path, SDL_GetError());
  // With every channel busy, one more would not be heard anyway.
  if (const int channel = Mix_PlayChannel(-1, chunk.get(), 0); channel >= 0)
    chunks_[channel] = std::move(chunk);
  return Done{};
}

}  // namespace faden::front
