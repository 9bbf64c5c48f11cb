#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace faden {

// A file that is built into the program by `faden_embed`.
struct Asset {
  std::string_view name;
  std::string_view bytes;
};

inline std::optional<std::string_view> find_asset(std::span<const Asset> assets, std::string_view name) {
  for (const Asset& asset : assets) {
    if (asset.name == name) return asset.bytes;
  }
  return std::nullopt;
}

}  // namespace faden
