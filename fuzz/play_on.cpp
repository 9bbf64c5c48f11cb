#include "play_on.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "base/unicode.hpp"
#include "shell/map_view.hpp"
#include "words/phrase.hpp"

namespace faden::fuzz {
namespace {

constexpr int moves = 6;

void require_ranges(const Session& session) {
  auto value = session.state().values.begin();
  for (const Variable& variable : session.world().variables) {
    require(variable.low <= *value && *value <= variable.high, "a variable stays in its range",
            variable.name);
    ++value;
  }
}

void make_moves(Session& session) {
  Random random{1};
  Phraser phraser(session.world());
  for (int move = 0; move < moves; ++move) {
    if (session.snapshot().awaiting != Awaiting::command) show(session, session.input("Żółć"));
    const std::vector<Action> actions = offered_actions(session.world(), session.state());
    if (actions.empty()) return;
    const Action action = actions[random.below(static_cast<int>(actions.size()))];
    show(session, session.input(phraser.phrase(session.state(), action)));
  }
}

void save_and_load(const Session& session, const std::shared_ptr<const World>& world) {
  Session loaded(world);
  const auto reply = loaded.load(session.save(), "the save");
  require(static_cast<bool>(reply), "a save loads", reply ? "" : reply.error().message);
  require(loaded.state() == session.state(), "a save gives the same state", session.save());
  show(loaded, *reply);
}

}  // namespace

void require(bool kept, std::string_view promise, std::string_view detail) {
  if (kept) return;
  fmt::print(stderr, "Broken promise: {}\n{}\n", promise, detail);
  std::abort();
}

void show(const Session& session, const Reply& reply) {
  const Snapshot snapshot = session.snapshot();
  std::string text = plain_text(reply.text) + snapshot.title + snapshot.status;
  for (const std::string& label : snapshot.choices) text += label;
  require(static_cast<bool>(decode_text(text)), "what is shown is UTF-8", text);
  require_ranges(session);
}

void play_on(Session& session, const std::shared_ptr<const World>& world) {
  make_moves(session);
  for (const Meta meta : {Meta::inventory, Meta::map, Meta::undo, Meta::look})
    show(session, session.command({meta}));
  save_and_load(session, world);
}

}  // namespace faden::fuzz
