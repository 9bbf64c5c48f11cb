#include "publish/modules.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include "host/disk.hpp"
#include "host/program_parts.hpp"
#include "import/base64.hpp"

namespace faden::publish {
namespace {

constexpr std::size_t max_part_bytes = std::size_t{32} << 20U;

std::string deflated(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
           bytes.size());
  packed.resize(size);
  return packed;
}

}  // namespace

Result<std::string> packed_module(const std::string& file) {
  const auto path = program_part(file);
  if (!path) {
    return Error{
        fmt::format("this faden cannot write web pages, as {} is missing", file),
        "install clang-19, lld-19, libc++-19-dev-wasm32, libclang-rt-19-dev-wasm32 and wasi-libc, and "
        "build the target faden_web; './run export' does both"};
  }
  const auto bytes = read_file(*path, max_part_bytes);
  return bytes ? import::to_base64(deflated(*bytes)) : bytes;
}

Result<PageModules> read_page_modules() {
  const auto engine = packed_module("faden-web.wasm");
  if (!engine) return engine.error();
  const auto hints = packed_module("faden-hints.wasm");
  if (!hints) return hints.error();
  return PageModules{*engine, *hints};
}

Result<std::string> write_studio() {
  const auto path = program_part("faden-studio.part");
  if (!path || !program_part("faden-studio.wasm")) {
    return Error{
        "this faden was built without the studio",
        "run 'tools/install web' and 'tools/install-npm', and build again; './run studio' does all that"};
  }
  auto html = read_file(*path, max_part_bytes);
  if (!html) return html;
  for (const char* name : {"studio", "web", "hints"}) {
    auto packed = packed_module(fmt::format("faden-{}.wasm", name));
    if (!packed) return packed;
    *html += fmt::format("<script id=\"{}-module\" type=\"application/octet-stream\">{}</script>\n", name,
                         *packed);
  }
  return *html + "</html>\n";
}

}  // namespace faden::publish
