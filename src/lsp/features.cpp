#include "lsp/features.hpp"

#include <nlohmann/json.hpp>

#include "lsp/hover.hpp"
#include "lsp/protocol.hpp"
#include "lsp/rename.hpp"

namespace faden::lsp {
namespace {

using Json = nlohmann::json;

Json locations(Client& client, const std::set<Span>& spans) {
  Json list = Json::array();
  for (const Span& span : spans) list.push_back({{"uri", client.uri_of(span.path)}, {"range", span.range}});
  return list;
}

Result<Json> on_definition(Workspace& workspace, Client& client, const Json& params) {
  const Cursor cursor = cursor_in(params);
  std::set<Span> spans;
  for (const StoryPointer& story : workspace.stories_with(cursor.path))
    spans.merge(declarations_at(*story, cursor));
  return locations(client, spans);
}

Result<Json> on_references(Workspace& workspace, Client& client, const Json& params) {
  const Cursor cursor = cursor_in(params);
  const bool with_declarations = params.value("/context/includeDeclaration"_json_pointer, true);
  std::set<Span> spans;
  for (const StoryPointer& story : workspace.stories_with(cursor.path))
    spans.merge(references_at(*story, cursor, with_declarations));
  return locations(client, spans);
}

Result<Json> on_hover(Workspace& workspace, Client& /*client*/, const Json& params) {
  const Cursor cursor = cursor_in(params);
  const auto hover = hover_at(*workspace.stories_with(cursor.path).front(), cursor);
  if (!hover) return Json();
  return Json{{"range", hover->name},
              {"contents", {{"kind", "plaintext"}, {"value", hover->source + "\n\n" + hover->where}}}};
}

Result<Json> on_prepare_rename(Workspace& workspace, Client& /*client*/, const Json& params) {
  const Cursor cursor = cursor_in(params);
  const auto span = renamable_at(*workspace.stories_with(cursor.path).front(), cursor);
  return span ? Json(span->range) : Json();
}

Result<Json> on_rename(Workspace& workspace, Client& client, const Json& params) {
  const auto name = params.at("newName").get<std::string>();
  const auto spans = rename(workspace, cursor_in(params), name);
  if (!spans) return spans.error();
  Json edit;
  for (const Span& span : *spans)
    edit["changes"][client.uri_of(span.path)].push_back({{"range", span.range}, {"newText", name}});
  return edit;
}

Result<Json> on_completion(Workspace& workspace, Client& client, const Json& params) {
  const Cursor cursor = cursor_in(params);
  return items_of(complete(*workspace.stories_with(cursor.path).front(), workspace.buffers(), cursor),
                  client.abilities);
}

Result<Json> on_document_symbol(Workspace& workspace, Client& client, const Json& params) {
  const std::string path = path_in(params);
  return outline_of(*workspace.stories_with(path).front(), path, client.uri_of(path), client.abilities);
}

}  // namespace

Feature find_feature(std::string_view method) {
  static const std::map<std::string_view, Feature> features{
      {"textDocument/definition", on_definition},
      {"textDocument/references", on_references},
      {"textDocument/prepareRename", on_prepare_rename},
      {"textDocument/rename", on_rename},
      {"textDocument/hover", on_hover},
      {"textDocument/completion", on_completion},
      {"textDocument/documentSymbol", on_document_symbol}};
  return features.contains(method) ? features.at(method) : nullptr;
}

}  // namespace faden::lsp
