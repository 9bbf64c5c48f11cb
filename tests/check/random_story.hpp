#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "base/text.hpp"

namespace faden::testing {

// Writes small stories that use the whole language. Each draws a few features, so that most have regions in
// which the reductions apply, and something nearby that breaks their conditions.
class RandomStory {
 public:
  explicit RandomStory(std::uint64_t seed) : random_{seed} {}

  std::string write() {
    rooms_ = numbered("room", random_.between(2, 4));
    things_ = numbered("thing", random_.between(1, 3));
    has_map_ = chance(12);
    has_dice_ = chance(35);
    scenes_ = numbered("scene", chance(35) ? random_.between(1, 2) : 0);
    line("story \"Random\"");
    line("  start " + (!scenes_.empty() && chance(30) ? scenes_[0] : rooms_[0]));
    if (chance(45)) line(fmt::format("  carry {}", random_.between(1, 2)));
    line(fmt::format("var count: 0..{} = {}", random_.between(1, 4), has_dice_ && chance(30) ? "1d2" : "0"));
    line("var flag = false\nvar mood: calm, angry = calm\nvar next: place = room0");
    line("verb rub \"rub _\"\nverb shout \"shout\"\nverb ask \"ask _ about *\"\ntopic rumour \"rumour\"");
    choose_furniture();
    for (std::size_t room = 0; room < rooms_.size(); ++room) write_room(room);
    if (has_map_) write_map();
    write_items();
    for (const std::string& scene : scenes_) write_scene(scene);
    write_rest();
    write_extras();
    return text_;
  }

  // As people write them: mostly winnable, with things to fetch past doors, darkness and one-way exits.
  std::string write_adventure() {
    rooms_ = numbered("room", random_.between(2, 4));
    things_ = numbered("thing", random_.between(1, 3));
    line("story \"Adventure\"\n  start room0");
    if (chance(35)) line(fmt::format("  carry {}", random_.between(1, 3)));
    line("var count: 0..2 = 0\nvar flag = false\nvar mood: calm, angry = calm\nvar next: place = room0");
    line("verb rub \"rub _\"\nverb shout \"shout\"\nroutine chore\n  set flag = true");
    for (const auto& [name, percent] : {std::pair{"door", 40}, {"chest", 25}, {"bag", 25}, {"guard", 35}}) {
      if (chance(percent)) furniture_.emplace_back(name);
    }
    const bool has_lamp = chance(30);
    for (std::size_t room = 0; room < rooms_.size(); ++room) write_plain_room(room, has_lamp);
    if (rooms_.size() < 4 && chance(45)) write_crossing();
    write_things();
    write_furniture();
    if (has_lamp) write_lamp();
    if (has("guard")) write_guard();
    if (chance(20)) write_timer();
    if (chance(10)) line(fill({"whenever C\n  " + effect()}));
    if (chance(25)) line(fill({"always C", "never C", "possible C and C"}));
    if (chance(8)) line(fill({"allow dead_ends if C"}));
    line("ending won win\nending lost lose\nending retired");
    write_extras();
    return text_;
  }

  // Passages only.
  std::string write_book() {
    rooms_ = numbered("scene", random_.between(2, 6));
    things_ = numbered("thing", random_.between(1, 2));
    is_book_ = true;
    has_dice_ = chance(40);
    line("story \"Book\"\n  start scene0");
    line(fmt::format("var count: 0..{} = {}", random_.between(2, 9), has_dice_ && chance(30) ? "1d2" : "0"));
    line("var flag = false\nvar mood: calm, angry = calm\nvar next: place = scene0");
    for (const std::string& thing : things_) line("item " + thing + (chance(40) ? "\n  carried" : ""));
    for (const std::string& scene : rooms_) {
      write_scene(scene);
      if (chance(35)) line(fill({"  choice \"Win\" if C -> won"}));
    }
    write_rest();
    write_extras();
    return text_;
  }

 private:
  using Names = std::vector<std::string>;

  static Names numbered(const std::string& stem, int count) {
    Names names;
    names.reserve(count);
    for (int index = 0; index < count; ++index) names.push_back(stem + std::to_string(index));
    return names;
  }
  bool chance(int percent) { return random_.below(100) < percent; }
  std::string any(const Names& names) { return names[random_.below(static_cast<int>(names.size()))]; }
  void line(const std::string& text) { text_ += text + "\n"; }

  // Fills in one of the patterns from left to right, so that a seed gives the same story with every compiler.
  std::string fill(const Names& patterns) {
    std::string result;
    for (const char sign : any(patterns)) {
      if (sign == 'T')
        result += has_nouns_ && chance(25) ? "noun1" : any(things_);
      else if (sign == 'I')
        result += any(chance(50) || furniture_.empty() ? things_ : furniture_);
      else if (sign == 'R')
        result += any(rooms_);
      else if (sign == 'N')
        result += std::to_string(random_.below(3));
      else if (sign == 'P')
        result += target();
      else if (sign == 'C')
        result += condition();
      else
        result += sign;
    }
    return result;
  }

  std::string target() {
    if (chance(15)) return any({"won", "lost", "lost", "retired", "next"});
    if (has_map_ && chance(20)) return "cave";
    return any(!scenes_.empty() && chance(35) ? scenes_ : rooms_);
  }

  std::string condition() {
    if (chance(25)) return fill({"(C and C)", "(C or C)", "not C"});
    if (is_book_)
      return fill(
          {"has T", "not has T", "flag", "not flag", "count > N", "count = N", "mood = calm", "visited R"});
    if (chance(55))
      return fill({"has T", "has T", "not has T", "T in R", "T in here", "flag", "flag", "not flag"});
    return fill({"count > N", "count = N", "count * 2 < N + 2", "mood = calm", "visited R", "player in R",
                 "sees I", "dark", "I is open", "T is lit", "T is worn", "I is not locked", "T in I",
                 "next = R"});
  }

  std::string effect() {
    if (has_dice_ && chance(15))
      return fill({"set count += 1d2", "set count = 1d3 - count", "set flag = 1d2 = 1"});
    if (is_book_) {
      return fill({"set flag = true", "set flag = not flag", "set count += 1", "set count -= 1",
                   "set mood = angry", "move T to nowhere", "move T to player", "set next = R", "do chore"});
    }
    if (chance(60)) {
      return fill({"set flag = true", "set flag = true", "set flag = false", "set count += 1",
                   "move T to nowhere", "move T to player", "move T to R", "move T to here"});
    }
    return fill({"set flag = not flag", "set count -= 1", "set count = (count + 1) % 3", "set mood = angry",
                 "move T to I", "walk I to R", "set I is not open", "set I is locked", "set I is not locked",
                 "set T is worn", "set T is not lit", "set next = R", "do chore", "| Nothing."});
  }

  void write_block(const std::string& indent, int jump_chance) {
    const int kind = random_.below(100);
    if (kind < 25) {
      line(indent + "if " + (has_dice_ && chance(35) ? "1d3 > 1" : condition()));
      line(indent + "  " + (chance(jump_chance) ? fill({"-> P"}) : effect()));
      if (chance(50)) line(indent + "else\n" + indent + "  " + effect());
    } else if (kind < 32) {
      line(indent + "once\n" + indent + "  " + effect());
    } else if (kind < 36) {
      line(indent + "let old = count\n" + indent + "set count = 0\n" + indent + "set flag = old = 1");
    } else {
      line(indent + effect());
    }
    if (chance(jump_chance)) line(indent + fill({"-> P", "-> P", "back"}));
  }

  void write_rule(const std::string& indent, const std::string& head) {
    has_nouns_ = head.find("enter") == std::string::npos;
    const std::string guard = chance(60) ? " if " + condition() : "";
    line(indent + head + guard);
    write_block(indent + "  ", 15);
    if (chance(35)) line(indent + "  continue");
    has_nouns_ = false;
  }

  void choose_furniture() {
    for (const auto& [name, percent] : {std::pair{"door", 40}, {"chest", 20}, {"guard", 15}}) {
      if (chance(percent)) furniture_.emplace_back(name);
    }
  }
  bool has(const std::string& name) const { return std::ranges::find(furniture_, name) != furniture_.end(); }

  void write_room(std::size_t index) {
    static const Names ways{"north", "east", "up", "northeast"};
    static const Names ways_back{"south", "west", "down", "southwest"};
    line("room " + rooms_[index]);
    if (chance(12)) line(chance(70) ? "  dark" : "  dark if flag");
    if (chance(10)) line("  if " + condition() + "\n    | Something.");
    if (index + 1 < rooms_.size()) {
      const std::string& next = rooms_[index + 1];
      const int kind = random_.below(100);
      if (kind < 50)
        line(fmt::format("  {} <-> {}{}", ways[index], next,
                         has("door") && chance(60) ? " through door" : ""));
      else if (kind < 65)
        line(fmt::format("  {} -> {}", ways[index], next));
      else
        line(fmt::format("  {}\n    if {}\n      -> {}", ways[index], condition(), next));
      needs_way_back_.push_back(kind >= 50);
    } else {
      line("  inside\n    if " + condition() + "\n      -> won");
    }
    if (index > 0 && needs_way_back_[index - 1] && chance(70)) {
      line("  " + ways_back[index - 1] + (chance(70) ? " -> " : "\n    if " + condition() + "\n      -> ") +
           rooms_[index - 1]);
    }
    if (chance(30)) line(fill({"  outside -> P"}));
    if (chance(22))
      write_rule("  ", fill({"on enter", "on go", "on drop", "on take", "after drop", "after go", "on wait",
                             "before any", "on shout"}));
    if (chance(6)) write_choice();
  }

  void write_map() {
    line("map cave\n  sight 2\n  row \"<@x?\"\n  row \"#+?>\"\n  tile \"@\" entry\n  tile \"<\" -> room0");
    line(fill({"  tile \">\" -> R", "  tile \">\" -> won"}));
    line(any({"  tile \"+\" blocks sight", "  tile \"+\" blocks move",
              has("door") ? "  tile \"+\" door door" : "  tile \"+\" blocks move"}));
    if (chance(40)) {
      line("  tile \"x\"");
      write_block("    ", 10);
    }
    if (!chance(35)) return;
    line("  tile \"?\" holds rat\nitem rat \"rat\"\n  fixed, solid");
    line(fill({"every turn\n  step rat toward player", "on shout\n  step rat west",
               "every turn if sees rat\n  set count += 1", "never rat at \"x\" and C"}));
  }

  void write_items() {
    for (const std::string& thing : things_) {
      line(fmt::format("item {0} \"{0}\"", thing));
      const bool is_inside =
          thing != things_[0] && !furniture_.empty() && furniture_.back() != "door" && chance(50);
      line(is_inside ? "  in " + furniture_.back()
                     : fill({"  in R", "  in R", "  in room0", "  in room0", "  carried", "  in nowhere"}));
      if (chance(25))
        line(any(
            {"  wearable", "  light", "  light, lit", "  container", "  container, openable", "  surface"}));
      if (chance(45))
        write_rule("  ", any({"on use", "on use", "on rub", "on rub", "on take", "on drop", "after take"}));
    }
    if (has("door"))
      line("item door \"door\"\n" +
           any({"  openable", "  openable, open", "  locked with thing0", "  locked with thing0, lockable"}));
    if (has("door") && chance(20))
      write_rule("  ", any({"on close", "on open", "after open", "after close"}));
    if (has("chest"))
      line(fill({"item chest \"chest\"\n  in R\n  fixed, container, openable",
                 "item chest \"chest\"\n  in R\n  fixed, container, locked with thing0"}));
    if (!has("guard")) return;
    line(
        fill({"item guard \"guard\"\n  in R\n  person\n  var anger: 0..1 = 0\n  on rub\n    set self.anger "
              "+= 1"}));
    write_rule("  ", any({"on give _ to self", "on talk", "on ask about rumour"}));
  }

  void write_choice() {
    const std::string once = chance(20) ? " once" : "";
    line("  choice \"Go on\"" + once + (chance(35) ? " if " + condition() : ""));
    write_block("    ", 70);
  }

  void write_scene(const std::string& scene) {
    line("passage " + scene);
    if (chance(45)) write_block("  ", 25);
    for (int count = random_.between(1, 3); count > 0; --count) write_choice();
    if (chance(15)) line(fill({R"(  answer "heron", "2" -> P)", "  answer else -> P"}));
    if (chance(60)) line("  choice \"Leave\"\n    back");
  }

  void write_rest() {
    line(fill({"routine chore\n  if C\n    set flag = true", "routine chore\n  once\n    set count += 1"}));
    if (!is_book_ && chance(25))
      write_rule("", any({"on shout", "on rub", "on drop", "before take", "after drop", "on use"}));
    for (const auto& [head, percent] :
         {std::pair{"every turn if C", 18}, {"every turn", 5}, {"whenever C", 8}}) {
      if (!chance(percent)) continue;
      line(fill({head}));
      write_block("  ", 8);
    }
    if (chance(8)) {
      line("page menu \"Menu\"\n  choice \"Give up\" -> lost\n  choice \"Shut\"\n    back");
      write_choice();
    }
    if (chance(35)) line(fill({"always C", "never C", "possible C", "possible C and C"}));
    if (chance(15)) line(fill({"allow dead_ends if C"}));
    line(chance(90) ? "ending won win" : "ending won");
    if (chance(15)) line("  if " + condition() + "\n    | At last.");
    line("ending lost lose\nending retired");
  }

  std::string need() {
    if (chance(12)) return condition();
    if (has("guard") && chance(25))
      return fill({"not sees guard", "not sees guard and has T", "sees guard", "T in guard"});
    return fill({"has T", "has T", "has T and has T", "flag", "flag and has T", "not has T", "T in R",
                 "T in I", "sees T", "not dark", "true"});
  }

  void write_plain_room(std::size_t index, bool may_be_dark) {
    static const Names ways{"north", "east", "up"};
    static const Names ways_back{"south", "west", "down"};
    const auto guarded = [&](const std::string& way, const std::string& to) {
      line(fmt::format("  {}\n    if {}\n      -> {}", way, need(), to));
    };
    line("room " + rooms_[index]);
    if (may_be_dark && index > 0 && chance(50)) line("  dark");
    if (index > 0 && needs_way_back_[index - 1]) {
      if (chance(50))
        line(fmt::format("  {} -> {}", ways_back[index - 1], rooms_[random_.below(static_cast<int>(index))]));
      else if (chance(50))
        guarded(ways_back[index - 1], rooms_[index - 1]);
    }
    if (index + 1 < rooms_.size()) {
      const int kind = random_.below(100);
      if (kind < 70)
        line(fmt::format("  {} <-> {}{}", ways[index], rooms_[index + 1],
                         has("door") && chance(60) ? " through door" : ""));
      else if (kind < 85)
        line(fmt::format("  {} -> {}", ways[index], rooms_[index + 1]));
      else
        guarded(ways[index], rooms_[index + 1]);
      needs_way_back_.push_back(kind >= 70);
    } else {
      guarded("inside", "won");
    }
    if (chance(10)) line(fill({"  outside -> R"}));
    if (chance(10))
      write_rule("  ", any({"on enter", "on drop", "on take", "after drop", "after go", "on shout"}));
  }

  // An island that takes a lever, the tide or a boat to reach, and perhaps to leave.
  void write_crossing() {
    const std::string shore = any(rooms_);
    const int kind = random_.below(3);
    const std::string is_open = std::array{"bridged", "tide < 2", "player in boat"}[kind];
    const auto way = [&](const std::string& direction, const std::string& to) {
      const std::string test = chance(15) ? need() : is_open + (chance(15) ? " and " + need() : "");
      return fmt::format("  {}\n    if {}\n      -> {}", direction, test, to);
    };
    add_under("room " + shore, way("northeast", "isle"));
    rooms_.emplace_back("isle");
    line("room isle\n" + way("southwest", chance(80) ? shore : any(rooms_)));
    if (chance(20)) line(any({"  on drop\n    | Never.", "  on take if " + is_open + "\n    | Not now."}));
    if (kind == 0) {
      line(fill({"var bridged = false\non shout", "var bridged = false\non shout if player in R",
                 "var bridged = true\non shout if C"}) +
           "\n  set bridged = not bridged");
      if (chance(25)) line("  " + effect());
      if (chance(30)) add_under("room isle", "  on enter\n    set bridged = false");
    } else if (kind == 1) {
      line(fill({"var tide: 0..3 = 0\nevery turn", "var tide: 0..3 = 2\nevery turn",
                 "var tide: 0..3 = 0\nevery turn if C"}));
      line("  set tide = (tide + 1) % 4");
      if (chance(30))
        line(fill({"  set count += 1", "  if tide = 2 and T in isle\n    move T to R",
                   "  if tide = 2 and player in isle\n    -> R"}));
    } else {
      line("item boat\n  in " + shore + any({", fixed, vehicle", ", fixed, vehicle, container"}));
      if (chance(30)) line(fill({"  on enter if C\n    | It leaks.", "on shout\n  move boat to R"}));
    }
  }

  void write_things() {
    for (const std::string& thing : things_) {
      line("item " + thing);
      const std::string holder = any({"chest", "bag"});
      line(has(holder) && chance(50) ? "  in " + holder : fill({"  in R", "  in room0", "  carried"}));
      if (chance(12)) line(any({"  wearable", "  container", "  surface"}));
      if (thing == things_.back())
        line("  on rub if " + need() + "\n    set flag = true" +
             (chance(25) ? fill({"\n    move T to nowhere"}) : ""));
      if (chance(15))
        write_rule("  ", any({"on use", "on take", "on drop", "after take", "after drop", "on put"}));
    }
  }

  void write_furniture() {
    const Names locks{"openable", "openable, open", "locked with T", "locked with T, lockable",
                      "openable, lockable with T"};
    if (has("door")) line("item door\n  " + fill(locks));
    if (has("chest")) line(fill({"item chest\n  in R\n  fixed, container, "}) + fill(locks));
    if (has("bag")) line(fill({"item bag\n  in R\n  container"}) + (chance(60) ? ", " + fill(locks) : ""));
  }

  void write_lamp() {
    line(fill({"item lamp\n  in room0\n  light", "item lamp\n  carried\n  light, lit",
               "item lamp\n  in R\n  light, lit"}));
    if (chance(50)) line("  on drop, put\n    | Never.");
    if (chance(45)) return;
    if (chance(80)) line("  on light if oil = 0\n    | Dry.");
    if (chance(30)) line("  on rub if " + need() + "\n    set oil = 5");
    line(
        "var oil: 0..5 = 5\nevery turn if lamp is lit\n  set oil -= 1\n  if oil = 0\n    set lamp is not "
        "lit");
    if (chance(30)) line("allow timing oil");
  }

  void write_guard() {
    line(fill({"item guard\n  in R\n  person"}));
    if (chance(30)) line(fill({"  on give T to self\n    move noun1 to guard\n    set flag = true"}));
    if (chance(50)) {
      line(fill({"every turn\n  if 1d2 = 1\n    walk guard to R\n  else\n    walk guard to R",
                 "every turn\n  if 1d3 = 1\n    if guard in room0\n      walk guard to R\n    else\n      "
                 "walk guard to room0"}));
    } else {
      line(fill(
          {"var beat: 0..2 = 0\nevery turn\n  set beat = (beat + 1) % 3\n  if beat = 0\n    walk guard to R\n"
           "  if beat = 2\n    walk guard to R"}));
    }
    if (!chance(35)) return;
    line(fill({"every turn if sees guard and has T\n  move T to R",
               "every turn if guard in R and T in R\n  move T to R",
               "every turn if sees guard and has T\n  -> P",
               "whenever sees guard and has T\n  move T to guard"}));
  }

  void write_timer() {
    line(fmt::format("var time: 0..{0} = {0}", random_.between(2, 7)));
    line(fill({"every turn", "every turn if flag", "every turn if C"}) + "\n  set time -= 1\n  if time = 0");
    line("    " + (chance(35) ? fill({"-> lost", "-> R"}) : effect()));
    if (chance(30)) line("allow timing time");
  }

  // What the compiler lowers to hidden variables and blocks. Each multiplies the states, so only small
  // stories get any. A book can have the first four.
  void write_extras() {
    constexpr std::array writers{&RandomStory::write_delay,  &RandomStory::write_menu,
                                 &RandomStory::write_call,   &RandomStory::write_kind,
                                 &RandomStory::write_walker, &RandomStory::write_prop};
    const bool is_small = is_book_ || (things_.size() + furniture_.size() <= 2 && !has_map_);
    const int count = is_book_ ? 4 : 6;
    if (is_small && chance(80)) {
      const int first = random_.below(count);
      (this->*writers[first])();
      if (chance(15)) (this->*writers[(first + random_.between(1, count - 1)) % count])();
    }
    if (!is_book_ && chance(15))
      add_under("story ", any({"  implicit open", "  implicit take", "  implicit open, take"}));
  }

  void add_under(const std::string& head, const std::string& lines) {
    text_.insert(text_.find('\n', text_.find(head)) + 1, lines + "\n");
  }

  // Gives the player a move that runs these lines.
  void write_occasion(const std::string& lines) {
    std::string block;
    for (const std::string_view one : split(lines, '\n')) block += fmt::format("\n    {}", one);
    if (is_book_) {
      const std::string head = fill({"passage R\n"});
      add_under(head, fill({"  choice \"Linger\"", "  choice \"Linger\" once", "  choice \"Linger\" if C"}) +
                          block);
    } else {
      line(fill({"on wait", "on wait if C", "on shout if player in R", "on examine T", "after take T"}) +
           block);
    }
  }

  std::string outcome() { return chance(15) ? fill({"-> P"}) : effect(); }

  void write_delay() {
    const std::string head =
        any({"in 1 turn as fuse\n  ", "in 2 turns as fuse\n  ", "in 1d3 turns as fuse\n  "});
    write_occasion(head + outcome());
    if (chance(40)) write_occasion("cancel fuse");
    if (chance(25)) line("allow timing fuse");
  }

  void write_menu() {
    std::string lines = fill({"choice \"Ask\"\n  ", "choice \"Ask\" if C\n  ", "choice \"Ask\" once\n  ",
                              "choice \"Ask\" if C else \"Shut.\"\n  "});
    lines += chance(25) ? "choice \"Again\"\n    " + effect() : outcome();
    lines +=
        fill({"\nchoice \"Leave\"\n  ", "\nchoice \"Leave\" otherwise\n  ", "\nchoice \"Leave\" if C\n  "});
    lines += outcome();
    write_occasion(lines + "\n" + effect());
  }

  void write_call() {
    for (int count = random_.between(1, 2); count > 0; --count) write_occasion("call aside\n" + outcome());
    line(fill({"passage aside\n  choice \"Done\"\n    return",
               "passage aside\n  choice \"Done\" if C\n    return"}));
    line("  choice \"Stay\"\n    " + outcome());
    if (!chance(30)) return;
    line(any({"  choice \"Deeper\"\n    call inner", "  choice \"Deeper\" -> inner"}));
    line("passage inner\n  choice \"Done\"\n    " + effect() + "\n    return");
  }

  void write_kind() {
    line("kind coin");
    if (!is_book_ && chance(50)) line("  after take\n    " + effect());
    for (const char* name : {"penny", "groat"})
      line(fmt::format("item {} like coin\n  {}", name, is_book_ ? "carried" : fill({"in R", "carried"})));
    write_occasion(is_book_
                       ? "for has coin\n  move coin to nowhere\n  set count += 1"
                       : fill({"for has coin\n  move coin to R", "for coin with player\n  set count += 1"}));
    const std::string test =
        fill({"if count(has coin) = N\n  ", "if count(has coin) > N\n  ", "if count(has coin) < N\n  "});
    write_occasion(test + outcome());
  }

  void write_walker() {
    std::string lines = fill({"item walker\n  in R\n  person\n  "});
    lines += fill(
        {"patrols R, R", "patrols R, R, R", "wanders R, R, R", "wanders room0, room1", "follows", "follows"});
    line(lines + (chance(40) ? fill({" if C"}) : ""));
    line(fill({"on talk walker", "every turn if walker with T", "on go if sees walker and C",
               "every turn if walker with player and has T"}));
    line("  " + outcome());
  }

  void write_prop() {
    line(fill({"item prop\n  in R", "item prop\n  in room0"}));
    line(fill({"  edible\n  after eat", "  edible\non wait if has prop", "  switch\non wait if prop is on",
               "  switch on\non go if prop is on and C", "  seat\non wait if player in prop",
               "  vehicle\non wait if player in prop and player in R",
               "  vehicle\non go if not player in prop and C"}));
    line("    " + outcome());
  }

  Random random_;
  std::string text_;
  Names rooms_;
  Names things_;
  Names furniture_;
  Names scenes_;
  std::vector<bool> needs_way_back_;
  bool is_book_ = false;
  bool has_map_ = false;
  bool has_dice_ = false;
  bool has_nouns_ = false;
};

inline std::string random_story(std::uint64_t seed) { return RandomStory(seed).write(); }
inline std::string random_adventure(std::uint64_t seed) { return RandomStory(seed).write_adventure(); }
inline std::string random_book(std::uint64_t seed) { return RandomStory(seed).write_book(); }

}  // namespace faden::testing
