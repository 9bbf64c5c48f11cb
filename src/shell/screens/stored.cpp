#include "shell/screens/stored.hpp"

#include <nlohmann/json.hpp>

#include "base/json_depth.hpp"
#include "base/text.hpp"
#include "shell/screens/labels.hpp"

namespace faden::shell {
namespace {

using nlohmann::json;

constexpr int stored_version = 1;

// Types are tested first throughout, as the library has only exceptions to report a wrong one.
std::string string_field(const json& object, const char* name) {
  const auto field = object.find(name);
  return field != object.end() && field->is_string() ? field->get<std::string>() : "";
}

Result<json, Unreadable> parse_stored(std::string_view bytes, std::string_view format) {
  if (json_nests_absurdly(bytes)) return Unreadable::damaged;
  json object = json::parse(bytes, nullptr, false);
  if (!object.is_object() || string_field(object, "format") != format) return Unreadable::damaged;
  if (!object["version"].is_number_integer()) return Unreadable::damaged;
  if (object["version"].get<std::int64_t>() > stored_version) return Unreadable::newer;
  return {std::move(object)};
}

std::string dump_stored(json object, std::string_view format) {
  object["format"] = format;
  object["version"] = stored_version;
  return object.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string write_options(const Options& options) {
  return dump_stored({{"language", options.language},
                      {"difficulty", difficulty_names[static_cast<std::size_t>(options.difficulty)]},
                      {"thread_and_stones", options.thread_and_stones},
                      {"text_size", text_sizes[options.text_size].name},
                      {"sound", options.sound}},
                     "faden options");
}

Result<Options, Unreadable> read_options(std::string_view bytes, Options options) {
  const auto object = parse_stored(bytes, "faden options");
  if (!object) return object.error();
  // People edit this file by hand.
  const auto keyword = [&](const char* name) { return lower_case(trim(string_field(*object, name))); };
  const std::string language = keyword("language");
  if (label_tables().contains(language)) options.language = language;
  for (std::size_t index = 0; index < difficulty_names.size(); ++index) {
    if (difficulty_names[index] != keyword("difficulty")) continue;
    options.difficulty = static_cast<games::Difficulty>(index);
  }
  for (std::size_t index = 0; index < text_sizes.size(); ++index) {
    if (text_sizes[index].name == keyword("text_size")) options.text_size = static_cast<int>(index);
  }
  for (const auto& [name, value] :
       {std::pair{"thread_and_stones", &options.thread_and_stones}, {"sound", &options.sound}}) {
    if (const auto field = object->find(name); field != object->end() && field->is_boolean())
      *value = field->get<bool>();
  }
  return options;
}

std::string write_bookmark(const Bookmark& bookmark) {
  return dump_stored({{"story", bookmark.story}, {"title", bookmark.title}, {"save", bookmark.save}},
                     "faden continue");
}

Result<Bookmark, Unreadable> read_bookmark(std::string_view bytes) {
  const auto object = parse_stored(bytes, "faden continue");
  if (!object) return object.error();
  return Bookmark{string_field(*object, "story"), string_field(*object, "title"),
                  string_field(*object, "save")};
}

}  // namespace faden::shell
