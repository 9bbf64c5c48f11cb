#include "import/tiled.hpp"

#include <fmt/core.h>

#include "import/base64.hpp"
#include "import/decompress.hpp"
#include "web/bridge/browser.hpp"

// Takes the place of import/decompress.cpp and import/tiled_xml.cpp, whose libraries are not built for
// WebAssembly.
namespace faden::import::tiled {

Result<std::string> decompressed(std::string packed, std::string_view compression, std::size_t size) {
  if (compression.empty()) return packed;
  if (compression != "zlib" && compression != "gzip") {
    return Error{fmt::format("has the compression '{}', which the studio does not read", compression),
                 "in Tiled, set the tile layer format to CSV or zlib"};
  }
  const auto bytes = web::ask_page("inflate", to_base64(packed), std::to_string(size));
  if (!bytes || !*bytes) return Error{"has damaged zlib or gzip data"};
  return from_base64(**bytes).value_or("");
}

Result<Map> read_xml(std::string_view /*bytes*/) {
  return Error{"the studio does not read Tiled's XML", "in Tiled, save the map as JSON (.tmj)"};
}

Part read_xml_part(std::string_view /*bytes*/) { return {}; }

}  // namespace faden::import::tiled
