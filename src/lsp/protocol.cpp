#include "lsp/protocol.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "lsp/uri.hpp"

namespace faden::lsp {
namespace {

// The protocol's kinds are those of programming languages. They only choose an icon.
int completion_kind(NameKind kind) {
  enum {
    function = 3,
    method = 2,
    variable = 6,
    class_ = 7,
    module = 9,
    keyword = 14,
    member = 20,
    constant = 21
  };
  constexpr std::array kinds{module, class_, variable, variable, constant, function, method, member, keyword};
  return kinds[number(kind)];
}

int symbol_kind(std::string_view keyword) {
  enum {
    file = 1,
    module = 2,
    class_ = 5,
    method = 6,
    function = 12,
    variable = 13,
    constant = 14,
    event = 24
  };
  static const std::map<std::string_view, int> kinds{
      {"story", file},  {"room", module},    {"map", module},      {"passage", module},
      {"page", module}, {"ending", module},  {"item", class_},     {"var", variable},
      {"verb", method}, {"topic", constant}, {"routine", function}};
  return kinds.contains(keyword) ? kinds.at(keyword) : event;
}

nlohmann::json symbol_of(const Story& story, const Section& section) {
  const Document& document = *story.documents[section.pos.file];
  const Range whole{document.position_of(section.pos.line, section.pos.column),
                    document.rest_of_line(section.last_line, 1).end};
  nlohmann::json symbol{
      {"name", section.heading},
      {"kind", symbol_kind(section.keyword)},
      {"range", whole},
      {"selectionRange", story.span_of(section.heading_pos, count_characters(section.heading)).range}};
  if (section.heading_pos != section.pos) symbol["detail"] = section.keyword;
  for (const Section& part : section.parts) symbol["children"].push_back(symbol_of(story, part));
  return symbol;
}

int count_in(const nlohmann::json& position, const char* name) {
  return static_cast<int>(
      std::clamp<double>(position.at(name).get<double>(), 0, std::numeric_limits<int>::max()));
}

}  // namespace

nlohmann::json capabilities() {
  constexpr int whole_text = 1;
  return {{"positionEncoding", "utf-16"},
          {"textDocumentSync", {{"openClose", true}, {"change", whole_text}, {"save", true}}},
          {"definitionProvider", true},
          {"referencesProvider", true},
          {"renameProvider", {{"prepareProvider", true}}},
          {"completionProvider", {{"triggerCharacters", nlohmann::json::array({".", "{"})}}},
          {"documentSymbolProvider", true}};
}

std::string path_in(const nlohmann::json& params) {
  return path_of_uri(params.at("textDocument").at("uri").get<std::string>());
}

Cursor cursor_in(const nlohmann::json& params) {
  const nlohmann::json& position = params.at("position");
  return {path_in(params), {count_in(position, "line"), count_in(position, "character")}};
}

void to_json(nlohmann::json& json, const Range& range) {
  json = {{"start", {{"line", range.start.line}, {"character", range.start.character}}},
          {"end", {{"line", range.end.line}, {"character", range.end.character}}}};
}

void to_json(nlohmann::json& json, const Problem& problem) {
  json = {{"range", problem.span.range},
          {"severity", number(problem.severity) + 1},
          {"source", "faden"},
          {"message", printable(problem.message)}};
  if (!problem.code.empty()) json["code"] = problem.code;
}

void to_json(nlohmann::json& json, const Completion& completion) {
  json = nlohmann::json::array();
  for (const auto& [kind, word] : completion.offers) {
    json.push_back({{"label", word},
                    {"kind", completion_kind(kind)},
                    {"detail", name_of(kind)},
                    {"sortText", (kind == NameKind::keyword ? "2" : "1") + word},
                    {"textEdit", {{"range", completion.word}, {"newText", word}}}});
  }
}

nlohmann::json outline_of(const Story& story, const std::string& path) {
  auto symbols = nlohmann::json::array();
  const std::optional<FileId> file = story.file_at(path);
  for (const Section& section : story.index.sections) {
    if (section.pos.file == file) symbols.push_back(symbol_of(story, section));
  }
  return symbols;
}

}  // namespace faden::lsp
