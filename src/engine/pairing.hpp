#pragma once

#include <optional>
#include <string>
#include <vector>

// Finds what has no name, such as a `once` or a link, again after an edit.
namespace faden::save_parts {

struct Features {
  std::string text;
  std::string deed{};  // empty if it is not known
};

struct Partner {
  std::optional<std::size_t> index;  // among the present things
  bool is_sure = false;              // it has the same text
};

// One for each saved thing. Both lists are in the story's order. A thing is known by its text, or else by its
// deed, or else by its neighbours, and by none of these where they would leave a choice.
std::vector<Partner> pair_up(const std::vector<Features>& saved, const std::vector<Features>& present);

}  // namespace faden::save_parts
