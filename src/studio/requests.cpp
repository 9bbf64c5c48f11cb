#include <nlohmann/json.hpp>
#include <set>

#include "publish/page.hpp"
#include "studio/answers.hpp"
#include "studio/play.hpp"
#include "web/bridge/exports.hpp"

namespace faden::studio {

Json refusal(const Errors& errors) {
  std::string text;
  for (const Error& error : errors) text += format_error(error);
  return {{"error", text}};
}

Json line_at(const World& world, SourcePos pos) {
  if (pos.line == 0) return nullptr;
  return {{"path", world.files[pos.file].name}, {"line", pos.line}};
}

namespace {

Json answer_about(const Compiled& story, const std::string& type, const Json& request) {
  if (type == "edit") return answer_editor(story, request);
  if (!story.world) return refusal(story.errors);
  if (type == "prove") return prove(story, request["seconds"]);
  if (type == "odds") return weigh_odds(story, request["seconds"]);
  if (type == "map") return draw_map(story, {});
  if (type == "test") return run_transcripts(story);
  return publish_story(story, request);
}

}  // namespace
}  // namespace faden::studio

namespace faden::web {

nlohmann::json answer_to(const nlohmann::json& request, const std::string& bytes) {
  static studio::Compiled story;
  static studio::Play play;
  const std::string type = request["type"];
  if (type == "examples") return studio::list_examples();
  if (type == "example") return studio::open_example(request["name"]);
  if (type == "starter") return studio::open_starter(request);
  if (type == "identify") return studio::identify_file(request["name"], bytes);
  if (type == "tweegoSources") return studio::list_tweego_sources(request);
  if (type == "tweego") return studio::import_tweego_folder(request);
  if (type == "frame") return publish::write_empty_page(bytes, request["css"].get<std::string>());
  if (type == "play") return play.answer(story.world, request, bytes);
  if (type != "compile") return studio::answer_about(story, type, request);
  const auto paths = request["paths"].get<std::set<std::string>>();
  std::erase_if(added_files(), [&](const auto& file) { return !paths.contains(file.first); });
  story = studio::compile_project(request["main"], story);
  return studio::describe_compiled(story);
}

}  // namespace faden::web
