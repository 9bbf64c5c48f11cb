#include "base/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "base/text.hpp"

namespace faden {
namespace {

std::optional<std::string> map_text(std::string_view text, int options,
                                    utf8proc_custom_func custom = nullptr) {
  utf8proc_uint8_t* mapped = nullptr;
  const auto length = utf8proc_map_custom(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                          static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                                          static_cast<utf8proc_option_t>(options), custom, nullptr);
  if (length < 0) return std::nullopt;
  std::string result(reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(length));
  std::free(mapped);
  return result;
}

// The stroke of "ł" is no combining mark, so stripping marks leaves it.
utf8proc_int32_t without_stroke(utf8proc_int32_t character, void* /*unused*/) {
  return character == U'ł' || character == U'Ł' ? 'l' : character;
}

// Most text is, and utf8proc would take four times its size in memory to find nothing to do.
bool is_ascii_with_plain_line_ends(std::string_view bytes) {
  return std::ranges::all_of(bytes,
                             [](unsigned char byte) { return byte > 0 && byte < 0x80 && byte != '\r'; });
}

// utf8proc sorts the marks on a letter in a time that grows with the square of their number.
constexpr int max_marks_in_a_row = 255;

bool heaps_up_marks(std::string_view bytes) {
  for (int marks = 0; !bytes.empty();) {
    const char32_t character = pop_character(bytes);
    const utf8proc_property_t& kind = *utf8proc_get_property(static_cast<utf8proc_int32_t>(character));
    const bool is_mark = kind.category >= UTF8PROC_CATEGORY_MN && kind.category <= UTF8PROC_CATEGORY_ME;
    if (is_mark && ++marks > max_marks_in_a_row) return true;
    if (!is_mark && !kind.ignorable) marks = 0;
  }
  return false;
}

// At the first byte that is none of a character.
Error not_utf8(std::string_view bytes) {
  Error error{"this is not UTF-8 text", "save it with the encoding UTF-8", "", 1, 1};
  for (utf8proc_int32_t character = 0; !bytes.empty();) {
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                         std::ssize(bytes), &character);
    if (length < 0 || character == 0) break;
    const bool ends_line = character == '\n' || (character == '\r' && !bytes.starts_with("\r\n"));
    error.line += ends_line ? 1 : 0;
    error.column = ends_line ? 1 : error.column + 1;
    bytes.remove_prefix(static_cast<std::size_t>(length));
  }
  return error;
}

constexpr int folding = UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;

}  // namespace

Result<std::string> decode_text(std::string_view bytes) {
  if (is_ascii_with_plain_line_ends(bytes)) return std::string(bytes);
  if (heaps_up_marks(bytes))
    return Error{"this text has more than " + std::to_string(max_marks_in_a_row) + " accents on one letter"};
  auto text = map_text(bytes, UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_NLF2LF);
  if (!text || text->find('\0') != std::string::npos) return not_utf8(bytes);
  return *std::move(text);
}

std::string fold_name(std::string_view text) { return map_text(text, folding).value_or(""); }

std::string fold_word(std::string_view text) {
  return map_text(text, folding | UTF8PROC_STRIPMARK, without_stroke).value_or("");
}

char32_t to_lower(char32_t character) { return utf8proc_tolower(static_cast<utf8proc_int32_t>(character)); }

char32_t to_upper(char32_t character) { return utf8proc_toupper(static_cast<utf8proc_int32_t>(character)); }

bool is_letter_or_digit(char32_t character) {
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(character));
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND;
}

int cell_width(char32_t character) { return utf8proc_charwidth(static_cast<utf8proc_int32_t>(character)); }

}  // namespace faden
