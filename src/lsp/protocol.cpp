#include "lsp/protocol.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "lsp/uri.hpp"

namespace faden::lsp {
namespace {

// An editor that lists its kinds also puts up with others. One that lists none knows only those up to this.
constexpr int last_early_kind = 18;

// The protocol's kinds are those of programming languages. They only choose an icon.
int completion_kind(NameKind kind, const Abilities& abilities) {
  enum {
    function = 3,
    method = 2,
    variable = 6,
    class_ = 7,
    module = 9,
    value = 12,
    keyword = 14,
    member = 20,
    constant = 21
  };
  constexpr std::array kinds{module, class_,  variable, variable, constant, function, method,
                             member, keyword, constant, function, module,   class_,   variable};
  const int wanted = kinds[number(kind)];
  return wanted <= last_early_kind || abilities.knows_all_completion_kinds ? wanted : value;
}

int symbol_kind(std::string_view keyword, const Abilities& abilities) {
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
      {"story", file},      {"room", module},    {"map", module},       {"passage", module},
      {"page", module},     {"ending", module},  {"item", class_},      {"var", variable},
      {"verb", method},     {"topic", constant}, {"routine", function}, {"const", constant},
      {"define", function}, {"region", module},  {"kind", class_}};
  if (kinds.contains(keyword)) return kinds.at(keyword);
  return abilities.knows_all_symbol_kinds ? event : method;
}

nlohmann::json symbol_of(const Story& story, const Section& section, const Abilities& abilities) {
  const Document& document = *story.documents[section.pos.file];
  const Range whole{document.position_of(section.pos.line, section.pos.column),
                    document.rest_of_line(section.last_line, 1).end};
  nlohmann::json symbol{
      {"name", section.heading},
      {"kind", symbol_kind(section.keyword, abilities)},
      {"range", whole},
      {"selectionRange", story.span_of(section.heading_pos, count_characters(section.heading)).range}};
  if (section.heading_pos != section.pos) symbol["detail"] = section.keyword;
  for (const Section& part : section.parts) symbol["children"].push_back(symbol_of(story, part, abilities));
  return symbol;
}

// The protocol's first form of an outline: one list, in which each symbol names the one around it.
void add_flat(nlohmann::json& list, const nlohmann::json& symbols, const std::string& uri,
              const std::string& around) {
  for (const nlohmann::json& symbol : symbols) {
    list.push_back({{"name", symbol["name"]},
                    {"kind", symbol["kind"]},
                    {"location", {{"uri", uri}, {"range", symbol["range"]}}}});
    if (!around.empty()) list.back()["containerName"] = around;
    if (symbol.contains("children"))
      add_flat(list, symbol["children"], uri, symbol["name"].get<std::string>());
  }
}

int count_in(const nlohmann::json& position, const char* name) {
  return static_cast<int>(
      std::clamp<double>(position.at(name).get<double>(), 0, std::numeric_limits<int>::max()));
}

}  // namespace

Abilities abilities_in(const nlohmann::json& params) {
  const auto said = [&](const std::string& what) {
    const nlohmann::json::json_pointer path("/capabilities/textDocument/" + what);
    return params.contains(path) && (params[path] == true || params[path].is_array());
  };
  return {said("rename/prepareSupport"), said("documentSymbol/hierarchicalDocumentSymbolSupport"),
          said("completion/completionItemKind/valueSet"), said("documentSymbol/symbolKind/valueSet")};
}

nlohmann::json capabilities(const Abilities& abilities) {
  constexpr int whole_text = 1;
  return {{"positionEncoding", "utf-16"},
          {"textDocumentSync", {{"openClose", true}, {"change", whole_text}, {"save", true}}},
          {"definitionProvider", true},
          {"hoverProvider", true},
          {"referencesProvider", true},
          {"renameProvider",
           abilities.prepares_renames ? nlohmann::json{{"prepareProvider", true}} : nlohmann::json(true)},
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

nlohmann::json items_of(const Completion& completion, const Abilities& abilities) {
  auto json = nlohmann::json::array();
  for (const auto& [kind, word] : completion.offers) {
    json.push_back({{"label", word},
                    {"kind", completion_kind(kind, abilities)},
                    {"detail", name_of(kind)},
                    {"sortText", (kind == NameKind::keyword ? "2" : "1") + word},
                    {"textEdit", {{"range", completion.word}, {"newText", word}}}});
  }
  return json;
}

nlohmann::json outline_of(const Story& story, const std::string& path, const std::string& uri,
                          const Abilities& abilities) {
  auto symbols = nlohmann::json::array();
  const std::optional<FileId> file = story.file_at(path);
  for (const Section& section : story.index.sections) {
    if (section.pos.file == file) symbols.push_back(symbol_of(story, section, abilities));
  }
  if (abilities.nests_symbols) return symbols;
  auto flat = nlohmann::json::array();
  add_flat(flat, symbols, uri, "");
  return flat;
}

}  // namespace faden::lsp
