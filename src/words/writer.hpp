#pragma once

#include <span>
#include <string>

#include "words/language.hpp"
#include "words/messages.hpp"
#include "words/prose.hpp"

namespace faden {

// Fills in the placeholders of messages.
class Writer {
 public:
  explicit Writer(const World& world) : language_(&language_of(world.language)), world_(&world) {}
  // Such a Writer cannot name items.
  explicit Writer(const Language& language) : language_(&language) {}

  const Language& language() const { return *language_; }

  void write(Paragraph& paragraph, Message message, Arguments arguments = {}) const;
  std::string text(Message message, Arguments arguments = {}) const;

  // "a, b and c", where `last` is `list_and` or `list_or`.
  std::string listed(std::span<const std::string> entries, Message last = Message::list_and) const;
  // Things of one name are counted: "a key and two coins".
  std::string listed(std::span<const Noun> nouns, GrammarCase grammar_case, Article article) const;

  // In a list of exits, and after a number of steps.
  std::string_view name(Direction direction) const;
  std::string_view toward(Direction direction) const;

 private:
  void write(Paragraph& paragraph, const WordingParts& parts, Arguments arguments) const;
  std::string filled(const WordingPart& part, const Argument& argument) const;
  std::string counted(Noun noun, Number count, GrammarCase grammar_case, Article article) const;
  std::size_t variant_for(const WordingPart& part, const Argument& argument) const;
  bool lacks_form(const WordingParts& parts, Arguments arguments) const;

  const Language* language_;
  const World* world_ = nullptr;
};

// Whether a sentence would begin after this text.
bool starts_sentence(std::string_view before);

}  // namespace faden
