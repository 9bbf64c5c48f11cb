#include "window/picture_size.hpp"

#include <algorithm>
#include <cstdlib>

namespace faden::front {
namespace {

// 0 beyond the end.
std::int64_t byte_at(std::string_view bytes, std::size_t at) {
  return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
}

std::int64_t big_endian(std::string_view bytes, std::size_t at, int length) {
  std::int64_t value = 0;
  for (int index = 0; index < length; ++index) value = value * 256 + byte_at(bytes, at + index);
  return value;
}

std::int64_t little_endian(std::string_view bytes, std::size_t at, int length) {
  std::int64_t value = 0;
  for (int index = length - 1; index >= 0; --index) value = value * 256 + byte_at(bytes, at + index);
  return value;
}

std::int64_t bmp_side(std::string_view bytes) {
  constexpr int oldest_header = 12;
  if (little_endian(bytes, 14, 4) == oldest_header)
    return std::max(little_endian(bytes, 18, 2), little_endian(bytes, 20, 2));
  const std::int64_t height = static_cast<std::int32_t>(little_endian(bytes, 22, 4));  // below 0 if top-down
  return std::max(little_endian(bytes, 18, 4), std::abs(height));
}

// The size is in the first segment that starts a frame.
std::int64_t jpeg_side(std::string_view bytes) {
  for (std::size_t at = 2; byte_at(bytes, at) == 0xFF;) {
    const std::int64_t marker = byte_at(bytes, at + 1);
    if (marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC)
      return std::max(big_endian(bytes, at + 5, 2), big_endian(bytes, at + 7, 2));
    at += marker == 0xFF ? 1 : 2 + big_endian(bytes, at + 2, 2);
  }
  return 0;
}

}  // namespace

std::int64_t declared_side(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return std::max(big_endian(bytes, 16, 4), big_endian(bytes, 20, 4));
  return bytes.starts_with("BM") ? bmp_side(bytes) : jpeg_side(bytes);
}

}  // namespace faden::front
