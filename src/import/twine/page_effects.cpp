#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "import/twine/program.hpp"

// What changes the page after it has been shown. faden only ever adds text, so variables keep track of which
// hooks and links the page has.
namespace faden::twine {
namespace {

using Ids = std::set<int>;

bool has_target(const Node& node) { return node.kind >= Kind::click && node.kind <= Kind::hide; }
bool is_words(const std::string& target) { return target.starts_with('"'); }
bool fills(const Node& node) { return node.kind == Kind::replace || node.kind == Kind::append; }

// Makes a hook of each place where the words stand.
void mark_words(Nodes& nodes, const std::string& target) {
  const std::string words = target.substr(1);
  rewrite(nodes, [&](Node& node) {
    if (node.kind != Kind::hook || node.text != target) mark_words(node.body, target);
    Nodes out;
    for (std::size_t found = 0;
         node.kind == Kind::text && (found = node.text.find(words)) != std::string::npos;) {
      out.push_back(text_node(node.at, node.text.substr(0, found)));
      out.push_back({Kind::hook, node.at, target, {}, only(text_node(node.at, words))});
      node.text.erase(0, found + words.size());
    }
    out.push_back(std::move(node));
    return out;
  });
}

std::string words_of(const Nodes& nodes) {
  std::string words;
  for (const Node& node : nodes) {
    if (node.kind == Kind::text) words += node.text;
    if (node.kind == Kind::print) words += "…";
    if (node.kind == Kind::action) words += words_of(node.label);
    if (node.kind == Kind::branch) words += words_of(node.body.back().body);
    if (node.kind == Kind::hook || node.kind == Kind::included) words += words_of(node.body);
  }
  return words;
}

// Keeps what the nodes do and offer, and drops what they tell.
void unprint(Nodes& nodes) {
  std::erase_if(nodes, [](const Node& node) { return node.kind == Kind::text || node.kind == Kind::label; });
  for (Node& node : nodes) {
    node.is_silent = node.is_silent || node.kind == Kind::print;
    if (node.kind == Kind::action && node.trigger == Trigger::link) node.trigger = Trigger::button;
    if (!is_deferred(node)) unprint(node.body);
  }
}

struct Hook {
  const Node* node = nullptr;
  bool is_certain = false;  // it is on the page from the start
  bool is_cleared = false;  // something may replace what it holds
  bool is_hidable = false;
  bool is_rerun = false;
  bool is_clicked = false;
  bool is_needed_early = false;        // while the page is being made
  std::vector<const Node*> fillers{};  // what may replace its content
};

// Where a node runs.
struct Setting {
  Ids hooks{};
  bool is_certain = true;
  bool is_late = false;
  bool is_copied = false;  // so its actions must stand elsewhere, to be one choice each
};

class PageEffects {
 public:
  PageEffects(Nodes& page, const PageElements& elements) : page_(page), elements_(elements) {}

  Nodes lowered() {
    std::set<std::string> targets;
    each_node(page_, [&](const Node& node) {
      if (has_target(node)) targets.insert(node.text);
      counts_links_ = counts_links_ || node.value.op == Op::no_links;
    });
    for (const std::string& target : targets) {
      if (is_words(target) && target.size() > 1) mark_words(page_, target);
    }
    number_nodes(targets);
    // A hook may stand in what replaces another, so this is done until all is known.
    for (is_changed_ = true; std::exchange(is_changed_, false);) survey(page_, {});

    Nodes out = lower(page_, {});
    append(out, polled());
    append(out, std::move(hoisted_));
    const Expr has_links = any_link();
    each_node(out, [&](Node& node) {
      each_part(node.value, [&](Expr& part) {
        if (part.op == Op::no_links) part = negation(has_links);
      });
    });
    return out;
  }

 private:
  void number_nodes(const std::set<std::string>& targets) {
    int count = 0;
    each_node(page_, [&](Node& node) {
      if (node.kind == Kind::watch) watches_.push_back(&node);
      if (node.kind != Kind::hook) node.id = is_deferred(node) ? ++count : 0;
      for (const std::string_view name :
           node.kind == Kind::hook ? split(node.text, '\n') : std::vector<std::string_view>{}) {
        if (!targets.contains(std::string(name))) continue;
        if (node.id == 0) hooks_[node.id = ++count].node = &node;
        fitting_[std::string(name)].insert(node.id);
      }
    });
  }

  const Ids& hooks_for(const Node& node) { return fitting_[node.text]; }

  void note(bool& fact, bool holds) {
    is_changed_ = is_changed_ || (holds && !fact);
    fact = fact || holds;
  }

  void note_use(const Node& node, const Setting& context) {
    for (const int id : hooks_for(node)) {
      Hook& hook = hooks_.at(id);
      note(hook.is_cleared, node.kind == Kind::replace || node.kind == Kind::rerun);
      note(hook.is_cleared, node.kind == Kind::show && hook.node->is(Trait::deferred));
      note(hook.is_hidable, node.kind == Kind::show || node.kind == Kind::hide);
      note(hook.is_rerun, node.kind == Kind::rerun);
      note(hook.is_clicked, node.kind == Kind::click);
      note(hook.is_needed_early, node.kind != Kind::click && !context.is_late);
      if (node.kind == Kind::replace && std::ranges::count(hook.fillers, &node) == 0)
        hook.fillers.push_back(&node);
    }
  }

  Setting inside(const Node& node, Setting context) {
    if (node.kind == Kind::hook && node.id > 0) {
      context.hooks.insert(node.id);
      context.is_copied = context.is_copied || hooks_.at(node.id).is_rerun || node.is(Trait::deferred);
    }
    if (fills(node)) {
      context.hooks.clear();
      for (const int id : hooks_for(node)) {
        if (!node.is(Trait::removes)) context.hooks.insert(id);
        context.hooks.insert(around_[id].begin(), around_[id].end());
      }
    }
    const bool is_copied =
        node.kind == Kind::watch || ((node.kind == Kind::click || fills(node)) && hooks_for(node).size() > 1);
    context.is_copied = context.is_copied || is_copied;
    context.is_late =
        context.is_late || is_deferred(node) || node.is(Trait::late) || node.is(Trait::deferred);
    context.is_certain = context.is_certain && !node.is(Trait::deferred) &&
                         (node.kind == Kind::hook || node.kind == Kind::included);
    return context;
  }

  void survey(const Nodes& nodes, const Setting& context) {
    for (const Node& node : nodes) {
      if (node.id > 0) {
        Ids& known = around_[node.id];
        const std::size_t before = known.size();
        known.insert(context.hooks.begin(), context.hooks.end());
        is_changed_ = is_changed_ || known.size() > before;
        if (node.kind == Kind::hook) hooks_.at(node.id).is_certain = context.is_certain;
        if (node.kind == Kind::action || node.kind == Kind::click)
          is_hoisted_[node.id] = context.is_copied || counts_links_;
        if (node.kind == Kind::watch) contexts_[node.id] = context;
      }
      if (has_target(node)) note_use(node, context);
      if (node.kind == Kind::hook && node.id > 0) contexts_[node.id] = context;
      if (!node.body.empty()) survey(node.body, inside(node, context));
    }
  }

  static std::string name_of(std::string_view what, int id) {
    return fmt::format("_{}{} {}", what, what == "content" ? count_mark : flag_mark, id);
  }
  static Node flag_set(Spot at, std::string_view what, int id, Constant value) {
    return set_node(at, name_of(what, id), constant(std::move(value)));
  }

  bool may_vanish(int id) {
    const auto is_removed = [](const Node* filler) {
      return filler->is(Trait::removes) || is_words(filler->text);
    };
    if (hooks_.contains(id) && std::ranges::any_of(hooks_.at(id).fillers, is_removed)) return true;
    return std::ranges::any_of(around_[id], [&](int hook) { return hooks_.at(hook).is_cleared; });
  }

  bool is_always_there(int id) {
    return hooks_.at(id).is_certain && !hooks_.at(id).is_needed_early && !may_vanish(id);
  }
  Expr is_there(int id) { return is_always_there(id) ? constant(true) : variable(name_of("hook", id)); }

  Expr is_in_sight(const Ids& hooks) const {
    Expr all = constant(true);
    for (const int id : hooks) {
      if (hooks_.at(id).is_hidable)
        all = conjunction(std::move(all), negation(variable(name_of("hidden", id))));
    }
    return all;
  }

  Expr any_link() const {
    Expr any = constant(false);
    for (const Expr& offered : offers_) any = disjunction(std::move(any), offered);
    return any;
  }

  // Takes away the hooks and links that the hook holds.
  Nodes emptied(Spot at, int hook) {
    Nodes out;
    for (const auto& [id, around] : around_) {
      if (!around.contains(hook)) continue;
      if (hooks_.contains(id)) out.push_back(flag_set(at, "hook", id, false));
      if (const auto hoisted = is_hoisted_.find(id); hoisted != is_hoisted_.end())
        out.push_back(flag_set(at, hoisted->second ? "link" : "gone", id, !hoisted->second));
    }
    return out;
  }

  Nodes lower(const Nodes& nodes, const Setting& context) {
    Nodes out;
    for (const Node& node : nodes) append(out, lower_one(node, context));
    return out;
  }

  Nodes body_of(const Node& node, const Setting& context) {
    if (--nodes_left_ < 0 || std::ranges::count(lowering_, &node) > 0)
      return only(untranslated(node.at, "this part of the page is made again too often"));
    lowering_.push_back(&node);
    Nodes body = lower(node.body, inside(node, context));
    lowering_.pop_back();
    return body;
  }

  Nodes lower_one(const Node& node, const Setting& context) {
    if (has_target(node))
      return hooks_for(node).empty() || (node.is(Trait::awaits) && !context.is_late) ? without_target(node)
                                                                                     : changed(node, context);
    if (node.kind == Kind::hook) return hook(node, context);
    if (node.kind == Kind::action) return action(node, context);
    if (node.kind == Kind::watch) return only(with(Trait::late, flag_set(node.at, "watch", node.id, true)));
    Node result = shell_of(node);
    result.label = node.label;
    if (!node.body.empty()) result.body = body_of(node, context);
    if (node.kind == Kind::timer && context.is_copied && has_effects(result.body))
      return only(untranslated(node.at, "this timer may be started in several ways"));
    if (node.kind == Kind::timer && has_effects(result.body)) append(result.body, polled());
    return only(std::move(result));
  }

  // The watches' bodies, each for when its condition has come to hold. One may set off another.
  Nodes polled() {
    Nodes out;
    if (std::exchange(is_polling_, true)) return out;
    for (int round = 0; round < (watches_.size() > 1 && watches_.size() < 8 ? 2 : 1); ++round) {
      for (const Node* watch : watches_) {
        Nodes body = only(flag_set(watch->at, "watch", watch->id, false));
        append(body, body_of(*watch, contexts_.at(watch->id)));
        append(out, when(watch->at, conjunction(variable(name_of("watch", watch->id)), watch->value),
                         std::move(body)));
      }
    }
    is_polling_ = false;
    return out;
  }

  Nodes hook(const Node& node, const Setting& context) {
    const Spot at = node.at;
    const bool starts_hidden = node.is(Trait::hidden);
    const bool is_hidable = node.id > 0 && hooks_.at(node.id).is_hidable;
    Nodes out;
    const auto is_volatile = [&](std::string_view name) {
      return elements_.volatile_ones.contains(std::string(name));
    };
    if (steers(node.body) && std::ranges::any_of(split(node.text, '\n'), is_volatile))
      out.push_back(
          untranslated(at, "a script or the style sheet may hide or show the links in this element"));
    const bool is_doubtful = !out.empty();
    if (node.id > 0 && !is_always_there(node.id)) out.push_back(flag_set(at, "hook", node.id, true));
    if (is_hidable) out.push_back(flag_set(at, "hidden", node.id, starts_hidden));
    if (node.id > 0 && hooks_.at(node.id).is_clicked && hooks_.at(node.id).is_cleared)
      out.push_back(flag_set(at, "content", node.id, Integer{0}));
    if (node.is(Trait::deferred)) {
      if (is_hidable) out.push_back(flag_set(at, "ran", node.id, false));
      return out;
    }
    Nodes body = body_of(node, context);
    if (starts_hidden && !is_doubtful) is_hidable ? unprint(body) : silence(body);
    append(out, std::move(body));
    return out;
  }

  // The actions stand at the end of the page, if they cannot stand where they are shown.
  Nodes offered(const Node& node, Nodes actions) {
    const Spot at = node.at;
    const bool is_hoisted = is_hoisted_.at(node.id);
    const bool has_switch = is_hoisted || may_vanish(node.id) || actions.size() > 1;
    const Expr flag = variable(name_of(is_hoisted ? "link" : "gone", node.id));
    const Expr is_on = is_hoisted ? flag : negation(flag);
    for (Node& each : actions) {
      each.value =
          conjunction(conjunction(has_switch ? is_on : constant(true), is_in_sight(around_[node.id])),
                      std::move(each.value));
      offers_.push_back(each.value);
      if (!is_hoisted && actions.size() == 1) continue;
      if (!each.repeats && !always_jumps(each.body))
        prepend(each.body, only(set_node(at, flag.name, constant(!is_hoisted))));
      each.repeats = true;
      if (each.trigger == Trigger::link) each.trigger = Trigger::button;
    }
    Nodes out;
    if (has_switch && !is_hoisted) out.push_back(set_node(at, flag.name, constant(false)));
    append(is_hoisted ? hoisted_ : out, std::move(actions));
    return out;
  }

  Nodes clicked_body(const Node& node, const Setting& context) {
    const bool was_polling = std::exchange(is_polling_, false);
    std::vector<const Node*> around = std::exchange(lowering_, {});
    Nodes body = body_of(node, context);
    if (body.empty() || !body.back().is(Trait::own)) {
      append(body, polled());
    } else if (holds_any(node.body, {Kind::watch})) {
      prepend(body, only(untranslated(node.at, "a part of this link runs only after the next passage")));
    }
    lowering_ = std::move(around);
    is_polling_ = was_polling;
    return body;
  }

  Nodes action(const Node& node, const Setting& context) {
    Nodes out;
    if (is_hoisted_.at(node.id)) {
      out.push_back(flag_set(node.at, "link", node.id, true));
      if (node.trigger == Trigger::link) out.push_back({Kind::label, node.at, "", {}, {}, node.label});
      if (!made_.insert(node.id).second) return out;
    }
    Node result = shell_of(node);
    result.label = node.label;
    result.body = clicked_body(node, context);
    append(out, offered(node, only(std::move(result))));
    return out;
  }

  // Each hook that has words is a link, and a click on one uses up all.
  Nodes click(const Node& node, const Setting& context) {
    Nodes out;
    if (is_hoisted_.at(node.id)) {
      out.push_back(flag_set(node.at, "link", node.id, true));
      if (!made_.insert(node.id).second) return out;
    }
    const Nodes body = clicked_body(node, context);
    Nodes actions;
    for (const int id : hooks_for(node)) {
      const Hook& hook = hooks_.at(id);
      Node& each = actions.emplace_back(action_node(node.at, {}, body, Trigger::button));
      each.repeats = node.repeats;
      each.value = conjunction(conjunction(is_there(id), is_in_sight({id})), is_in_sight(around_[id]));
      const Expr content = hook.is_cleared ? variable(name_of("content", id)) : number(0);
      for (Integer index = 0; index <= std::ssize(hook.fillers); ++index) {
        const bool is_page = index == 0 && hook.node->text.starts_with("?page\n");
        const std::string words =
            is_page ? "Continue" : words_of((index == 0 ? hook.node : hook.fillers[index - 1])->body);
        append(each.label, when(node.at, is_value(content, index), only(text_node(node.at, excerpt(words)))));
        if (words.empty())
          each.value = conjunction(std::move(each.value), negation(is_value(content, index)));
      }
    }
    append(out, offered(node, std::move(actions)));
    return out;
  }

  Nodes filled(const Node& node, int id, const Setting& context, bool runs_body) {
    const Hook& hook = hooks_.at(id);
    Nodes out = node.kind == Kind::append ? Nodes{} : emptied(node.at, id);
    if (hook.is_hidable && !node.is(Trait::awaits))
      append(out, when(node.at, variable(name_of("hidden", id)), doubt(node)));
    if (node.kind == Kind::replace && (node.is(Trait::removes) || is_words(node.text)))
      out.push_back(flag_set(node.at, "hook", id, false));
    if (hook.is_clicked && node.kind != Kind::append) {
      const auto place = std::ranges::find(hook.fillers, &node) - hook.fillers.begin();
      out.push_back(flag_set(node.at, "content", id, Integer{node.kind == Kind::rerun ? 0 : place + 1}));
    }
    if (node.kind == Kind::rerun) append(out, body_of(*hook.node, late(contexts_.at(id))));
    if (node.kind != Kind::rerun && runs_body) append(out, body_of(node, context));
    // A hook that has not been shown yet does not run again either.
    if (node.kind == Kind::rerun && hook.node->is(Trait::deferred))
      return when(node.at, variable(name_of("ran", id)), std::move(out));
    return out;
  }

  static Setting late(Setting context) {
    context.is_late = true;
    return context;
  }

  Nodes shown_or_hidden(const Node& node, int id, const Setting& context) {
    const Spot at = node.at;
    const Node& hook = *hooks_.at(id).node;
    Nodes hides = only(flag_set(at, "hidden", id, true));
    if (node.kind == Kind::hide && !node.is(Trait::toggles)) return hides;
    Nodes shows = only(flag_set(at, "hidden", id, false));
    shows.push_back(text_node(at, words_of(hook.body)));
    shows = when(at, variable(name_of("hidden", id)), std::move(shows),
                 node.kind == Kind::hide ? hides : Nodes{});
    if (!hook.is(Trait::deferred)) return shows;
    // Until then it is an empty hook, and what has been put into it gives way to its own body.
    Nodes first = context.hooks.contains(id) ? doubt(node) : emptied(at, id);
    append(first, {flag_set(at, "ran", id, true), flag_set(at, "hidden", id, false)});
    if (!context.hooks.contains(id)) append(first, body_of(hook, contexts_.at(id)));
    return when(at, variable(name_of("ran", id)), std::move(shows), std::move(first));
  }

  Nodes changed(const Node& node, const Setting& context) {
    constexpr std::size_t most_hooks = 16;
    const Ids& ids = hooks_for(node);
    const auto is_guarded = [&](int id) { return hooks_.at(id).node->is(Trait::guarded); };
    if (ids.size() > most_hooks || (node.kind == Kind::show && std::ranges::any_of(ids, is_guarded)))
      return doubt(node);
    if (node.kind == Kind::click) return click(node, context);
    // A format that awaits the page runs the body once for all that fit.
    const bool runs_once = node.is(Trait::awaits) && fills(node) && ids.size() > 1;
    Nodes out;
    Expr any = constant(false);
    for (const int id : ids) any = disjunction(std::move(any), is_there(id));
    for (const int id : ids) {
      const bool toggles = node.kind == Kind::show || node.kind == Kind::hide;
      append(out, when(node.at, is_there(id),
                       toggles ? shown_or_hidden(node, id, context) : filled(node, id, context, !runs_once)));
    }
    if (runs_once) append(out, body_of(node, context));
    return runs_once || !node.label.empty() ? when(node.at, std::move(any), std::move(out), node.label) : out;
  }

  static Nodes doubt(const Node& node) {
    const std::string target = excerpt(node.text.substr(is_words(node.text) ? 1 : 0));
    return only(
        untranslated(node.at, fmt::format("what {} '{}' does depends on what the page shows",
                                          node.kind == Kind::click ? "a click on" : "changing", target)));
  }

  Nodes without_target(const Node& node) {
    const bool is_named =
        node.text.starts_with('?') || node.text.starts_with('#') || node.text.starts_with('.');
    const auto users = elements_.passages_with.find(node.text);
    const int count = users != elements_.passages_with.end() ? users->second : 0;
    // While a page is being made, the one before it is still there.
    const bool is_surely_absent = node.is(Trait::awaits) ? count == 1 : is_named;
    if (is_surely_absent) return node.label;
    const bool may_take_links =
        node.kind != Kind::click && node.kind != Kind::append && !is_named && !is_words(node.text);
    return has_effects(node.body) || may_take_links ? doubt(node) : Nodes{};
  }

  Nodes& page_;
  const PageElements& elements_;
  std::map<int, Hook> hooks_;           // those that are targets
  std::map<std::string, Ids> fitting_;  // by target
  std::map<int, Ids> around_;           // the hooks that may hold a hook or an action
  std::map<int, Setting> contexts_;
  std::map<int, bool> is_hoisted_;  // of each action and click
  std::vector<const Node*> watches_;
  std::vector<const Node*> lowering_;
  Ids made_;
  Nodes hoisted_;
  std::vector<Expr> offers_;
  int nodes_left_ = 200'000;
  bool counts_links_ = false;
  bool is_changed_ = false;
  bool is_polling_ = false;
};

}  // namespace

void lower_page_effects(Nodes& body, const PageElements& elements) {
  body = PageEffects(body, elements).lowered();
  if (holds_any(body, {Kind::timer, Kind::stop})) lower_timers(body);
}

}  // namespace faden::twine
