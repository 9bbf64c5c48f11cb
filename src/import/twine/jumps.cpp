#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "import/twine/operators.hpp"
#include "import/twine/program.hpp"

namespace faden::twine {
namespace {

constexpr const char* next_passage = "_next passage";
constexpr const char* later_passage = "#later passage";  // of a second jump that waits
constexpr const char* link_failed = "_link failed?";
constexpr const char* was_redirected = "#redirected";

// Visits the nodes that run with these, and not on a later click.
template <class Tree, class Visit>
void each_at_once(Tree& nodes, const Visit& visit) {
  for (auto& node : nodes) {
    visit(node);
    if (node.kind != Kind::action && node.kind != Kind::undo) each_at_once(node.body, visit);
  }
}

void prepare_jumps(Nodes& nodes, const PassageIndex& passages) {
  rewrite(nodes, [&](Node& node) {
    prepare_jumps(node.body, passages);
    Nodes out;
    if (node.kind == Kind::jump && node.value.op == Op::constant)
      node.value = constant(shown(node.value.value));
    if (node.kind == Kind::jump && has_dice(node.value)) {
      out.push_back(set_node(node.at, "_drawn passage", std::move(node.value)));
      node.value = variable(out.back().text);
    }
    const std::string* target = node.kind == Kind::jump ? target_of(node) : nullptr;
    if (target != nullptr && !passages.contains(*target) && !node.is(Trait::own))
      node = {Kind::lost, node.at, *target};
    out.push_back(std::move(node));
    return out;
  });
}

// What may happen after a jump that waits.
struct Aftermath {
  bool has_jumped = false;
  bool acts = false;
  bool jumps_again = false;
};

void survey(const Nodes& nodes, Aftermath& so_far) {
  for (const Node& node : nodes) {
    const bool acts = node.kind == Kind::set || node.kind == Kind::untranslated || node.kind == Kind::error ||
                      node.kind == Kind::undo || node.kind == Kind::finish || node.kind == Kind::observe;
    so_far.jumps_again = so_far.jumps_again || (so_far.has_jumped && node.kind == Kind::jump);
    so_far.acts = so_far.acts || so_far.jumps_again || (so_far.has_jumped && acts);
    if (node.kind == Kind::branch) {
      const bool before = so_far.has_jumped;
      for (const Node& arm : node.body) {
        const bool in_earlier_arm = std::exchange(so_far.has_jumped, before);
        survey(arm.body, so_far);
        so_far.has_jumped = so_far.has_jumped || in_earlier_arm;
      }
    } else if (node.kind != Kind::action && node.kind != Kind::undo) {
      survey(node.body, so_far);
    }
    so_far.has_jumped = so_far.has_jumped || node.kind == Kind::jump;
  }
}

// Where jumps wait, the rest of the page still runs, and then each of them is made: a link's own first. So
// the passages between run unseen.
class JumpQueue {
 public:
  explicit JumpQueue(Program& program) : program_(program) {}

  void lower() {
    for (Place& place : program_.places) {
      each_node(place.body, stop_at_errors);
      note_passing(place.body, false);
      each_node(place.body, [&](const Node& node) {
        if (node.kind == Kind::action) note_passing(node.body, false);
      });
    }
    // One that is passed through and jumps puts its own target last, and the waiting one is passed through.
    for (std::size_t known = 0; std::exchange(known, passed_.size()) != passed_.size();) {
      for (const Place& place : program_.places) {
        if (passed_.contains(place.name)) note_passing(place.body, true);
      }
    }
    for (Place& place : program_.places) {
      each_node(place.body, [&](Node& node) {
        if (node.kind == Kind::action) queue_jumps(node.body, node.at, false);
      });
      queue_jumps(place.body, {place.passage}, passed_.contains(place.name));
    }
    if (!passed_.empty()) program_.first_values.push_back(set_node({}, later_passage, constant("")));
  }

 private:
  // An error in a link's body keeps the link from leading on.
  static void stop_at_errors(Node& link) {
    if (link.kind != Kind::action || link.body.empty() || !link.body.back().is(Trait::own)) return;
    if (!note_errors(link.body, false)) return;
    Node jump = std::move(link.body.back());
    link.body.pop_back();
    prepend(link.body, only(set_node(link.at, link_failed, constant(false))));
    append(link.body, when(link.at, negation(variable(link_failed)), only(std::move(jump))));
  }

  // Gives whether there is one that no check has to find. Most checks never fail, and should cost nothing.
  static bool note_errors(Nodes& nodes, bool is_checked) {
    bool found = false;
    rewrite(nodes, [&](Node& node) {
      if (node.kind != Kind::action) found = note_errors(node.body, node.is(Trait::check)) || found;
      const Spot at = node.at;
      Nodes out = only(std::move(node));
      if (out.front().kind != Kind::error) return out;
      out.push_back(is_checked ? untranslated(at, "after this error, the link does not lead on")
                               : set_node(at, link_failed, constant(true)));
      found = found || !is_checked;
      return out;
    });
    return found;
  }

  void note_passing(const Nodes& nodes, bool is_passed) {
    Aftermath aftermath{.has_jumped = is_passed};
    survey(nodes, aftermath);
    if (!aftermath.jumps_again) return;
    each_at_once(nodes, [&](const Node& node) {
      if (node.kind != Kind::jump) return;
      if (target_of(node) != nullptr) {
        passed_.insert(*target_of(node));
      } else if (passed_.size() < program_.places.size()) {
        for (const Place& place : program_.places) passed_.insert(place.name);
      }
    });
  }

  static Nodes enqueued(const Node& jump, bool may_be_second) {
    const Spot at = jump.at;
    const Expr target = folded(unary(Op::as_text, jump.value));
    Nodes first = only(set_node(at, next_passage, target));
    if (!may_be_second) return first;
    Nodes second = only(set_node(at, later_passage, target));
    if (jump.is(Trait::own)) {
      second = only(set_node(at, later_passage, variable(next_passage)));
      append(second, first);
    }
    if (jump.is(Trait::immediate))
      second = only(untranslated(at, "a script and a macro both lead away from here"));
    return when(at, is_value(variable(next_passage), ""), std::move(first),
                when(at, is_value(variable(later_passage), ""), std::move(second),
                     only(untranslated(at, "more than two jumps wait to be made"))));
  }

  static void replace_jumps(Nodes& nodes, bool may_be_second, bool is_among_others) {
    rewrite(nodes, [&](Node& node) {
      if (node.kind != Kind::action && node.kind != Kind::undo)
        replace_jumps(node.body, may_be_second, is_among_others);
      if (node.kind == Kind::set && node.is(Trait::late)) {
        const Node doubt = untranslated(node.at, "this runs only after the passage that is jumped to");
        return when(node.at, is_value(variable(next_passage), ""), only(node), only(doubt));
      }
      if (node.kind != Kind::jump) return only(std::move(node));
      if (node.is(Trait::immediate) && is_among_others)
        return only(untranslated(node.at, "a script leads away before the rest has run"));
      return enqueued(node, may_be_second);
    });
  }

  static void queue_jumps(Nodes& nodes, Spot at, bool is_passed) {
    Aftermath aftermath{.has_jumped = is_passed};
    survey(nodes, aftermath);
    if (!aftermath.acts && !is_passed) return;
    replace_jumps(nodes, aftermath.jumps_again, aftermath.acts);
    Nodes start = only(set_node(at, next_passage, is_passed ? variable(later_passage) : constant("")));
    if (is_passed) start.push_back(set_node(at, later_passage, constant("")));
    prepend(nodes, std::move(start));
    append(nodes, when(at, negation(is_value(variable(next_passage), "")),
                       only({Kind::jump, at, "a jump", variable(next_passage)})));
  }

  Program& program_;
  std::set<std::string> passed_;  // the places that may be entered while another jump waits
};

// `undo` leads only where play has been, so the proof needs to know no more than where it is on offer.
class UndoLowering {
 public:
  explicit UndoLowering(const Place& place) {
    each_node(place.body, [&](const Node& node) {
      if (node.kind == Kind::action && !always_jumps(node.body) && !only_undoes(node)) changes_within_ = true;
    });
  }

  // Gives whether the nodes are sure to undo, or to offer that.
  bool lower(Nodes& nodes, int clicks, bool is_conditional) {
    bool undoes = false;
    rewrite(nodes, [&](Node& node) {
      if (node.kind == Kind::undo) {
        if (clicks == 0 || is_conditional)
          return only(
              untranslated(node.at, fmt::format("whether {} runs is not up to the player alone", node.text)));
        undoes = true;
        return lowered(node);
      }
      const bool is_action = node.kind == Kind::action;
      node.repeats = node.repeats || (is_action && only_undoes(node));
      const bool is_test = node.kind == Kind::branch && !node.body.front().is(Trait::check);
      const bool leads_there =
          lower(node.body, clicks + (is_action ? 1 : 0), is_conditional || (is_test && clicks > 0));
      if (is_action && leads_there) node.make(Trait::undoes);
      undoes = undoes || leads_there;
      return only(std::move(node));
    });
    return undoes;
  }

 private:
  static bool only_undoes(const Node& action) {
    return holds_any(action.body, {Kind::undo}) &&
           !holds_any(action.body, {Kind::set, Kind::action, Kind::jump});
  }

  // After a jump that the page made by itself, going back makes that jump again.
  Nodes lowered(const Node& undo) const {
    Node step = shell_of(undo);
    step.body = only({Kind::jump, undo.at, undo.text, variable(previous_passage)});
    step.body.front().is_fallback = true;
    Nodes again = when(undo.at, changes_within_ ? constant(true) : is_value(variable(way_back), "unclear"),
                       only(untranslated(undo.at, fmt::format("{} leads back to a jump", undo.text))));
    return when(undo.at, is_value(variable(way_back), "open"), only(std::move(step)), std::move(again));
  }

  bool changes_within_ = false;
};

// Only the jumps to a place that asks for it need to tell how the player came there.
class OriginTeller {
 public:
  OriginTeller(const Program& program, const Rules& rules) : rules_(rules) {
    for (const Place& place : program.places) {
      each_at_once(place.body, [&](const Node& node) {
        if (has_dice(node.value) || node.text == later_passage) unsteady_.insert(place.name);
      });
      each_node(place.body, [&](const Node& node) {
        for (const std::string& name : variables_in(node.value)) {
          if (name.starts_with('#')) askers_[name].insert(place.name);
        }
      });
    }
  }

  void tell(Nodes& nodes, const Place& origin, bool is_clicked) const {
    rewrite(nodes, [&](Node& node) {
      if (node.kind != Kind::undo) tell(node.body, origin, is_clicked || node.kind == Kind::action);
      Nodes out = node.kind == Kind::jump ? news_for(node, origin, is_clicked) : Nodes{};
      out.push_back(std::move(node));
      return out;
    });
  }

 private:
  bool asks(const char* name, const Node& jump) const {
    const auto found = askers_.find(name);
    return found != askers_.end() && (target_of(jump) == nullptr || found->second.contains(*target_of(jump)));
  }

  Nodes news_for(Node& jump, const Place& origin, bool is_clicked) const {
    const Spot at = jump.at;
    Nodes out;
    Nodes news;
    if (asks(previous_passage, jump)) {
      if (variables_in(jump.value).contains(previous_passage)) {
        out.push_back(set_node(at, "_way on", std::move(jump.value)));
        jump.value = variable(out.back().text);
      }
      news.push_back(set_node(at, previous_passage, constant(origin.name)));
    }
    const bool is_redirect = jump.is(Trait::redirect);
    // A redirect stays within its turn, whose first passage may not ask.
    if (asks(way_back, jump) || (askers_.contains(way_back) && !rules_.jumps_wait)) {
      const char* without_click = is_redirect || unsteady_.contains(origin.name) ? "unclear" : "blocked";
      if (!is_redirect || is_clicked)
        news.push_back(set_node(at, way_back, constant(is_clicked && !is_redirect ? "open" : without_click)));
    }
    if (is_redirect && askers_.contains(turn_count))
      out.push_back(set_node(at, was_redirected, constant(true)));
    const Expr is_other = negation(is_value(jump.value, origin.name));
    append(out, when(at, rules_.previous_is_another ? is_other : constant(true), std::move(news)));
    return out;
  }

  const Rules& rules_;
  std::map<std::string, std::set<std::string>> askers_;
  std::set<std::string> unsteady_;  // places that may not jump again when the player goes back to them
};

Nodes counted(Spot at, const std::string& name) {
  return only(set_node(at, name, binary(Op::add, variable(name), number(1))));
}

Nodes counts_on_entering(const Place& place, const Passage& passage, const std::set<std::string>& counters,
                         bool has_redirects) {
  const Spot at{place.passage};
  std::vector<std::string> names{std::string(visits_prefix) + place.name, turn_count, arrival_count};
  for (const std::string& tag : passage.tags) names.push_back(std::string(tagged_prefix) + tag);
  Nodes out;
  for (const std::string& name : names) {
    if (!counters.contains(name)) continue;
    const Expr is_no_turn = name == turn_count && has_redirects ? variable(was_redirected) : constant(false);
    append(out, when(at, is_no_turn, only(set_node(at, was_redirected, constant(false))), counted(at, name)));
  }
  return out;
}

Constant first_value_of_counter(const std::string& name) {
  if (name == previous_passage) return "";
  return name == way_back ? Constant{"none"} : Constant{Integer{0}};
}

}  // namespace

void lower_jumps(Program& program, const PassageIndex& passages, const Rules& rules) {
  for (Place& place : program.places) {
    prepare_jumps(place.body, passages);
    if (holds_any(place.body, {Kind::undo})) UndoLowering(place).lower(place.body, 0, false);
  }
  if (rules.jumps_wait) JumpQueue(program).lower();
  if (program.purpose == Purpose::editing) make_calls(program, rules);
  const OriginTeller teller(program, rules);
  for (Place& place : program.places) teller.tell(place.body, place, false);
}

void add_bookkeeping(Program& program, const Story& story) {
  std::set<std::string> counters;
  std::vector<std::set<std::string>> read(program.places.size());
  bool has_redirects = false;
  for (std::size_t i = 0; i < read.size(); ++i) {
    each_node(program.places[i].body, [&](const Node& node) {
      read[i].merge(variables_in(node.value));
      has_redirects = has_redirects || node.is(Trait::redirect);
    });
    for (const std::string& name : read[i]) {
      if (name.starts_with('#') && name != later_passage && counters.insert(name).second)
        program.first_values.push_back(
            set_node({program.places[i].passage}, name, constant(first_value_of_counter(name))));
    }
  }
  if (has_redirects && counters.contains(turn_count))
    program.first_values.push_back(set_node({}, was_redirected, constant(false)));
  for (std::size_t i = 0; i < read.size(); ++i) {
    Place& place = program.places[i];
    const bool is_last = place.ends && !holds_any(place.body, {Kind::jump});
    Nodes body =
        counts_on_entering(place, story.passages[place.passage], is_last ? read[i] : counters, has_redirects);
    for (const std::string& name : read[i]) {
      if (name.starts_with('_')) body.push_back(set_node({place.passage}, name, constant(Nothing::unset)));
    }
    prepend(place.body, std::move(body));
  }
}

}  // namespace faden::twine
