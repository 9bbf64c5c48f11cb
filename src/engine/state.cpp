#include "engine/state.hpp"

namespace faden {

State blank_state(const World& world) {
  State state;
  for (const Variable& variable : world.variables) state.values.add(variable.first);
  for (const TextVariable& variable : world.text_variables) state.texts.push_back(variable.first);
  if (!world.maps.empty()) state.explored.resize(location_count(world));
  return state;
}

}  // namespace faden
