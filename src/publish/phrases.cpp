#include "publish/phrases.hpp"

#include <fmt/args.h>

#include "base/key_values.hpp"

namespace faden::publish {

Phrases::Phrases(std::string_view language) {
  const auto file = find_asset(publish_assets(), std::string(language) + ".txt");
  table_ = read_key_values(file.value_or(*find_asset(publish_assets(), "en.txt")));
}

std::string Phrases::operator()(std::string_view key, std::initializer_list<std::string_view> values) const {
  fmt::dynamic_format_arg_store<fmt::format_context> arguments;
  arguments.push_back("");  // Translators count from 1.
  for (const std::string_view value : values) arguments.push_back(value);
  return fmt::vformat(table_.at(key), arguments);
}

}  // namespace faden::publish
