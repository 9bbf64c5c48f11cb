#include "import/map_file.hpp"

#include "base/text.hpp"

namespace faden::import {
namespace {

std::string extension_of(std::string_view name) {
  const auto dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : lower_case(name.substr(dot + 1));
}

}  // namespace

bool is_map_file(std::string_view name) {
  const std::string extension = extension_of(name);
  for (const std::string_view known : {"txt", "map", "tmx", "tmj", "json"}) {
    if (extension == known) return true;
  }
  return false;
}

}  // namespace faden::import
