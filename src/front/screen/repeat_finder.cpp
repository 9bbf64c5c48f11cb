#include "front/screen/repeat_finder.hpp"

namespace faden::front {
namespace {

constexpr std::chrono::milliseconds longest_repeat_delay{1000};
constexpr std::chrono::milliseconds double_click_gap{400};

template <class AnEvent>
auto* press_in(AnEvent& event) {
  return std::get_if<shell::Press>(std::get_if<shell::Input>(&event));
}

}  // namespace

bool RepeatFinder::is_in_doubt(const std::vector<Event>& events, Time now) const {
  const shell::Press* press = events.size() == 1 ? press_in(events.front()) : nullptr;
  return press != nullptr && press->button == key_ && now - last_ > repeat_gap &&
         now - last_ <= longest_repeat_delay;
}

void RepeatFinder::mark(std::vector<Event>& events, Time now) {
  for (std::size_t index = 0; index < events.size(); ++index) {
    if (auto* click = std::get_if<Click>(&events[index])) {
      click->repeats = click->at == click_ && now - last_ <= double_click_gap;
      click_ = click->at;
      key_.reset();
      last_ = now;
    } else if (shell::Press* press = press_in(events[index])) {
      const shell::Press* next = index + 1 < events.size() ? press_in(events[index + 1]) : nullptr;
      const bool goes_on = next != nullptr && next->button == press->button;
      press->repeats = press->button == key_ && now - last_ <= (goes_on ? longest_repeat_delay : repeat_gap);
      key_ = press->button;
      click_.reset();
      last_ = now;
    }
  }
}

}  // namespace faden::front
