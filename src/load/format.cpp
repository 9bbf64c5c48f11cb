#include "load/format.hpp"

#include "import/twine/twine.hpp"
#include "scott/scott.hpp"

namespace faden {

StoryFormat format_of(std::string_view name, std::string_view bytes) {
  if (name.ends_with('/')) return StoryFormat::twine;
  if (scott::is_scott_file(name, bytes)) return StoryFormat::scott;
  return twine::is_twine_file(name, bytes) ? StoryFormat::twine : StoryFormat::faden;
}

}  // namespace faden
