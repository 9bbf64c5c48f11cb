#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "import/twine/statements.hpp"

namespace faden::twine {
namespace {

// Twine decides on a link when it comes to it, and faden on a choice once the passage has run. A choice can
// have its link's conditions if those cannot change in between. If they can, there is no guard, and a flag is
// set.
using Guard = std::optional<Code>;

// Longer prose with conditions reads better as blocks.
constexpr int most_inline_arms = 200;

constexpr std::size_t longest_guard = 400;

// Whether the arm, like all before it, tests the same variable for another constant.
bool excludes_earlier(const Node& branch, const Node& arm) {
  const auto tests_constant = [](const Expr& test) {
    return test.op == Op::equal && test.args[0].op == Op::variable && test.args[1].op == Op::constant;
  };
  return tests_constant(arm.value) && std::all_of(branch.body.data(), &arm, [&](const Node& earlier) {
           return tests_constant(earlier.value) && earlier.value.args[0].name == arm.value.args[0].name &&
                  earlier.value.args[1].value != arm.value.args[1].value;
         });
}

class PlaceWriter {
 public:
  PlaceWriter(Output& output, int index)
      : output_(output),
        place_(output.program.places[index]),
        name_(output.place_names[index]),
        statements_(output) {
    if (is_for_editing() && !place_.ends) find_nesting(place_.body, 0);
    number_nodes(place_.body, false);
  }

  Lines write() {
    const Spot at{place_.passage};
    Block body;
    run(place_.body, Code{}, body);
    const std::string own_name = name_ == place_.name ? "" : "  # " + excerpt(place_.name);
    const std::string_view outcome = place_.wins ? " win" : "";
    Block whole;
    if (place_.ends && body.is_description()) {
      whole.nest(at, fmt::format("ending {}{}{}", name_, outcome, own_name), std::move(body));
      return without_last_break(whole.finish(), 1);
    }
    Block entry;
    for (const std::string& flag : cleared_flags_) entry.statement(at, fmt::format("set {} = false", flag));
    for (const std::string& name : place_.stale) statements_.forget(at, name, entry);
    entry.splice(std::move(body));
    whole.nest(at, fmt::format("passage {}{}", name_, own_name), std::move(entry));
    Lines lines = without_last_break(whole.finish(), 1);
    for (Lines& choice : choices_) lines.insert(lines.end(), choice.begin(), choice.end());
    if (place_.ends && !always_jumps(place_.body)) {
      // An ending can only be described, so the passage does the rest.
      const std::string ending = output_.names.claim(name_ + " end", "");
      lines.insert(
          lines.end(),
          {{1, "-> " + ending, at}, {0, "", at}, {0, fmt::format("ending {}{}", ending, outcome), at}});
    }
    return lines;
  }

 private:
  static Lines without_last_break(Lines lines, int indent) {
    if (lines.size() > 1 && lines.back().text == "|" && lines.back().indent == indent) lines.pop_back();
    return lines;
  }

  bool is_for_editing() const { return output_.program.purpose == Purpose::editing; }

  static void add_actions(const Nodes& nodes, std::vector<const Node*>& actions) {
    for (const Node& node : nodes) {
      if (node.kind == Kind::action) actions.push_back(&node);
      if (node.kind != Kind::action) add_actions(node.body, actions);
    }
  }

  static bool leads_away(const Node& action) {
    return always_jumps(action.body) && !holds_any(action.body, {Kind::action});
  }

  // The choices that an action reveals stand in its block, if it is the only one before them, and if play
  // cannot come out of that block: one of them is always on offer, and each leads away or nests in turn.
  bool find_nesting(const Nodes& nodes, int depth) {
    constexpr int deepest = 8;
    std::vector<const Node*> actions;
    add_actions(nodes, actions);
    if (actions.size() != 1 || depth >= deepest) return false;
    const Node& action = *actions.front();
    std::vector<const Node*> revealed;
    add_actions(action.body, revealed);
    const auto is_sure = [](const Node& node) { return node.kind == Kind::action && is_else(node); };
    const auto is_listed = [](const Node* node) {
      return node->trigger == Trigger::link || node->trigger == Trigger::button;
    };
    const auto leaves = [&](const Node* node) { return leads_away(*node) && !is_broken_link(*node); };
    if (action.repeats || !is_listed(&action) || std::ranges::none_of(action.body, is_sure) ||
        !std::ranges::all_of(revealed, is_listed))
      return false;
    if (!std::ranges::all_of(revealed, leaves) && !find_nesting(action.body, depth + 1)) return false;
    nesting_.insert(&action);
    return true;
  }

  bool is_broken_link(const Node& action) const {
    return !action.body.empty() && action.body.back().kind == Kind::jump &&
           action.body.back().is(Trait::own) && place_behind(action.body.back()) == nullptr;
  }

  // An action that stays in the passage may run after any condition.
  void number_nodes(const Nodes& nodes, bool is_late) {
    for (const Node& node : nodes) {
      const int order = static_cast<int>(order_.size());
      order_.emplace(&node, order);
      if (node.kind == Kind::set)
        last_set_[node.text] = std::max(last_set_[node.text], is_late ? INT_MAX : order);
      if (node.kind != Kind::action || !always_jumps(node.body))
        number_nodes(node.body, is_late || (node.kind == Kind::action && !nesting_.contains(&node)));
    }
  }

  bool is_stable(const Node& arm) {
    const auto order = order_.find(&arm);
    const auto names = variables_in(arm.value);
    return order != order_.end() && !has_dice(arm.value) &&
           std::ranges::all_of(names,
                               [&](const std::string& name) { return last_set_[name] <= order->second; });
  }

  void run(const Nodes& nodes, const Guard& guard, Block& block) {
    for (const Node& node : nodes) {
      switch (node.kind) {
        case Kind::text: block.say(node.at, node.text); break;
        case Kind::print: statements_.print(node, block, is_label_); break;
        case Kind::set: statements_.set(node, block); break;
        case Kind::branch: branch(node, guard, block); break;
        case Kind::action: action(node, guard, block); break;
        case Kind::included: included(node, guard, block); break;
        case Kind::skipped: block.comment(node.at, "Not carried over: " + node.text); break;
        case Kind::untranslated: StatementWriter::untranslated(node.at, node.text, block); break;
        case Kind::lost: statements_.missing(node.at, node.text, block); break;
        case Kind::opening: opening(node, block); break;
        case Kind::label: block.say_as_link(node.at, label_of(node).give_up_prose(block)); break;
        case Kind::error: block.quiet_statement(node.at, "error " + plain_string(node.text)); break;
        case Kind::clear: block.statement(node.at, "clear"); break;
        case Kind::undo: undo(node, block); break;
        case Kind::finish: finish(node, block); return;
        default: jump(node, block); return;
      }
    }
  }

  const std::string* place_behind(const Node& jump) const {
    const auto target = output_.program.index.find(*target_of(jump));
    return target != output_.program.index.end() ? &output_.place_names[target->second] : nullptr;
  }

  void jump(const Node& node, Block& block) {
    if (node.is(Trait::returns)) {
      block.statement(node.at, "return");
    } else if (const std::string* place = place_behind(node)) {
      if (node.is(Trait::calls)) block.statement(node.at, "call " + *place);
      block.statement(node.at, "-> " + (node.is(Trait::calls) ? name_ : *place));
    } else {
      statements_.missing(node.at, *target_of(node), block);
    }
  }

  void undo(const Node& node, Block& block) {
    Block body;
    run(node.body, std::nullopt, body);
    const std::string head = node.is(Trait::visit) ? "undo visit" : "undo";
    body.is_only_prose() ? block.statement(node.at, head) : block.nest(node.at, head, std::move(body));
  }

  void finish(const Node& node, Block& block) {
    if (output_.last_ending.empty()) {
      output_.last_ending = output_.names.claim("play again", "");
      output_.routines.insert(output_.routines.end(),
                              {{0, "", {}}, {0, "ending " + output_.last_ending, {}}});
    }
    block.statement(node.at, "-> " + output_.last_ending);
  }

  // Who can take a turn back is not stuck, unless the turn before offers no such way.
  void allow_dead_ends(const Node& action, const Code& offered, Block& block) {
    const auto is_open =
        statements_.condition(arm_node(action.at, is_value(variable(way_back), "open"), {}), block);
    const Code allowed =
        both(both({"player in " + name_, Rank::comparison}, offered), is_open.value_or(truth_code(false)));
    if (!allowed.is_false())
      output_.allowances.push_back({0, "allow dead_ends if " + allowed.text, action.at});
  }

  void opening(const Node& node, Block& block) {
    Block body = Block::inside(block);
    run(node.body, std::nullopt, body);
    if (body.is_blank()) {
      body.give_up_prose(block);
    } else {
      block.nest(node.at, "once", std::move(body));
    }
  }

  bool reads_prose_only(const Node& branch) const {
    bool found = false;
    each_node(branch.body, [&](const Node& node) {
      if (node.kind != Kind::arm) return;
      for (const std::string& name : variables_in(node.value))
        found = found || output_.variables.at(name).is_prose_only;
    });
    return found;
  }

  struct Arm {
    Spot at;
    Code condition;
    Block body;
  };

  void branch(const Node& node, const Guard& guard, Block& block) {
    Guard rest = guard;  // for when no arm so far holds
    std::vector<Arm> arms;
    bool has_rolls = false;
    for (const Node& arm : node.body) {
      auto condition = statements_.condition(arm, block);
      if (!condition) {
        StatementWriter::untranslated(arm.at, fmt::format("{} is too involved to translate", arm.text),
                                      block);
        continue;
      }
      has_rolls = has_rolls || has_dice(arm.value);
      if (!is_stable(arm)) rest.reset();
      arms.push_back({arm.at, *condition, Block::inside(block)});
      const Guard& before = excludes_earlier(node, arm) && is_stable(node.body.front()) ? guard : rest;
      run(arm.body, before ? Guard(both(*before, *condition)) : std::nullopt, arms.back().body);
      if (rest) rest = both(*rest, negated(*condition));
      if (rest && rest->text.size() > longest_guard) rest.reset();
      if (condition->is_true()) break;
    }
    const bool has_break = std::ranges::any_of(arms, [](const Arm& arm) { return !arm.body.fits_in_line(); });
    for (; !arms.empty() && arms.back().body.is_blank(); arms.pop_back())
      arms.back().body.give_up_prose(block);
    if (arms.empty() && has_break) block.say(node.at, "\n");
    const bool must_inline = is_label_ || reads_prose_only(node);
    const auto fits = [&](const Arm& arm) {
      return must_inline ? arm.body.is_only_prose() : arm.body.fits_in_line();
    };
    if (!has_rolls && arms.size() <= most_inline_arms && std::ranges::all_of(arms, fits)) {
      say_arms(node.at, arms, block);
    } else {
      nest_arms(arms, block);
    }
  }

  static std::string head_of(const std::vector<Arm>& arms, const Arm& arm) {
    if (&arm == &arms.front()) return "if " + arm.condition.text;
    return arm.condition.is_true() ? "else" : "elif " + arm.condition.text;
  }

  static void say_arms(Spot at, std::vector<Arm>& arms, Block& block) {
    if (arms.empty()) return;
    Block line;
    bool is_only_links = true;
    for (Arm& arm : arms) {
      is_only_links = is_only_links && arm.body.is_only_links();
      line.say_code(at, head_of(arms, arm));
      line.say_prose(at, arm.body.give_up_prose(block));
    }
    line.say_code(at, "end");
    const std::string prose = line.give_up_prose(block);
    is_only_links ? block.say_as_link(at, prose) : block.say_prose(at, prose);
  }

  static void nest_arms(std::vector<Arm>& arms, Block& block) {
    for (Arm& arm : arms) block.nest(arm.at, head_of(arms, arm), std::move(arm.body));
  }

  // Passages that are included become routines. One that comes out differently in two places becomes two.
  void included(const Node& node, const Guard& guard, Block& block) {
    Block body = place_.ends ? Block::inside(block) : Block();
    run(node.body, guard, body);
    if (place_.ends || is_label_ || body.fits_in_line() || body.is_blank()) {
      block.splice(std::move(body));
      return;
    }
    const Lines lines = body.finish();
    std::string text = node.text;
    for (const Line& line : lines) text += fmt::format("\n{} {}", line.indent, line.text);
    std::string& name = output_.routines_by_text[text];
    if (name.empty()) {
      name = output_.routine_names.claim(node.text, "part");
      output_.routines.insert(output_.routines.end(),
                              {{0, "", node.at}, {0, "routine " + name, lines.front().at}});
      for (const Line& line : lines) output_.routines.push_back({line.indent + 1, line.text, line.at});
    }
    block.statement(node.at, "do " + name);
    block.note_unseen_prose();
  }

  std::string take_flag() {
    if (flags_ == output_.offer_flags.size())
      output_.offer_flags.push_back(output_.names.claim(fmt::format("offer {}", flags_ + 1), ""));
    return output_.offer_flags[flags_++];
  }

  Block label_of(const Node& node) {
    Block label;
    const bool was_label = std::exchange(is_label_, true);
    if (!has_effects(node.label)) run(node.label, std::nullopt, label);
    is_label_ = was_label;
    return label;
  }

  std::string choice_head(const Node& node) {
    if (node.trigger == Trigger::answer)
      return "answer " + (node.text.empty() ? "else" : plain_string(node.text));
    const std::string head = "choice " + label_of(node).as_label();
    return node.trigger == Trigger::asks ? head + " asks " + output_.variables.at(node.text).text_name : head;
  }

  void action(const Node& node, const Guard& guard, Block& block) {
    // A passage has one answer for all other text.
    if (node.trigger == Trigger::answer && node.text.empty() && std::exchange(has_other_answer_, true))
      return;
    const bool is_inline = is_for_editing() && node.trigger == Trigger::link && block.is_in_sentence();
    if (node.trigger == Trigger::link) block.say_as_link(node.at, label_of(node).give_up_prose(block));
    const bool nests = nesting_.contains(&node);
    const bool is_used_up = !node.repeats && !always_jumps(node.body) && !nests;
    Code offered = guard.value_or(Code{});
    Block body;
    if (!guard || is_used_up) {
      const bool is_certain = guard && guard->is_true();
      offered = {take_flag()};
      block.quiet_statement(node.at, fmt::format("set {} = true", offered.text));
      if (!is_certain) cleared_flags_.push_back(offered.text);
      if (is_used_up) body.statement(node.at, fmt::format("set {} = false", offered.text));
    }
    offered = both(offered, statements_.condition(node, block).value_or(Code{}));
    if (node.is(Trait::undoes)) allow_dead_ends(node, offered, block);
    // The choices that this one reveals come after it.
    const std::size_t slot = choices_.size();
    choices_.emplace_back();
    is_broken_link(node) ? jump(node.body.back(), body)
                         : run(node.body, nests ? Guard(Code{}) : std::nullopt, body);

    Lines lines = without_last_break(body.finish(), 0);
    for (std::size_t inner = slot + 1; nests && inner < choices_.size(); ++inner) {
      for (const Line& line : std::exchange(choices_[inner], {}))
        lines.push_back({line.indent - 1, line.text, line.at});
    }
    // The compiler takes no empty block.
    if (std::ranges::all_of(lines, [](const Line& line) { return line.text.starts_with('#'); }))
      lines.push_back({0, "|", node.at});
    std::string head =
        choice_head(node) + (is_inline ? " inline" : "") + (offered.is_true() ? "" : " if " + offered.text);
    if (lines.size() == 1 && lines.front().text.starts_with("-> "))
      head += " " + std::exchange(lines, {}).front().text;
    for (Line& line : lines) line.indent += 2;
    lines.insert(lines.begin(), {1, std::move(head), node.at});
    choices_[slot] = std::move(lines);
  }

  Output& output_;
  const Place& place_;
  std::string name_;
  StatementWriter statements_;
  std::map<const Node*, int> order_;
  std::map<std::string, int> last_set_;
  std::set<const Node*> nesting_;
  std::vector<Lines> choices_;
  std::size_t flags_ = 0;
  std::vector<std::string> cleared_flags_;
  bool is_label_ = false;
  bool has_other_answer_ = false;
};

}  // namespace

Lines write_place(Output& output, int index) { return PlaceWriter(output, index).write(); }

}  // namespace faden::twine
