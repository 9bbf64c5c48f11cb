#include "lsp/uri.hpp"

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <filesystem>

#include "base/text.hpp"

namespace faden::lsp {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += is_escape ? static_cast<char>(byte) : text[at];
    if (is_escape) at += 2;
  }
  return decoded;
}

}  // namespace

std::string path_of_uri(std::string_view uri) {
  for (const std::string_view root : {"file://localhost/", "file:///", "file:/"}) {
    if (lower_case(uri.substr(0, root.size())) != root) continue;
    const std::string_view path = uri.substr(root.size() - 1);
    if (root == "file:/" && path.starts_with("//")) break;  // It names another host.
    return std::filesystem::path(percent_decoded(path)).lexically_normal();
  }
  return std::string(uri);
}

std::string uri_of_path(std::string_view path) {
  if (!path.starts_with('/')) return std::string(path);
  std::string uri = "file://";
  for (const char sign : path) {
    const auto byte = static_cast<unsigned char>(sign);
    if ((byte < 0x80 && std::isalnum(byte) != 0) || std::string_view("/-._~").find(sign) != std::string::npos)
      uri += sign;
    else
      uri += fmt::format("%{:02X}", byte);
  }
  return uri;
}

std::string folder_of(std::string_view path) {
  return std::string(path.starts_with('/') ? path.substr(0, path.rfind('/') + 1) : "");
}

}  // namespace faden::lsp
