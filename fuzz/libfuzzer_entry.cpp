// What libFuzzer calls. $FADEN_READER names the reader.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "play_on.hpp"
#include "readers.hpp"

namespace faden::fuzz {
namespace {

const Reader& chosen_reader() {
  const char* name = std::getenv("FADEN_READER");
  const auto found = std::ranges::find(readers(), name != nullptr ? name : "", &Reader::name);
  require(found != readers().end(), "$FADEN_READER names a reader");
  return *found;
}

}  // namespace
}  // namespace faden::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const faden::fuzz::Reader& reader = faden::fuzz::chosen_reader();
  reader.read({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
