#pragma once

#include <string>

#include "publish/page.hpp"

// The parts of faden that run in a browser. They are built beside the program.
namespace faden::publish {

// Deflated, and in base64.
Result<std::string> packed_module(const std::string& file);
Result<PageModules> read_page_modules();

// The studio as one file.
Result<std::string> write_studio();

}  // namespace faden::publish
