#pragma once

#include <string>

#include "publish/book/draft.hpp"

// How to play, as HTML.
namespace faden::publish {

// The `every turn` and `whenever` blocks, and when to run them. Empty if there are none.
std::string write_checks(Draft& draft);

// The list of the pages, and how to open them. Empty if there are none.
std::string write_page_rules(Draft& draft);

// The rules that the draft has come to need, so write all else first.
std::string write_general_rules(const Draft& draft);

}  // namespace faden::publish
