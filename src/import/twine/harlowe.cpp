#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "import/twine/expression.hpp"
#include "import/twine/harlowe_macros.hpp"
#include "import/twine/tokens.hpp"

namespace faden::twine {
namespace {

// The nodes of a passage or hook so far, and what an (else:) in it would follow.
struct Sequence {
  Nodes nodes;
  std::optional<std::size_t> branch;
  std::string none_shown;  // the variable that stands for the earlier arms, once something has come between
};

bool is_blank_text(const Node& node) { return node.kind == Kind::text && trim(node.text).empty(); }

// An (else:) may follow its (if:) at a distance. Then a variable carries the outcome over what is between.
void bridge_gap(Sequence& out, int depth) {
  const Spot at = out.nodes[*out.branch].at;
  const bool is_first_gap = out.none_shown.empty();
  out.none_shown = fmt::format("_none shown {} {}", at.passage, depth);
  for (Node& arm : out.nodes[*out.branch].body) {
    arm.body.insert(arm.body.begin(), set_node(arm.at, out.none_shown, constant(false)));
  }
  if (is_first_gap) {
    out.nodes.insert(out.nodes.begin() + static_cast<std::ptrdiff_t>(*out.branch),
                     set_node(at, out.none_shown, constant(true)));
  }
  out.branch = out.nodes.size();
  out.nodes.push_back(branch_node(at, {}));
}

Node arm_of(HarloweMacro macro, Nodes body) {
  Expr condition = macro.name == "else" ? constant(true) : std::move(macro.args.front());
  if (macro.name == "unless") condition = unary(Op::logical_not, std::move(condition));
  return {Kind::arm, macro.at, excerpt(macro.written), std::move(condition), std::move(body)};
}

void add_conditional(Sequence& out, HarloweMacro macro, Nodes body, int depth) {
  const bool is_last = macro.name == "else";
  const bool follows = is_last || macro.name == "elseif";
  Node arm = arm_of(std::move(macro), std::move(body));
  if (follows && !out.branch) {
    out.nodes.push_back(untranslated(arm.at, fmt::format("{} follows no (if:)", arm.text)));
  }
  if (!follows || !out.branch) {
    out.branch = out.nodes.size();
    out.none_shown.clear();
    out.nodes.push_back(branch_node(arm.at, {}));
  } else if (!std::all_of(out.nodes.begin() + static_cast<std::ptrdiff_t>(*out.branch) + 1, out.nodes.end(),
                          is_blank_text)) {
    bridge_gap(out, depth);
  } else {
    out.nodes.resize(*out.branch + 1);
  }
  if (!out.none_shown.empty())
    arm.value = binary(Op::logical_and, variable(out.none_shown), std::move(arm.value));
  out.nodes[*out.branch].body.push_back(std::move(arm));
  if (is_last) out.branch.reset();
}

class HarloweReader {
 public:
  explicit HarloweReader(Scanner& in) : in_(in), passage_joins_lines_(in.joins_lines) {}

  Nodes sequence(bool is_hook) {
    Sequence out;
    while (!in_.done() && !(is_hook && in_.sees("]"))) piece(out);
    return std::move(out.nodes);
  }

 private:
  void piece(Sequence& out) {
    const bool may_be_code = std::string_view("([|$_`{}").find(in_.rest().front()) != std::string_view::npos;
    if (may_be_code && (verbatim(out.nodes) || collapsing() || element(out))) return;
    read_prose(in_, out.nodes);
  }

  bool verbatim(Nodes& out) {
    const Spot at = in_.spot();
    const std::string_view fence = in_.rest().substr(0, in_.rest().substr(0, 8).find_first_not_of('`'));
    const auto text = fence.empty() ? std::nullopt : in_.take_enclosed(fence, fence);
    if (text) add_text(out, at, printable(*text));
    return text.has_value();
  }

  // Inside braces, line breaks do not count.
  bool collapsing() {
    if (braces_ > 0 && in_.take("}")) {
      --braces_;
    } else if (const std::size_t start = in_.at; in_.take_enclosed("{", "}")) {
      in_.at = start + 1;
      ++braces_;
    } else {
      return false;
    }
    in_.joins_lines = passage_joins_lines_ || braces_ > 0;
    return true;
  }

  // Any changers, and the link, hook or command that they are attached to.
  bool element(Sequence& out) {
    std::vector<HarloweMacro> changers;
    std::optional<Nodes> body;
    const std::size_t start = in_.at;
    std::size_t end = start;
    while (!(body = link()) && !(body = hook(changers))) {
      auto macro = take_harlowe_macro(in_);
      if (!macro) macro = variable_as_changer(changers.empty());
      if (!macro || changers.size() > max_markup_depth) {
        in_.at = end;
        break;
      }
      if (!is_changer(*macro)) {
        body = harlowe_command(in_, *std::move(macro));
        break;
      }
      changers.push_back(*std::move(macro));
      end = in_.at;
      in_.at = std::min(in_.text.find_first_not_of(" \t\n+", in_.at), in_.text.size());
    }
    if (in_.at == start) return false;
    attach(out, std::move(changers), std::move(body).value_or(Nodes{}));
    return true;
  }

  void attach(Sequence& out, std::vector<HarloweMacro> changers, Nodes body) {
    // A condition hides a link, whichever of the two is written first.
    std::ranges::stable_partition(changers, is_conditional);
    std::erase_if(changers, [](const HarloweMacro& changer) { return is_harlowe_style(changer.name); });
    const int depth = in_.depth;
    for (; !changers.empty() && in_.descend(); changers.pop_back()) {
      HarloweMacro& changer = changers.back();
      if (!is_conditional(changer)) {
        body = changed_hook(in_, std::move(changer), std::move(body));
      } else if (changers.size() > 1) {
        const Spot at = changer.at;
        body = {branch_node(at, {arm_of(std::move(changer), std::move(body))})};
      } else {
        add_conditional(out, std::move(changer), std::exchange(body, {}), depth);
      }
    }
    in_.depth = depth;
    append(out.nodes, std::move(body));
  }

  // Before a hook, a variable acts as its condition. Elsewhere it is printed.
  std::optional<HarloweMacro> variable_as_changer(bool may_print) {
    const std::string_view name = in_.rest().substr(0, variable_length(in_.rest()));
    const std::string_view after = in_.rest().substr(name.size());
    const bool has_hook = after.starts_with('[') && !after.starts_with("[[");
    if (name.empty() || (!has_hook && !after.starts_with("[[[") && !may_print)) return std::nullopt;
    HarloweMacro macro{in_.spot(),
                       has_hook || after.starts_with("[[[") ? "if" : "print",
                       {variable(std::string(name))},
                       name};
    in_.at += name.size();
    return macro;
  }

  std::optional<Nodes> link() {
    if (!in_.sees("[[") || in_.sees("[[[")) return std::nullopt;
    const std::string_view rest = in_.rest().substr(2, 4000);
    const std::size_t end = rest.find(']');
    if (end == 0 || end == std::string_view::npos || !rest.substr(end).starts_with("]]")) return std::nullopt;
    const Spot at = in_.spot();
    const std::string_view inside = rest.substr(0, end);
    in_.at += end + 4;

    std::string_view label = inside;
    std::string_view target = inside;
    const auto end_of_last = [&](std::string_view separator) {
      const std::size_t found = inside.rfind(separator);
      return found == std::string_view::npos ? 0 : found + separator.size();
    };
    if (const std::size_t cut = std::max(end_of_last("->"), end_of_last("|")); cut > 0) {
      label = inside.substr(0, cut - (inside[cut - 1] == '|' ? 1 : 2));
      target = inside.substr(cut);
    } else if (const std::size_t arrow = inside.find("<-"); arrow != std::string_view::npos) {
      target = inside.substr(0, arrow);
      label = inside.substr(arrow + 2);
    }
    return Nodes{link_node(at, read_string(in_, at, label), {}, target_value(at, target), inside)};
  }

  // A target that names no passage is read as markup.
  Expr target_value(Spot at, std::string_view target) const {
    Expr name = constant(std::string(target));
    if (in_.passages->contains(target)) return name;
    const Nodes parts = read_string(in_, at, target);
    if (std::ranges::all_of(parts, [](const Node& part) { return part.kind == Kind::text; })) return name;
    Expr joined = constant("");
    for (const Node& part : parts) {
      if ((part.kind != Kind::text && part.kind != Kind::print) || parts.size() > 8) return {Op::unknown};
      joined = binary(Op::add, std::move(joined), part.kind == Kind::text ? constant(part.text) : part.value);
    }
    return joined;
  }

  // Takes "|name>" or "<name|", or the same with a round bracket, which hides the hook.
  std::string take_hook_tag(std::string_view openers, std::string_view closers, bool& hidden) {
    const std::string_view rest = in_.rest();
    if (rest.empty() || openers.find(rest.front()) == std::string_view::npos) return "";
    const std::size_t end = 1 + name_length(rest.substr(1));
    if (end == 1 || end >= rest.size() || closers.find(rest[end]) == std::string_view::npos) return "";
    hidden = rest.front() == '(' || rest[end] == ')';
    in_.at += end + 1;
    return "?" + harlowe_name(rest.substr(1, end - 1));
  }

  std::optional<Nodes> hook(std::vector<HarloweMacro>& changers) {
    const Spot at = in_.spot();
    const std::size_t start = in_.at;
    bool hidden = false;
    std::string name = take_hook_tag("|", ">)", hidden);
    if (!in_.take("[")) {
      in_.at = start;
      return std::nullopt;
    }
    const bool is_open_ended = in_.sees("=");
    while (in_.take("=")) continue;
    Nodes body = in_.descend() ? sequence(!is_open_ended || in_.depth > 1) : Nodes{};
    --in_.depth;
    if (!is_open_ended && !in_.take("]")) {
      body.insert(body.begin(),
                  changers.empty() ? text_node(at, "[") : untranslated(at, "this hook is never closed"));
      return body;
    }
    if (name.empty()) name = take_hook_tag("<(", "|", hidden);
    if (name.empty()) return body;
    if (hidden && has_effects(body))
      body.insert(body.begin(), untranslated(at, fmt::format("the hook {} is hidden at first", name)));
    return Nodes{{Kind::hook, at, name, {}, std::move(body)}};
  }

  Scanner& in_;
  bool passage_joins_lines_;
  int braces_ = 0;
};

}  // namespace

Nodes read_harlowe(Scanner& in) {
  return in.depth > max_markup_depth && !in.descend() ? Nodes{} : HarloweReader(in).sequence(false);
}

}  // namespace faden::twine
