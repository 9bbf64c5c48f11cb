#include "cli/seal.hpp"

#include <fmt/core.h>
#include <sys/xattr.h>
#include <zlib.h>

#include "base/hash.hpp"

namespace faden::cli {
namespace {

constexpr const char* seal_attribute = "user.faden";

std::string seal_text(std::string_view bytes, std::string_view kind) {
  return fmt::format("faden {} {:016x}", kind, stable_hash(bytes));
}

std::string big_endian(std::uint64_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
          static_cast<char>(number)};
}

std::string png_comment(const std::string& text) {
  const std::string chunk = "tEXtComment" + ('\0' + text);
  return big_endian(chunk.size() - 4) + chunk +
         big_endian(crc32(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()));
}

// What is put into a file of this format, and how many bytes follow it. Empty for plain text.
struct Insert {
  std::string bytes;
  std::size_t before_end = 0;
};

Insert insert_for(std::string_view bytes, std::string_view kind) {
  constexpr std::size_t png_end_chunk = 12;
  const std::string text = seal_text(bytes, kind);
  if (bytes.starts_with("\x89PNG") && bytes.size() > png_end_chunk) return {png_comment(text), png_end_chunk};
  if (bytes.starts_with('<')) return {fmt::format("<!-- {} -->\n", text)};
  if (bytes.starts_with("digraph")) return {fmt::format("// {}\n", text)};
  return {};
}

}  // namespace

std::string sealed(std::string bytes, std::string_view kind) {
  const Insert insert = insert_for(bytes, kind);
  bytes.insert(bytes.size() - insert.before_end, insert.bytes);
  return bytes;
}

void seal_plain_file(const std::string& path, std::string_view bytes, std::string_view kind) {
  if (!insert_for(bytes, kind).bytes.empty()) return;
  const std::string text = seal_text(bytes, kind);
  ::setxattr(path.c_str(), seal_attribute, text.data(), text.size(), 0);
}

bool has_seal(const std::string& path, std::string_view bytes, std::string_view kind) {
  const Insert insert = insert_for(bytes, kind);  // Its size does not depend on the hash.
  if (insert.bytes.empty()) {
    const std::string wanted = seal_text(bytes, kind);
    std::string found(wanted.size(), '\0');
    return ::getxattr(path.c_str(), seal_attribute, found.data(), found.size()) > 0 && found == wanted;
  }
  const std::size_t tail = insert.bytes.size() + insert.before_end;
  if (bytes.size() < tail) return false;
  std::string rest(bytes);
  rest.erase(bytes.size() - tail, insert.bytes.size());
  return sealed(std::move(rest), kind) == bytes;
}

}  // namespace faden::cli
