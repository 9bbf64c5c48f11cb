#include "shell/screens/menu.hpp"

#include "base/text.hpp"
#include "shell/screens/screens.hpp"

namespace faden::shell {

void menu_input(Shell& shell, const Menu& menu, const Input& input) {
  const int count = static_cast<int>(menu.items.size());
  int step = list_step(input);
  if (is_press(input, Key::tab) || (menu.in_a_row && is_press(input, Key::right))) step = 1;
  if (is_press(input, Key::back_tab) || (menu.in_a_row && is_press(input, Key::left))) step = -1;
  shell.selected = wrapped(shell.selected + step, count);
  if (is_press(input, Key::home)) shell.selected = 0;
  if (is_press(input, Key::end)) shell.selected = count - 1;

  const auto point_at = [&](const auto* pointer) {
    const bool hits = pointer && pointer->id >= 0 && pointer->id < count;
    if (hits) shell.selected = pointer->id;
    return hits;
  };
  point_at(std::get_if<Hover>(&input));
  if (!point_at(std::get_if<Pick>(&input)) && !is_select(input)) return;
  const MenuItem& item = menu.items[shell.selected];
  if (!item.prepare || item.prepare(shell)) go(shell, item.target);
}

void draw_menu(const Shell& shell, const Menu& menu, View& view) {
  std::vector<Entry>& entries = menu.in_a_row ? view.buttons : view.entries;
  for (const MenuItem& item : menu.items) {
    entries.push_back({static_cast<int>(entries.size()), printable(item.label), "", printable(item.value)});
  }
  view.selected = shell.selected;
  if (view.hint.empty()) view.hint = label(shell, menu.in_a_row ? "hint_row" : "hint_menu");
}

MenuItem back_item(const Shell& shell) { return {label(shell, "back"), previous_screen(shell)}; }

std::function<bool(Shell&)> always(std::function<void(Shell&)> prepare) {
  return [prepare = std::move(prepare)](Shell& shell) {
    prepare(shell);
    return true;
  };
}

}  // namespace faden::shell
