#include "shell/screens/labels.hpp"

#include <array>
#include <cassert>

#include "base/asset.hpp"
#include "base/key_values.hpp"
#include "shell/shell.hpp"

namespace faden {
std::span<const Asset> label_files();
}

namespace faden::shell {

const std::map<std::string_view, LabelTable>& label_tables() {
  static const auto tables = [] {
    std::map<std::string_view, LabelTable> read;
    for (const Asset& file : label_files())
      read[file.name.substr(0, file.name.find('.'))] = read_key_values(file.bytes);
    return read;
  }();
  return tables;
}

std::string language_of_locale(std::string_view locale) {
  const std::string_view code = locale.substr(0, locale.find_first_of("_-.@"));
  return std::string(label_tables().contains(code) ? code : "en");
}

std::string label(const Shell& shell, std::string_view key,
                  std::initializer_list<std::variant<std::string_view, int>> values) {
  const LabelTable& table = label_tables().find(shell.options.language)->second;
  const auto found = table.find(key);
  assert(found != table.end());
  std::string text;
  std::string_view rest = found->second;
  for (std::size_t brace = 0; (brace = rest.find('{')) != std::string_view::npos;
       rest.remove_prefix(brace + 3)) {
    text += rest.substr(0, brace);
    const auto index = static_cast<std::size_t>(rest[brace + 1] - '1');
    assert(index < values.size());
    const auto& value = values.begin()[index];
    if (const int* count = std::get_if<int>(&value)) text += std::to_string(*count);
    if (const auto* words = std::get_if<std::string_view>(&value)) text += *words;
  }
  return text += rest;
}

Text plain_text(std::string text, Text::Kind kind) { return {kind, {{std::move(text)}}}; }

Hue side_hue(int side) { return std::array{Hue::blue, Hue::green, Hue::yellow, Hue::violet}[side]; }

std::string side_name(const Shell& shell, int side) {
  return label(shell, std::array{"blue", "green", "yellow", "violet"}[side]);
}

}  // namespace faden::shell
