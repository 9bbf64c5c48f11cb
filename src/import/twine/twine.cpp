#include "import/twine/twine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "import/twine/statements.hpp"

namespace faden::twine {
namespace {

bool has_ending(std::string_view name, std::initializer_list<std::string_view> endings) {
  std::string lower(name);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return std::ranges::any_of(endings, [&](std::string_view ending) { return lower.ends_with(ending); });
}

std::string_view past_blanks(std::string_view bytes) {
  return bytes.substr(std::min(bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF"), bytes.size()));
}

bool is_web_page(std::string_view bytes) {
  // Text before a Twee file's first passage is ignored, and may be anything.
  const auto has = [&](std::string_view text) { return bytes.find(text) != std::string_view::npos; };
  const bool has_header = past_blanks(bytes).starts_with("::") || has("\n::") || has("\r::");
  if (!past_blanks(bytes).starts_with('<')) return has("<tw-storydata") && !has_header;
  return has("<tw-storydata") || !has_header || has("</html>");
}

std::optional<Error> check_passages(Story& story, const std::vector<std::string>& wins) {
  constexpr std::size_t max_passages = 100'000;  // the compiler's limit on places
  if (story.passages.size() > max_passages)
    return Error{fmt::format("the story has more than the limit of {} passages", max_passages)};
  std::map<std::string, int> lines;
  std::vector<std::string> names;
  for (const Passage& passage : story.passages) {
    names.push_back(passage.name);
    if (const auto [first, is_new] = lines.emplace(passage.name, passage.header.line); !is_new) {
      story.notes.push_back({{passage.header, passage.name},
                             fmt::format("this passage is ignored, as the one at line {} is called '{}' too",
                                         first->second, passage.name)});
    }
  }
  const auto hint = [&](const std::string& name, const std::string& otherwise) {
    const auto padded =
        std::ranges::find_if(names, [&](const std::string& each) { return trim(each) == name; });
    const auto closest = padded != names.end() ? *padded : closest_word(name, names);
    return closest ? fmt::format("did you mean '{}'?", *closest) : otherwise;
  };
  if (!lines.contains(story.start)) {
    return Error{fmt::format("the story starts at '{}', but has no such passage", story.start),
                 hint(story.start, "add it, or name another as \"start\" in StoryData")};
  }
  for (const std::string& name : wins) {
    if (!lines.contains(name))
      return Error{fmt::format("--win names '{}', but the story has no such passage", name), hint(name, "")};
  }
  return std::nullopt;
}

// Lines and columns for spots. In HTML, a column counts an entity as one character.
std::map<Spot, Origin> origins_of(const Story& story, const std::set<Spot>& spots) {
  std::map<Spot, Origin> origins;
  Spot cursor;
  Position position;
  for (const Spot& spot : spots) {
    if (spot.passage < 0) {
      origins[spot] = {{1, 1}, ""};
      continue;
    }
    const auto index = static_cast<std::size_t>(spot.passage);
    const Passage& passage =
        index < story.passages.size() ? story.passages[index] : story.scripts[index - story.passages.size()];
    if (cursor.passage != spot.passage) {
      cursor = {spot.passage, 0};
      position = passage.start;
    }
    for (; cursor.offset < spot.offset; ++cursor.offset) {
      const auto byte = static_cast<unsigned char>(passage.text[cursor.offset]);
      const bool starts_character = (byte & 0xC0U) != 0x80U;
      position = byte == '\n' ? Position{position.line + 1, 1}
                              : Position{position.line, position.column + (starts_character ? 1 : 0)};
    }
    origins[spot] = {spot.offset < 0 ? passage.header : position, passage.name};
  }
  return origins;
}

Lines story_lines(const Story& story, const Output& output) {
  const Spot start{output.program.places[output.program.start].passage};
  Lines lines{{0, "faden 1"},
              {0, ""},
              {0, "story " + plain_string(story.title.empty() ? "Untitled Story" : story.title), start},
              {1, "start " + output.place_names[output.program.start], start}};
  if (!story.ifid.empty()) lines.push_back({1, "id " + plain_string(story.ifid)});
  for (const Passage& passage : story.passages) {
    const bool is_plain = passage.text.find_first_of("<[($\n") == std::string::npos && !passage.text.empty();
    if (passage.name == "StoryAuthor" && is_plain) {
      lines.push_back({1, "author " + plain_string(trim(passage.text))});
      break;
    }
  }
  return lines;
}

Lines variable_lines(const Output& output) {
  Lines lines;
  for (const auto& [name, variable] : output.variables) {
    for (std::string& line : declarations_of(variable)) lines.push_back({0, std::move(line), variable.at});
  }
  std::ranges::stable_sort(lines, [](const Line& a, const Line& b) { return a.at < b.at; });
  for (const Node& set : output.program.first_values) {
    if (set.is_uncertain)
      lines.push_back(
          {0, fmt::format("# Not carried over: the first value of {}", excerpt(set.text)), set.at});
  }
  if (!output.offer_flags.empty())
    lines.push_back({0, "# Which choices the present passage has put on offer."});
  for (const std::string& flag : output.offer_flags)
    lines.push_back({0, fmt::format("var {} = false", flag)});
  return lines;
}

// What belongs to no place. That includes the broken links that no choice stands for.
Lines story_wide_lines(const Story& story, const Parsed& parsed, Output& output) {
  StatementWriter statements(output);
  Block block;
  for (const Node& node : output.program.story_wide) {
    if (node.kind == Kind::skipped) block.comment(node.at, "Not carried over: " + node.text);
    if (node.kind == Kind::untranslated) StatementWriter::untranslated(node.at, node.text, block);
  }
  for (std::size_t i = 0; i < parsed.passages.size(); ++i) {
    if (parsed.index.at(story.passages[i].name) != static_cast<int>(i)) continue;
    each_node(parsed.passages[i], [&](const Node& node) {
      const auto* target = node.kind == Kind::jump ? target_of(node) : nullptr;
      if (target != nullptr && !parsed.index.contains(*target) && !output.written_gaps.contains(node.at)) {
        statements.missing(node.at, *target, block);
      }
    });
  }
  return block.finish();
}

struct Analysed {
  Parsed parsed;
  Program program{};
  Usages usages{};
};

// What a passage does may depend on values, as when it includes the passage that a variable names. So the
// story is read again with what has been observed, until that is all.
Result<Analysed> analyse(const Story& story, const std::vector<std::string>& wins, Purpose purpose) {
  constexpr int max_rounds = 8;
  const FrontEnd front_end = front_end_for(story);
  Observed observed;
  std::int64_t effort = max_effort;
  for (int round = 1;; ++round) {
    auto parsed = front_end(observed);
    if (!parsed) return parsed.error();
    Analysed result{*std::move(parsed)};
    auto program = expand(story, result.parsed, observed, wins, purpose);
    if (!program) return program.error();
    result.program = *std::move(program);
    Observed more = observed;
    Findings findings = follow_values(result.program, more, effort);
    if (findings.has_news && round < max_rounds && effort > max_effort / 2) {
      observed = std::move(more);
      continue;
    }
    result.usages = std::move(findings.usages);
    settle(result.program);
    return result;
  }
}

Translation write_translation(const Story& story, const Parsed& parsed, const Program& program,
                              const Usages& usages) {
  Output output{program};
  for (const Place& place : program.places)
    output.place_names.push_back(output.names.claim_for_passage(place.name));
  output.variables = plan_variables(program, usages, output.place_names, output.names);

  // The start comes first, and the other places keep their order.
  std::vector<Lines> places{write_place(output, program.start)};
  for (int i = 0; i < std::ssize(program.places); ++i) {
    if (i != program.start) places.push_back(write_place(output, i));
  }
  Lines lines = story_lines(story, output);
  places.insert(places.begin(), {variable_lines(output), story_wide_lines(story, parsed, output)});
  for (const Lines& part : places) {
    if (!part.empty()) lines.emplace_back();
    lines.insert(lines.end(), part.begin(), part.end());
  }
  if (!output.allowances.empty())
    lines.insert(lines.end(), {{}, {0, "# Here the player can take a turn back."}});
  lines.insert(lines.end(), output.allowances.begin(), output.allowances.end());
  lines.insert(lines.end(), output.routines.begin(), output.routines.end());

  std::set<Spot> spots;
  for (const Line& line : lines) spots.insert(line.at);
  const auto origins = origins_of(story, spots);
  Translation translation{
      .notes = story.notes, .has_id = !story.ifid.empty(), .offer_flags = output.offer_flags};
  for (const Line& line : lines) {
    translation.source.append(2 * static_cast<std::size_t>(line.indent), ' ')
        .append(printable(line.text))
        .push_back('\n');
    translation.origins.push_back(origins.at(line.at));
  }
  return translation;
}

}  // namespace

bool is_twine_file(std::string_view name, std::string_view bytes) {
  if (has_ending(name, {".twee", ".tw", ".twee3", ".tw2", ".html", ".htm"})) return true;
  const std::string_view start = past_blanks(bytes);
  return !has_ending(name, {".faden"}) &&
         (start.starts_with("::") ||
          (start.starts_with('<') && start.find("<tw-storydata") != std::string_view::npos));
}

Result<Translation> translate(std::string_view bytes, const std::vector<std::string>& wins, Purpose purpose) {
  const bool is_page = is_web_page(bytes);
  auto text = decode_text(bytes);
  if (!text && is_page) text = decode_text(without_stray_bytes(bytes));
  if (!text) return text.error();
  auto story = is_page ? read_html(*text) : read_twee(*text);
  if (!story) return story.error();
  if (auto error = check_passages(*story, wins)) return *std::move(error);
  const auto analysed = analyse(*story, wins, purpose);
  if (!analysed) return analysed.error();
  Translation translation = write_translation(*story, analysed->parsed, analysed->program, analysed->usages);
  translation.original = *std::move(text);
  return translation;
}

}  // namespace faden::twine
