#include "shell/save_store.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace faden {

Result<std::optional<std::string>> MemorySaves::read(const std::string& name) const {
  const auto found = saves_.find(name);
  return found == saves_.end() ? std::nullopt : std::optional(found->second);
}

Result<Done> MemorySaves::write(const std::string& name, std::string_view bytes) {
  std::erase(names_, name);
  names_.insert(names_.begin(), name);
  saves_[name] = bytes;
  return Done{};
}

std::optional<std::string> save_name(std::string_view typed) {
  typed = trim(typed);
  if (typed.size() > 2 && typed.starts_with('"') && typed.ends_with('"'))
    typed = typed.substr(1, typed.size() - 2);
  if (is_save_path(typed))
    return printable(typed) == typed ? std::optional(std::string(typed)) : std::nullopt;
  if (typed.empty() || typed.starts_with('.') || count_characters(typed) > max_save_name_characters) {
    return std::nullopt;
  }
  for (std::string_view rest = typed; !rest.empty();) {
    const char32_t character = pop_character(rest);
    const bool is_safe_mark = std::u32string_view(U" _-.").find(character) != std::u32string_view::npos;
    if (!is_safe_mark && !is_letter_or_digit(character)) return std::nullopt;
  }
  return lower_case(typed);
}

}  // namespace faden
