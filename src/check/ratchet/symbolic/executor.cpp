#include "check/ratchet/symbolic/executor.hpp"

#include <algorithm>

namespace faden::check::ratchet::symbolic {
namespace {

constexpr std::size_t most_strands = 20'000;

// Calls `visit(option, strand)` with a strand for each option. The last gets the original, which saves most
// copies.
template <class Strand, class Visit>
void for_each_option(const std::vector<Option>& options, Strand strand, Visit visit) {
  if (options.empty()) return;
  for (const Option& option : std::span(options).first(options.size() - 1))
    visit(option.term, Strand{option.states, strand.course});
  strand.states = options.back().states;
  visit(options.back().term, std::move(strand));
}

}  // namespace

Set Executor::offered(const Position& position, const Action& action) {
  const World& world = space_.world;
  if (action.kind == Action::Kind::page) return Set::all;
  if (action.kind == Action::Kind::choice)
    return evaluator_.holds(world.choices[ChoiceId{action.index}].offered, position);
  const Verb& verb = world.verbs[VerbId{action.index}];
  const Frame frame{{position, {}}, {Term::of(number(action.noun1)), Term::of(number(action.noun2))}};
  const auto fills = [&](Noun noun, Slot slot) {
    if (slot == Slot::in_reach)
      return is_item(world, noun) ? evaluator_.reach(frame.done).in_reach(noun) : Set::none;
    return noun == Noun::none || slot == Slot::anything ? Set::all : Set::none;
  };
  Set fits = Set::none;
  for (const Shape shape : verb.shapes) {
    fits = space_.diagrams.unite(
        fits, space_.diagrams.intersect(fills(action.noun1, shape.first), fills(action.noun2, shape.second)));
  }
  return evaluator_.test(verb.offered, frame, fits).yes;
}

Transition Executor::move(const Position& position, const Action& action) {
  return run(position, program_of(space_.world, action), {action.noun1, action.noun2},
             offered(position, action));
}

Transition Executor::run(const Position& position, StmtId program, std::array<Noun, 2> nouns, Set states) {
  evaluator_.forget_reaches();
  transition_ = {};
  jumps_ = 0;
  std::vector<Term> locals(number(Local::first_let), Term::of(0));
  locals[number(Local::noun1)] = Term::of(number(nouns[0]));
  locals[number(Local::noun2)] = Term::of(number(nouns[1]));
  Strands strands;
  execute(program, {states, {{{position, {}}, std::move(locals)}}}, strands);
  for (Strand& strand : strands) strand.course.frame.locals.clear();
  merge(strands);
  for (Strand& strand : strands) {
    transition_.effects.push_back({strand.states, std::move(strand.course.frame.done)});
  }
  return std::move(transition_);
}

void Executor::merge(Strands& strands) {
  if (strands.size() < 2) return;
  std::ranges::sort(strands, {}, &Strand::course);
  Strands result;
  for (Strand& strand : strands) {
    if (result.empty() || result.back().course != strand.course)
      result.push_back(std::move(strand));
    else
      result.back().states = space_.diagrams.unite(result.back().states, strand.states);
  }
  strands = std::move(result);
  if (strands.size() > most_strands) space_.diagrams.give_up();
}

void Executor::execute(StmtId id, Strand strand, Strands& out) {
  if (strand.states == Set::none || !space_.diagrams.has_time()) return;
  const Stmt& stmt = space_.world.code[id == left_out ? StmtId::nothing : id];
  const Frame& frame = strand.course.frame;
  const Set states = strand.states;
  switch (stmt.op) {
    case Do::sequence: execute_sequence(stmt, std::move(strand), out); return;
    case Do::branch: {
      const Split split = evaluator_.test(stmt.a, frame, states);
      if (split.yes != Set::none && split.no != Set::none)
        execute(stmt.body, {split.yes, strand.course}, out);
      const bool is_last_yes = split.no == Set::none;
      execute(is_last_yes ? stmt.body : stmt.otherwise,
              {is_last_yes ? split.yes : split.no, std::move(strand.course)}, out);
      return;
    }
    case Do::assign: assign(VarId{stmt.subject}, stmt.a, std::move(strand), out); return;
    case Do::block: {
      const std::size_t first = out.size();
      execute(stmt.body, std::move(strand), out);
      for (Strand& left : std::span(out).subspan(first)) {
        if (left.course.flow == static_cast<Flow>(stmt.subject)) left.course.flow = Flow::next;
      }
      return;
    }
    case Do::travel: travel(stmt.body, std::move(strand), out); return;
    case Do::site: execute(stmt.body, std::move(strand), out); return;
    case Do::leave: strand.course.flow = static_cast<Flow>(stmt.subject); [[fallthrough]];
    case Do::narrate:
    case Do::tell: out.push_back(std::move(strand)); return;
    case Do::select:
    case Do::set_field:
    case Do::bind:
    case Do::jump: break;
  }
  // The rest go on once for each value of one operand.
  const auto options = stmt.op == Do::bind
                           ? evaluator_.options(stmt.a, frame, states)
                           : evaluator_.constants(stmt.op == Do::set_field ? stmt.b : stmt.a, frame, states);
  for_each_option(options, std::move(strand), [&](const Term& term, Strand part) {
    Course& course = part.course;
    if (stmt.op == Do::select) {
      execute(selected(stmt, term.offset), std::move(part), out);
    } else if (stmt.op == Do::set_field && is_item(space_.world, term.offset)) {
      assign(space_.world.items[static_cast<ItemId>(term.offset)].field(Field{stmt.subject}), stmt.a,
             std::move(part), out);
    } else {
      if (stmt.op == Do::jump)
        std::tie(course.flow, course.target, course.jump) =
            std::tuple(Flow::jumped, static_cast<PlaceId>(term.offset), SiteId{stmt.subject});
      if (stmt.op == Do::bind) {
        course.frame.locals.resize(std::max<std::size_t>(course.frame.locals.size(), stmt.subject + 1),
                                   Term::of(0));
        course.frame.locals[stmt.subject] = term;
      }
      out.push_back(std::move(part));
    }
  });
}

void Executor::execute_sequence(const Stmt& stmt, Strand strand, Strands& out) {
  Strands current;
  current.push_back(std::move(strand));
  Strands next;
  for (const Case& part : stmt.cases) {
    if (space_.world.code[part.body].op == Do::narrate) continue;
    for (Strand& one : current) {
      if (one.course.flow == Flow::next)
        execute(part.body, std::move(one), next);
      else
        out.push_back(std::move(one));
    }
    merge(next);
    current.swap(next);
    next.clear();
  }
  std::ranges::move(current, std::back_inserter(out));
}

void Executor::assign(VarId variable, ExprId value, Strand strand, Strands& out) {
  const Variable& declared = space_.world.variables[variable];
  const int level = space_.levels[variable];
  if (level < 0 && declared.role != VarRole::system) {
    out.push_back(std::move(strand));
    return;
  }
  std::vector<Option> options;
  for (const Option& option : evaluator_.options(value, strand.course.frame, strand.states)) {
    const bool is_shift = level >= 0 && option.term.level == level && declared.type != VarType::location;
    if (is_shift)
      options.push_back(option);
    else
      std::ranges::copy(evaluator_.constants(option), std::back_inserter(options));
  }
  for_each_option(options, std::move(strand), [&](const Term& term, Strand part) {
    write(part.course.frame.done, variable, clamped(term, declared.low, declared.high));
    out.push_back(std::move(part));
  });
}

void Executor::write(Progression& done, VarId variable, Term term) {
  const World& world = space_.world;
  const auto value = static_cast<Value>(term.offset);
  if (variable == world.player.place) done.position.place = PlaceId{value};
  if (variable == world.player.here) done.position.here = Location{value};
  if (variable == world.player.page) done.position.page = value;
  if (variable == world.player.gave_up) done.position.gave_up = value;
  const int level = space_.levels[variable];
  if (level < 0) return;
  done.writes.erase(level);
  if (term != term_of(space_, done, variable)) done.writes.emplace(level, term);

  const Variable& declared = world.variables[variable];
  if (declared.role != VarRole::item_field || declared.type != VarType::location) return;
  std::vector<ItemId>& holders = space_.assumptions.holders;
  const ItemId holder = holder_at(world, Location{value});
  if (holder == Noun::none || std::ranges::find(holders, holder) != holders.end()) return;
  space_.diagrams.give_up();
}

void Executor::travel(StmtId body, Strand strand, Strands& out) {
  Diagrams& diagrams = space_.diagrams;
  std::map<Course, Junction> junctions;
  std::vector<std::pair<Junction*, Strand>> open;
  const auto follow = [&](Junction* from, StmtId program, Strand start) {
    Strands ends;
    execute(program, std::move(start), ends);
    for (Strand& end : ends) {
      end.course.frame.locals.resize(number(Local::first_let));
      const bool has_jumped = end.course.flow == Flow::jumped;
      Junction* to = has_jumped ? &junctions[end.course] : nullptr;
      std::tie(end.course.flow, end.course.jump) = std::tuple(Flow::next, SiteId{});
      if (from != nullptr && has_jumped) from->next.emplace_back(to, end.states);
      if (from != nullptr && !has_jumped) from->leads_out = diagrams.unite(from->leads_out, end.states);
      if (!has_jumped) {
        out.push_back(std::move(end));
        continue;
      }
      end.states = diagrams.subtract(end.states, to->entered);
      to->entered = diagrams.unite(to->entered, end.states);
      if (end.states != Set::none) open.emplace_back(to, std::move(end));
    }
  };
  follow(nullptr, body, std::move(strand));
  while (!open.empty() && !diagrams.is_spent()) {
    auto [junction, arriving] = std::move(open.back());
    open.pop_back();
    const StmtId arrival = space_.world.places[arriving.course.target].arrival;
    arriving.course.target = {};
    follow(junction, arrival, std::move(arriving));
    if (junctions.size() > most_strands || jumps_ + junctions.size() >= most_jumps) space_.diagrams.give_up();
  }
  jumps_ += junctions.size();
  note_loops(junctions);
}

void Executor::note_loops(std::map<Course, Junction>& junctions) {
  Diagrams& diagrams = space_.diagrams;
  for (bool has_grown = true; has_grown && !diagrams.is_spent();) {
    has_grown = false;
    for (auto& [course, junction] : junctions) {
      if (!diagrams.has_time()) return;
      for (const auto& [to, states] : junction.next) {
        const Set wider = diagrams.unite(junction.leads_out, diagrams.intersect(states, to->leads_out));
        has_grown = has_grown || wider != junction.leads_out;
        junction.leads_out = wider;
      }
    }
  }
  for (const auto& [course, junction] : junctions) {
    const Set stuck = diagrams.subtract(junction.entered, junction.leads_out);
    if (stuck != Set::none && std::ranges::find(transition_.loops, stuck) == transition_.loops.end())
      transition_.loops.push_back(stuck);
  }
}

}  // namespace faden::check::ratchet::symbolic
