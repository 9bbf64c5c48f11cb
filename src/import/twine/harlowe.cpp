#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "import/twine/harlowe_conditions.hpp"
#include "import/twine/harlowe_names.hpp"
#include "import/twine/operators.hpp"

namespace faden::twine {
namespace {

using Pieces = std::vector<HarlowePiece>;

Nodes& plain_end(Pieces& out) {
  if (out.empty() || out.back().condition || out.back().tells_if_shown) out.emplace_back();
  return out.back().nodes;
}

// These run, and so cannot be hidden by a changer before them.
bool acts_regardless(const HarloweMacro& command) {
  static const std::set<std::string_view> names{"goto", "redirect", "undo", "restart", "reload",
                                                "stop", "show",     "hide", "rerun"};
  return names.contains(command.name);
}

class HarloweReader {
 public:
  explicit HarloweReader(Scanner& in) : in_(in), passage_joins_lines_(in.joins_lines) {}

  Nodes sequence(bool is_hook) {
    Pieces out;
    while (!in_.done() && !(is_hook && in_.sees("]"))) piece(out);
    Nodes nodes = joined_pieces(in_, std::move(out));
    close_elements(nodes);
    return nodes;
  }

 private:
  void piece(Pieces& out) {
    const bool may_be_code = std::string_view("([|$_`{}").find(in_.rest().front()) != std::string_view::npos;
    if (may_be_code && (verbatim(plain_end(out)) || collapsing() || element(out))) return;
    read_prose(in_, plain_end(out));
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

  void skip_blanks() { in_.at = std::min(in_.text.find_first_not_of(" \t\n", in_.at), in_.text.size()); }

  // A link, a hook or a macro, with the changers before it.
  bool element(Pieces& out) {
    auto nodes = link();
    if (!nodes) nodes = hook(false);
    if (nodes) {
      append(plain_end(out), *std::move(nodes));
      return true;
    }
    const auto macro = take_harlowe_macro(in_);
    if (!macro) return false;
    if (is_changer(*macro) || (macro->is_variable() && begins_changers())) {
      changed(out, *macro);
    } else if (gives_value(*macro)) {
      value(out, *macro);
    } else {
      append(plain_end(out), harlowe_command(in_, *macro));
    }
    return true;
  }

  // Takes the changers that are added with "+".
  std::vector<HarloweMacro> more_changers() {
    std::vector<HarloweMacro> changers;
    for (std::size_t end = in_.at; changers.size() < max_markup_depth; end = in_.at) {
      skip_blanks();
      const bool adds = in_.take("+");
      skip_blanks();
      auto next = adds ? take_harlowe_macro(in_) : std::nullopt;
      if (!next || (!is_changer(*next) && !next->is_variable())) {
        in_.at = end;
        break;
      }
      changers.push_back(*std::move(next));
    }
    return changers;
  }

  // Whether the variable just taken holds a style, as in "$loud + (box:)[…]", and is not a number in a sum.
  bool begins_changers() {
    const std::size_t start = in_.at;
    const bool adds = !more_changers().empty();
    skip_blanks();
    const bool has_hook = in_.sees("[") || in_.sees("|");
    in_.at = start;
    return adds && has_hook;
  }

  // Before a hook, false hides it. Any other value is printed.
  void value(Pieces& out, const HarloweMacro& macro) {
    HarloweArgument given = value_of_macro(in_, macro);
    const std::size_t end = in_.at;
    skip_blanks();
    auto body = sees_link() ? std::nullopt : hook(false);
    if (!body) in_.at = end;
    Nodes shows = macro.may_act ? only(untranslated(macro.at, fmt::format("the macro {} is not translated",
                                                                          excerpt(macro.written))))
                                : Nodes{};
    if (body && has_dice(given.value)) {
      shows.push_back(set_node(macro.at, "_drawn value", std::move(given.value)));
      given.value = variable(shows.back().text);
    }
    append(shows, printed_bare(in_, macro.at, given.value));
    append(plain_end(out), checked(macro.at, given.checks, std::move(shows)));
    if (!body) return;
    // Only those values tell a later (else:) anything.
    given.checks.push_back(needs_kind(given.value, {"truth", "style"}, ""));
    for (Check& check : given.checks) check.message.clear();
    HarloweMacro condition{macro.at,
                           "if",
                           macro.written,
                           {{.value = negation(is_value(given.value, false)), .checks = given.checks}}};
    out.push_back({*std::move(body), std::move(condition), true, true});
  }

  void changed(Pieces& out, const HarloweMacro& first) {
    std::vector<HarloweMacro> changers = more_changers();
    changers.insert(changers.begin(), first);
    const std::size_t end = in_.at;
    skip_blanks();
    if (auto nodes = link()) {
      attach(out, changers, *std::move(nodes), false);
      return;
    }
    if (auto nodes = hook(true)) {
      attach(out, changers, *std::move(nodes), true);
      return;
    }
    const auto next = take_harlowe_macro(in_);
    const bool is_command = next && !is_changer(*next) && !gives_value(*next);
    const bool sets = is_command && (next->name == "set" || next->name == "put" || next->name == "move");
    if (is_command && !sets) {
      if (acts_regardless(*next)) changers.clear();
      attach(out, changers, harlowe_command(in_, *next), false);
      return;
    }
    // What follows is used up with the error, though a (set:) has done its work by then.
    if (!next) in_.at = end;
    const std::string_view why =
        next && is_changer(*next) ? "needs a + before the next changer" : "is attached to no hook";
    plain_end(out).push_back({Kind::error, first.at, fmt::format("{} {}", excerpt(first.written), why)});
    if (sets) append(plain_end(out), harlowe_command(in_, *next));
  }

  void attach(Pieces& out, std::vector<HarloweMacro>& changers, Nodes body, bool is_hook) {
    const bool tells = is_hook && std::ranges::all_of(changers, counts_as_shown);
    HarlowePiece piece{.tells_if_shown = tells,
                       .tells_if_hidden = is_hook && is_conditional(changers.front())};
    if (is_hook && std::ranges::any_of(changers, is_conditional) && body.size() == 1)
      body.front().make(Trait::guarded);
    // A condition hides a link, whichever of the two is written first.
    std::ranges::stable_partition(changers, is_conditional);
    const int depth = in_.depth;
    for (; !changers.empty() && in_.descend(); changers.pop_back()) {
      if (!is_conditional(changers.back())) {
        body = changed_hook(in_, changers.back(), std::move(body));
      } else if (changers.size() > 1) {
        Pieces inner;
        inner.push_back({std::move(body), changers.back()});
        body = joined_pieces(in_, std::move(inner));
      } else {
        piece.condition = changers.back();
      }
    }
    in_.depth = depth;
    piece.nodes = std::move(body);
    out.push_back(std::move(piece));
  }

  bool sees_link() const {
    if (!in_.sees("[[") || in_.sees("[[[")) return false;
    const std::string_view rest = in_.rest().substr(2, 4000);
    const std::size_t end = rest.find(']');
    return end > 0 && end != std::string_view::npos && rest.substr(end).starts_with("]]");
  }

  std::optional<Nodes> link() {
    if (!sees_link()) return std::nullopt;
    const std::string_view rest = in_.rest().substr(2);
    const std::size_t end = rest.find(']');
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
    // A passage's name is shown as it is.
    const bool is_name = label == target && in_.context.passages.contains(target);
    Nodes words = is_name ? only(text_node(at, printable(label))) : read_string(in_, at, label);
    return only(link_node(at, std::move(words), {}, target_value(at, target), inside));
  }

  // A target that names no passage is read as markup.
  Expr target_value(Spot at, std::string_view target) const {
    Expr name = constant(std::string(target));
    if (in_.context.passages.contains(target)) return name;
    Nodes parts = read_string(in_, at, target);
    for (Node& part : parts) {
      if (part.kind == Kind::branch && part.body.front().is(Trait::check) &&
          part.body.back().body.size() == 1)
        part = Node(part.body.back().body.front());
    }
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
    std::size_t end = 1;
    while (end < rest.size() && (rest[end] == '-' || static_cast<unsigned char>(rest[end]) >= 0x80 ||
                                 name_length(rest.substr(end, 1)) > 0))
      ++end;
    if (end == 1 || end >= rest.size() || closers.find(rest[end]) == std::string_view::npos) return "";
    hidden = rest.front() == '(' || rest[end] == ')';
    in_.at += end + 1;
    return "?" + harlowe_name(rest.substr(1, end - 1));
  }

  std::optional<Nodes> hook(bool has_changer) {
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
      prepend(body, only(has_changer ? untranslated(at, "this hook is never closed") : text_node(at, "[")));
      return body;
    }
    if (name.empty()) name = take_hook_tag("<(", "|", hidden);
    Node result = with(Trait::scope, {Kind::hook, at, name, {}, std::move(body)});
    return only(hidden ? with(Trait::deferred, std::move(result)) : std::move(result));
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
