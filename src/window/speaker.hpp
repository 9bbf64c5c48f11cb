#pragma once

#include <SDL_mixer.h>

#include <map>
#include <memory>
#include <string>

#include "front/screen/window_module.hpp"

namespace faden::front {

// Plays a story's music and sounds. It opens the audio device only when there is something to hear.
class Speaker {
 public:
  explicit Speaker(PictureReader read) : read_(std::move(read)) {}
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  // What fails is reported once, and not tried again until it is asked for anew.
  Result<Done> play(const shell::Audio& audio);

 private:
  struct Release {
    void operator()(Mix_Music* music) const { Mix_FreeMusic(music); }
    void operator()(Mix_Chunk* chunk) const { Mix_FreeChunk(chunk); }
  };

  Result<std::string> prepare(const std::string& path);
  Result<Done> change_music(const std::string& path);
  Result<Done> play_sound(const std::string& path);

  PictureReader read_;
  bool is_open_ = false;
  int cue_ = 0;
  std::string music_path_;
  std::string music_bytes_;  // the mixer reads them while it plays
  std::unique_ptr<Mix_Music, Release> music_;
  std::map<int, std::unique_ptr<Mix_Chunk, Release>> chunks_;  // by channel
};

}  // namespace faden::front
