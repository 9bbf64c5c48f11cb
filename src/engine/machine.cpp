#include "engine/machine.hpp"

#include <algorithm>
#include <array>

#include "engine/scope.hpp"

namespace faden {
namespace {

class Evaluator {
 public:
  Evaluator(const World& world, const State& state, Nouns nouns, Director* director)
      : world_(world), state_(state), director_(director) {
    std::fill_n(locals_.begin(), number(Local::first_let), 0);
    locals_[number(Local::noun1)] = number(nouns.first);
    locals_[number(Local::noun2)] = number(nouns.second);
  }

  // Most operands are leaves, which this reads without a call.
  Number value(ExprId id) {
    const Expr& expr = world_.code[id];
    if (expr.op == Op::constant) return expr.value;
    if (expr.op == Op::variable) return state_.values[static_cast<VarId>(expr.value)];
    return expr.op == Op::local ? locals_[expr.value] : compound(id, expr);
  }

 protected:
  const World& world_;
  const State& state_;
  Director* director_;
  std::array<Number, number(Local::count)> locals_;  // a `let` is bound before it is read

 private:
  Number compound(ExprId id, const Expr& expr) {
    const Number a = value(expr.a);
    const auto item = static_cast<ItemId>(a);
    const auto about_item = [&](auto ask) -> Number { return is_item(world_, a) ? ask() : 0; };
    const auto location = [&] { return static_cast<Location>(value(expr.b)); };
    switch (expr.op) {
      case Op::constant:
      case Op::variable:
      case Op::local: return value(id);
      case Op::roll:
        director_->comes_to(id);
        return director_->roll(static_cast<int>(expr.value), expr.sides);
      case Op::add:
      case Op::subtract:
      case Op::multiply:
      case Op::divide:
      case Op::remainder:
      case Op::minimum:
      case Op::maximum:
      case Op::bits_in_common:
      case Op::equal:
      case Op::greater:
      case Op::less: return arithmetic(expr.op, a, value(expr.b));
      case Op::both: return a != 0 ? value(expr.b) : 0;
      case Op::either: return a != 0 ? 1 : value(expr.b);
      case Op::negation: return a == 0 ? 1 : 0;
      case Op::choose: return value(a != 0 ? expr.b : expr.c);
      case Op::property: return property(world_, static_cast<Property>(expr.value), a);
      case Op::field:
        return about_item(
            [&] { return state_.values[world_.items[item].field(static_cast<Field>(expr.value))]; });
      case Op::lies_in: return about_item([&] { return lies_in(world_, state_, item, location()); });
      case Op::encloses: return about_item([&] { return encloses(world_, state_, item, location()); });
      case Op::has: return about_item([&] { return has(world_, state_, item); });
      case Op::sees: return about_item([&] { return sees(world_, state_, item); });
      case Op::dark: return is_dark(world_, state_) ? 1 : 0;
      case Op::hand_count: return hand_count(world_, state_);
    }
    return 0;
  }
};

// How a statement ended. The first three leave the Label of the same name.
enum class Flow : std::uint8_t { rule, action, travel, jumped, abandoned, next };

// A loop through a long passage would fill the memory before it is known for one. Nobody reads so much.
constexpr std::size_t max_events_kept = 1'000'000;

class Machine : Evaluator {
 public:
  // Without `writable` and `changes`, which belong together, the program has no effect.
  Machine(const World& world, const State& state, Nouns nouns, Director* director, State* writable,
          Changes* changes, Events* events)
      : Evaluator(world, state, nouns, director), writable_(writable), changes_(changes), events_(events) {}

  Flow execute(StmtId id) {
    const Stmt& stmt = world_.code[id];
    switch (stmt.op) {
      case Do::sequence:
        for (const Case& part : stmt.cases) {
          if (const Flow flow = execute(part.body); flow != Flow::next) return flow;
        }
        break;
      case Do::branch: return execute(value(stmt.a) != 0 ? stmt.body : stmt.otherwise);
      case Do::select: return execute(selected(stmt, value(stmt.a)));
      case Do::assign: assign(VarId{stmt.subject}, value(stmt.a)); break;
      case Do::set_field: set_field(stmt); break;
      case Do::bind: locals_[stmt.subject] = value(stmt.a); break;
      case Do::block: {
        const Flow flow = execute(stmt.body);
        return flow == static_cast<Flow>(stmt.subject) ? Flow::next : flow;
      }
      case Do::leave: return static_cast<Flow>(stmt.subject);
      case Do::jump:
        target_ = static_cast<PlaceId>(value(stmt.a));
        jump_site_ = SiteId{stmt.subject};
        return Flow::jumped;
      case Do::travel: return travel(id);
      case Do::site: return visit(SiteId{stmt.subject}, stmt.body);
      case Do::narrate: return events_ != nullptr ? execute(stmt.body) : Flow::next;
      case Do::tell: tell(world_.code.tellings[stmt.subject], value(stmt.a), value(stmt.b)); break;
    }
    return Flow::next;
  }

 private:
  void assign(VarId id, Number wanted) {
    const Variable& variable = world_.variables[id];
    const auto clamped = static_cast<Value>(std::clamp<Number>(wanted, variable.low, variable.high));
    if (writable_ == nullptr || state_.values[id] == clamped) return;
    changes_->push_back({id, state_.values[id]});
    writable_->values[id] = clamped;
  }

  void set_field(const Stmt& stmt) {
    const Number item = value(stmt.b);
    if (is_item(world_, item))
      assign(world_.items[static_cast<ItemId>(item)].field(Field{stmt.subject}), value(stmt.a));
  }

  Flow travel(StmtId id) {
    Flow flow = execute(world_.code[id].body);
    while (flow == Flow::jumped) {
      const Leg leg{id, target_, jump_site_, std::span(locals_).first(number(Local::first_let))};
      if (++jumps_ > max_jumps_in_a_move || !director_->follows(leg)) return Flow::abandoned;
      if (events_ != nullptr && events_->size() > max_events_kept) events_->clear();
      flow = execute(world_.places[target_].arrival);
    }
    return flow == Flow::abandoned ? flow : Flow::next;
  }

  Flow visit(SiteId site, StmtId body) {
    if (director_ != nullptr && !director_->enters(site)) return Flow::next;
    if (events_ != nullptr && world_.sites[site].kind != SiteKind::branch &&
        world_.sites[site].kind != SiteKind::turn)
      events_->emplace_back(event::Ran{site});
    return execute(body);
  }

  void tell(const Telling& telling, Number a, Number b) {
    const auto noun = static_cast<Noun>(a);
    const auto place = static_cast<PlaceId>(a);
    const auto emit = [&](auto event) { events_->emplace_back(std::move(event)); };
    const auto print = [&](std::string words) { emit(event::Printed{std::move(words), telling.style}); };
    switch (telling.what) {
      case Tell::text: emit(event::Said{TextId{telling.subject}, telling.style}); break;
      case Tell::number: print(std::to_string(a)); break;
      case Tell::list_value: print(label_of(world_.variables[VarId{telling.subject}], a)); break;
      case Tell::bar: emit(bar(VarId{telling.subject}, telling.style)); break;
      case Tell::sound: emit(event::Sounded{telling.subject}); break;
      case Tell::list_entry: listed_.push_back(noun); break;
      case Tell::list_end:
        emit(event::Listed{std::exchange(listed_, {}), telling.grammar_case, telling.article, telling.style});
        break;
      case Tell::walked:
        emit(event::Reported{Message{telling.subject}, noun, Noun::none, exit_to(static_cast<Location>(b))});
        break;
      case Tell::typed_text: print(state_.texts[telling.subject]); break;
      case Tell::item_name:
        if (noun != Noun::none)
          emit(event::Named{noun, telling.grammar_case, telling.article, telling.style});
        break;
      case Tell::place_name: execute(world_.places[place].title); break;
      case Tell::line_end: emit(event::LineEnded{}); break;
      case Tell::paragraph_end: emit(event::ParagraphEnded{}); break;
      case Tell::message: emit(event::Reported{Message{telling.subject}, noun, static_cast<Noun>(b)}); break;
      case Tell::heading:
        emit(event::Heading{place});
        execute(world_.places[place].title);
        emit(event::ParagraphEnded{});
        break;
      case Tell::scene: emit(scene()); break;
      case Tell::contents:
        if (!is_closed(world_, state_, noun)) emit(event::Contents{noun, contents_of(world_, state_, noun)});
        break;
      case Tell::resumed:
        emit(event::Resumed{place});
        execute(world_.places[place].look);
        break;
      case Tell::missed: emit(event::Missed{SiteId{telling.subject}, static_cast<int>(a)}); break;
    }
  }

  static const std::string& label_of(const Variable& list, Number value) {
    return (list.labels.empty() ? list.values : list.labels)[value];
  }

  event::Printed bar(VarId id, Style style) const {
    const Variable& variable = world_.variables[id];
    const Number value = state_.values[id];
    const Number span = Number{variable.high} - variable.low;
    style.bar = static_cast<std::uint8_t>(span == 0 ? 100 : (value - variable.low) * 100 / span);
    return {std::to_string(value) + "/" + std::to_string(variable.high), style};
  }

  std::optional<Direction> exit_to(Location location) const {
    const auto room = place_at(world_, here_of(world_, state_));
    const auto other = place_at(world_, location);
    if (!room || room == other) return std::nullopt;
    for (const auto& [direction, neighbour] : world_.places[*room].neighbours) {
      if (neighbour == other) return direction;
    }
    return std::nullopt;
  }

  event::Scene scene() {
    event::Scene scene{place_of(world_, state_), is_dark(world_, state_), exits_of(world_, state_), {}};
    for (const ItemId item : items_in_sight(world_, state_)) {
      const bool is_introduced = value(world_.items[item].is_unmoved) != 0;
      if (is_introduced) execute(world_.items[item].introduction);
      scene.items.push_back({item, where(world_, state_, item), is_introduced});
    }
    return scene;
  }

  State* writable_;
  Changes* changes_;
  Events* events_;
  std::vector<ItemId> listed_;
  PlaceId target_{};
  SiteId jump_site_{};
  int jumps_ = 0;
};

}  // namespace

bool run(const World& world, State& state, StmtId program, Nouns nouns, Director& director, Changes& changes,
         Events* events) {
  return Machine(world, state, nouns, &director, &state, &changes, events).execute(program) !=
         Flow::abandoned;
}

void revert(State& state, Changes& changes, std::size_t keep) {
  for (; changes.size() > keep; changes.pop_back())
    state.values[changes.back().variable] = changes.back().before;
}

Number evaluate(const World& world, const State& state, ExprId expr, Nouns nouns) {
  return Evaluator(world, state, nouns, nullptr).value(expr);
}

Events recite(const World& world, const State& state, StmtId program) {
  Events events;
  Machine(world, state, {}, nullptr, nullptr, nullptr, &events).execute(program);
  return events;
}

}  // namespace faden
