#include "world/message.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "world/wording.hpp"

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

std::vector<std::string_view> placeholders_of(Message message) {
#define FADEN_PLACEHOLDERS(key, placeholders) placeholders,
  static constexpr auto names = std::to_array<const char*>({FADEN_MESSAGES(FADEN_PLACEHOLDERS)});
#undef FADEN_PLACEHOLDERS
  return split_words(names[number(message)]);
}

Result<Done> check_wording(Message message, std::string_view text) {
  if (const auto parts = parse_wording(message, text); !parts) return parts.error();
  return Done{};
}

}  // namespace faden
