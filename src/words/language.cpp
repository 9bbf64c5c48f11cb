#include "words/language.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

#include "base/text.hpp"
#include "words/messages.hpp"

namespace faden {
namespace {

struct LanguageLine {
  std::string_view section;
  std::string_view key;
  std::string value;
};

std::vector<LanguageLine> lines_of_language(std::string_view text) {
  std::vector<LanguageLine> lines;
  std::string_view section;
  for (const std::string_view raw : split(text, '\n')) {
    const std::string_view line = trim(raw);
    if (line.empty() || line.starts_with('#')) continue;
    if (raw.starts_with(' ') && !lines.empty()) {
      std::string& value = lines.back().value;
      value.append(value.empty() || value.ends_with("\\n") ? "" : " ").append(line);
    } else if (line.starts_with('[')) {
      section = line.substr(1, line.size() - 2);
    } else {
      const std::size_t equals = std::min(line.find('='), line.size() - 1);
      lines.push_back({section, trim(line.substr(0, equals)), std::string(trim(line.substr(equals + 1)))});
    }
  }
  return lines;
}

void add_message(Language& language, const LanguageLine& line) {
  const bool uninflected = line.key.ends_with('!');
  const auto message = find_message(line.key.substr(0, line.key.size() - (uninflected ? 1 : 0)));
  auto parts = message ? parse_wording(*message, line.value) : Error{"no such message"};
  if (!parts) {
    language.faults.push_back(std::string(line.key) + ": " + parts.error().message);
    return;
  }
  Language::Wordings& wordings = language.messages[number(*message)];
  (uninflected ? wordings.uninflected : wordings.usual) = *std::move(parts);
}

void add_list(Language& language, const LanguageLine& line) {
  std::vector<std::string> values;
  for (const std::string_view value : split(line.value, ',')) values.emplace_back(trim(value));
  if (line.section == "commands") {
    for (const std::string& value : values) {
      if (auto pattern = parse_pattern(line.key, value)) {
        (pattern->common != nullptr ? language.common_patterns : language.patterns)
            .push_back(*std::move(pattern));
      } else {
        language.faults.push_back(std::string(line.key) + ": no such command");
      }
    }
  } else if (line.section == "synonyms") {
    language.synonyms.push_back(words_of(std::string(line.key) + " " + line.value));
  } else {
    language.lists[std::string(line.section).append(".").append(line.key)] = std::move(values);
  }
}

Language parse_language(std::string_view code, std::string_view text) {
  Language language{.code = std::string(code)};
  language.messages.resize(message_keys().size());
  for (const LanguageLine& line : lines_of_language(text))
    (line.section == "messages" ? add_message : add_list)(language, line);
  for (Pattern& pattern : language.patterns) add_synonyms(pattern, language);
  for (Pattern& pattern : language.common_patterns) add_synonyms(pattern, language);
  return language;
}

std::string_view code_of(const Asset& file) { return file.name.substr(0, file.name.find('.')); }

// A function's static is the one lazy value that is safe with threads and needs none, so each file gets a
// function of its own.
template <std::size_t Index>
const Language& language_at() {
  static const Language language =
      parse_language(code_of(language_files()[Index]), language_files()[Index].bytes);
  return language;
}

template <std::size_t... Index>
constexpr auto language_readers(std::index_sequence<Index...> /*indices*/) {
  return std::array{&language_at<Index>...};
}

}  // namespace

std::span<const std::string> Language::list(std::string_view key) const {
  const auto found = lists.find(key);
  return found == lists.end() ? std::span<const std::string>{} : found->second;
}

std::string_view Language::entry(std::string_view key, std::size_t index) const {
  const std::span<const std::string> entries = list(key);
  return entries.empty() ? std::string_view{} : entries[index < entries.size() ? index : 0];
}

const Language& language_of(std::string_view code) {
  static constexpr auto readers = language_readers(std::make_index_sequence<FADEN_LANGUAGE_COUNT>());
  for (std::size_t index = 0; index < readers.size(); ++index) {
    if (code_of(language_files()[index]) == code) return readers[index]();
  }
  assert(code != "en");
  return english();
}

void add_synonyms(Pattern& pattern, const Language& language) {
  for (PatternPart& part : pattern.parts) {
    for (const Words& group : language.synonyms) {
      if (contains(part.words, group.front()))
        part.words.insert(part.words.end(), group.begin() + 1, group.end());
    }
  }
}

}  // namespace faden
