#include "shell/author_tools.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace faden::author {
namespace {

Result<int> index_of(std::string_view name, const std::vector<std::string>& names, std::string_view what) {
  if (name.empty()) return Error{fmt::format("name the {}", what)};
  const auto found = std::ranges::find(names, fold_name(name), fold_name);
  if (found != names.end()) return static_cast<int>(found - names.begin());
  const auto guess = closest_word(name, names);
  return Error{fmt::format("no {} is called '{}'", what, name),
               guess ? fmt::format("did you mean {}?", *guess) : ""};
}

template <class Rows>
std::vector<std::string> names_of(const Rows& rows) {
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (const auto& row : rows) names.push_back(row.name);
  return names;
}

// The compiler leaves out what can never happen, so a value outside the range would be one that no rule
// knows.
Result<State> assign(const World& world, State state, VarId id, Number value, std::string refusal) {
  const Variable& variable = world.variables[id];
  if (value < variable.low || value > variable.high) return Error{std::move(refusal)};
  state.values[id] = static_cast<Value>(value);
  return state;
}

Result<int> read_value(const World& world, const Variable& variable, std::string_view text) {
  switch (variable.type) {
    case VarType::truth: return index_of(text, {"false", "true"}, "truth value");
    case VarType::list: return index_of(text, variable.values, "value of " + variable.name);
    case VarType::place: return index_of(text, names_of(world.places), "place");
    default: break;
  }
  const auto value = parse_integer(text);
  if (!value || *value != static_cast<int>(*value))
    return Error{fmt::format("'{}' is not a number that {} can hold", text, variable.name)};
  return static_cast<int>(*value);
}

Result<State> set_flag(const World& world, State state, const std::vector<std::string_view>& words) {
  const auto item = index_of(words.front(), names_of(world.items), "item");
  if (!item) return item.error();
  const bool negated = words.size() == 4 && words[2] == "not";
  for (const auto& [flag, field] : item_flags) {
    if (flag != words.back() || words.size() != (negated ? 4U : 3U)) continue;
    return assign(world, std::move(state), world.items[ItemId{*item}].field(field), negated ? 0 : 1,
                  fmt::format("nothing in the story changes whether {} is {}", words.front(), flag));
  }
  return Error{"an item is, or is not, open, locked or lit"};
}

}  // namespace

Result<PlaceId> find_place(const World& world, std::string_view name) {
  const auto index = index_of(name, names_of(world.places), "place");
  if (!index) return index.error();
  return PlaceId{*index};
}

Result<State> set(const World& world, State state, std::string_view assignment) {
  const std::vector<std::string_view> words = split_words(assignment);
  if (words.size() > 2 && words[1] == "is") return set_flag(world, std::move(state), words);
  const std::string_view name = assignment.substr(0, assignment.find_first_of(" +-="));
  std::string_view text = trim(assignment.substr(name.size()));
  if (text.empty())
    return Error{"@set needs a variable and a value", "write @set gold = 3, or @set lamp is lit"};
  const char sign = text.starts_with("+=") || text.starts_with("-=") ? text.front() : '=';
  if (sign != '=' || text.starts_with('=')) text = trim(text.substr(text.find('=') + 1));

  if (const auto typed = index_of(name, names_of(world.text_variables), "variable")) {
    if (text.size() > 1 && text.starts_with('"') && text.ends_with('"'))
      text = text.substr(1, text.size() - 2);
    state.texts[*typed] = first_characters(printable(text), max_typed_characters);
    return state;
  }
  std::vector<std::string> names;
  for (const Variable& each : world.variables)
    names.push_back(each.role == VarRole::declared ? each.name : "");
  const auto index = index_of(name, names, "variable");
  if (!index) return index.error();
  const VarId id{*index};
  const Variable& variable = world.variables[id];
  const auto value = read_value(world, variable, text);
  if (!value) return value.error();
  const Number base = sign == '=' ? 0 : state.values[id];
  return assign(world, std::move(state), id, sign == '-' ? base - *value : base + *value,
                variable.type == VarType::number && variable.low != variable.high
                    ? fmt::format("{} goes from {} to {}", name, variable.low, variable.high)
                    : fmt::format("nothing in the story gives {} that value", name));
}

Result<State> give(const World& world, State state, std::string_view item_name) {
  const auto item = index_of(item_name, names_of(world.items), "item");
  if (!item) return item.error();
  return assign(world, std::move(state), world.items[ItemId{*item}].field(Field::location),
                number(Location::carried), fmt::format("nothing in the story can move {}", item_name));
}

}  // namespace faden::author
