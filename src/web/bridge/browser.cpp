#include "web/bridge/browser.hpp"

extern "C" {
// Gives the size of the answer; -1 for none; or -2 less the size of an error's message.
FADEN_IMPORT("ask")
int page_ask(const char* function, std::size_t function_size, const char* first, std::size_t first_size,
             const char* second, std::size_t second_size);
// Copies that answer or message.
FADEN_IMPORT("take") void page_take(char* bytes);
}

namespace faden::web {

Result<std::optional<std::string>> ask_page(std::string_view function, std::string_view first,
                                            std::string_view second) {
  const int size =
      page_ask(function.data(), function.size(), first.data(), first.size(), second.data(), second.size());
  if (size == -1) return std::optional<std::string>();
  std::string answer(static_cast<std::size_t>(size < 0 ? -2 - size : size), '\0');
  page_take(answer.data());
  if (size < 0) return Error{std::move(answer)};
  return std::optional(std::move(answer));
}

std::string page_path() {
  const auto path = ask_page("path", "");
  return path ? path->value_or("") : "";
}

}  // namespace faden::web
