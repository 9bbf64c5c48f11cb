#include <nlohmann/json.hpp>

#include "publish/book/book.hpp"
#include "publish/page.hpp"
#include "studio/answers.hpp"
#include "web/bridge/exports.hpp"

namespace faden::studio {

Json publish_story(const Compiled& story, const Json& request) {
  const ProjectFiles files;
  const publish::StorySource source{story.main, web::added_files()[story.main], &files};
  const std::string css = request["css"];
  const auto html =
      request["type"] == "book"
          ? publish::write_book(*story.world, source, css)
          : publish::write_story_page(story.world, source, css, {request["engine"], request["hints"]});
  return html ? Json(*html) : refusal(html.error());
}

}  // namespace faden::studio
