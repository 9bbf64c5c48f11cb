#include "import/twine/harlowe_conditions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/text.hpp"

// Conditions that follow each other become the arms of one branch, on the assumption that none of them fails.
// Where that is observed to be wrong, or an (else:) stands apart, a variable keeps what Harlowe keeps.
namespace faden::twine {
namespace {

constexpr const char* condition_fails = "fails";

bool follows(const HarlowePiece& piece) {
  return piece.condition && piece.condition->name.starts_with("else");
}

bool is_blank(const HarlowePiece& piece) {
  const auto is_blank_text = [](const Node& node) {
    return node.kind == Kind::text && trim(node.text).empty();
  };
  return !piece.condition && !piece.tells_if_shown && std::ranges::all_of(piece.nodes, is_blank_text);
}

Expr own_condition(const HarloweMacro& macro) {
  if (macro.name == "else" || macro.args.empty()) return constant(true);
  return macro.name == "unless" ? negation(macro.args.front().value) : macro.args.front().value;
}

Checks checks_of(const HarloweMacro& macro) {
  Checks checks = macro.checks();
  const std::string written = excerpt(macro.written);
  const bool takes_one = macro.name != "else";
  if (macro.args.size() != (takes_one ? 1 : 0)) {
    checks.push_back(
        {constant(true), written + (takes_one ? " needs one condition" : " takes no condition")});
  } else if (takes_one && macro.args.front().form == HarloweArgument::Form::assignment) {
    checks.push_back({constant(true), written + " sets a variable; 'is' compares"});
  } else if (takes_one) {
    checks.push_back(needs_kind(macro.args.front().value, {"truth"},
                                written + " is neither true nor false; a variable that is not set is 0"));
  }
  return checks;
}

class PieceJoiner {
 public:
  PieceJoiner(const Scanner& in, std::vector<HarlowePiece> pieces)
      : observed_(*in.context.observed),
        state_(fmt::format("_shown {} {}", in.passage, in.depth)),
        pieces_(std::move(pieces)) {}

  // From the end, since what a piece must tell depends on those after it.
  Nodes joined() {
    std::vector<Nodes> parts;
    for (std::size_t end = pieces_.size(); end > 0;) {
      const std::size_t start = chain_start(end);
      parts.push_back(start < end ? chain(start, end) : single(pieces_[end - 1]));
      end = std::min(start, end - 1);
    }
    Nodes out;
    if (is_asked_) out.push_back(set_node(asked_at_, state_, {}));
    for (; !parts.empty(); parts.pop_back()) append(out, std::move(parts.back()));
    return out;
  }

 private:
  bool may_fail(const HarloweMacro& macro) const {
    const auto is_sure = [](const Check& check) { return is_literal(check.fails, true); };
    return !observed_.at(macro.at, condition_fails).empty() || std::ranges::any_of(checks_of(macro), is_sure);
  }

  // Of the plain chain that ends just before `end`; else `end`.
  std::size_t chain_start(std::size_t end) const {
    if (is_asked_ || !pieces_[end - 1].condition) return end;
    for (std::size_t i = end; i-- > 0;) {
      const HarlowePiece& piece = pieces_[i];
      if (is_blank(piece)) continue;
      if (!piece.condition || !piece.tells_if_hidden || may_fail(*piece.condition)) return end;
      if (!follows(piece)) return i;
      if (piece.condition->name == "else" && i + 1 < end) return end;
    }
    return end;
  }

  static void watch(Spot at, const Checks& checks, Nodes& out) {
    Expr fails = constant(false);
    for (const Check& check : checks) fails = disjunction(std::move(fails), check.fails);
    if (!is_literal(fails, false))
      out.push_back({Kind::observe, at, condition_fails,
                     ternary(Op::choose, std::move(fails), constant(true), constant(Nothing::failure))});
  }

  static Node arm_for(const HarloweMacro& macro, Expr condition, Nodes body) {
    return {Kind::arm, macro.at, excerpt(macro.written), std::move(condition), std::move(body)};
  }

  Nodes chain(std::size_t start, std::size_t end) {
    Nodes out;
    Nodes arms;
    Nodes after;
    for (HarlowePiece& piece : std::span(pieces_).subspan(start, end - start)) {
      if (!piece.condition) continue;
      const HarloweMacro& macro = *piece.condition;
      watch(macro.at, checks_of(macro), out);
      // Each condition is worked out, even after a hook that was shown has changed its variables.
      if (follows(piece)) watch(macro.at, checks_of(macro), after);
      arms.push_back(arm_for(macro, own_condition(macro), std::move(piece.nodes)));
    }
    const Spot at = arms.front().at;
    out.push_back(branch_node(at, std::move(arms)));
    append(out, std::move(after));
    return out;
  }

  Nodes telling(const HarlowePiece& piece, Spot at, bool is_shown) const {
    const bool tells =
        is_shown ? piece.tells_if_shown : piece.tells_if_hidden && piece.condition->name != "elseif";
    return tells && is_asked_ ? only(set_node(at, state_, constant(is_shown))) : Nodes{};
  }

  static Nodes either_way(const HarloweMacro& macro, Expr condition, Nodes if_shown, Nodes if_hidden) {
    Nodes arms = only(arm_for(macro, std::move(condition), std::move(if_shown)));
    if (!if_hidden.empty()) append(arms, only(arm_node(macro.at, constant(true), std::move(if_hidden))));
    return only(branch_node(macro.at, std::move(arms)));
  }

  Nodes single(HarlowePiece& piece) {
    if (!piece.condition) {
      prepend(piece.nodes, telling(piece, piece.nodes.empty() ? asked_at_ : piece.nodes.front().at, true));
      is_asked_ = is_asked_ && !piece.tells_if_shown;
      return std::move(piece.nodes);
    }
    const HarloweMacro& macro = *piece.condition;
    const Spot at = macro.at;
    Checks checks = checks_of(macro);
    Expr condition = own_condition(macro);
    if (follows(piece)) {
      checks.push_back({is_value(variable(state_), Nothing::unset),
                        excerpt(macro.written) + " follows no hook that an (if:) has decided on"});
      condition = conjunction(is_value(variable(state_), false), std::move(condition));
    }
    Nodes out;
    Nodes if_shown = telling(piece, at, true);
    if (may_fail(macro)) {
      prepend(if_shown, only(set_node(at, "_is shown", constant(true))));
      Nodes if_hidden = telling(piece, at, false);
      if_hidden.push_back(set_node(at, "_is shown", constant(false)));
      out.push_back(set_node(at, "_is shown", constant(true)));
      append(out,
             checked(at, checks,
                     either_way(macro, std::move(condition), std::move(if_shown), std::move(if_hidden))));
      append(out, either_way(macro, variable("_is shown"), std::move(piece.nodes), {}));
    } else {
      watch(at, checks, out);
      append(if_shown, std::move(piece.nodes));
      append(out, either_way(macro, std::move(condition), std::move(if_shown), telling(piece, at, false)));
      is_asked_ = is_asked_ && !piece.tells_if_hidden;
    }
    if (follows(piece)) asked_at_ = at;
    is_asked_ = is_asked_ || follows(piece);
    return out;
  }

  const Observed& observed_;
  std::string state_;  // whether the last hook was shown
  std::vector<HarlowePiece> pieces_;
  bool is_asked_ = false;  // a later piece reads the state
  Spot asked_at_;
};

}  // namespace

Nodes joined_pieces(const Scanner& in, std::vector<HarlowePiece> pieces) {
  return PieceJoiner(in, std::move(pieces)).joined();
}

}  // namespace faden::twine
