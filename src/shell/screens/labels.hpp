#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "shell/view.hpp"

// The words of the menus and games, from languages/screens/. Unlike a story's messages, no author rewords
// them.
namespace faden::shell {

struct Shell;

using LabelTable = std::map<std::string_view, std::string_view>;

// By language code.
const std::map<std::string_view, LabelTable>& label_tables();

// The code of the language that a locale such as "de_AT.UTF-8" asks for, or of English.
std::string language_of_locale(std::string_view locale);

// With the values in place of {1}, {2} and so on.
std::string label(const Shell& shell, std::string_view key,
                  std::initializer_list<std::variant<std::string_view, int>> values = {});

Text plain_text(std::string text, Text::Kind kind = Text::Kind::prose);

// Of a player or side, from 0.
Hue side_hue(int side);
std::string side_name(const Shell& shell, int side);

}  // namespace faden::shell
