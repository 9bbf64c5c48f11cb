// play_bench BOOK LARGE_BOOK prints faden's figures as JSON. A walk makes random choices, takes the prose and
// the labels after each, and begins again after an ending.
#include <fmt/core.h>

#include <cstdlib>

#include "cpu_time.hpp"
#include "host/disk.hpp"
#include "load/load.hpp"
#include "shell/session.hpp"

namespace faden::bench {
namespace {

constexpr int choices_a_round = 200'000;

std::shared_ptr<const World> compile_book(const std::string& source) {
  auto world = load_story("book.faden", source, MemoryFiles());
  if (world) return std::make_shared<const World>(*std::move(world));
  fmt::print(stderr, "{}", format_error(world.error().front()));
  std::exit(1);
}

std::size_t length_of(const Prose& prose) {
  std::size_t characters = 0;
  for (const Paragraph& paragraph : prose) characters += paragraph.text.size();
  return characters;
}

// What a program does that builds on the engine, as one does on inkjs. It keeps the history for undo.
std::size_t walk_engine(const World& world) {
  Random picks{1};
  const Narrator narrator(world);
  Game game(world, 1);
  std::vector<ChoiceId> choices;
  std::size_t characters = 0;
  for (int made = 0; made < choices_a_round; ++made) {
    if (choices.empty()) {
      game = Game(world, picks.next());
      narrator.narrate(game.state(), game.start());
      choices = listed_choices(world, game.state());
    }
    const Events events = game.step(Action::of(choices[picks.below(static_cast<int>(choices.size()))]));
    characters += length_of(narrator.narrate(game.state(), events));
    choices = listed_choices(world, game.state());
    for (const ChoiceId choice : choices)
      characters += narrator.line(game.state(), world.choices[choice].label).size();
  }
  return characters;
}

// What `faden play` does: it also parses the typed number, and takes a whole snapshot.
void walk_session(const std::shared_ptr<const World>& world) {
  Random picks{1};
  for (int made = 0; made < choices_a_round;) {
    Session session(world, {.seed = picks.next()});
    session.start();
    while (const auto count = static_cast<int>(session.snapshot().choices.size())) {
      if (!session.input(std::to_string(picks.between(1, count))).understood) std::exit(1);
      if (++made == choices_a_round) break;
    }
  }
}

void measure(const std::string& book, const std::string& large) {
  const auto first_text = [](const std::string& source) { Session(compile_book(source)).start(); };
  const double cold = least_seconds(1, {[&] { first_text(book); }})[0];
  const auto loads = least_seconds(7, {[&] { first_text(book); }, [&] { first_text(large); }});
  const auto world = compile_book(book);
  std::size_t characters = 0;
  const auto walks =
      least_seconds(4, {[&] { characters = walk_engine(*world); }, [&] { walk_session(world); }});
  fmt::print(
      R"({{"cold": {}, "warm": {}, "large": {}, "engine": {}, "session": {}, "characters_a_choice": {}}})",
      cold, loads[0], loads[1], choices_a_round / walks[0], choices_a_round / walks[1],
      static_cast<double>(characters) / choices_a_round);
}

}  // namespace
}  // namespace faden::bench

int main(int count, char** words) try {
  if (count != 3) return 2;
  const auto book = faden::read_file(words[1], faden::max_story_bytes);
  const auto large = faden::read_file(words[2], faden::max_story_bytes);
  if (!book || !large) return 2;
  faden::bench::measure(*book, *large);
  return 0;
} catch (const std::exception& failure) {
  std::fputs(failure.what(), stderr);
  return 2;
}
