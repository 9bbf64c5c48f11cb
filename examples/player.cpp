// Checks the story that is named, and then plays it with the lines of standard input.
#include <faden/story.hpp>
#include <iostream>

int main(int count, char** words) {
  const auto story = faden::story::load(count == 2 ? words[1] : "story.faden");
  if (!story) {
    for (const faden::Error& error : story.error())
      std::cerr << error.file << ':' << error.line << ": " << error.message << '\n';
    return 2;
  }
  const faden::story::Report report = faden::story::check(*story, {.seconds = 5});
  std::cout << story->title() << (report.proved ? " is proved.\n" : " is not proved.\n");

  faden::story::Game game(*story);
  for (std::string line;; game.play(line)) {
    const faden::story::Turn& turn = game.turn();
    std::cout << '\n' << turn.text << '\n';
    int number = 0;
    for (const std::string& choice : turn.choices) std::cout << ++number << ". " << choice << '\n';
    if (turn.outcome || turn.quit || !std::getline(std::cin, line))
      return turn.outcome == faden::story::Outcome::win ? 0 : 1;
  }
}
