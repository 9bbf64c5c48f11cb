#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "base/text.hpp"
#include "import/base64.hpp"
#include "import/decompress.hpp"
#include "import/tiled.hpp"

// Messages here go on from "the layer 'name' ".
namespace faden::import::tiled {
namespace {

using Tiles = std::vector<std::uint32_t>;

Result<Tiles> tiles_of_base64(std::string_view text, std::string_view compression, std::size_t count) {
  auto packed = from_base64(text);
  if (!packed) return Error{"has damaged base64 data"};
  const auto bytes = decompressed(*std::move(packed), compression, 4 * count);
  if (!bytes) return bytes.error();
  Tiles tiles(bytes->size() / 4);
  for (std::size_t i = 0; i < 4 * tiles.size(); ++i) {
    tiles[i / 4] |= std::uint32_t{static_cast<unsigned char>((*bytes)[i])} << (i % 4 * 8);
  }
  return tiles;
}

Result<Tiles> tiles_of_csv(std::string_view text) {
  Tiles tiles;
  for (text = trim(text); !text.empty();) {
    const std::string_view field = text.substr(0, text.find(','));
    const auto tile = parse_integer(trim(field));
    if (!tile || *tile < 0 || *tile > std::numeric_limits<std::uint32_t>::max()) {
      return Error{
          fmt::format("has something that is not a tile's number as its entry {}", tiles.size() + 1)};
    }
    tiles.push_back(static_cast<std::uint32_t>(*tile));
    text.remove_prefix(std::min(field.size() + 1, text.size()));
  }
  return tiles;
}

Result<Tiles> decoded(const Layer& layer, const Chunk& chunk, std::size_t count) {
  if (layer.encoding.empty()) return chunk.listed;
  if (layer.encoding == "csv") return tiles_of_csv(chunk.text);
  if (layer.encoding == "base64") return tiles_of_base64(chunk.text, layer.compression, count);
  return Error{fmt::format("has the unknown encoding '{}'", layer.encoding), "csv and base64 are read"};
}

}  // namespace

Result<Tiles> unpack(const Layer& layer, const Chunk& chunk) {
  const auto count = static_cast<std::size_t>(chunk.width * chunk.height);
  Result<Tiles> tiles = decoded(layer, chunk, count);
  if (tiles && tiles->size() == count) return tiles;
  Error error =
      tiles
          ? Error{fmt::format("has {} tiles where {}x{} should be", tiles->size(), chunk.width, chunk.height)}
          : tiles.error();
  error.message = fmt::format("the layer '{}' {}", layer.name, error.message);
  return error;
}

}  // namespace faden::import::tiled
