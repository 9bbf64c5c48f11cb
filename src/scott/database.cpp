#include "scott/database.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace faden::scott {
namespace {

constexpr int most_entries = 2000;
constexpr int largest_number = 32767;

// After the first error it gives zeros and empty texts, so that callers need not ask each time.
class Scanner {
 public:
  explicit Scanner(const Table<FileId, SourceFile>& files) : files_(files), rest_(files[FileId{}].text) {}

  std::optional<Error> error;
  std::string part;  // that is being read, for messages

  SourcePos next_pos() {
    for (std::string_view ahead = rest_; !ahead.empty() && is_space(pop_character(ahead));) pop();
    return pos_;
  }

  int integer(std::string_view what, std::int64_t low, std::int64_t high) {
    const SourcePos pos = next_pos();
    if (!has_more()) return 0;
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\n\""));
    const auto value = parse_integer(word);
    if (!value) {
      fail(pos, fmt::format("{} needs a number here, for {}", part, what),
           "a count in the header may be wrong");
    } else if (*value < low || *value > high) {
      fail(pos, fmt::format("in {}, {} is {}, which is out of range", part, what, *value),
           fmt::format("it must be within the limits of {} and {}", low, high));
    }
    if (error) return 0;
    rest_.remove_prefix(word.size());
    pos_.column += static_cast<int>(word.size());
    return static_cast<int>(*value);
  }

  // The file gives the last index.
  int count(std::string_view what, int least, int most) { return integer(what, least - 1, most - 1) + 1; }

  std::string text() {
    const SourcePos pos = next_pos();
    if (!has_more()) return {};
    if (pop() != '"')
      fail(pos, fmt::format("{} needs a text in quotes here", part), "a count in the header may be wrong");
    std::string words;
    while (has_more()) {
      const char32_t character = pop();
      if (character == '"' && !rest_.starts_with('"')) break;
      if (character == '"') pop();
      append_character(words, character == '`' ? '"' : character);
    }
    return printable(words);
  }

 private:
  char32_t pop() {
    const char32_t character = pop_character(rest_);
    pos_ = character == '\n' ? SourcePos{{}, pos_.line + 1, 1} : SourcePos{{}, pos_.line, pos_.column + 1};
    return character;
  }

  bool has_more() {
    if (rest_.empty())
      fail(pos_, fmt::format("the file is truncated: it ends in {}", part), "get a whole copy");
    return !error;
  }

  void fail(SourcePos pos, std::string message, std::string hint) {
    if (!error) error = error_at(files_, pos, std::move(message), std::move(hint));
  }

  const Table<FileId, SourceFile>& files_;
  std::string_view rest_;
  SourcePos pos_{{}, 1, 1};
};

Rule read_rule(Scanner& in) {
  constexpr int codes_per_half = 150;
  constexpr int tests = 20;
  Rule rule{.pos = in.next_pos()};
  const int words = in.integer("the verb and noun", 0, largest_number);
  rule.verb = words / codes_per_half;
  rule.noun = words % codes_per_half;
  for (int slot = 0; slot < 5; ++slot) {
    const int packed = in.integer("a condition", 0, largest_number);
    if (packed % tests == 0)
      rule.parameters.push_back(packed / tests);
    else
      rule.conditions.push_back({static_cast<Test>(packed % tests), packed / tests});
  }
  for (std::size_t slot = 0; slot < rule.codes.size(); slot += 2) {
    const int packed = in.integer("a pair of commands", 0, codes_per_half * codes_per_half - 1);
    rule.codes[slot] = static_cast<Order>(packed / codes_per_half);
    rule.codes[slot + 1] = static_cast<Order>(packed % codes_per_half);
  }
  return rule;
}

Room read_room(Scanner& in, int rooms) {
  Room room{.pos = in.next_pos()};
  for (int& exit : room.exits) exit = in.integer("the room that an exit leads to", 0, rooms - 1);
  room.text = in.text();
  return room;
}

Thing read_thing(Scanner& in) {
  Thing thing{.pos = in.next_pos()};
  thing.text = in.text();
  thing.location = in.integer("the location", -largest_number, largest_number) & carried;
  const std::size_t slash = thing.text.find('/');
  if (slash == std::string::npos) return thing;
  const std::string hidden = thing.text.substr(slash + 1);
  // ScottFree leaves these two in the text, and takes them for the word.
  const bool stays = hidden == "/" || hidden == "*";
  thing.word = stays ? "/" + hidden : lower_case(hidden.substr(0, hidden.find('/')));
  if (!stays) thing.text.resize(slash);
  return thing;
}

}  // namespace

std::optional<int> message_of(Order code) {
  constexpr int second_range = 102;
  if (number(code) >= second_range) return number(code) - 50;
  return code != Order{} && code < Order::get ? std::optional(number(code)) : std::nullopt;
}

Result<Database> read_database(const Table<FileId, SourceFile>& files) {
  Scanner in(files);
  Database data;
  in.part = "the header";
  in.integer("its first entry", INT32_MIN, INT32_MAX);
  const int things = in.count("the last item", 0, most_entries);
  const int rules = in.count("the last action", 0, most_entries);
  const int words = in.count("the last word", 0, most_entries);
  const int rooms = in.count("the last room", 1, carried);
  data.carry_limit = in.integer("the carry limit", -1, largest_number);
  data.start_room = in.integer("the start room", 0, rooms - 1);
  data.treasures = in.integer("the number of treasures", 0, largest_number);
  data.word_length = in.integer("the word length", 1, largest_number);
  data.lamp_time = in.integer("the lamp time", -1, largest_number);
  const int messages = in.count("the last message", 0, most_entries);
  data.treasure_room = in.integer("the treasure room", 0, largest_number);
  const auto read_each = [&](std::string_view kind, int count, auto read) {
    for (int index = 0; index < count && !in.error; ++index) {
      in.part = fmt::format("{} {}", kind, index);
      read();
    }
  };
  read_each("action", rules, [&] { data.rules.push_back(read_rule(in)); });
  read_each("word", words, [&] {
    data.verbs.push_back(in.text());
    data.nouns.push_back(in.text());
  });
  read_each("room", rooms, [&] { data.rooms.push_back(read_room(in, rooms)); });
  read_each("message", messages, [&] { data.messages.push_back(in.text()); });
  read_each("item", things, [&] { data.things.push_back(read_thing(in)); });
  read_each("the comment on action", rules, [&] { in.text(); });
  if (in.error) return *in.error;
  return data;
}

}  // namespace faden::scott
