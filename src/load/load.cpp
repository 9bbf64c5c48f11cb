#include "load/load.hpp"

#include "compile/compile.hpp"
#include "load/format.hpp"
#include "load/resources.hpp"
#include "load/twine_story.hpp"
#include "scott/scott.hpp"

namespace faden {

bool looks_like_story(std::string_view name, std::string_view bytes) {
  const StoryFormat format = format_of(name, bytes);
  if (format != StoryFormat::twine) return format == StoryFormat::scott || name.ends_with(".faden");
  return !bytes.starts_with('<') || bytes.find("<tw-storydata") != std::string_view::npos;
}

Result<World, Errors> load_story(const std::string& name, std::string_view bytes, const Files& files,
                                 const LoadOptions& options) {
  const StoryFormat format = format_of(name, bytes);
  if (format == StoryFormat::scott) {
    auto world = scott::compile(options.folder + name, bytes, options.win);
    if (!world) return Errors{world.error()};
    return *std::move(world);
  }
  if (format == StoryFormat::twine) {
    auto story = load_twine(options.folder + name, bytes,
                            options.win ? std::vector{*options.win} : std::vector<std::string>{});
    if (!story) return story.error();
    return std::move(story->world);
  }
  if (options.win) return Errors{{"--win is for imported stories", "write 'ending NAME win' in the story"}};
  return compile(name, bytes, resources_in(files, options.folder));
}

}  // namespace faden
