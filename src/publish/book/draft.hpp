#pragma once

#include <map>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "publish/phrases.hpp"
#include "world/world.hpp"

// What the parts of a book share while it is written. All strings here are HTML.
namespace faden::publish {

struct Draft {
  explicit Draft(const World& story);

  // As a link.
  std::string section_of(PlaceId place) const;
  std::string section_of(ChoiceId choice) const;

  // What the reader's sheet calls these. Asking for one puts it on the sheet, or calls for its rule.
  std::string term(VarId variable);
  std::string item_term(ItemId item);

  // Of what is being written, which stands at `pos`.
  void refuse(std::string_view what, std::string hint);

  const World& world;
  Phrases phrases;

  // Shuffled, but for the start. A choice has a section of its own if it does more than jump.
  using Section = std::variant<PlaceId, ChoiceId>;
  std::vector<Section> sections;
  std::map<Section, int> numbers;

  std::map<VarId, int> marks;  // the `once` variables in use, with their numbers
  std::map<Number, ExprId> lets;
  std::set<PlaceId> visits_asked;
  bool has_dice = false;
  bool has_division = false;
  bool has_items = false;

  SourcePos pos;
  std::map<SourcePos, Error> refusals;
};

// A word that stands on the reader's sheet.
std::string sheet_term(std::string_view name);

// What a choice does, without using itself up and without the end of the turn.
std::vector<StmtId> effects_of(const World& world, const Choice& choice);

// The variable that says whether a `choice … once` has been taken.
std::optional<VarId> used_flag_of(const World& world, const Choice& choice);

}  // namespace faden::publish
