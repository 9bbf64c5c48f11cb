#include "scott/scott.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "scott/commands.hpp"

namespace faden::scott {
namespace {

constexpr std::size_t max_bytes = std::size_t{1} << 20U;

std::string comparable(std::string_view text) {
  std::string plain;
  for (const std::string_view word : split_words(text))
    plain += (plain.empty() ? "" : " ") + lower_case(word);
  return plain;
}

std::vector<int> messages_with(const Database& data, std::string_view text) {
  std::vector<int> messages;
  const auto decoded = decode_text(text);
  const std::string wanted = decoded ? comparable(*decoded) : "";
  for (int index = 0; index < std::ssize(data.messages) && !wanted.empty(); ++index) {
    if (comparable(data.messages[index]).find(wanted) != std::string::npos) messages.push_back(index);
  }
  return messages;
}

bool wins_by_treasure(const Database& data) {
  const auto scores = [](const Rule& rule) { return std::ranges::count(rule.codes, Order::score) > 0; };
  return data.treasures > 0 && std::ranges::any_of(data.rules, scores);
}

// ScottFree rolls 0, 4, … 96, so a chance rounds up to a multiple of 4. A percentile die, whose hundredth
// face reads 00, gives the same odds, and the same result when `--roll` fixes it at one of those numbers.
ExprId chance(Builder& code, int percent) {
  const int threshold = (percent + 3) / 4 * 4;
  if (threshold >= 100) return ExprId::one;
  return code.apply(Op::less, code.apply(Op::remainder, code.roll(1, 100), code.constant(100)),
                    code.constant(threshold));
}

StmtId automatic_actions(Stage& stage, const std::vector<Translated>& rules) {
  Builder& code = stage.code;
  std::vector<StmtId> parts;
  for (std::size_t index = 0; index < rules.size(); ++index) {
    const Rule& rule = stage.data.rules[index];
    if (rule.verb != 0 || rule.is_link()) continue;
    const ExprId luck = chance(code, rule.noun);
    // The die comes last, so that it is rolled only where it matters.
    const StmtId part = code.branch(code.all({rules[index].condition, luck}),
                                    code.sequence({rules[index].body, stage.end_paragraph()}));
    parts.push_back(rules[index].only_speaks && luck == ExprId::one ? code.narrate(part) : part);
    stage.world.turn_blocks.push_back({parts.back(), rule.pos});
  }
  return code.sequence(parts);
}

StmtId burn_lamp(Stage& stage) {
  if (!stage.lamp_time) return {};
  Builder& code = stage.code;
  const ExprId time = code.variable(*stage.lamp_time);
  const auto warning = [&](ExprId applies, std::string_view words) {
    return code.narrate(code.branch(code.all({applies, stage.is_present(lamp_item)}),
                                    code.sequence({stage.say(words), stage.end_paragraph()})));
  };
  const ExprId is_dim = code.all({code.apply(Op::less, time, code.constant(25)),
                                  code.is(code.apply(Op::remainder, time, code.constant(5)), 0)});
  const StmtId run_out = code.sequence(
      {stage.set(stage.flag(lamp_out_flag), 1), warning(ExprId::one, "Your light has run out.")});
  const StmtId burn =
      code.sequence({code.assign(*stage.lamp_time, code.apply(Op::subtract, time, ExprId::one)),
                     code.branch(code.apply(Op::less, time, ExprId::one), run_out,
                                 warning(is_dim, "Your light is growing dim."))});
  const StmtId block = code.branch(code.any({stage.is_at(lamp_item, 0), code.is(time, -1)}), {}, burn);
  stage.world.turn_blocks.push_back({block, stage.world.items[ItemId{lamp_item}].pos});
  return block;
}

void assemble_turns(Stage& stage, const std::vector<Translated>& rules, const Victory& victory) {
  World& world = stage.world;
  Builder& code = stage.code;
  const StmtId win =
      victory.won ? code.branch(code.variable(*victory.won), stage.end(Outcome::win, world.pos)) : StmtId{};
  const StmtId burn = burn_lamp(stage);
  const StmtId before_prompt = code.sequence({automatic_actions(stage, rules), win, stage.look_if_asked()});
  world.turn_begins = world.sites.add({SiteKind::turn});
  world.turn_ends = world.sites.add({SiteKind::turn});
  const ExprId is_playing =
      code.apply(Op::less, code.variable(world.player.place), code.constant(std::ssize(stage.data.rooms)));
  const StmtId turn = code.sequence({code.site(*world.turn_begins, {}), burn, before_prompt});
  world.end_of_turn = code.branch(
      is_playing, code.sequence({code.travel(code.sequence({win, turn})), code.site(*world.turn_ends, {})}));
  // Room 0 is the format's and not the author's, so it must not be reported as out of reach.
  const StmtId room_zero = code.site(world.places[PlaceId{}].site, {});
  world.opening = code.sequence({room_zero, stage.enter(stage.data.start_room), code.travel(before_prompt)});
  world.open_page =
      code.travel(code.jump(code.local(Local::noun1), world.sites.add({SiteKind::jump, world.pos})));
}

}  // namespace

bool is_scott_file(std::string_view name, std::string_view bytes) {
  const std::string_view ending = name.substr(std::min(name.rfind('.'), name.size()));
  if (ending == ".faden") return false;
  if (ending == ".dat" || ending == ".DAT") return true;
  constexpr std::size_t shortest_header = 24;
  return bytes.size() > shortest_header && bytes.find_first_not_of("-0123456789 \t\r\n") > shortest_header &&
         bytes.find_first_of("0123456789") < shortest_header;
}

Result<World> compile(const std::string& path, std::string_view bytes,
                      const std::optional<std::string>& win) {
  if (bytes.size() > max_bytes) return Error{"a Scott Adams file has a limit of 1 MiB", "", path};
  auto text = decode_text(bytes);
  if (!text) return in_file(text.error(), path);
  World world;
  world.files.add({path, *std::move(text)});
  const std::string name = path.substr(path.rfind('/') + 1);
  world.id = world.title = printable(name.substr(0, name.rfind('.')));
  world.home = "";
  world.names_are_numbers = true;
  world.pos = {{}, 1, 1};
  const auto data = read_database(world.files);
  if (!data) return data.error();

  Victory victory;
  if (win) victory.messages = messages_with(*data, *win);
  if (win && victory.messages.empty())
    return Error{fmt::format("no message contains \"{}\"", *win),
                 "give --win words from one message of the game", path};
  Stage stage(world, *data, win || wins_by_treasure(*data));
  if (win)
    victory.won = world.variables.add({.name = "won", .role = VarRole::system, .type = VarType::truth});
  const auto rules = translate_rules(stage, victory);
  if (!rules) return rules.error();
  assemble_turns(stage, *rules, victory);
  add_commands(stage, *rules);
  if (!win && !wins_by_treasure(*data))
    world.remarks.push_back(
        {RemarkKind::note, world.pos, "", "nothing marks a win; --win names the message that does"});
  return world;
}

}  // namespace faden::scott
