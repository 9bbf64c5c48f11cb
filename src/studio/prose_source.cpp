#include "studio/prose_source.hpp"

#include <tuple>

#include "base/text.hpp"

namespace faden::studio {

SourcePos source_of_prose(const World& world, std::span<const TextId> heard, std::string_view paragraph) {
  // A shorter piece could be part of any paragraph.
  constexpr std::size_t telling_bytes = 12;
  Table<TextId, std::size_t> last_heard(world.code.texts.size());
  for (std::size_t index = 0; index < heard.size(); ++index) last_heard[heard[index]] = index + 1;
  SourcePos best;
  std::tuple<bool, std::size_t, std::size_t> best_rank;
  for (const TextId id : world.code.texts.ids()) {
    const Text& text = world.code.texts[id];
    const std::string_view words = trim(text.words);
    if (words.empty() || text.pos.line == 0) continue;
    const bool begins_it = paragraph.starts_with(words);
    const bool is_telling =
        words.size() >= telling_bytes || words == paragraph || (begins_it && last_heard[id] > 0);
    if (!is_telling || paragraph.find(words) == std::string_view::npos) continue;
    const std::tuple rank{begins_it, words.size(), last_heard[id]};
    if (rank <= best_rank) continue;
    best_rank = rank;
    best = text.pos;
  }
  return best;
}

}  // namespace faden::studio
