#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "import/twine/program.hpp"

// A timer that changes something becomes the choice "Wait", since the player may act before the time is up.
// Where there are several, each counts down to its turn, and the next to come is on offer.
namespace faden::twine {
namespace {

bool is_idle(const Node& timer) { return !has_effects(timer.body); }

bool always_stops(const Nodes& nodes) {
  return std::ranges::any_of(nodes, [](const Node& node) {
    return node.kind == Kind::stop || (node.kind == Kind::included && always_stops(node.body));
  });
}

// One more than the ticks that are left, or 0 while the timer does not run.
std::string due_name(int id) { return fmt::format("_timer{} {}", count_mark, id); }
Expr is_running(int id) { return binary(Op::greater, variable(due_name(id)), number(0)); }

class TimerLowering {
 public:
  explicit TimerLowering(Nodes& page) : page_(page) {}

  void lower() {
    inline_idle_timers(page_);
    each_node(page_, [&](Node& node) {
      if (node.kind != Kind::timer) return;
      node.id = ++count_;
      const auto* delay = literal<Integer>(node.value);
      are_timed_ = are_timed_ && delay != nullptr && *delay >= 0;
      if (are_timed_) tick_ = std::gcd(tick_, *delay);
    });
    lower(page_, 0, false);
  }

 private:
  // A timer that only tells something does so at once.
  static void inline_idle_timers(Nodes& nodes) {
    rewrite(nodes, [](Node& node) {
      inline_idle_timers(node.body);
      if (node.kind != Kind::timer || !is_idle(node)) return only(std::move(node));
      each_node(node.body, [](Node& inner) {
        if (inner.kind == Kind::stop) inner = text_node(inner.at, "");
      });
      return std::move(node.body);
    });
  }

  void lower(Nodes& nodes, int around, bool is_clicked) {
    rewrite(nodes, [&](Node& node) -> Nodes {
      if (node.kind == Kind::stop)
        return around == 0 ? Nodes{} : only(set_node(node.at, due_name(around), number(0)));
      if (node.kind == Kind::timer) return as_action(node, is_clicked);
      lower(node.body, around, is_clicked || node.kind == Kind::action);
      return only(std::move(node));
    });
  }

  Nodes as_action(Node& timer, bool is_clicked) {
    const Spot at = timer.at;
    const int id = timer.id;
    const bool repeats = timer.repeats && !always_stops(timer.body);
    const bool is_simple = count_ == 1 && !repeats;
    lower(timer.body, is_simple ? 0 : id, false);
    Node wait = button_node(at, "Wait", std::move(timer.body));
    if (is_simple) return only(std::move(wait));

    const bool is_counted = count_ > 1 && are_timed_;
    const Expr due =
        number(1 + (is_counted ? *literal<Integer>(timer.value) / std::max(tick_, Integer{1}) : 0));
    Nodes out;
    Nodes passing;
    wait.value = is_running(id);
    for (int other = 1; other <= count_; ++other) {
      if (other == id) continue;
      const Expr own = variable(due_name(id));
      const Expr others = variable(due_name(other));
      const Expr comes_first = binary(other < id ? Op::less : Op::at_most, own, others);
      wait.value = conjunction(std::move(wait.value), disjunction(negation(is_running(other)), comes_first));
      const Expr left =
          binary(Op::maximum, binary(Op::add, binary(Op::subtract, others, own), number(1)), number(1));
      append(passing, when(at, is_running(other), only(set_node(at, due_name(other), left))));
      if (is_clicked || !are_timed_)
        append(out, when(at, is_running(other),
                         only(untranslated(at, "it is not known which of two timers is due first"))));
    }
    passing.push_back(set_node(at, due_name(id), repeats ? due : number(0)));
    prepend(wait.body, std::move(passing));
    wait.repeats = true;
    out.push_back(set_node(at, due_name(id), due));
    out.push_back(std::move(wait));
    return out;
  }

  Nodes& page_;
  int count_ = 0;
  bool are_timed_ = true;
  Integer tick_ = 0;
};

}  // namespace

void lower_timers(Nodes& body) {
  constexpr int most_timers = 24;
  int count = 0;
  each_node(body, [&](Node& node) {
    if (node.kind == Kind::timer && !is_idle(node) && ++count > most_timers)
      node = untranslated(node.at, fmt::format("this passage has more than {} timers", most_timers));
  });
  TimerLowering(body).lower();
}

}  // namespace faden::twine
