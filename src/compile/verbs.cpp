#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "compile/numbers.hpp"
#include "compile/passes.hpp"

namespace faden::compiler {
namespace {

std::vector<Shape> shapes_of(Builtin builtin) {
  constexpr Shape one{Slot::in_reach};
  constexpr Shape two{Slot::in_reach, Slot::in_reach};
  switch (builtin) {
    case Builtin::go:
    case Builtin::wait: return {Shape{}};
    case Builtin::put:
    case Builtin::give: return {two};
    case Builtin::lock:
    case Builtin::unlock:
    case Builtin::use: return {one, two};
    default: return {one};
  }
}

// Gives the nouns without a number the first free one, and tells what each noun may be.
Result<Shape> number_nouns(std::vector<PhrasePart>& parts) {
  std::array<Slot, 2> slots{};
  for (const bool numbered : {true, false}) {
    for (PhrasePart& part : parts) {
      if (part.slot == Slot::empty || (part.noun != 0) != numbered) continue;
      if (!numbered) part.noun = slots[0] == Slot::empty ? 1 : 2;
      if (slots[part.noun - 1] != Slot::empty)
        return Error{"a phrase has at most two nouns, each once", "write them as _, or as _1 and _2"};
      slots[part.noun - 1] = part.slot;
    }
  }
  if (slots[0] == Slot::empty && slots[1] != Slot::empty)
    return Error{"this phrase has a second noun, but no first", "write _ for its one noun"};
  if (std::ranges::all_of(parts, [](const PhrasePart& part) { return part.word.empty(); }))
    return Error{"this phrase has no word", "write it as in \"ring _\""};
  return Shape{slots[0], slots[1]};
}

std::vector<PhrasePart> split_phrase(std::string_view text) {
  std::vector<PhrasePart> parts;
  for (const std::string_view word : split_words(text)) {
    if (word == "*")
      parts.push_back({"", 0, Slot::anything});
    else if (word == "_")
      parts.push_back({"", 0, Slot::in_reach});
    else if (word == "_1" || word == "_2")
      parts.push_back({"", word[1] - '0', Slot::in_reach});
    else
      parts.push_back({std::string(word)});
  }
  return parts;
}

// The parser takes the first phrase that fits, so a second verb with the same one could never be typed.
void claim_phrase(Compilation& c, Tokens& tokens, const Phrase& phrase) {
  std::string key = c.world.verbs[phrase.verb].builtin == Builtin::go ? "go:" : "";
  for (const PhrasePart& part : phrase.parts)
    key += part.word.empty() ? fmt::format(" _{}", number(part.slot)) : " " + fold_word(part.word);
  const VerbId owner = c.phrase_owners.try_emplace(key, phrase.verb).first->second;
  if (owner == phrase.verb) return;
  tokens.fail(phrase.pos, fmt::format("the verb '{}' has this phrase already", c.world.verbs[owner].name),
              "remove it from one of them; rules can tell the cases apart by their nouns");
}

void read_phrases(Compilation& c, Tokens& tokens, VerbId id) {
  Verb& verb = c.world.verbs[id];
  do {
    const Token written = tokens.peek();
    Phrase phrase{id, {}, written.pos};
    phrase.parts = split_phrase(tokens.expect_plain_string("a phrase"));
    const auto shape = number_nouns(phrase.parts);
    if (!shape) {
      tokens.fail(phrase.pos, shape.error().message, shape.error().hint);
    } else if (read_phrase_number(c, tokens, written, phrase, *shape)) {
      // Its shape belongs to the verbs that stand for the numbers.
    } else if (verb.builtin == Builtin::go) {
      if (*shape != Shape{Slot::in_reach})
        tokens.fail(phrase.pos, "a phrase for 'go' needs one _, for the direction",
                    "for anything else, declare a new verb");
    } else if (std::ranges::find(verb.shapes, *shape) == verb.shapes.end()) {
      verb.shapes.push_back(*shape);
    }
    if (shape) claim_phrase(c, tokens, phrase);
    c.world.phrases.push_back(std::move(phrase));
  } while (tokens.accept(","));
  tokens.expect_end();
}

}  // namespace

void declare_builtin_verbs(Compilation& c) {
  for (int index = 0; index < std::ssize(builtin_names); ++index) {
    const auto builtin = static_cast<Builtin>(index);
    const std::string name(builtin_names[index]);
    c.verbs.emplace(name, Symbol{NameKind::verb, c.world.verbs.size(), {}, name});
    if (builtin != Builtin::go) c.world.verbs.add({name, builtin, std::nullopt, shapes_of(builtin)});
    for (int way = 0; builtin == Builtin::go && way < std::ssize(direction_names); ++way) {
      c.world.verbs.add({name, builtin, static_cast<Direction>(way), shapes_of(builtin)});
    }
  }
}

void read_verb(Compilation& c, Declaration& declaration) {
  const VerbId id{declaration.index};
  const std::vector<Line>& block = declaration.line->block;
  if (block.empty() || !declaration.rest.at_end()) read_phrases(c, declaration.rest, id);
  for (const Line& line : block) {
    expect_no_block(c, line);
    Tokens tokens(line, c);
    read_phrases(c, tokens, id);
  }
}

}  // namespace faden::compiler
