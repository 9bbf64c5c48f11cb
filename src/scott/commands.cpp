#include "scott/commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "base/text.hpp"
#include "scott/two_words.hpp"

namespace faden::scott {
namespace {

using Words = std::vector<TwoWords::Word>;

// Entry 0 is no word, and a starred entry means what the one above it does.
Words words_of(const std::vector<std::string>& entries) {
  Words words;
  for (int index = 1; index < std::ssize(entries); ++index) {
    const bool is_synonym = entries[index].starts_with('*');
    words.push_back({lower_case(entries[index].substr(is_synonym ? 1 : 0)),
                     is_synonym && index > 1 ? words.back().meaning : index});
  }
  return words;
}

// What the player would type for each entry, and what that is taken for, which an earlier entry may decide.
Words as_typed(const TwoWords& vocabulary, const Words& entries) {
  Words typed;
  for (const TwoWords::Word& entry : entries) {
    const auto parts = split_words(entry.text);
    const std::string text(parts.empty() ? "" : first_characters(parts.front(), TwoWords::longest_word));
    typed.push_back({text, vocabulary.look_up(entries, text)});
  }
  return typed;
}

// A command's two programs. The first is for the states in which it may change something.
struct Response {
  std::vector<ExprId> may_act;
  StmtId acts{};
  StmtId speaks{};
};

class CommandWriter {
 public:
  CommandWriter(Stage& stage, const std::vector<Translated>& rules)
      : stage_(stage), code_(stage.code), data_(stage.data), rules_(rules) {
    words_.word_length = data_.word_length;
    words_.verbs = words_of(data_.verbs);
    words_.nouns = words_of(data_.nouns);
    if (!stage.world.text_variables.empty()) words_.echo = 0;
    nouns_ = as_typed(words_, words_.nouns);
    nouns_.insert(nouns_.begin(), {"", words_.look_up(words_.nouns, "")});
    if (const auto text = unknown_noun()) nouns_.insert(nouns_.begin() + 1, {*text, TwoWords::unknown});
  }

  TwoWords write() && {
    for (int way = 1; way <= TwoWords::last_direction; ++way) add_direction(way);
    std::set<int> done;
    for (const TwoWords::Word& verb : as_typed(words_, words_.verbs)) {
      const bool can_be_typed = !verb.text.empty() && !verb.text.starts_with('@') &&
                                verb.meaning != TwoWords::unknown &&
                                !TwoWords::is_direction(words_.look_up(words_.nouns, verb.text));
      if (can_be_typed && done.insert(verb.meaning).second) add_commands_of(verb);
    }
    choose_way_to_wait();
    return std::move(words_);
  }

 private:
  std::optional<std::string> unknown_noun() const {
    for (char32_t first = 'x'; first < 'x' + data_.nouns.size() + 1; ++first) {
      std::string text;
      append_character(text, first <= 'z' ? first : U'一' + first);
      text += "yzzy";
      if (words_.look_up(words_.nouns, text) == TwoWords::unknown) return text;
    }
    return std::nullopt;
  }

  VerbId add_verb(const std::string& line, ExprId offered, StmtId body) {
    const StmtId program =
        code_.sequence({code_.travel(body), stage_.end_paragraph(), stage_.world.end_of_turn});
    return stage_.world.verbs.add({.name = line, .shapes = {{}}, .offered = offered, .program = program});
  }

  void add_direction(int way) {
    const Direction direction = exit_directions[way - 1];
    std::string line(name_of(direction));
    if (words_.look_up(words_.nouns, line) != way) {
      const auto is_way = [&](const TwoWords::Word& noun) {
        return noun.meaning == way && !noun.text.empty();
      };
      const auto noun = std::ranges::find_if(nouns_, is_way);
      if (noun == nouns_.end()) return;
      line = noun->text;
    }
    std::vector<Case> exits;
    for (int room = 0; room < std::ssize(data_.rooms); ++room) {
      if (const int to = data_.rooms[room].exits[way - 1]; to != 0) exits.push_back({room, stage_.enter(to)});
    }
    const ExprId is_dark = code_.apply(Op::dark);
    const StmtId fall = code_.sequence(
        {stage_.say("I fell down and broke my neck."), stage_.end(Outcome::lose, stage_.world.pos)});
    const StmtId body = code_.sequence(
        {code_.narrate(code_.branch(is_dark, stage_.say("Dangerous to move in the dark!"))),
         code_.select(code_.variable(stage_.world.player.place), std::move(exits),
                      code_.branch(is_dark, fall, stage_.say("I can't go in that direction.")))});
    const VerbId id = add_verb(line, ExprId::one, body);
    stage_.world.verbs[id].builtin = Builtin::go;
    stage_.world.verbs[id].direction = direction;
    words_.commands[{TwoWords::go, way}] = {id, id};
  }

  static bool handles_items(int verb) { return verb == get_verb || verb == drop_verb; }

  // The items that the built-in GET and DROP know by this noun.
  std::vector<int> items_called(int noun) const {
    std::vector<int> items;
    const Words word{{noun > 0 ? words_.nouns[noun - 1].text : "", noun}};
    for (int item = 0; noun > 0 && item < std::ssize(data_.things); ++item) {
      const auto& name = data_.things[item].word;
      if (name && words_.look_up(word, *name) == noun) items.push_back(item);
    }
    return items;
  }

  bool has_own_command(int verb, int noun) const {
    if (noun == TwoWords::unknown) return verb == TwoWords::go || handles_items(verb);
    return (verb == TwoWords::go && TwoWords::is_direction(noun)) ||
           (handles_items(verb) && !items_called(noun).empty()) || named_.contains({verb, noun});
  }

  void add_commands_of(const TwoWords::Word& verb) {
    for (const Rule& rule : data_.rules) {
      if (rule.verb == verb.meaning) named_.insert({rule.verb, rule.noun});
    }
    if (handles_items(verb.meaning)) {
      add_command({verb.meaning, TwoWords::all}, verb.text + " all",
                  respond(verb.meaning, words_.look_up(words_.nouns, "all"), handle_all(verb.meaning)));
    }
    for (const TwoWords::Word& noun : nouns_) {
      const std::pair key(verb.meaning,
                          has_own_command(verb.meaning, noun.meaning) ? noun.meaning : TwoWords::any_noun);
      if (words_.commands.contains(key)) continue;
      // Where the word itself is read in another way, a longer one may still give it.
      const bool is_all = noun.text == "all" && handles_items(verb.meaning);
      const std::string text = is_all ? "allx" : noun.text;
      const bool is_lone_letter = text.empty() && verb.text.size() == 1;
      if (is_lone_letter || (is_all && words_.look_up(words_.nouns, text) != noun.meaning)) continue;
      add_command(key, std::string(trim(verb.text + " " + text)), respond(verb.meaning, noun.meaning));
    }
  }

  void add_command(std::pair<int, int> key, const std::string& line, const Response& response) {
    TwoWords::Command& command = words_.commands[key];
    if (!response.may_act.empty()) command.acts = add_verb(line, code_.any(response.may_act), response.acts);
    const auto [speech, is_new] = speeches_.try_emplace(response.speaks);
    if (is_new) speech->second = add_verb(line, ExprId::one, code_.narrate(response.speaks));
    command.speaks = speech->second;
    if (response.may_act.empty()) idle_lines_.emplace_back(line, speech->second);
  }

  Response reply(const std::string& words) {
    const auto [entry, is_new] = replies_.try_emplace(words);
    if (is_new) entry->second = stage_.say(words);
    return {{}, entry->second, entry->second};
  }

  Response respond(int verb, int noun) {
    if (verb == TwoWords::go && noun == TwoWords::unknown) return reply("Give me a direction too.");
    if (handles_items(verb)) return respond(verb, noun, handle_one(verb, noun));
    const bool is_known = named_.contains({verb, noun}) || named_.contains({verb, 0});
    return respond(verb, noun, reply(is_known ? "I can't do that yet." : "I don't understand your command."));
  }

  // The first of the game's actions that fires, or else `response`.
  Response respond(int verb, int noun, Response response) {
    for (std::size_t index = rules_.size(); index-- > 0;) {
      const Rule& rule = data_.rules[index];
      if (rule.verb != verb || (rule.noun != noun && rule.noun != 0)) continue;
      const Translated& action = rules_[index];
      response.acts = code_.branch(action.condition, action.body, response.acts);
      if (action.only_speaks)
        response.speaks = code_.branch(action.condition, action.body, response.speaks);
      else
        response.may_act.push_back(action.condition);
    }
    return response;
  }

  ExprId is_ready(int verb, int item) {
    return verb == get_verb ? stage_.is_here(item) : stage_.is_at(item, carried);
  }
  StmtId handle(int verb, int item) {
    return stage_.move(item, verb == get_verb ? stage_.location(carried) : stage_.here());
  }
  StmtId unless_full(int verb, StmtId refusal, StmtId deed) {
    return verb == get_verb ? code_.branch(stage_.hands_are_full(), refusal, deed) : deed;
  }

  Response handle_one(int verb, int noun) {
    if (noun == TwoWords::unknown) return reply("What ?");
    Response response = reply("It's beyond my power to do that.");
    const std::vector<int> items = items_called(noun);
    for (const int item : std::views::reverse(items)) {
      response.may_act.push_back(is_ready(verb, item));
      response.acts = code_.branch(response.may_act.back(),
                                   code_.sequence({handle(verb, item), stage_.say("O.K.")}), response.acts);
    }
    const StmtId refusal = reply("I've too much to carry!").speaks;
    response.acts = unless_full(verb, refusal, response.acts);
    response.speaks = unless_full(verb, refusal, response.speaks);
    return response;
  }

  // Each item is moved whatever the game's own action for it did.
  Response handle_all(int verb) {
    Response response = reply(verb == get_verb ? "Nothing taken." : "Nothing dropped.");
    const StmtId stop = code_.sequence({stage_.say("I've too much to carry!"), code_.leave(Label::action)});
    std::vector<StmtId> steps;
    for (int item = 0; item < std::ssize(data_.things); ++item) {
      const auto& name = data_.things[item].word;
      if (!name || name->starts_with('*')) continue;
      const StmtId own_action = respond(verb, words_.look_up(words_.nouns, *name), {}).acts;
      const StmtId report = stage_.say(stage_.world.items[ItemId{item}].shown + ": O.K.");
      response.may_act.push_back(is_ready(verb, item));
      steps.push_back(code_.branch(
          response.may_act.back(),
          code_.sequence({own_action, unless_full(verb, stop, {}), handle(verb, item), report})));
    }
    response.acts = code_.branch(code_.any(response.may_act),
                                 code_.block(Label::action, code_.sequence(steps)), response.acts);
    if (verb != get_verb) return response;
    const StmtId refusal = stage_.say("It is dark.");
    response.acts = code_.branch(code_.apply(Op::dark), refusal, response.acts);
    response.speaks = code_.branch(code_.apply(Op::dark), refusal, response.speaks);
    return response;
  }

  // Searches let a turn pass with the verb that is labelled `wait`, so its line must never do more.
  void choose_way_to_wait() {
    const auto rank = [&](const std::pair<std::string, VerbId>& idle) {
      const std::string_view verb = split_words(idle.first).front();
      if (std::ranges::count(TwoWords::own_commands, verb) > 0) return 4;
      const std::array<std::string_view, 3> liked{"wai", "loo", "inv"};
      return static_cast<int>(std::ranges::find(liked, verb.substr(0, 3)) - liked.begin());
    };
    const auto best = std::ranges::min_element(idle_lines_, {}, rank);
    if (best == idle_lines_.end()) return;
    stage_.world.verbs[best->second].name = best->first;
    stage_.world.verbs[best->second].builtin = Builtin::wait;
  }

  Stage& stage_;
  Builder& code_;
  const Database& data_;
  const std::vector<Translated>& rules_;
  TwoWords words_;
  Words nouns_;                          // as typed, with none and an unknown one first
  std::set<std::pair<int, int>> named_;  // the verbs and nouns of actions
  std::map<std::string, StmtId> replies_;
  std::map<StmtId, VerbId> speeches_;
  std::vector<std::pair<std::string, VerbId>> idle_lines_;
};

}  // namespace

void add_commands(Stage& stage, const std::vector<Translated>& rules) {
  stage.world.dialect = std::make_shared<const TwoWords>(CommandWriter(stage, rules).write());
}

}  // namespace faden::scott
