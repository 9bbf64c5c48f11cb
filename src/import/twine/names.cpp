#include "import/twine/names.hpp"

#include <set>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace faden::twine {
namespace {

std::string identifier_like(std::string_view words) {
  std::string name;
  bool is_apart = false;
  char32_t before = ' ';
  for (std::string_view rest = first_characters(words, 60); !rest.empty();) {
    const char32_t character = pop_character(rest);
    const bool starts_word = to_lower(character) != character && to_upper(before) != before;
    before = character;
    if (is_letter_or_digit(character)) {
      if ((is_apart || starts_word) && !name.empty()) name += '_';
      append_character(name, to_lower(character));
      is_apart = false;
    } else if (character != '\'' && character != U'’') {
      is_apart = true;
    }
  }
  return name;
}

bool has_meaning(const std::string& name) {
  static const std::set<std::string_view> words{
      "true", "false",  "not",  "and",     "or",   "if",    "in",    "is",  "has", "sees", "visited",
      "dark", "player", "here", "nowhere", "self", "noun1", "noun2", "min", "max", "else", "elif"};
  const bool is_like_dice = name.find_first_not_of("0123456789d") == std::string::npos && name.size() > 1 &&
                            name.find('d') != std::string::npos && name.back() != 'd';
  return is_like_dice || words.contains(name);
}

bool is_numeral(const std::string& name) { return name.find_first_not_of("0123456789") == std::string::npos; }

}  // namespace

std::string Names::unique(const std::string& name) {
  std::string candidate = has_meaning(name) ? name + "_" : name;
  while (!uses_.emplace(fold_name(candidate), 1).second) {
    candidate = name + "_" + std::to_string(++uses_.try_emplace(fold_name(name), 1).first->second);
  }
  return candidate;
}

std::string Names::claim(std::string_view words, std::string_view if_none) {
  const std::string name = identifier_like(words);
  // In prose, {end} closes an {if}.
  if (name == "end") return unique("end_");
  return unique(is_numeral(name) ? std::string(if_none) + (name.empty() ? "" : "_") + name : name);
}

std::string Names::claim_for_passage(std::string_view words) {
  const std::string name = identifier_like(words);
  const bool is_plain_number = !name.empty() && name.size() < 9 && name.front() != '0';
  return is_numeral(name) && !is_plain_number ? claim(words, "passage") : unique(name);
}

std::string escaped_text(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '\\' || c == '{' || c == '*') result += '\\';
    result += c;
  }
  return result;
}

std::string plain_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : printable(first_characters(text, 2000))) {
    if (c == '\\' || c == '"' || c == '\n') result += '\\';
    result += c == '\n' ? 'n' : c;
  }
  return result + '"';
}

}  // namespace faden::twine
