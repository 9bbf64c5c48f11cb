#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "shell/author_tools.hpp"
#include "shell/session.hpp"

// The lines that begin with "@". They are for tools and authors, so they answer in English.
namespace faden {
namespace {

constexpr std::array<std::string_view, 7> directive_words{"@roll", "@start", "@goto", "@set",
                                                          "@give", "@state", "@why"};
constexpr int highest_face = 1'000'000;

std::optional<std::vector<int>> read_faces(std::string_view text) {
  std::vector<int> faces;
  for (const std::string_view word : split_words(text)) {
    const auto face = parse_integer(word);
    if (!face || *face < 1 || *face > highest_face) return std::nullopt;
    faces.push_back(static_cast<int>(*face));
  }
  return faces;
}

}  // namespace

// Any other line that begins with "@" may be a name or an answer.
bool Session::is_directive(std::string_view line) {
  return line.starts_with('@') &&
         std::ranges::count(directive_words, lower_case(split_words(line).front())) > 0;
}

void Session::read_directive(std::string_view line, Reply& reply) {
  const std::string_view first = split_words(line).front();
  const std::string word = lower_case(first);
  const std::string_view argument = trim(line.substr(first.size()));
  if (word != "@roll" && word != "@start") {
    if (const auto used = use_author_tool(word, argument, reply); !used) {
      const Error& error = used.error();
      refuse(reply, printable(error.hint.empty() ? error.message : error.message + "; " + error.hint));
    }
  } else if (const auto faces = read_faces(argument); !faces) {
    refuse(reply, fmt::format("{0} takes the faces of dice, as in {0} 4 6", word));
  } else if (word == "@start") {
    reply = start(*faces);
  } else {
    play_.fix_dice(*faces);
    reply.silent = true;
  }
}

Result<Done> Session::use_author_tool(std::string_view tool, std::string_view argument, Reply& reply) {
  if (!options_.author_tools)
    return Error{fmt::format("{} is for authors", tool), "play with --watch to use it"};
  const auto report = [&](const std::string& text) { reply.text.push_back({Role::report, printable(text)}); };
  if (tool == "@state") {
    report(author::describe_state(*world_, state()));
  } else if (tool == "@why") {
    report(author::explain_move(*world_, last_move_));
  } else if (tool == "@goto") {
    const auto place = author::find_place(*world_, argument);
    if (!place) return place.error();
    if (world_->places[*place].kind == PlaceKind::page && outcome_of(*world_, state()))
      return Error{"no page opens after an ending"};
    forget_questions();
    LoadedSave leap{play_.save()};
    leap.arrival = *place;
    tell(play_.restore(std::move(leap)), reply);
  } else {
    auto altered = (tool == "@set" ? author::set : author::give)(*world_, state(), argument);
    if (!altered) return altered.error();
    forget_questions();
    play_.alter(*std::move(altered));
    reply.shows_state = true;
    report("Done.");
  }
  return Done{};
}

}  // namespace faden
