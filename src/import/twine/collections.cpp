#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>

#include "import/twine/operators.hpp"
#include "import/twine/program.hpp"

// A collection is one value, and `follow_values` lists those that a variable can have. That is exact, but
// fails where they are many. So a record gets a variable for each part, and a large inventory a count for
// each member.
namespace faden::twine {
namespace {

constexpr std::size_t most_parts = 200;
constexpr int max_record_depth = 3;

bool is_variable(const Expr& expr, const std::string& name) {
  return expr.op == Op::variable && expr.name == name;
}

template <class Visit>
void each_node_of(Program& program, const Visit& visit) {
  for (Place& place : program.places) each_node(place.body, visit);
}

// Changes the nodes inside a node before the node itself.
template <class Change>
void rewrite_deeply(Nodes& nodes, const Change& change) {
  rewrite(nodes, [&](Node& node) {
    rewrite_deeply(node.label, change);
    rewrite_deeply(node.body, change);
    return change(node);
  });
}

// The empty collection that the expression fills, if it spells one out.
std::optional<Collection> literal_shape(const Expr& expr) {
  const auto* collection = literal<Collection>(expr.op == Op::collect ? expr.args.front() : expr);
  return collection != nullptr ? std::optional(Collection{collection->shape}) : std::nullopt;
}

// The variables that may hold the same collection as the expression, or one around it.
void add_holders(const Expr& expr, std::set<std::string>& names) {
  if (expr.op == Op::variable) names.insert(expr.name);
  const bool passes_on = expr.op == Op::collect || expr.op == Op::choose || expr.op == Op::either ||
                         is_logical(expr.op) || expr.op == Op::with_last || expr.op == Op::with_first ||
                         expr.op == Op::with_element;
  for (const Expr& arg : expr.args) {
    if (passes_on || (expr.op == Op::element && &arg == expr.args.data())) add_holders(arg, names);
  }
}

// Within a turn, JavaScript's variables may share a collection. If one changes it, the others are given up.
void guard_aliases(Place& place) {
  std::set<std::string> mutated;
  each_node(place.body, [&](const Node& node) {
    if (node.is(Trait::mutates)) mutated.insert(node.text);
  });
  if (mutated.empty()) return;
  std::map<std::string, std::vector<std::pair<std::string, Expr>>> sharers;
  each_node(place.body, [&](const Node& node) {
    std::set<std::string> holders;
    if (node.kind == Kind::set || node.kind == Kind::each) add_holders(node.value, holders);
    holders.erase(node.text);
    for (const std::string& holder : holders) {
      // What is put into a collection is shared only if it is one itself.
      const Expr shares =
          is_kind(variable(node.is(Trait::mutates) ? holder : node.text), {"array", "object"});
      sharers[holder].emplace_back(node.text, shares);
      if (!node.is(Trait::mutates)) sharers[node.text].emplace_back(holder, shares);
    }
  });
  rewrite_deeply(place.body, [&](Node& node) {
    Nodes out;
    const auto found = node.is(Trait::mutates) ? sharers.find(node.text) : sharers.end();
    const Spot at = node.at;
    out.push_back(std::move(node));
    if (found == sharers.end()) return out;
    for (const auto& [other, shares] : found->second)
      append(out, when(at, shares, only(set_node(at, other, {Op::unknown}))));
    return out;
  });
}

// How the story uses a variable as a collection.
struct Uses {
  std::optional<Collection> shape;
  std::set<Constant> keys;
  std::set<Constant> members;
  bool is_record = true;  // it is only spelt out, and used by its parts
  bool has_changing_part = false;
  bool has_changing_members = false;
  bool has_mixed_shapes = false;
};

void note_literal(const Expr& value, Uses& uses) {
  const auto shape = literal_shape(value);
  uses.has_mixed_shapes = uses.has_mixed_shapes || (uses.shape && uses.shape != shape);
  uses.shape = shape;
  std::vector<Expr> items(value.args.begin() + (value.args.empty() ? 0 : 1), value.args.end());
  if (const auto* whole = literal<Collection>(value))
    std::ranges::transform(whole->items, std::back_inserter(items), constant);
  for (std::size_t i = 0; i < items.size(); i += shape->has_keys() ? 2 : 1) {
    const Integer position = static_cast<Integer>(i) + (shape->shape == Shape::sequence ? 1 : 0);
    uses.is_record = uses.is_record && (!shape->has_keys() || items[i].op == Op::constant);
    uses.keys.insert(shape->has_keys() ? items[i].value : Constant{position});
    if (items[i].op == Op::constant) uses.members.insert(items[i].value);
  }
  uses.has_changing_part = uses.has_changing_part || value.op == Op::collect;
}

void note_reads(const Expr& expr, std::map<std::string, Uses>& all) {
  if (expr.op == Op::variable) all[expr.name].is_record = false;
  const bool is_of_variable = is_function(expr.op) && expr.args.front().op == Op::variable;
  if (is_of_variable && expr.args.size() == 2 && expr.args[1].op == Op::constant && expr.op >= Op::contains &&
      expr.op <= Op::without)
    all[expr.args.front().name].members.insert(expr.args[1].value);
  const bool is_by_part =
      is_of_variable &&
      (expr.op == Op::kind || (!has_dice(expr) && (expr.op == Op::element || expr.op == Op::has_key)));
  for (const Expr& arg : std::span(expr.args).subspan(is_by_part ? 1 : 0)) note_reads(arg, all);
}

void note_set(const Node& set, std::map<std::string, Uses>& all) {
  const Expr& value = set.value;
  Uses& uses = all[set.text];
  if (value.op == Op::with_element && is_variable(value.args[0], set.text) && !has_dice(value.args[1])) {
    uses.has_changing_part = true;
    if (value.args[1].op == Op::constant) uses.keys.insert(value.args[1].value);
    note_reads(value.args[1], all);
    note_reads(value.args[2], all);
    return;
  }
  note_reads(value, all);
  if (literal_shape(value)) {
    note_literal(value, uses);
    uses.is_record = uses.is_record && !variables_in(value).contains(set.text);
  } else if (value.op != Op::constant && value.op != Op::unknown) {
    uses.is_record = false;
    uses.has_changing_members = uses.has_changing_members || variables_in(value).contains(set.text);
  }
}

std::map<std::string, Uses> uses_in(Program& program) {
  std::map<std::string, Uses> all;
  each_node_of(program, [&](const Node& node) {
    if (node.kind == Kind::set) note_set(node, all);
    if (node.kind != Kind::set) note_reads(node.value, all);
    if (node.kind == Kind::input || node.kind == Kind::each) all[node.text].is_record = false;
  });
  std::erase_if(all, [](const auto& entry) { return !entry.second.shape || entry.second.has_mixed_shapes; });
  return all;
}

// The variable itself stays, as an empty collection, to tell whether there is one.
class RecordSplitter {
 public:
  explicit RecordSplitter(std::map<std::string, Uses> records) : records_(std::move(records)) {}

  Nodes split(Node& node) const {
    const auto record = node.kind == Kind::set ? records_.find(node.text) : records_.end();
    if (record != records_.end() && node.value.op == Op::with_element) return changed(node, record->second);
    node.value = folded(by_parts(node.value, nullptr));
    if (record == records_.end()) return only(std::move(node));
    Nodes out;
    for (const Constant& key : record->second.keys)
      out.push_back(set_node(node.at, part_name(node.text, key), part_of(node.value, key)));
    if (literal_shape(node.value)) node.value = constant(*record->second.shape);
    out.push_back(std::move(node));
    return out;
  }

 private:
  // A key that is worked out in play, and the value that it has in one arm.
  using KnownKey = std::pair<Expr, Constant>;

  static std::string part_name(const std::string& name, const Constant& key) {
    return name + "." + shown(key);
  }

  static Expr part_of(const Expr& whole, const Constant& key) {
    if (whole.op != Op::collect || !has_dice(whole)) return folded(binary(Op::element, whole, constant(key)));
    // Each die belongs to one part, so it is still rolled once.
    Expr places = whole;
    for (std::size_t i = 1; i < places.args.size(); ++i) {
      if (has_dice(places.args[i])) places.args[i] = variable(std::to_string(i));
    }
    Expr part = part_of(places, key);
    for (std::size_t i = 1; i < places.args.size(); ++i) {
      if (part == places.args[i]) return whole.args[i];
    }
    return part;
  }

  static Expr is_key(const Expr& key, const Constant& value, const Uses& record) {
    const bool converts = record.shape->shape == Shape::array || record.shape->shape == Shape::object;
    return folded(binary(converts ? Op::loosely_equal : Op::equal, key, constant(value)));
  }

  Expr by_parts(const Expr& expr, const KnownKey* known) const {
    Expr result{expr.op, {}, expr.name, expr.value};
    for (const Expr& arg : expr.args) result.args.push_back(by_parts(arg, known));
    const bool takes_part =
        (expr.op == Op::element || expr.op == Op::has_key) && expr.args[0].op == Op::variable;
    const auto record = takes_part ? records_.find(expr.args[0].name) : records_.end();
    if (record == records_.end()) return result;
    const Expr key =
        known != nullptr && known->first == expr.args[1] ? constant(known->second) : result.args[1];
    constexpr int largest_key = 30;
    if (size_of(key) > largest_key) return {Op::unknown};
    const bool counts_back = literal<Integer>(key) != nullptr && *literal<Integer>(key) < 0;
    Expr part = counts_back ? Expr{Op::unknown} : constant(Nothing::unset);
    for (const Constant& each : record->second.keys)
      part = folded_choice(is_key(key, each, record->second), variable(part_name(record->first, each)),
                           std::move(part));
    return expr.op == Op::element ? part : negation(is_kind(part, {"unset"}));
  }

  static Expr folded_choice(Expr condition, Expr first, Expr second) {
    if (condition.op == Op::constant) return counts_as_true(condition.value) ? first : second;
    return ternary(Op::choose, std::move(condition), std::move(first), std::move(second));
  }

  Nodes changed(const Node& set, const Uses& record) const {
    const Expr key = folded(by_parts(set.value.args[1], nullptr));
    Nodes arms;
    for (const Constant& each : record.keys) {
      const Expr fits = is_key(key, each, record);
      if (is_literal(fits, false)) continue;
      const KnownKey known{set.value.args[1], each};
      Nodes part =
          only(set_node(set.at, part_name(set.text, each), folded(by_parts(set.value.args[2], &known))));
      if (is_literal(fits, true)) return part;
      arms.push_back(arm_node(set.at, fits, std::move(part)));
    }
    arms.push_back(arm_node(
        set.at, constant(true),
        only(untranslated(set.at, fmt::format("{} gets a part whose name is not known", set.text)))));
    for (Node& arm : arms) arm.is_fallback = true;
    return only(branch_node(set.at, std::move(arms)));
  }

  std::map<std::string, Uses> records_;
};

// The order of the members is lost, so what depends on it is not followed.
class MemberCounter {
 public:
  MemberCounter(std::string name, Uses uses, const Observed& observed)
      : name_(std::move(name)), uses_(std::move(uses)) {
    const std::set<Constant>& added = observed.at({}, members_key());
    uses_.members.insert(added.begin(), added.end());
    std::erase_if(uses_.members,
                  [](const Constant& member) { return std::holds_alternative<Typed>(member); });
  }

  Nodes counted(Node& node) const {
    if (node.kind == Kind::set && node.text == name_) return changed(node);
    if (node.kind == Kind::each && is_variable(node.value, name_) && is_order_free(node.body))
      return each_member(node);
    if (node.kind == Kind::print) {
      const bool is_joined = node.value.op == Op::joined && node.value.args[1].op == Op::constant;
      if (is_variable(is_joined ? node.value.args[0] : node.value, name_)) return printed(node, is_joined);
    }
    node.value = by_counts(node.value);
    return only(std::move(node));
  }

  void add_first_values(Nodes& sets) const {
    for (const Constant& member : uses_.members)
      sets.push_back(set_node({}, counter(member).name, number(0)));
  }

 private:
  std::string members_key() const { return "members of " + name_; }
  Expr counter(const Constant& member) const {
    const auto place = std::distance(uses_.members.begin(), uses_.members.find(member));
    const bool is_text = std::holds_alternative<std::string>(member);
    return variable(is_text ? fmt::format("{} has {}", name_, shown(member))
                            : fmt::format("{} holds {}", name_, place));
  }
  Expr has(const Constant& member) const { return binary(Op::greater, counter(member), number(0)); }

  static bool is_order_free(const Nodes& nodes) {
    return std::ranges::all_of(nodes, [](const Node& node) {
      const bool is_bound = (node.kind == Kind::set && !node.text.starts_with('_')) ||
                            node.kind == Kind::jump || node.kind == Kind::leave;
      return is_deferred(node) || (!is_bound && is_order_free(node.body));
    });
  }

  Expr total(std::optional<Integer> cap) const {
    Expr sum = number(0);
    for (const Constant& member : uses_.members) {
      Expr part = cap ? binary(Op::minimum, counter(member), number(*cap)) : counter(member);
      sum = is_literal(sum, Integer{0}) ? part : binary(Op::add, std::move(sum), std::move(part));
    }
    return sum;
  }

  bool is_length(const Expr& expr) const { return expr.op == Op::length && is_variable(expr.args[0], name_); }

  Expr tested(const Expr& test) const {
    const Expr sought = by_counts(test.args[1]);
    Expr result = test.op == Op::contains ? constant(false) : number(0);
    for (const Constant& member : uses_.members) {
      const Expr is_it = is_value(sought, member);
      if (test.op == Op::contains) result = disjunction(std::move(result), conjunction(is_it, has(member)));
      if (test.op == Op::count)
        result = folded(ternary(Op::choose, is_it, counter(member), std::move(result)));
    }
    return has_dice(sought) ? Expr{Op::unknown} : result;
  }

  Expr by_counts(const Expr& expr) const {
    if (is_variable(expr, name_)) return {Op::unknown};
    if (is_length(expr)) return total(std::nullopt);
    const bool is_of_it = is_function(expr.op) && is_variable(expr.args[0], name_);
    if (is_of_it && expr.op == Op::kind) return expr;
    if (is_of_it && (expr.op == Op::contains || expr.op == Op::count)) return tested(expr);
    // A count that is only needed so far can stop there.
    if (const auto* bound =
            is_comparison(expr.op) && is_length(expr.args[0]) ? literal<Integer>(expr.args[1]) : nullptr)
      return binary(expr.op, total(std::max(*bound, Integer{0}) + 1), expr.args[1]);
    Expr result{expr.op, {}, expr.name, expr.value};
    for (const Expr& arg : expr.args) result.args.push_back(by_counts(arg));
    return result;
  }

  // `added` gets the expressions whose values may become members.
  Expr count_in(const Expr& whole, const Constant& member, std::vector<Expr>& added) const {
    if (is_variable(whole, name_)) return counter(member);
    const auto one_if = [&](const Expr& item) {
      added.push_back(by_counts(item));
      return folded(ternary(Op::choose, is_value(added.back(), member), number(1), number(0)));
    };
    const auto sum = [](Expr left, Expr right) {
      return is_literal(right, Integer{0}) ? left
                                           : folded(binary(Op::add, std::move(left), std::move(right)));
    };
    std::vector<Expr> taken;
    switch (whole.op) {
      case Op::constant:
        if (const auto* all = literal<Collection>(whole))
          std::ranges::transform(all->items, std::back_inserter(added), constant);
        return literal<Collection>(whole) != nullptr ? folded(binary(Op::count, whole, constant(member)))
                                                     : number(0);
      case Op::collect: {
        Expr count = number(0);
        for (const Expr& item : std::span(whole.args).subspan(1)) count = sum(std::move(count), one_if(item));
        return count;
      }
      case Op::with_first:
      case Op::with_last: return sum(count_in(whole.args[0], member, added), one_if(whole.args[1]));
      case Op::unite:
        return sum(count_in(whole.args[0], member, added), count_in(whole.args[1], member, added));
      case Op::without:
        return folded(ternary(Op::choose, is_value(by_counts(whole.args[1]), member), number(0),
                              count_in(whole.args[0], member, added)));
      case Op::take_away:
        return folded(ternary(Op::choose, count_in(whole.args[1], member, taken), number(0),
                              count_in(whole.args[0], member, added)));
      default: return {Op::unknown};
    }
  }

  Nodes changed(const Node& set) const {
    const Spot at = set.at;
    Nodes counts;
    std::vector<Expr> added;
    count_in(set.value, Nothing::failure, added);
    for (const Constant& member : uses_.members) {
      std::vector<Expr> unused;
      Expr count = has_dice(set.value) ? Expr{Op::unknown} : count_in(set.value, member, unused);
      if (count == counter(member)) continue;
      if (uses_.shape->shape == Shape::set) count = folded(binary(Op::minimum, std::move(count), number(1)));
      counts.push_back(set_node(at, counter(member).name, std::move(count)));
    }
    Nodes out;
    for (const Expr& item : added) {
      Expr is_member = constant(false);
      for (const Constant& member : uses_.members)
        is_member = disjunction(std::move(is_member), is_value(item, member));
      if (is_literal(is_member, true)) continue;
      out.push_back({Kind::observe, {}, members_key(), item});
      Nodes doubt = when(at, negation(is_member),
                         only(untranslated(at, fmt::format("{} gets a member that is not followed", name_))));
      if (doubt.front().kind == Kind::branch) doubt.front().body.front().make(Trait::check);
      append(out, std::move(doubt));
    }
    append(out, std::move(counts));
    if (!variables_in(set.value).contains(name_))
      out.push_back(set_node(at, name_, literal_shape(set.value) ? constant(*uses_.shape) : set.value));
    return out;
  }

  Nodes each_member(const Node& loop) const {
    Node listed = shell_of(loop);
    listed.value = constant(Collection{Shape::sequence, {uses_.members.begin(), uses_.members.end()}});
    const Expr is_held = tested(binary(Op::contains, variable(name_), variable(loop.text)));
    listed.body = when(loop.at, is_held, loop.body);
    return only(std::move(listed));
  }

  Nodes printed(const Node& print, bool is_joined) const {
    if (print.is_silent) return {};
    const Spot at = print.at;
    std::string separator = uses_.shape->shape == Shape::array ? ", " : ",";
    if (is_joined) separator = shown(print.value.args[1].value);
    Nodes out;
    Expr has_earlier = constant(false);
    for (const Constant& member : uses_.members) {
      Nodes words = when(at, has_earlier, only(text_node(at, separator)));
      words.push_back(text_node(at, shown(member)));
      append(out, when(at, has(member), std::move(words)));
      has_earlier = disjunction(std::move(has_earlier), has(member));
    }
    return out;
  }

  std::string name_;
  Uses uses_;
};

bool split_records(Program& program) {
  std::map<std::string, Uses> records = uses_in(program);
  std::erase_if(records, [](const auto& entry) {
    const Uses& uses = entry.second;
    return !uses.is_record || !uses.has_changing_part || uses.shape->shape == Shape::set ||
           uses.keys.size() > most_parts;
  });
  if (records.empty()) return false;
  const RecordSplitter splitter(std::move(records));
  for (Place& place : program.places)
    rewrite_deeply(place.body, [&](Node& node) { return splitter.split(node); });
  return true;
}

}  // namespace

void split_collections(Program& program, const Observed& observed) {
  for (Place& place : program.places) guard_aliases(place);
  for (int depth = 0; depth < max_record_depth && split_records(program);) ++depth;
  for (auto& [name, uses] : uses_in(program)) {
    if (uses.shape->has_keys() || !uses.has_changing_members || name.starts_with('_')) continue;
    program.countable.insert(name);
    if (!observed.at({}, too_many_values).contains(name)) continue;
    each_node_of(program, [&, &counted = name, &members = uses.members](const Node& node) {
      if (node.kind != Kind::set || node.text != counted) return;
      each_part(node.value, [&](const Expr& part) {
        if (const auto* added = literal<Collection>(part))
          members.insert(added->items.begin(), added->items.end());
      });
    });
    if (uses.members.size() > most_parts) continue;
    const MemberCounter counter(name, std::move(uses), observed);
    for (Place& place : program.places)
      rewrite_deeply(place.body, [&](Node& node) { return counter.counted(node); });
    counter.add_first_values(program.first_values);
  }
}

}  // namespace faden::twine
