#include <algorithm>

#include "import/twine/operators.hpp"
#include "import/twine/program.hpp"

// A passage that leads back to the previous one, as an inventory does, is a shared scene. Links to it become
// calls, so that no variable has to keep where the player came from.
namespace faden::twine {
namespace {

using Callers = std::set<std::string>;

bool reads_previous(const Expr& expr) { return variables_in(expr).contains(previous_passage); }

Expr coming_from(Expr expr, const std::string& caller) {
  each_part(expr, [&](Expr& part) {
    if (part.op == Op::variable && part.name == previous_passage) part = constant(caller);
  });
  return folded(std::move(expr));
}

class CallMaker {
 public:
  CallMaker(const Program& program, const Rules& rules) : rules_(rules) {
    for (const Place& place : program.places) {
      each_node(place.body, [&](const Node& node) {
        if (reads_previous(node.value)) scenes_[place.name];
      });
    }
    for (const Place& place : program.places) {
      each_node(place.body, [&](const Node& node) {
        if (enters_scene(node, place)) scenes_.at(*target_of(node)).insert(place.name);
      });
    }
    is_exact_ = !scenes_.empty() && !scenes_.contains(program.places[program.start].name);
  }

  // Whether calls have done all that the story did with the previous passage, so far.
  bool is_exact() const { return is_exact_; }

  void make_calls(Nodes& nodes, const Place& place, bool is_in_choice) {
    for (Node& node : nodes) {
      if (reads_previous(node.value))
        resolve(node, scenes_.at(place.name), is_in_choice);
      else if (node.kind == Kind::jump)
        call(node, place, is_in_choice);
      make_calls(node.label, place, false);
      make_calls(node.body, place,
                 node.kind == Kind::action || (is_in_choice && node.kind != Kind::included));
    }
  }

 private:
  bool enters_scene(const Node& node, const Place& from) const {
    const std::string* target = node.kind == Kind::jump ? target_of(node) : nullptr;
    return target != nullptr && scenes_.contains(*target) &&
           (*target != from.name || !rules_.previous_is_another);
  }

  // A scene that another returns to would have that as its previous passage.
  void call(Node& jump, const Place& from, bool is_in_choice) {
    if (target_of(jump) == nullptr) is_exact_ = false;
    if (!enters_scene(jump, from)) return;
    is_exact_ = is_exact_ && is_in_choice && !scenes_.contains(from.name);
    if (scenes_.at(*target_of(jump)).size() > 1) jump.make(Trait::calls);
  }

  // What reads the previous passage must lead there, or be the same for all callers.
  void resolve(Node& node, const Callers& callers, bool is_in_choice) {
    Expr each{Op::either};
    bool leads_back = node.kind == Kind::jump && is_in_choice && !node.is_fallback;
    for (const std::string& caller : callers) {
      each.args.push_back(coming_from(node.value, caller));
      leads_back = leads_back && is_literal(each.args.back(), caller);
    }
    const bool is_same = std::ranges::all_of(each.args, [&](const Expr& one) { return one == each.args[0]; });
    is_exact_ = is_exact_ && !callers.empty() && (node.kind == Kind::jump ? leads_back : is_same);
    if (!is_exact_) return;
    if (!is_same) node.make(Trait::returns);
    node.value = is_same ? each.args[0] : each;
  }

  const Rules& rules_;
  std::map<std::string, Callers> scenes_;
  bool is_exact_ = false;
};

}  // namespace

void make_calls(Program& program, const Rules& rules) {
  CallMaker maker(program, rules);
  if (!maker.is_exact()) return;
  std::vector<Place> places = program.places;
  for (Place& place : places) maker.make_calls(place.body, place, false);
  if (maker.is_exact()) program.places = std::move(places);
}

}  // namespace faden::twine
