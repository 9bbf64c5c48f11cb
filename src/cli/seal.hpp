#pragma once

#include <string>
#include <string_view>

// A seal says that faden wrote a file as a certain kind of output, such as "map". It holds a hash of the
// rest, so any edit breaks it.
namespace faden::cli {

// With the seal inside, where the format has room for a comment: in HTML, XML, DOT and PNG.
std::string sealed(std::string bytes, std::string_view kind);

// Plain text has no room, so its seal is an attribute of the file, if the file system keeps those.
void seal_plain_file(const std::string& path, std::string_view bytes, std::string_view kind);

// `bytes` are those of the file.
bool has_seal(const std::string& path, std::string_view bytes, std::string_view kind);

}  // namespace faden::cli
