#pragma once

#include <span>
#include <string_view>

namespace faden::fuzz {

// Gives any bytes to one of faden's readers, and goes on with what it makes of them. It aborts where a
// promise is broken, and returns whether the bytes were accepted. The working folder must be the project's
// root.
struct Reader {
  std::string_view name;
  bool (*read)(std::string_view bytes);
};

std::span<const Reader> readers();

}  // namespace faden::fuzz
