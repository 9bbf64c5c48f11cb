#pragma once

#include <string>
#include <variant>
#include <vector>

#include "world/world.hpp"

// What happened, in order. `words` turns events into prose.
namespace faden::event {

// The pieces of the author's prose.
struct Said {
  TextId text;
  Style style;
};
struct Printed {  // a number, a list's value, or what the player once typed
  std::string words;
  Style style;
};
struct Named {
  Noun noun;
  GrammarCase grammar_case;
  Article article;
  Style style;
};
struct Listed {
  std::vector<ItemId> items;
  GrammarCase grammar_case;
  Article article;
  Style style;
};
struct LineEnded {};  // prose that follows joins the paragraph after a blank
struct ParagraphEnded {};

struct Reported {
  Message message;
  Noun item = Noun::none;
  Noun other = Noun::none;
  std::optional<Direction> direction{};  // of the exit by which the item walked in or out
};

// The place is entered or looked at. The pieces of its title follow, up to a ParagraphEnded.
struct Heading {
  PlaceId place;
};

struct Sighted {
  ItemId item;
  Location location;
  bool is_introduced = false;  // by its own prose, so it is not listed
};
// Follows the description of a room or map.
struct Scene {
  PlaceId place;
  bool dark;
  std::vector<Direction> exits;
  std::vector<Sighted> items;  // seen and not had, scenery included
};

// Of an item that was examined or opened and is not closed; there may be none.
struct Contents {
  ItemId holder;
  std::vector<ItemId> items;
};

// A page or passage gave way to this place again. A room or map is then described; a passage is not, since
// its prose came from statements that do not run twice.
struct Resumed {
  PlaceId place;
};

struct Sounded {
  int sound;  // in `World::sounds`
};

// For authors: the rule ran, or did not fit for want of this one of its `Site::requirements`.
struct Ran {
  SiteId site;
};
struct Missed {
  SiteId site;
  int requirement;
};

}  // namespace faden::event

namespace faden {

using Event = std::variant<event::Said, event::Printed, event::Named, event::Listed, event::LineEnded,
                           event::ParagraphEnded, event::Reported, event::Heading, event::Scene,
                           event::Contents, event::Resumed, event::Ran, event::Missed, event::Sounded>;
using Events = std::vector<Event>;

}  // namespace faden
