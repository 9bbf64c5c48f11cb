#include "cli/command.hpp"

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <random>

#include "base/source.hpp"
#include "base/text.hpp"

namespace faden::cli {

std::vector<std::string> Arguments::texts(std::string_view name) const {
  const auto found = given.find(name);
  return found == given.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::string> Arguments::text(std::string_view name) const {
  const auto all = texts(name);
  return all.empty() ? std::nullopt : std::optional(all.back());
}

std::optional<std::int64_t> Arguments::integer(std::string_view name) const {
  return parse_integer(text(name).value_or(""));
}

std::optional<double> Arguments::real(std::string_view name) const {
  const auto value = text(name);
  return value ? std::optional(std::strtod(value->c_str(), nullptr)) : std::nullopt;
}

Option suggesting(std::vector<std::string> words, Option option) {
  option.suggestions = std::move(words);
  return option;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char byte) {
    return byte >= 0x80 || std::isalnum(byte) != 0 || byte == '.' || byte == '/' || byte == '-' ||
           byte == '_';
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char byte : text) word += byte == '\'' ? std::string(R"('\'')") : std::string(1, byte);
  return word + "'";
}

Exit fail(const Error& error) {
  std::fputs(format_error(error).c_str(), stderr);
  return Exit::bad_input;
}

std::uint64_t seed_of(const Arguments& arguments) {
  const auto seed = arguments.integer("--seed");
  return seed ? static_cast<std::uint64_t>(*seed) : std::random_device{}();
}

}  // namespace faden::cli
