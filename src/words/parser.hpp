#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "engine/action.hpp"
#include "engine/event.hpp"

namespace faden {

// The commands that take no turn and that the caller carries out.
enum class Meta : std::uint8_t {
  look,
  inventory,
  map,
  help,
  hint,
  statistics,
  save,
  load,
  undo,
  restart,
  quit,
  verbose,
  brief,
  transcript,
  answer,  // no command: the argument is the default answer to a common one, which changes nothing
};

struct MetaCommand {
  Meta meta = Meta::look;
  std::string argument{};  // of `save` and `load`, as typed; may be empty
  bool operator==(const MetaCommand&) const = default;
};

// "Take what?" The next line may answer it, or be a new command.
struct Question {
  std::string text;
  bool operator==(const Question&) const = default;
};

// The line was not understood, or asks for what cannot be tried. No turn passes.
struct Refusal {
  std::string text;
  bool operator==(const Refusal&) const = default;
};

// An Action is always one that `is_offered`.
using Command = std::variant<Action, MetaCommand, Question, Refusal>;

// What an Action has no room for.
struct FreeText {
  std::array<std::string, 2> nouns{};  // the words for a noun that is none
  std::string number{};
};

// A line of more characters than this is refused.
inline constexpr int max_line_characters = 1000;

// Turns the player's lines into commands. The World must outlive it.
//
//   parser.begin(line);
//   while (const auto command = parser.next(game.state())) carry_out(*command);
class Parser {
 public:
  explicit Parser(const World& world);
  Parser(const Parser& other);
  Parser& operator=(const Parser& other);
  ~Parser();

  // The line must have passed `decode_text`. What is left of the last one is dropped.
  void begin(std::string_view line);

  // The line's next command, read against the state as it now is. Every line gives at least one.
  // A Question or a Refusal is the line's last.
  std::optional<Command> next(const State& state);

  // Lets the parser know the words of what a move has told.
  void hear(const Events& events);

  // Of the Action that `next` gave last.
  const FreeText& free_text() const;

  // Forgets `it`, `again`, an open question and the rest of the line.
  void forget();

 private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

}  // namespace faden
