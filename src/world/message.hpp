#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "faden/result.hpp"

// The keys of the built-in messages. Each language words them all, and a story's `messages` may reword any.
namespace faden {

// Each key comes with the names of its placeholders. A new key needs a line in every file in languages/.
// clang-format off
#define FADEN_MESSAGES(X) \
  /* What built-in verbs report. The first noun is `item` and the second `other`. */ \
  X(no_exit, "") X(wall, "") X(door_closed, "item") X(in_the_way, "item") X(too_dark, "") \
  X(not_in_hands, "item") \
  X(taken, "item") X(take_had, "item") X(take_fixed, "item") X(take_person, "item") \
  X(take_held, "item other") X(take_too_many, "item") \
  X(dropped, "item") X(put_in, "item other") X(put_on, "item other") X(put_no_room, "item other") \
  X(put_closed, "item other") X(put_in_itself, "item other") \
  X(opened, "item") X(open_cannot, "item") X(open_already, "item") X(open_locked, "item") \
  X(closed, "item") X(close_cannot, "item") X(close_already, "item") \
  X(locked, "item other") X(lock_cannot, "item") X(lock_already, "item") X(lock_open, "item") \
  X(unlocked, "item other") X(unlock_already, "item") X(no_key, "item") X(wrong_key, "item other") \
  X(worn, "item") X(wear_cannot, "item") X(wear_already, "item") X(removed, "item") \
  X(remove_already, "item") \
  X(lit, "item") X(light_cannot, "item") X(light_already, "item") X(extinguished, "item") \
  X(extinguish_already, "item") \
  X(examine_plain, "item") X(read_nothing, "item") X(talk_silent, "item") X(talk_thing, "item") \
  X(give_refused, "item other") X(give_thing, "item other") \
  X(use_nothing, "item") X(waited, "") X(nothing_happens, "") X(walks_in, "item") X(walks_out, "item") \
  X(walks_in_from, "item direction") X(walks_out_to, "item direction") X(list_none, "") \
  X(statistics_score, "count total") \
  X(eaten, "item") X(switched_on, "item") X(switched_off, "item") X(switch_cannot, "item") \
  X(switch_on_already, "item") X(switch_off_already, "item") \
  X(entered, "item") X(enter_cannot, "item") X(enter_already, "item") X(exited, "item") X(seated, "item") \
  /* The answers to common commands */ \
  X(me_plain, "") X(listen_plain, "") X(smell_plain, "") X(touch_plain, "item") X(taste_plain, "item") \
  X(search_plain, "item") X(move_plain, "item") X(climb_plain, "item") X(jump_plain, "") X(sing_plain, "") \
  X(sleep_plain, "") X(attack_plain, "item") X(kiss_plain, "item") X(throw_plain, "item") \
  X(eat_plain, "item") X(drink_plain, "item") X(show_plain, "item other") X(ask_plain, "item") \
  X(tell_plain, "item") X(order_plain, "item") X(knock_plain, "item") X(wave_plain, "") X(swim_plain, "") \
  X(dig_plain, "") X(sit_plain, "") X(stand_plain, "") X(yes_no_plain, "") X(say_plain, "") \
  X(buy_plain, "") X(make_plain, "") X(think_plain, "") X(person_objects, "item") X(pointless, "") X(mere_scenery, "") \
  /* A move that was taken back, since its jumps went round for ever. */ \
  X(loop, "") X(missing_passage, "") \
  /* Scenes and lists */ \
  X(exits, "list") X(exits_none, "") X(things, "items") X(things_none, "") \
  X(things_at, "items where") X(steps_to, "count direction") \
  X(contents_in, "item items") X(contents_on, "item items") X(contents_held, "item items") \
  X(contents_none, "item") \
  X(list_and, "list last") X(list_or, "list last") X(list_times, "count name") \
  X(inventory, "items") X(inventory_none, "") X(inventory_worn, "items") X(inventory_lit, "items") \
  X(inventory_total, "count") X(inventory_limit, "count limit") \
  /* Help and statistics */ \
  X(help_title, "") X(help_commands, "") X(help_choices, "") X(help_answers, "") X(help_map, "") X(help_verbs, "list") \
  X(help_pages, "list") X(help_general, "") \
  X(statistics_title, "") X(statistics_moves, "count") X(statistics_places, "count total") \
  /* The parser's questions and refusals */ \
  X(empty_line, "") X(line_too_long, "limit") X(not_understood, "") X(unknown_word, "word") \
  X(unknown_word_guess, "word guess") X(verb_missing, "item") \
  X(not_here, "") X(not_here_dark, "") X(out_of_reach, "item") X(same_nouns, "") X(one_at_a_time, "") \
  X(no_referent, "word") X(nothing_for_all, "") X(nothing_to_repeat, "") X(cannot_do, "") \
  X(ask_what, "question command") X(ask_which, "list word") X(ask_where, "") \
  X(ask_which_unseen, "word") X(too_few, "count") X(number_range, "low high") X(nothing_to_correct, "") \
  X(choose_number, "count") X(no_choices, "") X(story_over, "") \
  X(route_unknown, "") X(route_here, "") \
  /* The session */ \
  X(line_not_utf8, "") X(ask_text, "limit") X(cancelled, "") X(yes_words, "") X(no_words, "") \
  X(goodbye, "") X(ending_win, "") X(ending_lose, "") X(ending_end, "") X(ending_options, "") \
  X(undone, "") X(undo_nothing, "") X(saved, "name") X(save_ask, "") X(save_failed, "name reason") \
  X(save_bad_name, "limit") X(saves_known, "list") X(loaded, "name") X(load_ask, "") \
  X(load_missing, "name") X(load_failed, "name reason") X(load_not_a_save, "name") \
  X(load_damaged, "name part") X(load_newer, "name version") X(load_other_story, "name story") \
  X(load_unsure, "list") X(load_namesake, "") \
  X(load_gone, "list") X(load_changed, "list") X(load_lost, "") X(reloaded, "") X(map_legend, "") \
  X(map_places, "list") X(map_none, "") X(hint_about, "item") X(hint_where, "place") X(hint_here, "") \
  X(hint_again, "") X(hint_move, "command") X(hint_luck, "") X(hint_lost, "") X(hint_undo, "count") \
  X(hint_restart, "") X(hint_unknown, "") X(hint_no_win, "") \
  X(verbose_on, "") X(brief_on, "") X(transcript_title, "") \
  /* The menus */ \
  X(language_name, "")
// clang-format on

enum class Message : int {
#define FADEN_ENUMERATOR(key, placeholders) key,
  FADEN_MESSAGES(FADEN_ENUMERATOR)
#undef FADEN_ENUMERATOR
};

// In the order of Message.
const std::vector<std::string>& message_keys();
std::optional<Message> find_message(std::string_view key);
std::vector<std::string_view> placeholders_of(Message message);

// Whether `text`, as written between a story's quotes, is a valid wording of this message.
Result<Done> check_wording(Message message, std::string_view text);

}  // namespace faden
