#include "publish/book/terms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "publish/html.hpp"

namespace faden::publish {
namespace {

std::string as_term(std::string_view words) {
  return fmt::format(R"(<span class="term">{}</span>)", escaped(words));
}

std::string single_spaced(std::string_view text) {
  const std::vector<std::string_view> words = split_words(text);
  return join(std::vector<std::string>(words.begin(), words.end()), " ");
}

std::string words_of_name(const std::string& name) {
  std::string words = name;
  std::ranges::replace_if(words, [](char sign) { return sign == '_' || sign == '.'; }, ' ');
  words = single_spaced(words);
  return words.empty() || parse_integer(words) ? name : words;
}

// Takes the first of the candidates that is free. `tried` counts them from 1.
std::string take_free_term(std::set<std::string>& taken, int& tried, const auto& candidate) {
  while (true) {
    const std::string words = candidate(++tried);
    if (taken.insert(fold_name(words)).second) return as_term(words);
  }
}

// Turns words into terms, and numbers those that would look alike.
void tell_apart(const std::vector<std::string*>& names, std::set<std::string>& taken) {
  std::map<std::string, std::vector<std::string*>> groups;
  for (std::string* name : names) groups[*taken.insert(fold_name(*name)).first].push_back(name);
  for (const auto& [folded, group] : groups) {
    int tried = 0;
    for (std::string* name : group) {
      const auto numbered = [&](int count) { return fmt::format("{} ({})", *name, count); };
      *name = group.size() == 1 ? as_term(*name) : take_free_term(taken, tried, numbered);
    }
  }
}

}  // namespace

Terms::Terms(const World& world, const Phrases& phrases) : phrases_(phrases) {
  for (const VarId id : world.variables.ids()) {
    const Variable& variable = world.variables[id];
    if (variable.role == VarRole::declared) variables_[id] = words_of_name(variable.name);
    for (std::size_t index = 0; index < variable.values.size(); ++index)
      list_values_.try_emplace(
          fold_name(variable.values[index]),
          words_of_name((variable.labels.empty() ? variable.values : variable.labels)[index]));
  }
  for (const TextVariable& text : world.text_variables) texts_.push_back(words_of_name(text.name));
  std::vector<std::string*> names;
  names.reserve(variables_.size() + texts_.size() + list_values_.size());
  for (auto& [id, name] : variables_) names.push_back(&name);
  for (std::string& name : texts_) names.push_back(&name);
  for (auto& [folded, name] : list_values_) names.push_back(&name);
  tell_apart(names, taken_);

  // An instruction always says when it means an item, so one may be called as a variable is.
  for (const Item& item : world.items)
    items_.push_back(trim(item.shown).empty() ? words_of_name(item.name) : single_spaced(item.shown));
  names.clear();
  for (std::string& name : items_) names.push_back(&name);
  std::set<std::string> taken_by_items;
  tell_apart(names, taken_by_items);
}

const std::string& Terms::variable(VarId id) {
  std::string& term = variables_[id];
  if (term.empty()) {
    const auto mark = [&](int count) { return phrases_("book_mark", {std::to_string(count)}); };
    term = marks_.emplace_back(take_free_term(taken_, marks_tried_, mark));
  }
  return term;
}

const std::string& Terms::list_value(std::string_view name) const { return list_values_.at(fold_name(name)); }

const std::string& Terms::note(Number local) {
  const auto letter = [](int count) {
    return count <= 3 ? std::string(1, static_cast<char>('W' + count)) : fmt::format("X{}", count - 2);
  };
  std::string& term = notes_[local];
  if (term.empty()) term = take_free_term(taken_, notes_tried_, letter);
  return term;
}

}  // namespace faden::publish
