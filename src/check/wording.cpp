#include "check/wording.hpp"

#include <fmt/core.h>

#include "check/replay.hpp"
#include "check/usage.hpp"

namespace faden::check {
namespace {

// An imported game's own words stand beside the names that it is given.
std::string label_of(const World& world, const Place& place) {
  const std::string title = place.has_title && !place.plain_title.empty() ? place.plain_title : place.name;
  return world.dialect ? fmt::format("{} ({})", place.name, title) : title;
}

std::string label_of(const World& world, const Item& item) {
  return world.dialect ? fmt::format("{} ({})", item.name, item.shown) : item.shown;
}

std::string words_for(const World& world, const Cause& cause) {
  const Variable& variable = world.variables[cause.variable];
  if (cause.kind == Cause::Kind::clock) return fmt::format("out of time: {}", variable.name);
  constexpr std::array<std::string_view, 5> fates{"", "destroyed", "left behind", "out of reach", "changed"};
  std::string thing = variable.role == VarRole::once ? fmt::format("the 'once' at line {}", variable.pos.line)
                                                     : variable.name;
  if (cause.item != Noun::none) thing = label_of(world, world.items[cause.item]);
  const std::string words = fmt::format("{}: {}", fates[number(cause.kind)], thing);
  if (cause.gives_light) return words + ", which gives light";
  return cause.needed_at ? fmt::format("{}, which line {} needs", words, cause.needed_at->line) : words;
}

void describe_dead_end(const World& world, const Replay& played, Finding& finding) {
  const FatalMove& fatal = *finding.fault.fatal_move;
  const std::string place = label_of(world, world.places[fatal.place]);
  const std::string_view outcome = has_winning_ending(world) ? "be won" : "end";
  std::string event = finding.fault.path->opening.empty() ? "from the very start" : "with these opening dice";
  std::string where;
  if (fatal.cause == FatalMove::Cause::passing_turn) {
    event = "when one turn too many passes";
    where = " in " + place;
  } else if (fatal.cause == FatalMove::Cause::action) {
    const bool goes =
        fatal.action.kind == Action::Kind::verb && world.verbs[VerbId{fatal.action.index}].direction;
    event = "after " + describe(world, played.before, fatal.action);
    where = (goes ? " from " : " in ") + place;
  }
  finding.message = fmt::format("{}{}, the story can no longer {}", event, where, outcome);
  finding.summary = fmt::format("{}, the story can no longer {}", event, outcome);
  if (finding.moves.empty()) finding.moves = {"@start"};
}

std::string words_for_claim(const World& world, const Fault& fault) {
  const ClaimKind kind = world.claims[fault.index].kind;
  if (kind == ClaimKind::possible) return "no play makes this true";
  return fmt::format("this is {} {}", kind == ClaimKind::always ? "false" : "true",
                     fault.path->moves.empty() ? "at the start" : "after these moves");
}

std::string words_for_unreachable(const World& world, const Fault& fault) {
  if (fault.place) {
    const Place& place = world.places[*fault.place];
    const std::string title = world.dialect ? fmt::format(" ({})", place.plain_title) : "";
    return fmt::format("no play reaches the {} \"{}\"{}", name_of(place.kind), place.name, title);
  }
  if (fault.item != Noun::none) {
    const Item& item = world.items[fault.item];
    return fmt::format("the item \"{}\"{} is never seen or had", item.name,
                       world.dialect ? fmt::format(" ({})", item.shown) : "");
  }
  const SiteKind kind = world.sites[*fault.site].kind;
  if (kind == SiteKind::choice) return "this choice is never on offer";
  return fmt::format("this {} {}", noun_for(kind),
                     kind == SiteKind::branch ? "is never taken" : "never runs");
}

}  // namespace

std::string_view noun_for(SiteKind kind) {
  switch (kind) {
    case SiteKind::place: return "place";
    case SiteKind::rule: return "rule";
    case SiteKind::choice: return "choice";
    case SiteKind::branch: return "branch";
    case SiteKind::routine: return "routine";
    case SiteKind::every_turn:
    case SiteKind::whenever: return "block";
    case SiteKind::exit:
    case SiteKind::tile:
    case SiteKind::jump:
    case SiteKind::turn:
    case SiteKind::clear:
    case SiteKind::undo:
    case SiteKind::undo_visit:
    case SiteKind::gap: break;
  }
  return "line";
}

std::optional<Finding> put_into_words(const World& world, const Question& question, const Fault& fault,
                                      Phraser& phraser) {
  Finding finding{.kind = fault.kind,
                  .file = world.files[fault.pos.file].name,
                  .line = fault.pos.line,
                  .group = fault.group,
                  .fault = fault};
  if (fault.place) finding.name = world.places[*fault.place].name;
  if (fault.item != Noun::none) finding.name = world.items[fault.item].name;
  if (fault.cause) finding.cause = words_for(world, *fault.cause);
  if (fault.cause && fault.cause->kind == Cause::Kind::clock)
    finding.clock = world.variables[fault.cause->variable].name;
  if (fault.path) {
    auto moves = input_lines(world, question, *fault.path, phraser);
    if (!moves) return std::nullopt;
    finding.moves = *std::move(moves);
  }
  switch (fault.kind) {
    case FindingKind::unwinnable: finding.message = "no winning ending can be reached"; break;
    case FindingKind::dead_end:
      describe_dead_end(world, *replay(world, question, *fault.path), finding);
      break;
    case FindingKind::claim: finding.message = words_for_claim(world, fault); break;
    case FindingKind::loop:
      finding.message = "jumps go round here for ever, without asking the player";
      break;
    case FindingKind::runtime_error:
    case FindingKind::broken_link:
      finding.name = world.remarks[fault.index].name;
      finding.message = world.remarks[fault.index].message;
      break;
    case FindingKind::unreachable:
      finding.message = words_for_unreachable(world, fault);
      finding.summary = finding.message + ", nor what only it leads to";
      if (fault.index > 0) finding.cause = "a broken link may be meant to lead here";
      break;
    case FindingKind::doomed: finding.message = "after this choice only losing endings may remain"; break;
  }
  return finding;
}

}  // namespace faden::check
