#include "studio/play.hpp"

#include <nlohmann/json.hpp>
#include <tuple>

#include "base/text.hpp"
#include "shell/author_tools.hpp"
#include "shell/view_json.hpp"
#include "story/hints.hpp"
#include "studio/answers.hpp"
#include "studio/prose_source.hpp"
#include "web/bridge/input_json.hpp"

namespace faden::studio {

void Play::begin(const std::shared_ptr<const World>& world, std::uint64_t seed) {
  if (!saves_ || (world_ && world_->id != world->id)) saves_ = std::make_shared<MemorySaves>();
  world_ = world;
  seed_ = seed;
  lines_.clear();
  reloaded_at_ = 0;
  heard_.clear();
  const auto listen = [this](const Events& events) {
    last_move_ = events;
    for (const Event& event : events) {
      if (const auto* said = std::get_if<event::Said>(&event)) heard_.push_back(said->text);
    }
  };
  const auto record = [this](std::string_view line, int depth) {
    lines_.push_back({std::string(trim(line)), depth});
  };
  const SessionOptions options{.seed = seed,
                               .saves = saves_,
                               .hint = story::searching_hints({}),
                               .author_tools = true,
                               .listener = listen,
                               .recorder = record};
  shell_ = shell::make_shell({.locale = world->language, .is_page = true}, seed);
  std::ignore =
      shell::start_in_story(shell_, {world->id, world, nullptr, options});  // Only a save can be refused.
}

void Play::go_on_in(const std::shared_ptr<const World>& world) {
  // Before the first move there is nothing to keep, and the opening is what the author wants to see.
  if (lines_.empty()) {
    begin(world, seed_);
    return;
  }
  heard_.clear();
  const auto reply = session().reload(world);
  shell_.notice = reply ? "" : reply.error().message;
  if (!reply) return;
  // Each pause in typing is an edit, so one takes the place of the last if no move came between.
  std::vector<shell::Text>& shown = shell_.story->scrollback;
  if (reloaded_at_ == shell_.story->revision) shown.resize(shell_.story->fresh);
  for (Typed& typed : lines_) typed.depth = -1;
  shell_.story->story.world = world_ = world;
  shell::show_reply(shell_, *reply);
  reloaded_at_ = shell_.story->revision;
}

void Play::send(const shell::Input& input) {
  const int depth = session().game().depth();
  shell::update(shell_, input);
  typed_ += shell_.story->editor.prompt().before;
  shell_.story->editor.set("");
  if (session().game().depth() < depth) forget_undone_lines();
}

void Play::forget_undone_lines() {
  while (!lines_.empty() && lines_.back().depth >= session().game().depth()) lines_.pop_back();
}

Json Play::screen() {
  Json view = shell::view_as_json(shell::view_of(shell_));
  view["typed"] = std::exchange(typed_, {});
  return {{"view", view},
          {"place", world_->places[place_of(*world_, session().state())].name},
          {"state", author::describe_state(*world_, session().state())},
          {"why", author::explain_move(*world_, last_move_)},
          {"canUndo", session().game().depth() > 0}};
}

// The answers are those of the story as it now stands.
Json Play::recording() const {
  Transcript transcript{.seed = seed_, .exchanges = {{}}};
  for (const Typed& typed : lines_) transcript.exchanges.push_back({printable(typed.line)});
  return write_transcript(replay(world_, std::move(transcript), {.author_tools = true}));
}

Json Play::answer(const std::shared_ptr<const World>& world, const Json& request, const std::string& bytes) {
  const std::string action = request["action"];
  if (action == "begin") {
    if (world) begin(world, request["seed"]);
    if (!world) shell_.story.reset();
    for (const Json& line : world ? request["moves"] : Json::array()) send(shell::Line{line});
  }
  if (action == "reload" && world && !shell_.story) begin(world, request["seed"]);
  if (!shell_.story) return nullptr;
  if (action == "recording") return recording();
  if (action == "source") return line_at(*world_, source_of_prose(*world_, heard_, bytes));
  if (action == "reload" && world && world != world_) go_on_in(world);
  if (action == "input") send(web::input_of(request["input"], bytes));
  if (action == "undo") {
    shell::show_reply(shell_, session().command({Meta::undo}));
    forget_undone_lines();
  }
  return screen();
}

}  // namespace faden::studio
