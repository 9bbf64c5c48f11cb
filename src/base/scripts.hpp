#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// Where other scripts are typed or set differently from Latin.
namespace faden {

// The ASCII digit for one that another keyboard types, such as "２" or "٢". Any other character stays.
char32_t plain_digit(char32_t character);

// As `parse_integer`, with any keyboard's digits.
std::optional<std::int64_t> parse_typed_integer(std::string_view text);

// Removes from `word`, which has no blanks, all up to where a line may first end in it, and returns that.
// Chinese and Japanese have such places between most characters.
std::string_view pop_unbreakable(std::string_view& word);
bool may_break_between(char32_t before, char32_t after);

}  // namespace faden
