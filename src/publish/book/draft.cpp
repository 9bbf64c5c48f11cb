#include "publish/book/draft.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"
#include "base/random.hpp"

namespace faden::publish {
namespace {

std::string section_link(int section) { return fmt::format(R"(<a href="#s{0}">{0}</a>)", section); }

// Its block, which may begin by using the choice up.
std::vector<StmtId> block_of(const World& world, const Choice& choice) {
  const Code& code = world.code;
  const std::vector<StmtId> move = steps_of(code, choice.program);
  if (move.empty() || code[move.front()].op != Do::travel) return {};
  return steps_of(code, code[code[move.front()].body].body);
}

}  // namespace

Draft::Draft(const World& story) : world(story), phrases(story.language), terms(story, phrases) {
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

std::string Draft::item_term(ItemId item) {
  has_items = true;
  return terms.item(item);
}

void Draft::refuse(std::string_view what, std::string hint) {
  refusals.try_emplace(
      pos, error_at(world.files, pos, fmt::format("a printed book cannot {}", what), std::move(hint)));
}

std::vector<StmtId> steps_of(const Code& code, StmtId id) {
  if (code[id].op != Do::sequence) return {id};
  std::vector<StmtId> steps;
  for (const Case& part : code[id].cases) {
    const std::vector<StmtId> inner = steps_of(code, part.body);
    steps.insert(steps.end(), inner.begin(), inner.end());
  }
  return steps;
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
