#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "import/twine/flow.hpp"

namespace faden::twine {
namespace {

// Whether the nodes do more than show text and offer actions.
bool acts_unasked(const Nodes& nodes) {
  return std::ranges::any_of(nodes, [](const Node& node) {
    const bool acts = node.kind == Kind::set || node.kind == Kind::jump || node.kind == Kind::untranslated ||
                      node.kind == Kind::undo || node.kind == Kind::finish;
    return acts || (node.kind != Kind::action && acts_unasked(node.body));
  });
}

// A test that the author has not written as such, as a loop's, is named by its story variables.
Node unfollowed(const Node& test) {
  std::vector<std::string> names;
  for (const std::string& name : variables_in(test.value)) {
    if (name.starts_with('$')) names.push_back(name);
  }
  const std::string unwritten = names.empty() ? "this" : "a test of " + excerpt(join(names, ", "));
  const bool is_written = test.kind == Kind::arm && !test.text.empty();
  return untranslated(
      test.at, fmt::format("{} depends on a value that is not followed", is_written ? test.text : unwritten));
}

// As in a gamebook, the player is asked which holds. So the story can be played to its end.
Nodes ask_player(Nodes arms) {
  const Node doubt = unfollowed(arms.front());
  if (arms.front().text.empty()) {
    Nodes out = only(doubt);
    if (is_else(arms.back())) append(out, std::move(arms.back().body));
    return out;
  }
  // If the arms only offer something, a player who takes none of it is on known ground.
  const bool is_optional = !acts_unasked(arms);
  Nodes out = is_optional ? Nodes{} : Nodes{doubt};
  for (Node& arm : arms) {
    if (is_optional) arm.body.insert(arm.body.begin(), doubt);
    out.push_back(
        button_node(arm.at, is_else(arm) ? "Otherwise" : "Suppose " + arm.text, std::move(arm.body)));
  }
  return out;
}

Nodes leave_out(Nodes arms) {
  Nodes out;
  if (!arms.front().text.empty()) out.push_back({Kind::skipped, arms.front().at, arms.front().text});
  if (is_else(arms.back())) append(out, std::move(arms.back().body));
  each_node(out, [](Node& node) {
    if (node.kind == Kind::error) node = text_node(node.at, "");
  });
  return out;
}

void settle_branch(Node& branch) {
  Nodes& arms = branch.body;
  const bool was_complete = is_else(arms.back()) && arms.back().is_fallback && !arms.back().is_reached;
  std::erase_if(arms, [](const Node& arm) {
    return (arm.is_fallback && !arm.is_reached) || (arm.is(Trait::check) && arm.is_uncertain);
  });
  const auto doubtful = std::ranges::find_if(arms, [](const Node& arm) { return arm.is_uncertain; });
  if (doubtful != arms.end()) {
    const bool matters = steers(arms);
    Nodes rest(std::make_move_iterator(doubtful), std::make_move_iterator(arms.end()));
    arms.erase(doubtful, arms.end());
    const Spot at = rest.front().at;
    arms.push_back(
        arm_node(at, constant(true), matters ? ask_player(std::move(rest)) : leave_out(std::move(rest))));
  } else if (was_complete && !arms.empty()) {
    arms.back().value = constant(true);
  }
}

Nodes settled_jump(const Node& jump, const PassageIndex& places) {
  if (jump.is_uncertain) {
    if (jump.is_fallback) return {};
    return only(untranslated(jump.at, fmt::format("it is not known which passage {} means", jump.text)));
  }
  Nodes arms;
  for (const Constant& target : jump.targets) {
    Node step = shell_of(jump);
    step.value = constant(shown(target));
    if (!places.contains(shown(target))) {
      if (jump.is_fallback) continue;
      step = {Kind::error, jump.at,
              fmt::format("{} leads to '{}', which is no passage", jump.text, excerpt(shown(target)))};
    }
    arms.push_back(arm_node(jump.at, is_value(jump.value, target), only(std::move(step))));
  }
  if (arms.size() == 1) return std::move(arms.front().body);
  if (arms.empty()) return {};
  arms.back().value = constant(true);
  return only(branch_node(jump.at, std::move(arms)));
}

// Only the first is written, but later passes must see each place that it leads to.
Nodes settled_return(const Node& jump) {
  Nodes out;
  for (const Expr& caller : jump.value.args) out.emplace_back(shell_of(jump)).value = caller;
  return out;
}

Nodes settled(Node& node, const PassageIndex& places) {
  if (node.is(Trait::returns)) return settled_return(node);
  if (node.kind == Kind::jump && target_of(node) == nullptr) return settled_jump(node, places);
  if (node.kind == Kind::observe) {
    if (!node.is_uncertain) return {};
    return only(untranslated(node.at, "what this does depends on too long a chain of values"));
  }
  if (node.kind == Kind::print && node.is_uncertain && node.is(Trait::may_act))
    return only(untranslated(node.at, "this prints a link or a macro that is put together in play"));
  if (node.kind == Kind::branch) settle_branch(node);
  if (node.kind == Kind::action && node.is_uncertain) {
    prepend(node.body, only(unfollowed(node)));
    node.value = constant(true);
  }
  const auto settle_one = [&](Node& inner) { return settled(inner, places); };
  rewrite(node.body, settle_one);
  rewrite(node.label, settle_one);
  if (node.kind != Kind::branch) return only(std::move(node));
  while (!node.body.empty() && node.body.back().is_fallback && node.body.back().body.empty())
    node.body.pop_back();
  if (node.body.empty()) return {};
  return is_else(node.body.front()) ? std::move(node.body.front().body) : only(std::move(node));
}

// A page that is left at once is never seen. Gives whether something may have been shown.
bool clear_before_jumps(Nodes& nodes, bool has_shown) {
  rewrite(nodes, [&](Node& node) {
    Nodes out;
    if (node.kind == Kind::jump && has_shown) out.push_back({Kind::clear, node.at});
    if (node.kind == Kind::action) {
      clear_before_jumps(node.body, false);
    } else if (node.kind == Kind::branch) {
      const bool before = has_shown;
      for (Node& arm : node.body) has_shown = clear_before_jumps(arm.body, before) || has_shown;
    } else if (node.kind != Kind::undo) {
      has_shown = clear_before_jumps(node.body, has_shown);
    }
    has_shown = has_shown || (node.kind == Kind::print && !node.is_silent) ||
                (node.kind == Kind::text && !trim(node.text).empty());
    out.push_back(std::move(node));
    return out;
  });
  return has_shown;
}

// A passage that is included is a place only if something leads there.
void drop_mere_parts(Program& program) {
  const std::string start = program.places[program.start].name;
  std::set<std::string> targets{start};
  for (const Place& place : program.places) {
    each_node(place.body, [&](const Node& node) {
      if (node.kind == Kind::jump && !node.is(Trait::returns)) targets.insert(*target_of(node));
    });
  }
  std::erase_if(program.places, [&](const Place& place) {
    return place.is_included && !place.wins && !targets.contains(place.name);
  });
  program.index.clear();
  for (const Place& place : program.places) program.index.emplace(place.name, program.index.size());
  program.start = program.index.at(start);
}

void note_stale_variables(Program& program) {
  std::vector<std::set<std::string>> temporaries;
  for (const Place& place : program.places) {
    std::erase_if(temporaries.emplace_back(variables_set_by(place.body)),
                  [](const std::string& name) { return !name.starts_with('_'); });
  }
  for (std::size_t from = 0; from < temporaries.size(); ++from) {
    each_node(program.places[from].body, [&](const Node& node) {
      const auto to = node.kind == Kind::jump ? program.index.find(*target_of(node)) : program.index.end();
      if (to == program.index.end() || program.places[to->second].ends) return;
      std::set<std::string>& stale = program.places[to->second].stale;
      std::ranges::set_difference(temporaries[from], temporaries[to->second],
                                  std::inserter(stale, stale.end()));
    });
  }
}

}  // namespace

void settle(Program& program) {
  for (Place& place : program.places) {
    rewrite(place.body, [&](Node& node) { return settled(node, program.index); });
    clear_before_jumps(place.body, false);
  }
  drop_mere_parts(program);
  note_stale_variables(program);
}

}  // namespace faden::twine
