#include "import/decompress.hpp"

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

namespace faden::import::tiled {
namespace {

Error unpacks_too_far(std::size_t size) {
  return {fmt::format("unpacks to more than the {} bytes that its size allows", size)};
}

// Neither of these unpacks more than `size` bytes, whatever the data claims.
Result<std::string> inflated(std::string_view packed, std::size_t size) {
  std::string bytes(size + 1, '\0');
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(bytes.size());
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  const bool whole =
      inflateInit2(&stream, zlib_or_gzip) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  bytes.resize(stream.total_out);
  inflateEnd(&stream);
  if (bytes.size() > size) return unpacks_too_far(size);
  if (!whole) return Error{"has damaged zlib or gzip data"};
  return bytes;
}

Result<std::string> zstd_unpacked(std::string_view packed, std::size_t size) {
  std::string bytes(size, '\0');
  const std::size_t length = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
  if (ZSTD_getErrorCode(length) == ZSTD_error_dstSize_tooSmall) return unpacks_too_far(size);
  if (ZSTD_isError(length) != 0) return Error{"has damaged zstd data"};
  bytes.resize(length);
  return bytes;
}

}  // namespace

Result<std::string> decompressed(std::string packed, std::string_view compression, std::size_t size) {
  if (compression.empty()) return packed;
  if (compression == "zlib" || compression == "gzip") return inflated(packed, size);
  if (compression == "zstd") return zstd_unpacked(packed, size);
  return Error{fmt::format("has the unknown compression '{}'", compression), "zlib, gzip and zstd are read"};
}

}  // namespace faden::import::tiled
