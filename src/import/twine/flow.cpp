#include "import/twine/flow.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <tuple>
#include <utility>

#include "import/twine/operators.hpp"

namespace faden::twine {
namespace {

// By the variables' numbers. Most values are shared between many of these.
using Env = std::vector<std::shared_ptr<const Values>>;
// Nothing where play cannot be.
using Flow = std::optional<Env>;

// An action, and what may hold when the player takes it.
struct Offer {
  Node* action;
  Flow flow;
};

// The position of each place in an order in which only the jumps that close a loop go backward.
std::vector<int> ranks_of(const Program& program) {
  const int count = static_cast<int>(program.places.size());
  std::vector<int> ranks(count, -1);
  std::vector<bool> seen(count);
  int next = count;
  std::vector<std::pair<int, bool>> stack{{program.start, false}};
  while (!stack.empty()) {
    const auto [place, is_done] = stack.back();
    stack.pop_back();
    if (is_done) ranks[place] = --next;
    if (seen[place]) continue;
    seen[place] = true;
    stack.emplace_back(place, true);
    each_node(program.places[place].body, [&](const Node& node) {
      const std::string* name = node.kind == Kind::jump || node.kind == Kind::set ? target_of(node) : nullptr;
      if (name != nullptr && program.index.contains(*name))
        stack.emplace_back(program.index.at(*name), false);
    });
  }
  return ranks;
}

class Follower {
 public:
  Follower(Program& program, Observed& observed, std::int64_t& effort)
      : program_(program),
        known_(observed),
        observed_(observed),
        effort_(effort),
        ranks_(ranks_of(program)),
        entries_(program.places.size()) {
    each_node(program.first_values, [&](const Node& node) { note_names(node); });
    for (const Place& place : program.places)
      each_node(place.body, [&](const Node& node) { note_names(node); });
  }

  Findings follow() {
    // A node that turns out uncertain changes what follows from it, even where that was run before.
    for (marked_ = true; std::exchange(marked_, false);) {
      run_all();
      while (!waiting_.empty()) run_place(waiting_.extract(waiting_.begin()).value().second, false);
    }
    // Taking the ranges from one more pass wins back most of what widening gave away.
    records_ = true;
    for (Place& place : program_.places) each_node(place.body, forget_ranges);
    run_all();
    for (Place& place : program_.places) each_node(place.body, [&](Node& node) { estimate_unreached(node); });
    Usages usages;
    for (const auto& [name, number] : numbers_) usages.emplace(name, std::move(usages_[number]));
    return {std::move(usages), has_news_};
  }

 private:
  static void forget_ranges(const Node& node) {
    each_part(node.value, [](const Expr& part) { std::tie(part.low, part.high) = std::pair(1, 0); });
  }

  void note_names(const Node& node) {
    has_typed_text_ = has_typed_text_ || literal<Typed>(node.value) != nullptr;
    std::set<std::string> names = variables_in(node.value);
    if (node.kind == Kind::set) names.insert(node.text);
    for (const std::string& name : names) {
      const auto [entry, is_new] = numbers_.emplace(name, numbers_.size());
      if (is_new) usages_.push_back({node.at});
      Usage& usage = usages_[entry->second];
      each_part(node.value, [&](const Expr& part) {
        if (const auto* number = literal<Integer>(part))
          usage.limits.insert({*number - 1, *number, *number + 1});
      });
    }
  }

  Lookup reader_of(const Env& env) {
    return [this, &env](const std::string& name) {
      const std::size_t number = numbers_.at(name);
      Values values = *env[number];
      effort_ -= 100;
      for (const Constant& value : values.others) {
        const auto* collection = std::get_if<Collection>(&value);
        effort_ -= 300 + (collection != nullptr ? 200 * std::ssize(collection->items) : 0);
      }
      if (values.others.erase(Nothing::unset) > 0) {
        const Values unset = just(unset_value_of(program_, name));
        usages_[number].is_read_unset = true;
        record(usages_[number].values, unset);
        include_values(values, unset);
      }
      return values;
    };
  }

  static void record(Values& all, Values more) {
    all = {std::min(all.low, more.low), std::max(all.high, more.high), std::move(all.others)};
    all.others.merge(more.others);
  }

  // Ranges that grow in a loop jump to the next number that the story names, so that the search ends.
  bool merge_value(Env& env, std::size_t number, const std::shared_ptr<const Values>& more,
                   bool widens) const {
    if (env[number] == more) return false;
    const Values& old = *env[number];
    effort_ -= 20 + 30 * std::ssize(old.others);
    Values merged = old;
    include_values(merged, *more);
    if (merged == old) return false;
    constexpr std::size_t few_values = 8;
    if (effort_ < 0 || (effort_ < max_effort / 4 && merged.others.size() > few_values)) merged = any_value();
    if (widens && old.has_numbers() && !merged.unknown) {
      static const std::set<Integer> none;
      const std::set<Integer>& limits = effort_ < max_effort / 4 ? none : usages_[number].limits;
      const auto above =
          std::ranges::find_if(limits, [&](Integer n) { return static_cast<double>(n) >= merged.high; });
      const auto past_low =
          std::ranges::find_if(limits, [&](Integer n) { return static_cast<double>(n) > merged.low; });
      if (merged.high > old.high) merged.high = above != limits.end() ? static_cast<double>(*above) : endless;
      if (merged.low < old.low)
        merged.low = past_low != limits.begin() ? static_cast<double>(*std::prev(past_low)) : -endless;
    }
    env[number] = merged == *more ? more : std::make_shared<const Values>(std::move(merged));
    return true;
  }

  bool merge(Flow& flow, Flow more, bool widens = false) const {
    if (!more) return false;
    if (!flow) {
      flow = std::move(more);
      return true;
    }
    bool changed = false;
    effort_ -= std::ssize(*flow);
    for (std::size_t i = 0; i < flow->size(); ++i)
      changed = merge_value(*flow, i, (*more)[i], widens) || changed;
    return changed;
  }

  // Leaves in `flow` the part where the condition fails, and gives the part where it holds.
  Flow split(Flow& flow, const Expr& condition) {
    if (!flow) return std::nullopt;
    if (condition.op == Op::logical_not) {
      Flow fails = split(flow, condition.args[0]);
      return std::exchange(flow, std::move(fails));
    }
    if (is_logical(condition.op)) {
      Flow first = split(flow, condition.args[0]);
      if (condition.op == Op::logical_or) {
        merge(first, split(flow, condition.args[1]));
        return first;
      }
      Flow both = split(first, condition.args[1]);
      merge(flow, std::move(first));
      return both;
    }
    Flow holds = narrowed(*flow, condition, true);
    flow = narrowed(*flow, condition, false);
    return holds;
  }

  // For a test that depends on no other variable.
  Values where_fulfilled(const Values& values, const Expr& test, bool truth) {
    const auto fits = [&](const Values& part) {
      effort_ -= 200;
      return may_be(evaluate(test, [&](const std::string&) { return part; }), truth);
    };
    Values result{values.low, values.high};
    if (!result.has_numbers() || !fits(result)) result = {};
    for (const Constant& value : values.others) {
      if (fits(just(value))) result.others.insert(value);
    }
    return result;
  }

  // A bound on a sum bounds its parts, as that on an inventory's length does the count of each member.
  void bound_parts(const Expr& part, double most, const Lookup& read, Env& env) {
    if (part.op == Op::add) {
      const Values first = evaluate(part.args[0], read);
      const Values second = evaluate(part.args[1], read);
      if (!first.only_numbers() || !second.only_numbers()) return;
      bound_parts(part.args[0], most - second.low, read, env);
      bound_parts(part.args[1], most - first.low, read, env);
    } else if (const auto* cap = part.op == Op::minimum ? literal<Integer>(part.args[1]) : nullptr) {
      if (static_cast<double>(*cap) > most) bound_parts(part.args[0], most, read, env);
    } else if (part.op == Op::variable) {
      const Values values = read(part.name);
      if (values.only_numbers() && values.low <= most && most < values.high)
        env[numbers_.at(part.name)] = std::make_shared<const Values>(Values{values.low, most});
    }
  }

  Flow narrowed(const Env& env, const Expr& test, bool truth) {
    const Lookup read = reader_of(env);
    if (!may_be(evaluate(test, read), truth)) return std::nullopt;
    Env result = env;
    effort_ -= 2 * std::ssize(env);
    if (has_dice(test) || effort_ < 0) return result;
    const auto narrow = [&](const Expr& side, Values values) {
      if (!values.empty() && !read(side.name).unknown)
        result[numbers_.at(side.name)] = std::make_shared<const Values>(std::move(values));
    };
    if (test.op == Op::variable) narrow(test, where_truth_is(read(test.name), truth));
    for (std::size_t i = 0; i < 2 && is_comparison(test.op); ++i) {
      const Expr& side = test.args[i];
      if (side.op != Op::variable) continue;
      narrow(side, where_compared(read(side.name), i == 0 ? test.op : mirrored(test.op),
                                  evaluate(test.args[1 - i], read), truth));
    }
    if (is_comparison(test.op) && test.args[0].op == Op::add && literal<Integer>(test.args[1]) != nullptr) {
      const Values sum =
          where_compared(evaluate(test.args[0], read), test.op, just(test.args[1].value), truth);
      if (sum.only_numbers()) bound_parts(test.args[0], sum.high, read, result);
    }
    const std::set<std::string> names = variables_in(test);
    const auto is_direct = [](const Expr& side) { return side.op == Op::variable; };
    if (names.size() == 1 && !is_direct(test) &&
        (!is_comparison(test.op) || std::ranges::none_of(test.args, is_direct)))
      narrow(variable(*names.begin()), where_fulfilled(read(*names.begin()), test, truth));
    return result;
  }

  void mark(Node& node, bool is_uncertain) {
    if (is_uncertain && !std::exchange(node.is_uncertain, true)) marked_ = true;
  }

  // A condition that is not followed and only sets variables matters no sooner than they do.
  void examine_arm(Node& arm, Node& branch, const Lookup& read) {
    mark(arm, is_unknown_condition(arm.value, read));
    if (arm.is_uncertain && !arm.is(Trait::check) && !steers(branch.body))
      each_node(branch.body, [&](Node& node) { mark(node, node.kind == Kind::set); });
  }

  void run_branch(Node& branch, Flow& flow, std::vector<Offer>& offers) {
    Flow after;
    for (Node& arm : branch.body) {
      if (!flow) break;
      examine_arm(arm, branch, reader_of(*flow));
      note_comparisons(arm, *flow);
      if (arm.is_uncertain && arm.is(Trait::check)) continue;
      Flow taken = arm.is_uncertain ? flow : split(flow, arm.value);
      arm.is_reached = arm.is_reached || taken;
      run(arm.body, taken, offers);
      merge(after, std::move(taken));
    }
    merge(flow, std::move(after));
  }

  bool observe(Spot at, const std::string& what, const Constant& value) {
    has_news_ = observed_.add(at, what, value) || has_news_;
    return !known_.at(at, what).contains(value);
  }

  void run_observer(Node& node, const Env& env) {
    Values values = evaluate(node.value, reader_of(env));
    const bool wants_markup = node.is(Trait::may_act);
    if (wants_markup) values = {.others = std::move(values.others)};
    for (const Constant& value : listed_values(values).value_or(std::vector<Constant>{})) {
      if (wants_markup && (!std::holds_alternative<std::string>(value) || !holds_markup(shown(value))))
        continue;
      const bool is_new = observe(node.at, node.text, value);
      node.is_uncertain =
          node.is_uncertain || (is_new && (!wants_markup || holds_active_markup(shown(value))));
    }
  }

  // Typed text stands for all that differ from those which it is compared with.
  void note_comparisons(const Node& node, const Env& env) {
    if (!has_typed_text_) return;
    each_part(node.value, [&](const Expr& part) {
      const bool compares = part.op == Op::equal || part.op == Op::loosely_equal ||
                            (part.op >= Op::contains && part.op <= Op::without);
      for (std::size_t side = 0; compares && side < 2; ++side) {
        for (const Constant& value : evaluate(part.args[side], reader_of(env)).others) {
          if (const auto* typed = std::get_if<Typed>(&value))
            note_rivals(node, *typed, evaluate(part.args[1 - side], reader_of(env)),
                        part.op == Op::loosely_equal);
        }
      }
    });
  }

  void note_rivals(const Node& node, const Typed& typed, Values rivals, bool converts) {
    bool is_open = false;
    if (!converts) rivals = {.others = std::move(rivals.others)};
    for (const Constant& rival : listed_values(rivals).value_or(std::vector<Constant>{})) {
      const auto* collection = std::get_if<Collection>(&rival);
      for (const Constant& item : collection != nullptr ? collection->items : std::vector{rival}) {
        if (std::holds_alternative<std::string>(item) || (converts && std::holds_alternative<Integer>(item)))
          is_open = observe({}, typed.variable, shown(item)) || is_open;
      }
    }
    if (is_open && unanswered_.insert(typed.variable).second)
      program_.story_wide.push_back(
          untranslated(node.at, "too many texts are compared with what the player types"));
  }

  Values assigned_by(Node& set, const Lookup& read, bool records) {
    Values values = evaluate(set.value, read);
    mark(set, values.unknown);
    if (set.is_uncertain && program_.countable.contains(set.text)) observe({}, too_many_values, set.text);
    if (set.is_uncertain) return any_value();
    if (records) {
      Values given = values;
      given.others.erase(Nothing::unset);
      record(usages_[numbers_.at(set.text)].values, std::move(given));
    }
    return values;
  }

  void run_jump(Node& jump, Flow& flow) {
    const auto targets = listed_values(evaluate(jump.value, reader_of(*flow)));
    mark(jump, !targets || std::ranges::any_of(*targets, [](const Constant& each) {
           return std::holds_alternative<Typed>(each);
         }));
    if (jump.is_uncertain) return;
    // A scene returns only to where play has been, so it runs again for each new caller.
    const bool is_new_call = jump.is(Trait::calls) && jump.targets.empty();
    jump.targets.insert(targets->begin(), targets->end());
    // It is not made where play has a history, and then leads only where play has been.
    if (jump.is_fallback) return;
    bool may_stay = false;
    for (const Constant& name : *targets) {
      const auto target = program_.index.find(shown(name));
      may_stay = may_stay || target == program_.index.end();
      if (target == program_.index.end()) continue;
      const int place = target->second;
      if (jump.is(Trait::returns) && !entries_[place] && place != program_.start) continue;
      Flow going = targets->size() > 1 ? narrowed(*flow, is_value(jump.value, name), true) : flow;
      if (merge(entries_[place], std::move(going), ranks_[place] <= rank_) || is_new_call)
        waiting_.emplace(ranks_[place], place);
    }
    if (!may_stay) flow.reset();
  }

  void run_set(Node& set, Env& env, std::vector<Offer>& offers) {
    const std::size_t number = numbers_.at(set.text);
    env[number] = std::make_shared<const Values>(assigned_by(set, reader_of(env), records_));
    for (Offer& offer : offers) merge_value(*offer.flow, number, env[number], false);
  }

  void run(Nodes& nodes, Flow& flow, std::vector<Offer>& offers) {
    Flow past_loop;
    for (Node& node : nodes) {
      if (!node.is(Trait::round)) merge(flow, std::exchange(past_loop, std::nullopt));
      if (!flow) continue;
      node.is_reached = true;
      effort_ -= 5;
      note_comparisons(node, *flow);
      if (node.kind == Kind::branch && node.is(Trait::round)) {
        examine_arm(node.body.front(), node, reader_of(*flow));
        Flow goes_on = node.body.front().is_uncertain ? flow : split(flow, node.body.front().value);
        merge(past_loop, std::exchange(flow, std::move(goes_on)));
        node.body.front().is_reached = node.body.front().is_reached || flow;
        run(node.body.front().body, flow, offers);
      } else {
        run_one(node, flow, offers);
      }
    }
    merge(flow, std::move(past_loop));
  }

  void run_one(Node& node, Flow& flow, std::vector<Offer>& offers) {
    switch (node.kind) {
      case Kind::set: run_set(node, *flow, offers); break;
      case Kind::print: mark(node, evaluate(node.value, reader_of(*flow)).unknown); break;
      case Kind::observe: run_observer(node, *flow); break;
      case Kind::branch: run_branch(node, flow, offers); break;
      case Kind::jump: run_jump(node, flow); break;
      case Kind::finish: flow.reset(); break;
      case Kind::label: run(node.label, flow, offers); break;
      case Kind::action:
        if (node.trigger == Trigger::link) run(node.label, flow, offers);
        if (flow) offers.push_back({&node, flow});
        break;
      default:
        if (node.kind != Kind::opening || is_opening_) run(node.body, flow, offers);
    }
  }

  // Gives whether taking the offer changed what holds for any offer.
  bool take_offer(std::vector<Offer>& offers, std::size_t index, bool widens) {
    Node& action = *offers[index].action;
    Flow flow = offers[index].flow;
    std::vector<Offer> revealed;
    mark(action, is_unknown_condition(action.value, reader_of(*flow)));
    if (!action.is_uncertain && !is_else(action)) {
      Flow closed = std::move(flow);
      flow = split(closed, action.value);
    }
    run(action.label, flow, revealed);
    run(action.body, flow, revealed);
    if (!flow) return false;
    bool changed = false;
    for (const std::string& name : variables_set_by(action.body)) {
      const std::size_t number = numbers_.at(name);
      for (Offer& other : offers) {
        if (other.action != &action || action.repeats)
          changed = merge_value(*other.flow, number, (*flow)[number], widens) || changed;
      }
    }
    for (Offer& offer : revealed) {
      const auto known =
          std::ranges::find_if(offers, [&](const Offer& each) { return each.action == offer.action; });
      if (known != offers.end()) {
        changed = merge(known->flow, std::move(offer.flow), widens) || changed;
      } else {
        offers.push_back(std::move(offer));
        changed = true;
      }
    }
    return changed;
  }

  void run_place(int place, bool is_opening) {
    rank_ = ranks_[place];
    is_opening_ = is_opening;
    std::vector<Offer> offers;
    Flow flow = is_opening ? Env(numbers_.size(), std::make_shared<const Values>(just(Nothing::unset)))
                           : entries_[place];
    if (is_opening) run(program_.first_values, flow, offers);
    run(program_.places[place].body, flow, offers);
    bool changed = flow.has_value();
    for (int round = 0; std::exchange(changed, false); ++round) {
      for (std::size_t i = 0; i < offers.size(); ++i) changed = take_offer(offers, i, round > 1) || changed;
    }
  }

  void run_all() {
    run_place(program_.start, true);
    for (int place = 0; place < std::ssize(entries_); ++place) {
      if (records_ && entries_[place]) run_place(place, false);
      if (!records_ && entries_[place]) waiting_.emplace(ranks_[place], place);
    }
  }

  // What play never reaches is written too, so its values need room in the variables.
  void estimate_unreached(Node& node) {
    const Lookup read = [&](const std::string& name) {
      const Values& values = usages_[numbers_.at(name)].values;
      return values.empty() ? any_value() : values;
    };
    if (node.kind == Kind::branch) {
      for (Node& arm : node.body) {
        if (!node.is_reached) examine_arm(arm, node, read);
      }
    }
    if (node.is_reached) return;
    if (node.kind == Kind::set)
      assigned_by(node, read,
                  node.value.op == Op::constant || usages_[numbers_.at(node.text)].values.empty());
    if (node.kind == Kind::print) mark(node, evaluate(node.value, read).unknown);
    if (node.kind == Kind::action) mark(node, is_unknown_condition(node.value, read));
  }

  Program& program_;
  const Observed known_;  // when the program was made
  Observed& observed_;
  std::int64_t& effort_;
  std::vector<int> ranks_;
  std::vector<Flow> entries_;
  std::map<std::string, std::size_t> numbers_;
  std::vector<Usage> usages_;
  std::set<std::string> unanswered_;       // typed text that is compared with what is no answer yet
  std::set<std::pair<int, int>> waiting_;  // by rank
  int rank_ = 0;
  bool is_opening_ = false;
  bool records_ = false;
  bool marked_ = false;
  bool has_news_ = false;
  bool has_typed_text_ = false;
};

}  // namespace

Findings follow_values(Program& program, Observed& observed, std::int64_t& effort) {
  return Follower(program, observed, effort).follow();
}

}  // namespace faden::twine
