#pragma once

#include <optional>
#include <string_view>

namespace faden {

// The media type of an Ogg, MP3 or WAV file, by its first bytes.
constexpr std::optional<std::string_view> sound_type(std::string_view bytes) {
  if (bytes.starts_with("OggS")) return "audio/ogg";
  if (bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WAVE") return "audio/wav";
  const bool is_frame =
      bytes.size() >= 2 && bytes[0] == '\xff' && static_cast<unsigned char>(bytes[1]) >= 0xe0;
  if (is_frame || bytes.starts_with("ID3")) return "audio/mpeg";
  return std::nullopt;
}

}  // namespace faden
