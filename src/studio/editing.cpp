#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "lsp/hover.hpp"
#include "lsp/protocol.hpp"
#include "lsp/rename.hpp"
#include "studio/answers.hpp"

namespace faden::studio {
namespace {

Json span_as_json(const lsp::Span& span) {
  return {{"path", span.path.substr(project_folder.size())}, {"range", span.range}};
}

Json spans_as_json(const std::set<lsp::Span>& spans) {
  Json list = Json::array();
  for (const lsp::Span& span : spans) list.push_back(span_as_json(span));
  return list;
}

Json errors_as_json(const Compiled& story) {
  Json list = Json::array();
  const auto add = [&](const lsp::Span& span, const std::string& message) {
    list.emplace_back(span_as_json(span))["message"] = printable(message);
  };
  if (story.source) {
    for (const lsp::Problem& problem : lsp::problems_of(*story.source)) add(problem.span, problem.message);
    return list;
  }
  for (const Error& error : story.errors) {
    const lsp::Position at{std::max(error.line - 1, 0), std::max(error.column - 1, 0)};
    add({std::string(project_folder) + story.main, {at, at}}, error.message + "\n" + error.hint);
  }
  return list;
}

Json outline_as_json(const lsp::Story& source) {
  Json list = Json::array();
  for (const Section& section : source.index.sections) {
    list.push_back({{"path", source.index.files[section.pos.file]},
                    {"line", section.pos.line},
                    {"keyword", section.heading_pos == section.pos ? "" : section.keyword},
                    {"heading", section.heading}});
  }
  return list;
}

Json completion_as_json(const lsp::Completion& completion) {
  Json offers = Json::array();
  for (const auto& [kind, word] : completion.offers)
    offers.push_back({{"word", word}, {"kind", name_of(kind)}});
  return {{"range", completion.word}, {"offers", offers}};
}

Json renaming_as_json(const lsp::Cursor& cursor, const std::string& name) {
  lsp::Workspace workspace;
  const auto spans = lsp::rename(workspace, cursor, name);
  return spans ? spans_as_json(*spans) : refusal({spans.error()});
}

}  // namespace

Json describe_compiled(const Compiled& story) {
  Json sources = Json::array();
  if (story.source) {
    for (const std::string& file : story.source->index.files) sources.push_back(file);
  }
  return {{"errors", errors_as_json(story)},
          {"title", story.world ? story.world->title : ""},
          {"language", story.world ? story.world->language : ""},
          {"sources", sources},
          {"outline", story.source ? outline_as_json(*story.source) : Json::array()}};
}

Json answer_editor(const Compiled& story, const Json& request) {
  const lsp::Cursor cursor{std::string(project_folder) + request["path"].get<std::string>(),
                           {request["position"]["line"], request["position"]["character"]}};
  if (!story.source || !story.source->file_at(cursor.path)) return nullptr;
  const lsp::Story& source = *story.source;
  const std::string feature = request["feature"];
  if (feature == "complete") return completion_as_json(lsp::complete(source, {}, cursor));
  if (feature == "define") return spans_as_json(lsp::declarations_at(source, cursor));
  if (feature == "rename") return renaming_as_json(cursor, request["name"]);
  if (feature == "renamable") {
    const auto span = lsp::renamable_at(source, cursor);
    return span ? span_as_json(*span) : nullptr;
  }
  const auto hover = lsp::hover_at(source, cursor);
  if (!hover) return nullptr;
  return {{"range", hover->name}, {"source", hover->source}, {"where", hover->where}};
}

}  // namespace faden::studio
