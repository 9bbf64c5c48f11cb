#include "shell/readout.hpp"
#include "story/access.hpp"
#include "story/hints.hpp"

namespace faden::story {
namespace {

std::vector<std::string> names_of(const World& world, const std::vector<ItemId>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const ItemId item : items) names.push_back(world.items[item].name);
  return names;
}

Outcome installed_form(faden::Outcome outcome) {
  if (outcome == faden::Outcome::end) return Outcome::end;
  return outcome == faden::Outcome::win ? Outcome::win : Outcome::lose;
}

Turn turn_of(const Session& session, const Reply& reply) {
  const World& world = session.world();
  Snapshot snapshot = session.snapshot();
  Turn turn{.text = text_of(reply),
            .understood = reply.understood,
            .quit = reply.quit,
            .place = world.places[snapshot.place].name,
            .kind = std::string(name_of(snapshot.kind)),
            .items = names_of(world, snapshot.items),
            .inventory = names_of(world, snapshot.inventory),
            .choices = std::move(snapshot.choices),
            .status = std::move(snapshot.status),
            .position = snapshot.position};
  for (const Direction exit : snapshot.exits) turn.exits.emplace_back(name_of(exit));
  for (auto& [name, value] : variables_of(world, session.state()))
    turn.vars.emplace(std::move(name), std::move(value));
  if (snapshot.outcome) turn.outcome = installed_form(*snapshot.outcome);
  return turn;
}

}  // namespace

struct Game::Playing {
  Playing(const Story& story, const GameOptions& options)
      : session(Access::world_of(story), {.seed = options.seed, .hint = searching_hints(std::nullopt)}),
        turn(turn_of(session, session.start())) {}

  Session session;
  Turn turn;
};

Game::Game(const Story& story, const GameOptions& options)
    : playing_(std::make_unique<Playing>(story, options)) {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

const Turn& Game::turn() const { return playing_->turn; }

const Turn& Game::play(std::string_view line) {
  playing_->turn = turn_of(playing_->session, playing_->session.input(line));
  return turn();
}

std::string Game::save() const { return playing_->session.save(); }

Result<Done> Game::restore(std::string_view save, std::string_view name) {
  const auto reply = playing_->session.load(save, name);
  if (!reply) return reply.error();
  playing_->turn = turn_of(playing_->session, *reply);
  return Done{};
}

}  // namespace faden::story
