#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Small tools for text that has passed `decode_text`.
namespace faden {

// Removes the first character from `text`, which must not be empty, and returns it.
char32_t pop_character(std::string_view& text);
void append_character(std::string& text, char32_t character);
int count_characters(std::string_view text);
std::string_view first_characters(std::string_view text, int count);

// Blanks of any width, line ends and the byte-order mark.
bool is_space(char32_t character);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_words(std::string_view text);
std::string join(std::span<const std::string> parts, std::string_view separator);

std::string lower_case(std::string_view text);
std::string capitalized(std::string_view text);
int text_width(std::string_view text);

// Without the control codes that would steer a terminal. Line ends stay, and a tab becomes a blank.
std::string printable(std::string_view text);

// The whole text as a number, or nothing.
std::optional<std::int64_t> parse_integer(std::string_view text);

// The candidate that `word` most likely misspells, if one is close enough.
std::optional<std::string> closest_word(std::string_view word, std::span<const std::string> candidates);

}  // namespace faden
