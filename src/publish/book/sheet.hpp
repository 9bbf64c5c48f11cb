#pragma once

#include <string>

#include "publish/book/draft.hpp"

namespace faden::publish {

// The reader's sheet, or nothing. It holds the marks and notes that are in use, so write all instructions
// first.
std::string write_sheet(Draft& draft);

}  // namespace faden::publish
