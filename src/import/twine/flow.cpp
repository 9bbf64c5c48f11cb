#include "import/twine/flow.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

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
      if (node.kind == Kind::jump && program.index.contains(target_of(node)))
        stack.emplace_back(program.index.at(target_of(node)), false);
    });
  }
  return ranks;
}

class Follower {
 public:
  explicit Follower(Program& program)
      : program_(program), ranks_(ranks_of(program)), entries_(program.places.size()) {
    each_node(program.first_values, [&](const Node& node) { note_names(node); });
    for (const Place& place : program.places)
      each_node(place.body, [&](const Node& node) { note_names(node); });
  }

  Usages follow() {
    // A node that turns out uncertain changes what follows from it, even where that was run before.
    for (marked_ = true; std::exchange(marked_, false);) {
      run_all();
      while (!waiting_.empty()) run_place(waiting_.extract(waiting_.begin()).value().second, false);
    }
    // Taking the ranges from one more pass wins back most of what widening gave away.
    records_ = true;
    run_all();
    for (Place& place : program_.places) each_node(place.body, [&](Node& node) { estimate_unreached(node); });
    Usages usages;
    for (const auto& [name, number] : numbers_) usages.emplace(name, std::move(usages_[number]));
    return usages;
  }

 private:
  void note_names(const Node& node) {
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

  // Harlowe reads a variable that is not set as 0.
  Values as_read(Values values) const {
    if (program_.dialect == Dialect::harlowe && values.others.erase(Nothing::unset) > 0)
      include_values(values, just(Integer{0}));
    return values;
  }

  Lookup reader_of(const Env& env) {
    return [this, &env](const std::string& name) {
      const std::size_t number = numbers_.at(name);
      if (env[number]->others.contains(Nothing::unset)) {
        usages_[number].is_read_unset = true;
        include_values(usages_[number].values, as_read(just(Nothing::unset)));
      }
      return as_read(*env[number]);
    };
  }

  // Ranges that grow in a loop jump to the next number that the story names, so that the search ends.
  bool merge_value(Env& env, std::size_t number, const std::shared_ptr<const Values>& more,
                   bool widens) const {
    if (env[number] == more) return false;
    const Values& old = *env[number];
    Values merged = old;
    include_values(merged, *more);
    if (merged == old) return false;
    if (widens && old.has_numbers() && !merged.unknown) {
      const std::set<Integer>& limits = usages_[number].limits;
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

  Flow narrowed(const Env& env, const Expr& test, bool truth) {
    const Lookup read = reader_of(env);
    const Dialect dialect = program_.dialect;
    if (!may_be(evaluate(test, read, dialect), truth, dialect)) return std::nullopt;
    Env result = env;
    const auto narrow = [&](const Expr& side, Values values) {
      if (!values.empty() && !read(side.name).unknown)
        result[numbers_.at(side.name)] = std::make_shared<const Values>(std::move(values));
    };
    if (test.op == Op::variable) narrow(test, where_truth_is(read(test.name), truth, dialect));
    for (std::size_t i = 0; i < 2 && is_comparison(test.op); ++i) {
      const Expr& side = test.args[i];
      if (side.op != Op::variable) continue;
      narrow(side, where_compared(read(side.name), i == 0 ? test.op : mirrored(test.op),
                                  evaluate(test.args[1 - i], read, dialect), truth, dialect));
    }
    return result;
  }

  void mark(Node& node, bool is_uncertain) {
    if (is_uncertain && !std::exchange(node.is_uncertain, true)) marked_ = true;
  }

  // A condition that is not followed and only sets variables matters no sooner than they do.
  Outcomes examine_arm(Node& arm, Node& branch, const Lookup& read) {
    const Outcomes outcomes = examine_condition(arm.value, read, program_.dialect);
    mark(arm, outcomes.unknown);
    if (arm.is_uncertain && !steers(branch.body))
      each_node(branch.body, [&](Node& node) { mark(node, node.kind == Kind::set); });
    return outcomes;
  }

  void run_branch(Node& branch, Flow& flow, std::vector<Offer>& offers) {
    Flow after;
    for (Node& arm : branch.body) {
      if (!flow) break;
      const Outcomes outcomes = examine_arm(arm, branch, reader_of(*flow));
      Flow whole =
          arm.is_uncertain || (outcomes.may_be_error && is_logical(arm.value.op)) ? flow : std::nullopt;
      Flow taken = arm.is_uncertain ? whole : split(flow, arm.value);
      if (whole) flow = std::move(whole);
      arm.is_reached = arm.is_reached || taken;
      run(arm.body, taken, offers);
      merge(after, std::move(taken));
    }
    merge(flow, std::move(after));
  }

  Values assigned_by(Node& set, const Lookup& read, bool records) {
    Values values = evaluate(set.value, read, program_.dialect);
    mark(set, values.unknown);
    if (set.is_uncertain) return any_value();
    if (records) {
      Values given = values;
      given.others.erase(Nothing::unset);
      Values& all = usages_[numbers_.at(set.text)].values;
      all = {std::min(all.low, given.low), std::max(all.high, given.high), std::move(all.others)};
      all.others.merge(given.others);
    }
    return values;
  }

  void run_jump(const Node& jump, Flow& flow) {
    const auto target = program_.index.find(target_of(jump));
    if (target == program_.index.end()) return;
    const int place = target->second;
    if (merge(entries_[place], std::exchange(flow, std::nullopt), ranks_[place] <= rank_))
      waiting_.emplace(ranks_[place], place);
  }

  void run(Nodes& nodes, Flow& flow, std::vector<Offer>& offers) {
    for (Node& node : nodes) {
      if (!flow) return;
      node.is_reached = true;
      if (node.kind == Kind::set) {
        const std::size_t number = numbers_.at(node.text);
        (*flow)[number] = std::make_shared<const Values>(assigned_by(node, reader_of(*flow), records_));
        for (Offer& offer : offers) merge_value(*offer.flow, number, (*flow)[number], false);
      } else if (node.kind == Kind::print) {
        mark(node, evaluate(node.value, reader_of(*flow), program_.dialect).unknown);
      } else if (node.kind == Kind::branch) {
        run_branch(node, flow, offers);
      } else if (node.kind == Kind::jump) {
        run_jump(node, flow);
      } else if (node.kind == Kind::action) {
        run(node.label, flow, offers);
        offers.push_back({&node, flow});
      } else if (node.kind != Kind::opening || is_opening_) {
        run(node.body, flow, offers);
      }
    }
  }

  // Gives whether taking the offer changed what holds for any offer.
  bool take_offer(std::vector<Offer>& offers, std::size_t index, bool widens) {
    Node& action = *offers[index].action;
    Flow flow = offers[index].flow;
    std::vector<Offer> revealed;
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
    if (node.kind == Kind::print) mark(node, evaluate(node.value, read, program_.dialect).unknown);
  }

  Program& program_;
  std::vector<int> ranks_;
  std::vector<Flow> entries_;
  std::map<std::string, std::size_t> numbers_;
  std::vector<Usage> usages_;
  std::set<std::pair<int, int>> waiting_;  // by rank
  int rank_ = 0;
  bool is_opening_ = false;
  bool records_ = false;
  bool marked_ = false;
};

}  // namespace

Usages follow_values(Program& program) { return Follower(program).follow(); }

}  // namespace faden::twine
