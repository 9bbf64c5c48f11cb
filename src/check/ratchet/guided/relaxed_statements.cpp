#include <algorithm>
#include <utility>

#include "check/ratchet/guided/relaxed_code.hpp"

namespace faden::check::ratchet {

RelaxedCode::RelaxedCode(const World& world, Circuit& circuit, Facts& facts, std::optional<int> forced_face)
    : world_(world),
      circuit_(circuit),
      facts_(facts),
      forced_face_(forced_face),
      end_of_turn_(circuit.junction()) {
  while (sites_.size() < world.sites.size()) sites_.add(circuit.junction());
  while (arrivals_.size() < world.places.size()) arrivals_.add(circuit.junction());
  for (const PlaceId id : world.places.ids()) {
    if (world.places[id].dark != ExprId::zero)
      circuit.connect(may_be(false, world.places[id].dark), facts.not_dark(id));
  }
}

void RelaxedCode::add_program(Gate when, StmtId program, const Setting& setting, ExprId condition) {
  setting_ = setting;
  if (setting.nouns) {
    locals_[number(Local::noun1)] = ValueList{{number(setting.nouns->first), Gate::always}};
    locals_[number(Local::noun2)] = ValueList{{number(setting.nouns->second), Gate::always}};
  }
  walk(circuit_.both(when, may_be(true, condition)), program);
  setting_ = {};
  locals_ = {};
  leaving_ = {};
}

void RelaxedCode::add_shared_programs(Gate a_turn_may_pass) {
  for (const PlaceId id : world_.places.ids()) add_program(arrivals_[id], world_.places[id].arrival, {});
  circuit_.connect(a_turn_may_pass, end_of_turn_);
  const Gate turn_ends = end_of_turn_;
  end_of_turn_ = Gate::never;
  add_program(turn_ends, world_.end_of_turn, {});
}

Gate RelaxedCode::walk(Gate when, StmtId id) {
  if (when == Gate::never || id == StmtId::nothing) return when;
  ++work_;
  if (id == world_.end_of_turn && end_of_turn_ != Gate::never) {
    circuit_.connect(when, end_of_turn_);
    setting_ = {};
    return when;
  }
  const Stmt& stmt = world_.code[id];
  switch (stmt.op) {
    case Do::sequence:
      for (const Case& part : stmt.cases) when = walk(when, part.body);
      return when;
    case Do::branch: {
      const Truth truth = truth_of(stmt.a);
      const Gate yes = circuit_.both(when, truth.yes);
      const Gate no = circuit_.both(when, truth.no);
      const Setting before = setting_;
      suppose(stmt.a);
      const Gate after_yes = walk(yes, stmt.body);
      const Setting other_arm = setting_;
      setting_ = before;
      const Gate after_no = walk(no, stmt.otherwise);
      if (other_arm.place != setting_.place) setting_.place.reset();
      if (!other_arm.here) setting_.here.reset();
      // Where both arms can come out, the exact condition would tell little, and no later gate could be
      // shared.
      return after_yes != Gate::never && after_no != Gate::never ? when : std::max(after_yes, after_no);
    }
    case Do::select: return walk_select(when, stmt);
    case Do::assign:
      facts_.assign(when, VarId{stmt.subject}, values_of(stmt.a));
      if (VarId{stmt.subject} == world_.player.place) setting_.place.reset();
      if (VarId{stmt.subject} == world_.player.here) setting_.here.reset();
      return when;
    case Do::set_field: set_field(when, stmt); return when;
    case Do::bind:
      // These are bound before every read. The others are bound on some paths only, and stay unknown.
      if (Local{stmt.subject} == Local::origin || Local{stmt.subject} >= Local::first_let)
        locals_[stmt.subject] = values_of(stmt.a);
      return when;
    case Do::block: {
      std::vector<Gate> ways_out;
      ways_out.swap(leaving_[stmt.subject]);
      const Gate at_end = walk(when, stmt.body);
      ways_out.swap(leaving_[stmt.subject]);
      ways_out.push_back(at_end);
      return circuit_.any(std::move(ways_out));
    }
    case Do::leave: leaving_[stmt.subject].push_back(when); return Gate::never;
    case Do::jump: jump(when, values_of(stmt.a)); return Gate::never;
    case Do::travel: {
      const auto outer = leaving_;
      leaving_ = {};
      walk(when, stmt.body);
      leaving_ = outer;
      setting_ = {};
      return when;
    }
    case Do::site: circuit_.connect(when, sites_[SiteId{stmt.subject}]); return walk(when, stmt.body);
    case Do::narrate:
    case Do::tell: break;
  }
  return when;
}

// Notes where the player is, if the condition says so.
void RelaxedCode::suppose(ExprId condition) {
  const Expr& expr = world_.code[condition];
  if (expr.op == Op::both) {
    suppose(expr.a);
    suppose(expr.b);
  }
  const Expr& left = world_.code[expr.a];
  const Expr& right = world_.code[expr.b];
  const bool is_place = left.op == Op::variable && left.value == number(world_.player.place);
  if (expr.op == Op::equal && is_place && right.op == Op::constant && !setting_.place)
    setting_.place = static_cast<PlaceId>(right.value);
}

Gate RelaxedCode::walk_select(Gate when, const Stmt& stmt) {
  std::map<StmtId, std::vector<Gate>> arms;
  if (const Possible keys = values_of(stmt.a)) {
    for (const auto& [key, gate] : *keys) arms[selected(stmt, key)].push_back(gate);
  } else {
    for (const Case& arm : stmt.cases) arms[arm.body] = {Gate::always};
    arms[stmt.otherwise] = {Gate::always};
  }
  std::vector<Gate> ends;
  bool all_come_out = true;
  for (auto& [body, gates] : arms) {
    const Gate begins = circuit_.both(when, circuit_.any(std::move(gates)));
    ends.push_back(walk(begins, body));
    all_come_out = all_come_out && ends.back() == begins;
  }
  return all_come_out ? when : circuit_.any(std::move(ends));
}

void RelaxedCode::set_field(Gate when, const Stmt& stmt) {
  const Possible nouns = values_of(stmt.b);
  const Possible values = values_of(stmt.a);
  if (!nouns) {
    for (const Item& item : world_.items) facts_.assign(when, item.field(Field{stmt.subject}), values);
    return;
  }
  for (const auto& [noun, gate] : *nouns) {
    if (is_item(world_, noun))
      facts_.assign(circuit_.both(when, gate),
                    world_.items[static_cast<ItemId>(noun)].field(Field{stmt.subject}), values);
  }
}

void RelaxedCode::jump(Gate when, const Possible& targets) {
  if (!targets) {
    for (const Gate arrival : arrivals_) circuit_.connect(when, arrival);
    return;
  }
  for (const auto& [place, gate] : *targets) {
    if (place >= 0 && place < arrivals_.size())
      circuit_.connect(circuit_.both(when, gate), arrivals_[static_cast<PlaceId>(place)]);
  }
}

}  // namespace faden::check::ratchet
