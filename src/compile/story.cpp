#include <fmt/core.h>

#include <array>

#include "base/text.hpp"
#include "compile/limits.hpp"
#include "compile/passes.hpp"
#include "compile/prose.hpp"
#include "compile/statements.hpp"

// The `story` and `messages` declarations.
namespace faden::compiler {
namespace {

enum class Setting : std::uint8_t { start, language, author, id, carry, status, implicit };
constexpr std::array<std::string_view, 7> setting_names{"start", "language", "author",  "id",
                                                        "carry", "status",   "implicit"};

void read_setting(Compilation& c, Setting setting, Tokens& tokens) {
  static constexpr auto languages = std::to_array<std::string_view>({FADEN_LANGUAGE_CODES});
  World& world = c.world;
  const SourcePos pos = tokens.peek().pos;
  switch (setting) {
    case Setting::start:
      world.start = expect_place(c, tokens).value_or(PlaceId{});
      if (!tokens.failed() && world.places[world.start].kind == PlaceKind::page) {
        tokens.fail(pos, "a story cannot start on a page", "start in a room, map or passage");
      }
      break;
    case Setting::language:
      world.language = languages[tokens.expect_one_of(languages, "a language").value_or(0)];
      break;
    case Setting::author: world.author = tokens.expect_plain_string("the author's name"); break;
    case Setting::id: world.id = tokens.expect_plain_string("an id"); break;
    case Setting::carry:
      world.carry = static_cast<int>(tokens.expect_integer("the number of items", 0, limits::value));
      break;
    case Setting::status:
      world.status = read_caption(c, tokens.expect_string("the status line").value_or(Quoted{}), {}).code;
      break;
    case Setting::implicit:
      do {
        static constexpr std::array<std::string_view, 2> verbs{"open", "take"};
        (tokens.expect_one_of(verbs, "'open' or 'take'") == 0 ? world.implicit_open : world.implicit_take) =
            true;
      } while (tokens.accept(","));
      break;
  }
  tokens.expect_end();
}

}  // namespace

void read_story(Compilation& c, Declaration& story) {
  if (c.world.pos.line != 0) {
    story.rest.fail(story.line->pos, "there is a 'story' already",
                    "join this one to the one at " + line_seen_from(c, story.line->pos, c.world.pos));
    return;
  }
  c.world.pos = story.line->pos;
  c.world.id = c.world.title = story.rest.expect_plain_string("the story's title");
  story.rest.expect_end();
  std::array<bool, setting_names.size()> is_set{};
  Lines prose;
  for (const Line& line : story.line->block) {
    const std::string keyword = keyword_of(line);
    if (line.is_prose() || keyword == "if" || keyword == "elif" || keyword == "else") {
      prose.push_back(&line);
      continue;
    }
    expect_no_block(c, line);
    Tokens tokens(line, c);
    const auto setting = tokens.expect_one_of(setting_names, "prose after '|', or a setting");
    if (!setting) continue;
    if (std::exchange(is_set[*setting], true))
      tokens.fail(line.pos, fmt::format("'{}' is given twice", keyword), "remove one");
    else
      read_setting(c, static_cast<Setting>(*setting), tokens);
  }
  c.opening_prose = read_description(c, prose, {});
  if (!is_set[number(Setting::start)])
    story.rest.fail(story.line->pos, "the story has no start", "add 'start PLACE' under this line, indented");
}

void read_messages(Compilation& c, Declaration& messages) {
  messages.rest.expect_end();
  for (const Line& line : messages.line->block) {
    expect_no_block(c, line);
    Tokens tokens(line, c);
    if (tokens.at_cursor()) {
      for (const std::string& known : message_keys()) tokens.offer(known);
    }
    const auto key = tokens.expect_name("a message's key");
    const auto text = tokens.expect_string("its wording");
    tokens.expect_end();
    if (!key || !text) continue;
    const auto message = find_message(key->key);
    if (!message) {
      tokens.fail(
          key->pos, fmt::format("no built-in message is called '{}'", key->text),
          c.diagnostics.suggest(key->text, message_keys(), "the manual's page on messages lists them"));
    } else if (const auto checked = check_wording(*message, text->text); !checked) {
      tokens.fail(text->pos, checked.error().message, checked.error().hint);
    } else {
      std::erase_if(c.world.wordings, [&](const Wording& old) { return old.message == *message; });
      c.world.wordings.push_back({*message, printable(text->text)});
    }
  }
}

}  // namespace faden::compiler
