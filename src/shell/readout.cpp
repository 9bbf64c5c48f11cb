#include "shell/readout.hpp"

#include "base/text.hpp"

namespace faden {
namespace {

NamedValue named_value(const World& world, const Variable& variable, Value value) {
  switch (variable.type) {
    case VarType::truth: return {variable.name, value != 0};
    case VarType::list: return {variable.name, lower_case(variable.values[value])};
    case VarType::place: return {variable.name, world.places[PlaceId{value}].name};
    default: return {variable.name, std::int64_t{value}};
  }
}

}  // namespace

std::vector<NamedValue> variables_of(const World& world, const State& state) {
  std::vector<NamedValue> variables;
  for (const VarId id : world.variables.ids()) {
    const Variable& variable = world.variables[id];
    if (variable.role == VarRole::declared)
      variables.push_back(named_value(world, variable, state.values[id]));
  }
  for (std::size_t index = 0; index < state.texts.size(); ++index) {
    variables.push_back({world.text_variables[index].name, state.texts[index]});
  }
  return variables;
}

std::string text_of(const Reply& reply) {
  std::string text = plain_text(reply.text);
  if (!reply.drawing.empty()) text += "\n\n" + join(reply.drawing, "\n");
  return printable(text);
}

}  // namespace faden
