#include "scott/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace faden::scott {
namespace {

constexpr int numbered_registers = 16;
constexpr Value largest_count = 32767;

class RuleWriter {
 public:
  RuleWriter(Stage& stage, const Victory& victory, std::size_t index)
      : stage_(stage), code_(stage.code), victory_(victory), rule_(stage.data.rules[index]), index_(index) {}

  std::optional<Error> error;

  ExprId condition() {
    std::vector<ExprId> tests;
    tests.reserve(rule_.conditions.size());
    for (const Condition& one : rule_.conditions) tests.push_back(test(one));
    return code_.all(tests);
  }

  // From this command on, with so many parameters used.
  StmtId commands(std::size_t slot = 0, std::size_t used = 0) {
    if (slot == rule_.codes.size()) return {};
    used_ = used;
    is_void_ = false;
    const Order command = rule_.codes[slot];
    StmtId first = message_of(command) ? print(*message_of(command)) : effect(command);
    if (is_void_) first = {};
    const StmtId done = code_.sequence({first, commands(slot + 1, used_)});
    if (command != Order::get) return done;
    // A refused GET leaves its parameter to the next command, for which it may be out of range.
    const bool was_shifted = std::exchange(is_shifted_, true);
    const StmtId refused = code_.sequence({stage_.say("I've too much to carry!"), commands(slot + 1, used)});
    is_shifted_ = was_shifted;
    return code_.branch(stage_.hands_are_full(), refused, done);
  }

 private:
  void fail(const std::string& problem, std::string hint) {
    is_void_ = true;
    if (error || is_shifted_) return;
    error = error_at(stage_.world.files, rule_.pos, fmt::format("action {} {}", index_, problem),
                     std::move(hint));
  }

  int checked(int index, std::string_view kind, std::size_t count) {
    if (index < static_cast<int>(count)) return index;
    fail(
        fmt::format("names {} {}, which is out of range", kind, index),
        count == 0 ? fmt::format("there is no {}", kind) : fmt::format("the last {} is {}", kind, count - 1));
    return 0;
  }
  int room(int index) { return checked(index, "room", stage_.data.rooms.size()); }

  // Gives nothing where the item does not exist.
  template <class Use>
  auto with_item(int index, Use use) -> decltype(use(index)) {
    checked(index, "item", stage_.data.things.size());
    return is_item(stage_.world, index) ? use(index) : decltype(use(index)){};
  }

  int parameter() {
    if (used_ < rule_.parameters.size()) return rule_.parameters[used_++];
    fail("has too few parameters for its commands", "each comes from a condition of type 0");
    return 0;
  }

  ExprId item_test(Test test, int item) {
    switch (test) {
      case Test::is_carried: return stage_.is_at(item, carried);
      case Test::is_here: return stage_.is_here(item);
      case Test::is_present: return stage_.is_present(item);
      case Test::not_in_play: return stage_.is_at(item, 0);
      default: return stage_.is_at(item, stage_.data.things[item].location);
    }
  }

  ExprId test(Condition one) {
    const auto opposite_of = [&](Test other) { return code_.negation(test({other, one.value})); };
    const auto counter = [&] { return code_.variable(stage_.counter()); };
    switch (one.test) {
      case Test::not_here: return opposite_of(Test::is_here);
      case Test::not_carried: return opposite_of(Test::is_carried);
      case Test::not_in_room: return opposite_of(Test::in_room);
      case Test::flag_clear: return opposite_of(Test::flag_set);
      case Test::carries_something: return opposite_of(Test::carries_nothing);
      case Test::not_present: return opposite_of(Test::is_present);
      case Test::in_play: return opposite_of(Test::not_in_play);
      case Test::counter_at_most: return opposite_of(Test::counter_above);
      case Test::not_at_start: return opposite_of(Test::at_start);
      case Test::in_room:
        if (one.value >= std::ssize(stage_.data.rooms)) return ExprId::zero;
        return code_.is(code_.variable(stage_.world.player.place), one.value);
      case Test::flag_set: return code_.variable(stage_.flag(one.value));
      case Test::carries_nothing: return code_.is(code_.apply(Op::hand_count), 0);
      case Test::counter_above: return code_.apply(Op::greater, counter(), code_.constant(one.value));
      case Test::counter_is: return code_.is(counter(), one.value);
      default: return with_item(one.value, [&](int item) { return item_test(one.test, item); });
    }
  }

  StmtId print(int message) {
    checked(message, "message", stage_.data.messages.size());
    if (is_void_) return {};
    const bool wins = std::ranges::count(victory_.messages, message) > 0;
    return code_.sequence(
        {stage_.say(stage_.data.messages[message]), wins ? stage_.set(*victory_.won, 1) : StmtId{}});
  }

  StmtId move(int item, ExprId to) {
    return with_item(item, [&](int known) { return stage_.move(known, to); });
  }
  ExprId location_of(int item) {
    return with_item(item, [&](int known) { return stage_.location_of(known); });
  }

  StmtId move_two(Order command) {
    const int item = parameter();
    const int other = parameter();
    if (command == Order::put) return move(item, stage_.location(other & carried));
    if (command == Order::put_with) return move(item, location_of(other));
    return code_.sequence({code_.bind(Local::first_let, location_of(item)), move(item, location_of(other)),
                           move(other, code_.local(Local::first_let))});
  }

  StmtId swap_room(VarId saved) {
    return code_.sequence({code_.bind(Local::first_let, code_.variable(stage_.world.player.place)),
                           stage_.enter(code_.variable(saved)),
                           code_.assign(saved, code_.local(Local::first_let))});
  }

  StmtId swap_counter(VarId stored) {
    return code_.sequence({code_.bind(Local::first_let, code_.variable(stage_.counter())),
                           code_.assign(stage_.counter(), code_.variable(stored)),
                           code_.assign(stored, code_.local(Local::first_let))});
  }

  std::string numbered(std::string_view name, std::string_view kind) {
    return fmt::format("{}{}", name, checked(parameter(), kind, numbered_registers));
  }

  // The counter's range stops it at -1.
  StmtId count(Number by) {
    if (by > 0) stage_.let_counters_reach(largest_count);
    return code_.assign(stage_.counter(),
                        code_.apply(Op::add, code_.variable(stage_.counter()), code_.constant(by)));
  }

  StmtId refill_lamp() {
    const auto time = stage_.lamp_time;
    return code_.sequence({time ? stage_.set(*time, stage_.data.lamp_time) : StmtId{},
                           move(lamp_item, stage_.location(carried)),
                           stage_.set(stage_.flag(lamp_out_flag), 0)});
  }

  StmtId score() {
    const Database& data = stage_.data;
    if (data.treasures == 0) return stage_.say("There are no treasures to store.");
    ExprId stored = ExprId::zero;
    for (int item = 0; item < std::ssize(data.things); ++item) {
      if (data.things[item].text.starts_with('*'))
        stored = code_.apply(Op::add, stored, stage_.is_at(item, data.treasure_room));
    }
    const ExprId rating = code_.apply(Op::divide, code_.apply(Op::multiply, stored, code_.constant(100)),
                                      code_.constant(data.treasures));
    const StmtId report =
        code_.narrate(code_.sequence({code_.tell_text("I've stored ", {}), code_.tell({Tell::number}, stored),
                                      code_.tell_text(" treasures. On a scale of 0 to 100, that rates ", {}),
                                      code_.tell({Tell::number}, rating), stage_.say(".")}));
    return code_.sequence(
        {report, code_.branch(code_.is(stored, data.treasures), stage_.end(Outcome::win, rule_.pos))});
  }

  StmtId game_over() {
    const StmtId over = stage_.end(Outcome::lose, rule_.pos);
    return victory_.won
               ? code_.branch(code_.variable(*victory_.won), stage_.end(Outcome::win, rule_.pos), over)
               : over;
  }

  StmtId print_value(Telling telling, ExprId value = {}) {
    return code_.narrate(code_.sequence({code_.tell(telling, value), code_.tell({Tell::line_end})}));
  }

  StmtId print_noun() {
    if (stage_.world.text_variables.empty()) stage_.world.text_variables.push_back({"noun", ""});
    return print_value({Tell::typed_text, 0});
  }

  StmtId effect(Order command) {
    switch (command) {
      case Order::get:
      case Order::force_get: return move(parameter(), stage_.location(carried));
      case Order::drop: return move(parameter(), stage_.here());
      case Order::destroy:
      case Order::destroy_too: return move(parameter(), stage_.location(0));
      case Order::put:
      case Order::put_with:
      case Order::swap_items: return move_two(command);
      case Order::go_to: return stage_.enter(room(parameter()));
      case Order::swap_room: return swap_room(stage_.saved_room("saved_room"));
      case Order::swap_numbered_room:
        return swap_room(stage_.saved_room(numbered("saved_room", "saved room")));
      case Order::set_dark: return stage_.set(stage_.flag(dark_flag), 1);
      case Order::clear_dark: return stage_.set(stage_.flag(dark_flag), 0);
      case Order::set_flag: return stage_.set(stage_.flag(parameter()), 1);
      case Order::clear_flag: return stage_.set(stage_.flag(parameter()), 0);
      case Order::set_flag_0: return stage_.set(stage_.flag(0), 1);
      case Order::clear_flag_0: return stage_.set(stage_.flag(0), 0);
      case Order::count_down: return count(-1);
      case Order::add: return count(parameter());
      case Order::subtract: return count(-parameter());
      case Order::set_counter: {
        const Value value = parameter();
        stage_.let_counters_reach(value);
        return stage_.set(stage_.counter(), value);
      }
      case Order::swap_counter: return swap_counter(stage_.counter(numbered("counter", "counter")));
      case Order::refill_lamp: return refill_lamp();
      case Order::die:
        return code_.sequence({stage_.say("I am dead."), stage_.set(stage_.flag(dark_flag), 0),
                               stage_.enter(static_cast<int>(stage_.data.rooms.size()) - 1)});
      case Order::game_over: return game_over();
      case Order::score: return score();
      case Order::look:
      case Order::look_too: return stage_.ask_for_look();
      case Order::inventory: return stage_.inventory();
      case Order::save: return stage_.say("To save the game, type \"save\" and a name.");
      case Order::print_counter: return print_value({Tell::number}, code_.variable(stage_.counter()));
      case Order::print_noun:
      case Order::print_noun_line: return print_noun();
      case Order::picture: ++used_; return {};
      default: return {};
    }
  }

  Stage& stage_;
  Builder& code_;
  const Victory& victory_;
  const Rule& rule_;
  std::size_t index_;
  std::size_t used_ = 0;
  bool is_shifted_ = false;
  bool is_void_ = false;  // the command in hand names what does not exist
};

bool is_narration(const Code& code, StmtId id) {
  const Stmt& stmt = code[id];
  const auto is_part_narration = [&](const Case& part) { return is_narration(code, part.body); };
  return stmt.op == Do::narrate ||
         (stmt.op == Do::sequence && std::ranges::all_of(stmt.cases, is_part_narration));
}

}  // namespace

Result<std::vector<Translated>> translate_rules(Stage& stage, const Victory& victory) {
  const std::vector<Rule>& rules = stage.data.rules;
  Builder& code = stage.code;
  std::vector<Translated> translated;
  for (std::size_t index = 0; index < rules.size(); ++index) {
    RuleWriter writer(stage, victory, index);
    Translated one{writer.condition(), writer.commands()};
    if (writer.error) return *writer.error;
    one.only_speaks = is_narration(stage.world.code, one.body);
    // Speech gets no site, so that searches can see that it does nothing.
    if (!one.only_speaks) {
      const SiteKind kind =
          rules[index].verb == 0 && !rules[index].is_link() ? SiteKind::every_turn : SiteKind::rule;
      one.body = code.site(stage.world.sites.add({kind, rules[index].pos}), one.body);
    }
    translated.push_back(one);
  }
  for (std::size_t index = 0; index < rules.size(); ++index) {
    if (rules[index].is_link() || std::ranges::count(rules[index].codes, Order::go_on) == 0) continue;
    std::vector<StmtId> chain{translated[index].body};
    for (std::size_t link = index + 1; link < rules.size() && rules[link].is_link(); ++link) {
      chain.push_back(code.branch(translated[link].condition, translated[link].body));
      translated[index].only_speaks = translated[index].only_speaks && translated[link].only_speaks;
    }
    translated[index].body = code.sequence(chain);
  }
  return translated;
}

}  // namespace faden::scott
