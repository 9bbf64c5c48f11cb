#pragma once

#include <map>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "publish/book/terms.hpp"
#include "publish/phrases.hpp"
#include "world/world.hpp"

// What the parts of a book share while it is written. All strings here are HTML.
namespace faden::publish {

// What a book explains only if it occurs, in the order of its rules.
enum class Need : std::uint8_t {
  conditions,
  sheet,
  first_values,
  once,
  visits,
  bookmark,
  division,
  remainder
};

// Beside a section's number. The reader's bookmark is the player's place, which a page does not change.
inline constexpr std::string_view place_sign = "◆";
inline constexpr std::string_view page_sign = "◇";

struct Draft {
  explicit Draft(const World& story);

  // As a link.
  std::string section_of(PlaceId place) const;
  std::string section_of(ChoiceId choice) const;

  // Asking for one puts the list of items on the sheet.
  std::string item_term(ItemId item);

  // Of what is being written, which stands at `pos`.
  void refuse(std::string_view what, std::string hint);

  const World& world;
  Phrases phrases;
  Terms terms;

  // Shuffled, but for the start. A choice has a section of its own if it does more than jump.
  using Section = std::variant<PlaceId, ChoiceId>;
  std::vector<Section> sections;
  std::map<Section, int> numbers;

  std::map<Number, ExprId> lets;
  std::set<Need> needs;
  std::set<PlaceId> visits_asked;
  std::map<int, int> dice;   // by their sides, with the count of one roll
  bool asks_titles = false;  // so sections without a title of their own show their name
  bool has_items = false;

  SourcePos pos;
  std::map<SourcePos, Error> refusals;
};

// The statements that run one after another, however their sequences nest.
std::vector<StmtId> steps_of(const Code& code, StmtId id);

// What a choice does, without using itself up and without the end of the turn.
std::vector<StmtId> effects_of(const World& world, const Choice& choice);

// The variable that says whether a `choice … once` has been taken.
std::optional<VarId> used_flag_of(const World& world, const Choice& choice);

}  // namespace faden::publish
