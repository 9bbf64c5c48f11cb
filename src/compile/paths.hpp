#pragma once

#include "compile/compilation.hpp"

// The files that a story names.
namespace faden::compiler {

// `picture "f.png" …`, after the keyword.
std::optional<Picture> read_picture(Compilation& c, Tokens& tokens);
// A path in quotes, made plain.
std::optional<std::string> expect_path(Compilation& c, Tokens& tokens);

}  // namespace faden::compiler
