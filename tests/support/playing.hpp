#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "load/bundled.hpp"
#include "load/load.hpp"
#include "shell/session.hpp"
#include "words/phrase.hpp"

// For tests that use `load` and `shell`.
namespace faden::testing {

inline std::shared_ptr<const World> story_from(std::string_view source) {
  auto world = load_story("story.faden", source, bundled_files());
  if (!world) throw std::invalid_argument(format_error(world.error().front()));
  return std::make_shared<const World>(*std::move(world));
}

inline std::vector<std::shared_ptr<const World>> bundled_stories() {
  std::vector<std::shared_ptr<const World>> worlds;
  for (const std::string& name : bundled_story_names()) {
    worlds.push_back(story_from(*bundled_files().read(name + ".faden", max_story_bytes)));
  }
  return worlds;
}

inline Session begun(std::string_view source, SessionOptions options = {}) {
  Session session(story_from(source), std::move(options));
  session.start();
  return session;
}

// The answer to the last of these lines.
inline std::string answer_to(Session& session, std::initializer_list<std::string_view> lines) {
  Reply reply;
  for (const std::string_view line : lines) reply = session.input(line);
  return plain_text(reply.text);
}

// Types one of the moves on offer. False if there is none. Most verbs change nothing, so it prefers one that
// does.
inline bool make_random_move(Session& session, Random& random) {
  std::vector<Action> actions = offered_actions(session.world(), session.state());
  random.shuffle(actions);
  const auto changes = [&](const Action& action) {
    Game trial(session.world(), 0);
    trial.restore(session.state());
    trial.step(action);
    return trial.state().values != session.state().values;
  };
  if (actions.empty()) return false;
  const auto found = std::ranges::find_if(actions, changes);
  const Action action = found == actions.end() ? actions.front() : *found;
  const std::string line = Phraser(session.world()).phrase(session.state(), action);
  if (line.empty()) return false;
  EXPECT_TRUE(session.input(line).understood) << line;
  if (session.snapshot().awaiting == Awaiting::text)
    session.input("Żółć \"the\" \\" + std::to_string(random.below(9)));
  return true;
}

}  // namespace faden::testing
