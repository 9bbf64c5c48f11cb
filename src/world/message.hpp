#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "faden/result.hpp"

// The keys of the built-in messages. Each language words them all, and a story's `messages` may reword any.
namespace faden {

// clang-format off
#define FADEN_MESSAGES(X) \
  /* What built-in verbs report. The first noun is `item` and the second `other`. */ \
  X(no_exit) X(wall) X(door_closed) X(in_the_way) X(too_dark) X(not_in_hands) \
  X(taken) X(take_had) X(take_fixed) X(take_person) X(take_held) X(take_too_many) \
  X(dropped) X(put_in) X(put_on) X(put_no_room) X(put_closed) X(put_in_itself) \
  X(opened) X(open_cannot) X(open_already) X(open_locked) X(closed) X(close_cannot) X(close_already) \
  X(locked) X(lock_cannot) X(lock_already) X(lock_open) X(unlocked) X(unlock_already) X(no_key) X(wrong_key) \
  X(worn) X(wear_cannot) X(wear_already) X(removed) X(remove_already) \
  X(lit) X(light_cannot) X(light_already) X(extinguished) X(extinguish_already) \
  X(examine_plain) X(read_nothing) X(talk_silent) X(talk_thing) X(give_refused) X(give_thing) \
  X(use_nothing) X(waited) X(nothing_happens) X(walks_in) X(walks_out) \
  /* A move that was taken back, since its jumps went round for ever. */ \
  X(loop)
// clang-format on

enum class Message : int {
#define FADEN_ENUMERATOR(key) key,
  FADEN_MESSAGES(FADEN_ENUMERATOR)
#undef FADEN_ENUMERATOR
};

// In the order of Message.
const std::vector<std::string>& message_keys();
std::optional<Message> find_message(std::string_view key);

// Whether `text`, as written between a story's quotes, is a valid wording of this message.
Result<Done> check_wording(Message message, std::string_view text);

}  // namespace faden
