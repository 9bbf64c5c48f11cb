#pragma once

#include <functional>
#include <string>
#include <vector>

#include "shell/screens/keys.hpp"
#include "shell/shell.hpp"

namespace faden::shell {

struct MenuItem {
  std::string label;
  Screen target;
  std::function<bool(Shell&)> prepare{};  // runs first, and may refuse
  std::string value{};
};

struct Menu {
  std::vector<MenuItem> items;
  bool in_a_row = false;  // below a board, where a list has no room
};

void menu_input(Shell& shell, const Menu& menu, const Input& input);
void draw_menu(const Shell& shell, const Menu& menu, View& view);

MenuItem back_item(const Shell& shell);

// For a preparation that cannot fail.
std::function<bool(Shell&)> always(std::function<void(Shell&)> prepare);

}  // namespace faden::shell
