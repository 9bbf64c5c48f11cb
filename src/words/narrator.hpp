#pragma once

#include <string>

#include "engine/event.hpp"
#include "engine/state.hpp"
#include "words/messages.hpp"
#include "words/prose.hpp"

namespace faden {

// Puts what happens into words, in the story's language. It is cheap to make; the World must outlive it.
class Narrator {
 public:
  explicit Narrator(const World& world) : world_(&world) {}

  // `state` is the one after the events. `Ran`, `Missed` and `Resumed` give no words.
  Prose narrate(const State& state, const Events& events) const;

  // What a program without effects says, as plain text: a title, a choice's label or the status line.
  std::string line(const State& state, StmtId program) const;

  // In the story's own wording, if it has one.
  Paragraph report(Message message, Arguments arguments = {}) const;
  std::string message(Message message, Arguments arguments = {}) const;

  std::string name(Noun noun, GrammarCase grammar_case = GrammarCase::nom,
                   Article article = Article::none) const;
  // As a list of exits has it.
  std::string name(Direction direction) const;

  Prose inventory(const State& state) const;
  // What can be typed in this story, with its pages and its own verbs.
  Prose help() const;
  Prose statistics(const State& state, int moves) const;

 private:
  const World* world_;
};

}  // namespace faden
