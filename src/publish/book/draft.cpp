#include "publish/book/draft.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/random.hpp"
#include "publish/html.hpp"

namespace faden::publish {
namespace {

std::string section_link(int section) { return fmt::format(R"(<a href="#s{0}">{0}</a>)", section); }

std::vector<StmtId> parts_of(const Code& code, StmtId id) {
  if (code[id].op != Do::sequence) return {id};
  std::vector<StmtId> parts;
  for (const Case& part : code[id].cases) parts.push_back(part.body);
  return parts;
}

// Its block, which may begin by using the choice up.
std::vector<StmtId> block_of(const World& world, const Choice& choice) {
  const Code& code = world.code;
  const std::vector<StmtId> move = parts_of(code, choice.program);
  if (move.empty() || code[move.front()].op != Do::travel) return {};
  return parts_of(code, code[code[move.front()].body].body);
}

}  // namespace

Draft::Draft(const World& story) : world(story), phrases(story.language) {
  for (const PlaceId place : world.places.ids()) {
    if (place != world.start) sections.emplace_back(place);
  }
  for (const ChoiceId choice : world.choices.ids()) {
    const std::vector<StmtId> effects = effects_of(world, world.choices[choice]);
    const bool only_jumps = effects.size() == 1 && world.code[effects.front()].op == Do::jump;
    if (!only_jumps || world.choices[choice].asks) sections.emplace_back(choice);
  }
  Random{stable_hash(world.id)}.shuffle(sections);
  sections.insert(sections.begin(), world.start);
  for (const Section& section : sections) numbers.emplace(section, numbers.size() + 1);
}

std::string Draft::section_of(PlaceId place) const { return section_link(numbers.at(place)); }

std::string Draft::section_of(ChoiceId choice) const { return section_link(numbers.at(choice)); }

std::string Draft::term(VarId variable) {
  if (world.variables[variable].role == VarRole::declared) return sheet_term(world.variables[variable].name);
  const int mark = marks.emplace(variable, marks.size() + 1).first->second;
  return sheet_term(phrases("book_mark", {std::to_string(mark)}));
}

std::string Draft::item_term(ItemId item) {
  has_items = true;
  return fmt::format(R"(<span class="term">{}</span>)", escaped(world.items[item].shown));
}

void Draft::refuse(std::string_view what, std::string hint) {
  refusals.try_emplace(
      pos, error_at(world.files, pos, fmt::format("a printed book cannot {}", what), std::move(hint)));
}

std::string sheet_term(std::string_view name) {
  std::string words(name);
  std::ranges::replace_if(words, [](char sign) { return sign == '_' || sign == '.'; }, ' ');
  return fmt::format(R"(<span class="term">{}</span>)", escaped(words));
}

std::optional<VarId> used_flag_of(const World& world, const Choice& choice) {
  const std::vector<StmtId> block = block_of(world, choice);
  if (block.empty() || world.code[block.front()].op != Do::assign) return std::nullopt;
  return VarId{world.code[block.front()].subject};
}

std::vector<StmtId> effects_of(const World& world, const Choice& choice) {
  std::vector<StmtId> block = block_of(world, choice);
  if (used_flag_of(world, choice)) block.erase(block.begin());
  return block;
}

}  // namespace faden::publish
