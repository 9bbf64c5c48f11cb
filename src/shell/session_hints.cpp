#include "shell/session.hpp"
#include "words/phrase.hpp"

namespace faden {

void Session::give_hint(Reply& reply) {
  if (outcome_of(*world_, state()) == Outcome::win) {
    say(reply, Message::ending_win);
    return;
  }
  if (nudged_) {
    reveal_move(*nudged_, reply);
    return;
  }
  const Hint hint = options_.hint ? options_.hint(game()) : Hint{};
  switch (hint.kind) {
    case Hint::Kind::unknown: say(reply, Message::hint_unknown); break;
    case Hint::Kind::no_win: say(reply, Message::hint_no_win); break;
    case Hint::Kind::pending: awaits_hint_ = true; break;
    case Hint::Kind::lost:
      say(reply, Message::hint_lost);
      offered_undo_ = hint.undo_steps;
      say(reply, offered_undo_ > 0 ? Message::hint_undo : Message::hint_restart, {{"count", offered_undo_}});
      break;
    case Hint::Kind::move:
      nudged_ = hint;
      nudge(hint, reply);
      break;
  }
}

void Session::nudge(const Hint& hint, Reply& reply) const {
  const bool elsewhere =
      hint.where && *hint.where != shown_place(*world_, state()) &&
      (world_->places[*hint.where].has_title || world_->places[*hint.where].kind != PlaceKind::passage);
  if (hint.about != Noun::none) say(reply, Message::hint_about, {{"item", hint.about}});
  if (elsewhere)
    say(reply, Message::hint_where, {{"place", narrator_.line(state(), world_->places[*hint.where].title)}});
  if (hint.about == Noun::none && !elsewhere) say(reply, Message::hint_here);
  say(reply, Message::hint_again);
}

void Session::reveal_move(const Hint& hint, Reply& reply) const {
  std::string line = Phraser(*world_).phrase(state(), hint.action);
  if (line.empty()) {
    say(reply, Message::hint_unknown);
    return;
  }
  if (hint.action.kind == Action::Kind::choice) {
    const Choice& choice = world_->choices[ChoiceId{hint.action.index}];
    if (choice.kind == ChoiceKind::listed) line += " (" + narrator_.line(state(), choice.label) + ")";
  }
  say(reply, Message::hint_move, {{"command", line}});
  if (!hint.faces.empty()) say(reply, Message::hint_luck);
}

}  // namespace faden
