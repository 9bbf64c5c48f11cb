#include "shell/coverage.hpp"

#include <map>

#include "base/text.hpp"
#include "engine/machine.hpp"

namespace faden {

// A title is a name rather than prose, and a passage's may never be shown at all.
Coverage::Coverage(const World& world) : world_(&world), shown_(world.code.texts.size()) {
  const State state = blank_state(world);
  for (const Place& place : world.places) hear(recite(world, state, place.title));
}

void Coverage::hear(const Events& events) {
  for (const Event& event : events) {
    if (const auto* said = std::get_if<event::Said>(&event)) shown_[number(said->text)] = true;
  }
}

Coverage::Tally Coverage::tally() const {
  // A routine or a copied item compiles the same words several times, and to see one of them is enough.
  std::map<std::pair<SourcePos, std::string_view>, TextId> written;
  for (const TextId id : world_->code.texts.ids()) {
    const Text& text = world_->code.texts[id];
    if (text.pos.line == 0 || trim(text.words).empty()) continue;
    const auto entry = written.try_emplace({text.pos, text.words}, id).first;
    if (shown_[number(id)]) entry->second = id;
  }
  Tally tally;
  SourcePos line;
  bool named = false;
  for (const auto& [key, id] : written) {
    if (const SourcePos next{key.first.file, key.first.line}; std::exchange(line, next) != next) {
      ++tally.lines;
      named = false;
    }
    if (!shown_[number(id)] && !std::exchange(named, true)) tally.unseen.push_back(id);
  }
  return tally;
}

}  // namespace faden
