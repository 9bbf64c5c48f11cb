#pragma once

#include <string>
#include <string_view>

#include "faden/result.hpp"

// All that needs Unicode's tables.
namespace faden {

// Checks that the bytes are UTF-8, and gives them composed (NFC), with "\n" for every kind of line end.
// A byte-order mark stays: readers treat it as white space.
Result<std::string> decode_text(std::string_view bytes);

// The following take text that has passed `decode_text`.

// For comparing an author's names: case is ignored, accents are not.
std::string fold_name(std::string_view text);

// For comparing a player's words: case and accents are ignored, so "Łódź" gives "lodz".
std::string fold_word(std::string_view text);

char32_t to_lower(char32_t character);
char32_t to_upper(char32_t character);

// Letters of any script, with their marks and digits.
bool is_letter_or_digit(char32_t character);

// The terminal cells that a character fills: 0, 1 or 2.
int cell_width(char32_t character);

}  // namespace faden
