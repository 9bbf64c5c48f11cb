#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <vector>

#include "base/ids.hpp"
#include "faden/result.hpp"

namespace faden {

enum class FileId : int {};

struct SourcePos {
  FileId file{};
  int line = 0;    // from 1; 0 for what no author wrote
  int column = 0;  // in characters, from 1
  auto operator<=>(const SourcePos&) const = default;
};

using Errors = std::vector<Error>;

// "file:line:column: message", then the source line with a mark under the column, then the hint.
// The result is safe to print, and ends with a line end.
std::string format_error(const Error& error);

// The same error, said of this file.
Error in_file(Error error, std::string_view file);

}  // namespace faden
