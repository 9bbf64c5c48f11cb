#include <ranges>

#include "compile/effects.hpp"
#include "compile/operands.hpp"
#include "compile/passes.hpp"
#include "compile/props.hpp"
#include "world/common_verbs.hpp"

// The built-in verbs, as programs like any rule's.
namespace faden::compiler {
namespace {

class BuiltinWriter {
 public:
  explicit BuiltinWriter(Compilation& c)
      : c_(c),
        code_(c.code),
        item_(code_.local(Local::noun1)),
        other_(code_.local(Local::noun2)),
        here_(code_.variable(c.world.player.here)) {}

  StmtId write(const Verb& verb) {
    if (!verb.builtin) return with_traits(verb.name, succeed({default_answer(verb)}));
    const Check is_held = {negation(code_.in_hands(item_)), Message::not_in_hands};
    const ExprId is_worn = code_.is(field(Field::location), Location::worn);
    switch (*verb.builtin) {
      case Builtin::go: return succeed({leave_seat(c_, false), go(*verb.direction)});
      case Builtin::take: return take();
      case Builtin::drop: return unless({is_held}, {set(Field::location, here_), say(Message::dropped)});
      case Builtin::put: return put(is_held);
      case Builtin::open:
        return unless({{lacks(Trait::openable), Message::open_cannot},
                       {field(Field::open), Message::open_already},
                       {field(Field::locked), Message::open_locked}},
                      {set(Field::open, ExprId::one), say(Message::opened), show_contents()});
      case Builtin::close:
        return unless({{lacks(Trait::openable), Message::close_cannot},
                       {negation(field(Field::open)), Message::close_already}},
                      {set(Field::open, ExprId::zero), say(Message::closed)});
      case Builtin::lock:
        return turn_key({{lacks(Trait::lockable), Message::lock_cannot},
                         {field(Field::locked), Message::lock_already},
                         {field(Field::open), Message::lock_open}},
                        ExprId::one, Message::locked);
      case Builtin::unlock:
        return turn_key({{negation(field(Field::locked)), Message::unlock_already}}, ExprId::zero,
                        Message::unlocked);
      case Builtin::wear:
        return unless(
            {{lacks(Trait::wearable), Message::wear_cannot}, is_held, {is_worn, Message::wear_already}},
            {set(Field::location, code_.constant(Location::worn)), say(Message::worn)});
      case Builtin::remove:
        return unless({{negation(is_worn), Message::remove_already}},
                      {set(Field::location, code_.constant(Location::carried)), say(Message::removed)});
      case Builtin::light:
        return unless(
            {{field(Field::lit), Message::light_already}, {lacks(Trait::light), Message::light_cannot}},
            {switch_light(ExprId::one, Message::lit)});
      case Builtin::extinguish:
        return unless({{negation(field(Field::lit)), Message::extinguish_already}},
                      {switch_light(ExprId::zero, Message::extinguished)});
      case Builtin::examine: return succeed({describe(Message::examine_plain), show_contents()});
      case Builtin::read: return succeed({describe(Message::read_nothing)});
      case Builtin::talk: return succeed({by_person(item_, Message::talk_silent, Message::talk_thing)});
      case Builtin::give:
        return unless({is_held, {lacks_other(), Message::nothing_happens}},
                      {by_person(other_, Message::give_refused, Message::give_thing)});
      case Builtin::use: return succeed({say(Message::use_nothing)});
      default: return succeed({say(Message::waited)});
    }
  }

 private:
  struct Check {
    ExprId fails;
    Message message;
    bool about_other = false;
  };

  ExprId negation(ExprId condition) { return code_.negation(condition); }
  ExprId field(Field which) { return code_.field(item_, which); }
  ExprId lacks(Trait trait) { return negation(code_.has_trait(item_, bit(trait))); }
  ExprId lacks_other() { return code_.is(other_, Noun::none); }
  StmtId set(Field which, ExprId value) { return code_.set_field(item_, which, value); }
  StmtId say(Message message) { return code_.message(message, item_, other_); }

  StmtId succeed(std::vector<StmtId> effects) {
    effects.insert(effects.begin(), code_.bind(Local::succeeded, ExprId::one));
    return code_.sequence(effects);
  }

  StmtId unless(const std::vector<Check>& checks, std::vector<StmtId> effects) {
    return checked(checks, succeed(std::move(effects)));
  }

  // The first check that fails gives its message in place of `code`.
  StmtId checked(const std::vector<Check>& checks, StmtId code) {
    for (const Check& check : std::views::reverse(checks)) {
      code = code_.branch(
          check.fails, check.about_other ? code_.message(check.message, other_) : say(check.message), code);
    }
    return code;
  }

  StmtId by_person(ExprId who, Message person, Message thing) {
    return code_.narrate(code_.branch(code_.has_trait(who, bit(Trait::person)), say(person), say(thing)));
  }

  StmtId default_answer(const Verb& verb) {
    const CommonVerb* common = find_common_verb(verb.name);
    if (common == nullptr || has_phrase(c_.world, *find_verb(c_.world, verb.name)))
      return say(Message::nothing_happens);
    return by_person(item_, common->about_person.value_or(common->answer), common->answer);
  }

  // What a common verb, or the story's own of that name, does with an item that has the trait for it.
  StmtId with_traits(std::string_view verb, StmtId otherwise) {
    if (verb == "eat" && !items_with(c_, Trait::edible).empty()) {
      const Check is_at_hand{code_.all({lacks(Trait::fixed), negation(code_.in_hands(item_))}),
                             Message::not_in_hands};
      return code_.branch(lacks(Trait::edible), otherwise,
                          unless({is_at_hand}, {set(Field::location, code_.constant(Location::nowhere)),
                                                say(Message::eaten)}));
    }
    if (const bool on = verb == "switch_on"; on || verb == "switch_off") {
      return code_.branch(
          lacks(Trait::switch_), otherwise,
          unless(
              {{is_switched(c_, item_, on), on ? Message::switch_on_already : Message::switch_off_already}},
              {set_switch(c_, item_, on), say(on ? Message::switched_on : Message::switched_off)}));
    }
    if (!c_.seat) return otherwise;
    if (verb == "exit" || verb == "stand")
      return code_.branch(is_seated(c_), succeed({leave_seat(c_, true)}), otherwise);
    if (verb != "enter" && verb != "sit") return otherwise;
    const ExprId room = code_.apply(Op::add, code_.variable(c_.world.player.place),
                                    code_.constant(location_of(c_.world, PlaceId{0})));
    return code_.branch(code_.has_trait(item_, seat_traits),
                        unless({{is_seated_in(c_, item_), Message::enter_already},
                                {negation(code_.apply(Op::lies_in, item_, room)), Message::enter_cannot}},
                               {leave_seat(c_, true), take_seat(c_, item_), say(Message::entered)}),
                        otherwise);
  }

  StmtId show_contents() {
    const unsigned holders = bit(Trait::container) | bit(Trait::surface) | bit(Trait::person);
    return code_.narrate(
        code_.branch(code_.has_trait(item_, holders), code_.announce(Tell::contents, item_)));
  }

  StmtId describe(Message plain) {
    std::vector<Case> descriptions;
    const StmtId otherwise = say(plain);
    for (const ItemId id : c_.items.ids()) {
      if (c_.items[id].description != StmtId::nothing)
        descriptions.push_back({number(id), c_.items[id].description});
    }
    return code_.select(item_, std::move(descriptions), otherwise);
  }

  // Runs `otherwise` unless `applies` holds for an item with this trait, whom the message then names last.
  template <class Test>
  StmtId unless_one(Trait trait, Test applies, Message message, StmtId otherwise) {
    std::vector<ExprId> tests;
    std::vector<StmtId> reports;
    for (const ItemId id : items_with(c_, trait)) {
      const ExprId one = code_.constant(id);
      tests.push_back(applies(one));
      reports.push_back(code_.branch(tests.back(), trait == Trait::person ? code_.message(message, item_, one)
                                                                          : code_.message(message, one)));
    }
    return code_.branch(code_.any(tests), code_.narrate(code_.sequence(reports)), otherwise);
  }

  StmtId take() {
    const ExprId limit = code_.constant(c_.world.carry.value_or(0));
    const ExprId is_full =
        c_.world.carry ? negation(code_.apply(Op::less, code_.apply(Op::hand_count), limit)) : ExprId::zero;
    const StmtId taking =
        unless({{is_full, Message::take_too_many}},
               {set(Field::location, code_.constant(Location::carried)), say(Message::taken)});
    const auto holds_it = [&](ExprId person) {
      return code_.apply(Op::encloses, person, field(Field::location));
    };
    const ExprId stays =
        code_.any({negation(lacks(Trait::fixed)), negation(is_an_item(c_, {Type::noun, item_}))});
    return checked({{code_.in_hands(item_), Message::take_had},
                    {negation(lacks(Trait::person)), Message::take_person},
                    {stays, Message::take_fixed}},
                   unless_one(Trait::person, holds_it, Message::take_held, taking));
  }

  StmtId put(const Check& is_held) {
    const ExprId inside = code_.property(Property::inside, other_);
    const ExprId is_container = code_.has_trait(other_, bit(Trait::container));
    const ExprId can_close = code_.has_trait(other_, bit(Trait::container) | bit(Trait::openable));
    return unless({is_held,
                   {lacks_other(), Message::nothing_happens},
                   {negation(code_.has_trait(other_, bit(Trait::container) | bit(Trait::surface))),
                    Message::put_no_room},
                   {code_.all({can_close, negation(code_.field(other_, Field::open))}), Message::put_closed},
                   {code_.apply(Op::encloses, item_, inside), Message::put_in_itself}},
                  {set(Field::location, inside),
                   code_.narrate(code_.branch(is_container, say(Message::put_in), say(Message::put_on)))});
  }

  StmtId turn_key(std::vector<Check> checks, ExprId locked, Message done) {
    checks.push_back({lacks_other(), Message::no_key});
    checks.push_back({negation(code_.in_hands(other_)), Message::not_in_hands, true});
    checks.push_back(
        {negation(code_.equal(other_, code_.property(Property::key, item_))), Message::wrong_key});
    return unless(checks, {set(Field::locked, locked), say(done)});
  }

  // The player is shown the room if that makes it light or dark.
  StmtId switch_light(ExprId lit, Message done) {
    const ExprId is_dark = code_.apply(Op::dark);
    const StmtId show = code_.announce(Tell::resumed, code_.variable(c_.world.player.place));
    return code_.sequence(
        {code_.narrate(code_.bind(Local::first_let, is_dark)), set(Field::lit, lit), say(done),
         code_.narrate(code_.branch(code_.equal(code_.local(Local::first_let), is_dark), {}, show))});
  }

  StmtId go(Direction direction) {
    std::vector<Case> ways;
    for (auto exit = c_.exits.lower_bound({direction, PlaceId{}});
         exit != c_.exits.end() && exit->first.first == direction; ++exit) {
      ways.push_back({number(exit->first.second), exit->second.code});
    }
    if (direction <= Direction::west && !c_.world.maps.empty()) {
      const StmtId step = step_on_map(Property{number(Property::north) + number(direction)});
      for (const Map& map : c_.world.maps) ways.push_back({number(map.place), step});
    }
    return code_.select(code_.variable(c_.world.player.place), std::move(ways),
                        code_.message(Message::no_exit));
  }

  StmtId step_on_map(Property way) {
    const ExprId tile = code_.property(way, here_);
    const auto stands_there = [&](ExprId solid) { return code_.apply(Op::lies_in, solid, tile); };
    const StmtId step = code_.sequence(
        {code_.assign(c_.world.player.here, tile), code_.bind(Local::departed, code_.constant(stepped)),
         code_.select(code_.property(Property::tile_kind, here_), c_.tile_blocks)});
    const StmtId past_door = unless_one(Trait::solid, stands_there, Message::in_the_way, step);
    const StmtId past_wall =
        code_.branch(is_barred_by_door(c_, tile),
                     code_.message(Message::door_closed, code_.property(Property::door, tile)), past_door);
    return code_.branch(code_.is(tile, Location::nowhere), code_.message(Message::wall), past_wall);
  }

  Compilation& c_;
  Builder& code_;
  ExprId item_;
  ExprId other_;
  ExprId here_;
};

}  // namespace

StmtId builtin_verb(Compilation& c, const Verb& verb) { return BuiltinWriter(c).write(verb); }

}  // namespace faden::compiler
