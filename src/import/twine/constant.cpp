#include "import/twine/constant.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>

namespace faden::twine {

bool operator==(const Collection& left, const Collection& right) {
  return left.shape == right.shape && left.items == right.items;
}

bool operator<(const Collection& left, const Collection& right) {
  if (left.shape != right.shape) return left.shape < right.shape;
  return std::ranges::lexicographical_compare(left.items, right.items, std::less<>());
}

std::string shown(const Constant& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  if (const auto* number = std::get_if<Integer>(&value)) return std::to_string(*number);
  if (const auto* fraction = std::get_if<double>(&value)) return fmt::format("{}", *fraction);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* collection = std::get_if<Collection>(&value)) {
    std::string text;
    for (const Constant& item : collection->items)
      text.append(&item == collection->items.data() ? "" : ",").append(shown(item));
    return text;
  }
  if (std::holds_alternative<Typed>(value)) return "…";
  constexpr std::array<const char*, 5> names{"undefined", "null", "NaN", "", ""};
  return names.at(static_cast<std::size_t>(*std::get_if<Nothing>(&value)));
}

bool counts_as_true(const Constant& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth;
  if (const auto* number = std::get_if<Integer>(&value)) return *number != 0;
  if (const auto* text = std::get_if<std::string>(&value)) return !text->empty();
  return !std::holds_alternative<Nothing>(value);
}

std::string kind_name(const Constant& value) {
  constexpr std::array<const char*, 5> nothings{"unset", "null", "number", "style", "failure"};
  constexpr std::array<const char*, 5> shapes{"sequence", "set", "table", "array", "object"};
  if (const auto* nothing = std::get_if<Nothing>(&value))
    return nothings.at(static_cast<std::size_t>(*nothing));
  if (const auto* collection = std::get_if<Collection>(&value))
    return shapes.at(static_cast<std::size_t>(collection->shape));
  if (std::holds_alternative<bool>(value)) return "truth";
  return std::holds_alternative<std::string>(value) || std::holds_alternative<Typed>(value) ? "text"
                                                                                            : "number";
}

}  // namespace faden::twine
