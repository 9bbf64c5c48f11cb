#include "compile/sounds.hpp"

#include "base/text.hpp"
#include "compile/paths.hpp"

namespace faden::compiler {
namespace {

// Its index in `World::sounds`.
int read_sound_file(Compilation& c, Tokens& tokens) {
  static constexpr std::array<std::string_view, 3> endings{"ogg", "mp3", "wav"};
  const SourcePos pos = tokens.peek().pos;
  const std::string path = expect_path(c, tokens).value_or("");
  if (!is_among(lower_case(path.substr(path.rfind('.') + 1)), endings))
    tokens.fail(pos, "a sound must be an Ogg, MP3 or WAV file", "end its name in .ogg, .mp3 or .wav");
  std::vector<Sound>& sounds = c.world.sounds;
  const auto index = std::ranges::find(sounds, path, &Sound::path) - sounds.begin();
  if (index == std::ssize(sounds)) sounds.push_back({path, pos});
  return static_cast<int>(index);
}

}  // namespace

StmtId read_sound(Compilation& c, Tokens& tokens) {
  return c.code.narrate(c.code.tell({Tell::sound, read_sound_file(c, tokens)}));
}

StmtId read_music(Compilation& c, Tokens& tokens) {
  World& world = c.world;
  if (!world.music)
    world.music = world.variables.add(
        {.name = "music", .role = VarRole::system, .type = VarType::list, .is_fact = false, .values = {""}});
  const int value = tokens.accept("off") ? 0 : read_sound_file(c, tokens) + 1;
  Variable& music = world.variables[*world.music];
  for (; music.high < value; ++music.high) music.values.push_back(world.sounds[music.high].path);
  return c.code.narrate(c.code.assign(*world.music, c.code.constant(value)));
}

}  // namespace faden::compiler
