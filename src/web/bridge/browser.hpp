#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "faden/result.hpp"

#ifdef __wasm__
#define FADEN_IMPORT(name) [[clang::import_module("page"), clang::import_name(name)]]
#define FADEN_EXPORT(name) [[clang::export_name(name)]]
#else
#define FADEN_IMPORT(name)
#define FADEN_EXPORT(name)
#endif

// What the module asks of the page. page/engine.js answers.
namespace faden::web {

// The page's function of this name, applied to the texts. The error is what it threw.
Result<std::optional<std::string>> ask_page(std::string_view function, std::string_view first,
                                            std::string_view second = "");

// Where on its site the page lies.
std::string page_path();

}  // namespace faden::web
