#include "publish/ifid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace faden::publish {

std::string make_ifid(std::uint64_t high, std::uint64_t low) {
  return fmt::format("{:08X}-{:04X}-4{:03X}-{:04X}-{:012X}", high >> 32U, (high >> 16U) & 0xFFFFU,
                     high & 0xFFFU, 0x8000U | (low >> 50U), low & 0xFFFF'FFFF'FFFFU);
}

std::string ifid_of(const World& world) {
  constexpr std::string_view form = "00000000-0000-0000-0000-000000000000";
  const auto fits = [](unsigned char byte, char wanted) {
    return wanted == '-' ? byte == '-' : std::isxdigit(byte) != 0;
  };
  if (!std::ranges::equal(world.id, form, fits)) return "";
  std::string ifid = world.id;
  for (char& digit : ifid) digit = static_cast<char>(std::toupper(digit));
  return ifid;
}

}  // namespace faden::publish
