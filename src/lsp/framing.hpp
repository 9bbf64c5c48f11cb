#pragma once

#include <istream>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "faden/result.hpp"

// The protocol's envelope: header lines, an empty line, and as many bytes as Content-Length says.
namespace faden::lsp {

// Nothing at the end of the input. After an error, the next call finds the next header.
std::optional<Result<std::string>> read_frame(std::istream& in);

void write_frame(std::ostream& out, std::string_view body);

}  // namespace faden::lsp
