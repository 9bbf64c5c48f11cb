#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "import/twine/program.hpp"

// Twine works out a link's label and target when it shows the link, and faden when the player chooses.
namespace faden::twine {
namespace {

bool stays(const Node& action) { return !always_jumps(action.body) || action.kind != Kind::action; }

class LinkFixer {
 public:
  explicit LinkFixer(const Nodes& page) { number_sets(page, false); }

  void fix(Nodes& nodes) {
    rewrite(nodes, [&](Node& node) {
      Nodes out;
      ++position_;
      if (node.kind == Kind::action) {
        const int position = position_;
        keep_label(node.label, position, out);
        Node* jump = !node.body.empty() && node.body.back().is(Trait::own) ? &node.body.back() : nullptr;
        if (jump != nullptr && (may_change(jump->value, position) || is_set_by(node.body, jump->value)))
          keep(*jump, "target", out);
      }
      fix(node.body);
      out.push_back(std::move(node));
      return out;
    });
  }

 private:
  // A body that stays on the page may run after any link has been shown.
  void number_sets(const Nodes& nodes, bool is_late, bool counts = true) {
    for (const Node& node : nodes) {
      ++count_;
      if (node.kind == Kind::set && counts) note_set(node.text, is_late ? INT_MAX : count_);
      if (node.kind == Kind::action) {
        for (const std::string& name : variables_set_by(node.label))
          note_set(name, is_late ? INT_MAX : count_);
      }
      const bool may_rerun = node.kind == Kind::hook && (node.repeats || node.is(Trait::deferred));
      number_sets(node.body, is_late || is_deferred(node) || may_rerun,
                  counts && (!is_deferred(node) || stays(node)));
    }
  }

  void note_set(const std::string& name, int position) {
    last_set_[name] = std::max(last_set_[name], position);
  }

  static bool is_set_by(const Nodes& nodes, const Expr& value) {
    const auto set = variables_set_by(nodes);
    return std::ranges::any_of(variables_in(value),
                               [&](const std::string& name) { return set.contains(name); });
  }

  bool may_change(const Expr& value, int position) {
    return has_dice(value) || std::ranges::any_of(variables_in(value), [&](const std::string& name) {
             return last_set_[name] >= position;
           });
  }

  void keep(Node& node, std::string_view what, Nodes& out) {
    out.push_back(set_node(node.at, fmt::format("_{} {}", what, ++kept_), std::move(node.value)));
    node.value = variable(out.back().text);
  }

  // A label is only words. What else its markup does is done where the link stands.
  void keep_label(Nodes& label, int position, Nodes& out) {
    rewrite(label, [&](Node& node) -> Nodes {
      if (node.kind == Kind::hook || node.kind == Kind::included) {
        keep_label(node.body, position, out);
        return std::move(node.body);
      }
      if (node.kind == Kind::branch) return kept_branch(node, position, out);
      if (node.kind == Kind::print && node.is(Trait::may_act)) {
        out.push_back(node);
        out.back().is_silent = true;
      }
      if (node.kind == Kind::print && may_change(node.value, position)) keep(node, "label", out);
      if (node.kind == Kind::text || node.kind == Kind::print || node.kind == Kind::skipped)
        return only(std::move(node));
      const bool is_plain = node.kind == Kind::set || node.kind == Kind::error ||
                            node.kind == Kind::observe || node.kind == Kind::untranslated ||
                            node.kind == Kind::lost;
      out.push_back(is_plain ? std::move(node)
                             : untranslated(node.at, "a link's text holds a link or another such macro"));
      return {};
    });
  }

  Nodes kept_branch(Node& branch, int position, Nodes& out) {
    const bool is_unstable =
        std::ranges::any_of(branch.body, [&](const Node& arm) { return may_change(arm.value, position); });
    const std::string taken = is_unstable ? fmt::format("_label {}", ++kept_) : "";
    Nodes effects;
    for (Node& arm : branch.body) {
      Node& twin = effects.emplace_back(shell_of(arm));
      twin.is_fallback = true;
      keep_label(arm.body, position, twin.body);
      if (!is_unstable) continue;
      twin.body.push_back(set_node(arm.at, taken, number(std::ssize(effects))));
      arm.value = is_value(variable(taken), Integer{std::ssize(effects)});
    }
    if (std::ranges::any_of(effects, [](const Node& arm) { return !arm.body.empty(); }))
      out.push_back(branch_node(branch.at, std::move(effects)));
    return only(std::move(branch));
  }

  std::map<std::string, int> last_set_;
  int count_ = 0;
  int position_ = 0;
  int kept_ = 0;
};

}  // namespace

void fix_links(Nodes& body) { LinkFixer(body).fix(body); }

}  // namespace faden::twine
