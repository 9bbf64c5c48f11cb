#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "compile/expressions.hpp"
#include "compile/passes.hpp"
#include "compile/paths.hpp"
#include "compile/prose.hpp"
#include "compile/sounds.hpp"
#include "compile/statements.hpp"
#include "compile/ways.hpp"
#include "world/walkable.hpp"

namespace faden::compiler {
namespace {

constexpr std::array<std::string_view, 5> layout_keywords{"row", "tile", "sight", "maze", "from"};

class PlaceReader {
 public:
  PlaceReader(Compilation& c, Declaration& declaration)
      : c_(c),
        code_(c.code),
        declaration_(declaration),
        id_(PlaceId{declaration.index}),
        place_(c.world.places[id_]) {
    scope_.owner = place_.name;
    scope_.whereabouts.place = id_;
    place_.site = enter_site(c, *declaration.line, SiteKind::place, scope_);
  }

  void read() {
    read_header(declaration_.rest);
    if (place_.kind == PlaceKind::map) read_tiles(c_, declaration_, scope_);
    for (const Line& line : declaration_.line->block) {
      if (line.is_prose() || !read_part(line)) statements_.push_back(&line);
    }
    for (Choice& choice : settle_group(c_, std::move(choices_))) add_choice(c_, id_, std::move(choice));
    place_.arrival = code_.site(
        place_.site,
        code_.sequence({whereabouts(), code_.assign(place_.visited, ExprId::one), music_, entry()}));
  }

 private:
  void read_header(Tokens& tokens) {
    if (place_.kind == PlaceKind::ending && tokens.accept("win"))
      place_.outcome = Outcome::win;
    else if (place_.kind == PlaceKind::ending && tokens.accept("lose"))
      place_.outcome = Outcome::lose;
    if (const auto written = tokens.accept_string()) {
      place_.has_title = true;
      const Caption title = read_caption(c_, *written, {.no_places = "a title"});
      place_.title = title.code;
      place_.plain_title = trim(title.plain);
    } else {
      place_.title = code_.narrate(code_.tell_text(place_.plain_title, {}));
    }
    if (place_.kind == PlaceKind::page && tokens.accept("key")) read_key(tokens);
    tokens.expect_end();
  }

  void read_key(Tokens& tokens) {
    const SourcePos pos = tokens.peek().pos;
    const auto quoted = tokens.accept_plain_string();
    place_.key = quoted ? *quoted : printable(tokens.next().text);
    if (split_words(place_.key).size() != 1 || parse_integer(place_.key)) {
      tokens.fail(pos, "a page's key is a letter, a sign or a word", "numbers are for choices");
    }
    for (const PlaceId other : c_.world.pages) {
      if (other >= id_ || fold_word(c_.world.places[other].key) != fold_word(place_.key)) continue;
      tokens.fail(pos, fmt::format("the page '{}' has this key too", c_.world.places[other].name),
                  "choose another key");
    }
  }

  // False for what is no more than a statement.
  bool read_part(const Line& line) {
    Tokens tokens(line, c_);
    const std::string keyword = tokens.peek().key;
    if (tokens.at_cursor()) offer_parts(line);
    if (tokens.accept("picture")) {
      expect_no_block(c_, line);
      place_.picture = read_picture(c_, tokens);
    } else if (tokens.accept("music")) {
      expect_no_block(c_, line);
      if (music_ != StmtId::nothing)
        tokens.fail(line.pos, fmt::format("'{}' is given twice", keyword), "remove one");
      music_ = read_music(c_, tokens);
      tokens.expect_end();
    } else if (keyword == "choice" || keyword == "answer") {
      choices_.push_back(read_choice(c_, line, tokens, scope_, scope_));
    } else if (is_among(keyword, direction_names)) {
      read_exit(c_, line, tokens, id_, scope_);
    } else if (is_walkable(place_.kind) && tokens.accept("dark")) {
      read_dark(line, tokens);
    } else if (is_among(keyword, rule_keywords)) {
      read_place_rule(line, tokens);
    } else {
      return is_among(keyword, layout_keywords) && place_.kind == PlaceKind::map;
    }
    return true;
  }

  void offer_parts(const Line& line) {
    if (place_.kind == PlaceKind::room) c_.index.offer_at(line, direction_names);
    if (place_.kind == PlaceKind::map) c_.index.offer_at(line, layout_keywords);
    if (is_walkable(place_.kind)) c_.index.offer_at(line, rule_keywords);
    if (place_.kind != PlaceKind::ending) c_.index.offer("choice", NameKind::keyword);
    if (place_.kind != PlaceKind::ending && !is_walkable(place_.kind))
      c_.index.offer("answer", NameKind::keyword);
  }

  void read_dark(const Line& line, Tokens& tokens) {
    if (std::exchange(can_be_dark_, true))
      tokens.fail(line.pos, "this place has a 'dark' already", "join the conditions with 'or'");
    const Scope condition_scope{.no_dice = "the condition of 'dark'", .no_sight = "the condition of 'dark'"};
    place_.dark = tokens.accept("if") ? read_condition(c_, tokens, condition_scope) : ExprId::one;
    tokens.expect_end();
    in_the_dark_ =
        line.block.empty() ? code_.message(Message::too_dark) : read_description(c_, lines_of(line), scope_);
  }

  void read_place_rule(const Line& line, Tokens& tokens) {
    const Token& after_verb = tokens.peek(2);
    const bool has_no_nouns = !after_verb.is_name() || after_verb.key == "if";
    if (!is_walkable(place_.kind)) {
      tokens.fail(line.pos, fmt::format("a {} has no rules", name_of(place_.kind)),
                  "the player can only choose here; write a 'choice'");
    } else if (tokens.sees("on") && tokens.peek(1).key == "enter" && has_no_nouns && after_verb.key != ",") {
      tokens.next();
      tokens.next();
      on_enter_.push_back(read_block_if(c_, line, tokens, SiteKind::rule, scope_));
    } else {
      if (tokens.accept("on")) tokens.offer("enter");
      read_rule(c_, line, scope_, id_);
    }
  }

  StmtId whereabouts() {
    const Player& player = c_.world.player;
    if (place_.kind == PlaceKind::page) return code_.assign(player.page, code_.constant(id_));
    std::vector<StmtId> steps;
    if (is_walkable(place_.kind)) steps.push_back(arrive_here());
    if (!c_.world.pages.empty()) {
      const ExprId is_open = code_.negation(code_.is(code_.variable(player.page), no_page));
      if (place_.outcome == Outcome::lose) steps.push_back(code_.assign(player.gave_up, is_open));
      steps.push_back(code_.assign(player.page, code_.constant(no_page)));
    }
    steps.push_back(code_.assign(player.place, code_.constant(id_)));
    steps.push_back(code_.bind(Local::departed, ExprId::one));
    return code_.sequence(steps);
  }

  StmtId arrive_here() {
    const Player& player = c_.world.player;
    const auto arrive_at = [&](Number location) {
      return code_.assign(player.here, code_.constant(location));
    };
    StmtId arrive = arrive_at(property(c_.world, Property::landing, number(id_)));
    for (const Entry& entry : c_.entries[id_]) {
      // Before the opening's jump, the player has come from no place.
      const bool is_start = entry.from == id_;
      const ExprId has_begun =
          is_start ? code_.negation(code_.is(code_.variable(player.here), Location::nowhere)) : ExprId::one;
      arrive = code_.branch(code_.all({code_.is(code_.variable(player.place), entry.from), has_begun}),
                            arrive_at(number(entry.tile)), arrive);
    }
    return arrive;
  }

  StmtId entry() {
    const StmtId heading = code_.announce(Tell::heading, code_.constant(id_));
    if (place_.kind == PlaceKind::passage || place_.kind == PlaceKind::page) {
      const StmtId statements = as_body(c_, read_statements(c_, statements_, scope_));
      if (place_.kind == PlaceKind::passage) return code_.sequence({heading, statements});
      const StmtId close = code_.assign(c_.world.player.page, code_.constant(no_page));
      return code_.sequence({heading, statements, code_.branch(offers_a_choice(c_, id_), {}, close)});
    }
    StmtId description = read_description(c_, statements_, scope_);
    if (can_be_dark_) description = code_.branch(code_.apply(Op::dark), in_the_dark_, description);
    place_.look = code_.sequence(
        {heading, description, is_walkable(place_.kind) ? code_.announce(Tell::scene) : StmtId::nothing});
    return code_.sequence({place_.look, code_.sequence(on_enter_)});
  }

  Compilation& c_;
  Builder& code_;
  Declaration& declaration_;
  PlaceId id_;
  Place& place_;
  Scope scope_;
  Lines statements_;
  std::vector<WrittenChoice> choices_;
  bool can_be_dark_ = false;
  StmtId in_the_dark_{};
  StmtId music_{};
  std::vector<StmtId> on_enter_;
};

}  // namespace

void read_place_block(Compilation& c, Declaration& place) { PlaceReader(c, place).read(); }

}  // namespace faden::compiler
