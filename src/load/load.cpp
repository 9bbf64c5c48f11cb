#include "load/load.hpp"

#include "compile/compile.hpp"
#include "load/resources.hpp"
#include "load/twine_story.hpp"
#include "scott/scott.hpp"

namespace faden {

bool looks_like_story(std::string_view name, std::string_view bytes) {
  if (name.ends_with(".faden") || scott::is_scott_file(name, bytes)) return true;
  const bool is_other_page = bytes.starts_with('<') && bytes.find("<tw-storydata") == std::string_view::npos;
  return twine::is_twine_file(name, bytes) && !is_other_page;
}

Result<World, Errors> load_story(const std::string& name, std::string_view bytes, const Files& files,
                                 const LoadOptions& options) {
  if (scott::is_scott_file(name, bytes)) {
    auto world = scott::compile(options.folder + name, bytes, options.win);
    if (!world) return Errors{world.error()};
    return *std::move(world);
  }
  if (twine::is_twine_file(name, bytes)) {
    auto story = load_twine(options.folder + name, bytes,
                            options.win ? std::vector{*options.win} : std::vector<std::string>{});
    if (!story) return story.error();
    return std::move(story->world);
  }
  if (options.win) return Errors{{"--win is for imported stories", "write 'ending NAME win' in the story"}};
  return compile(name, bytes, resources_in(files, options.folder));
}

}  // namespace faden
