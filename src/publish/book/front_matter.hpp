#pragma once

#include <string>

#include "publish/book/draft.hpp"

namespace faden::publish {

// The title page, the rules and the reader's sheet. They hold only what the sections need, so write those
// first.
std::string write_front_matter(Draft& draft);

}  // namespace faden::publish
