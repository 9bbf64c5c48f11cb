#pragma once

#include <string>
#include <string_view>

// A document is known by its absolute path. One that is no local file, such as "untitled:1", keeps its URI.
namespace faden::lsp {

std::string path_of_uri(std::string_view uri);
std::string uri_of_path(std::string_view path);

// With its last "/". Empty for what is no local file.
std::string folder_of(std::string_view path);

}  // namespace faden::lsp
