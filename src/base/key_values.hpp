#pragma once

#include <map>
#include <string_view>

#include "base/text.hpp"

namespace faden {

using KeyValues = std::map<std::string_view, std::string_view>;

// The lines "key = value" that do not begin with "#". The result points into `text`.
inline KeyValues read_key_values(std::string_view text) {
  KeyValues table;
  for (const std::string_view line : split(text, '\n')) {
    const std::size_t equals = line.find('=');
    if (!line.starts_with('#') && equals != std::string_view::npos)
      table[trim(line.substr(0, equals))] = trim(line.substr(equals + 1));
  }
  return table;
}

}  // namespace faden
