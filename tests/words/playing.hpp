#pragma once

#include <gmock/gmock.h>

#include <string>

#include "engine/game.hpp"
#include "words/narrator.hpp"
#include "words/parser.hpp"

namespace faden::testing {

// The test fails if the story does not compile.
World compiled(const std::string& source);

// A story, with a parser and a narrator around it.
class Playing {
 public:
  explicit Playing(const std::string& source);

  // All that the line brings, with a blank between its commands.
  // A question begins with "? ", a refusal with "! ", a default answer with "= ", and a meta command is shown
  // as in "<save name>".
  std::string operator()(std::string_view line);

  std::string place() const { return world.places[shown_place(world, game.state())].name; }

  World world;
  Game game;
  Parser parser;
  Narrator narrator;
  std::string opening;
  int moves = 0;
};

// Stories with something of everything.
extern const std::string english_house;
extern const std::string german_cellar;
extern const std::string polish_hut;
extern const std::string riddle_book;
extern const std::string awkward_names;

}  // namespace faden::testing
