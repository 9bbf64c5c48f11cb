#include "world/message.hpp"

#include <algorithm>

namespace faden {

const std::vector<std::string>& message_keys() {
#define FADEN_KEY(key, placeholders) #key,
  static const std::vector<std::string> keys{FADEN_MESSAGES(FADEN_KEY)};
#undef FADEN_KEY
  return keys;
}

std::optional<Message> find_message(std::string_view key) {
  const auto found = std::ranges::find(message_keys(), key);
  if (found == message_keys().end()) return std::nullopt;
  return static_cast<Message>(found - message_keys().begin());
}

Result<Done> check_wording(Message /*message*/, std::string_view text) {
  if (std::ranges::count(text, '{') > std::ranges::count(text, '}')) return Error{"a '{' is not closed"};
  return Done{};
}

}  // namespace faden
