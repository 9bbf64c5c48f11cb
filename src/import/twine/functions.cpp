#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "import/twine/operators.hpp"

// The functions on texts, numbers and collections.
namespace faden::twine {
namespace {

using Arguments = std::span<const Constant>;
using Maybe = std::optional<Constant>;

// A collection that keeps growing must stop being followed at some point.
constexpr std::size_t most_items = 400;
constexpr int most_repeats = 3;  // of an item that is added

// Where the item or the value for this key is, or would be added.
std::optional<std::size_t> place_of_key(const Collection& collection, const Constant& key) {
  const auto size = std::ssize(collection.items);
  if (collection.has_keys()) {
    const Constant name = collection.shape == Shape::object ? Constant{shown(key)} : key;
    std::size_t place = 0;
    while (place < collection.items.size() && collection.items[place] != name) place += 2;
    return place + 1;
  }
  const auto index = as_operand(Op::subtract, key);
  if (!index || collection.shape == Shape::set) return std::nullopt;
  const Integer from_one = *index < 0 ? size + *index : *index - 1;
  const Integer place = collection.shape == Shape::array ? *index : from_one;
  return place >= 0 ? static_cast<std::size_t>(place) : most_items;
}

Maybe with_item(Collection collection, const Constant& item, std::size_t place) {
  if (collection.items.size() >= most_items || collection.has_keys()) return std::nullopt;
  collection.items.insert(collection.items.begin() + static_cast<std::ptrdiff_t>(place), item);
  if (collection.shape == Shape::set) {
    const std::set<Constant> distinct(collection.items.begin(), collection.items.end());
    collection.items.assign(distinct.begin(), distinct.end());
  }
  return collection;
}

Maybe with_entry(Collection collection, const Constant& key, const Constant& value) {
  const auto place = place_of_key(collection, key);
  if (!place || *place >= most_items) return std::nullopt;
  if (collection.has_keys() && *place > collection.items.size())
    collection.items.push_back(collection.shape == Shape::object ? Constant{shown(key)} : key);
  if (*place > collection.items.size()) return std::nullopt;
  collection.items.resize(std::max(collection.items.size(), *place + 1));
  collection.items[*place] = value;
  return collection;
}

Maybe collected(Arguments args) {
  Maybe result = args.front();
  const bool has_keys = std::get_if<Collection>(&args.front())->has_keys();
  for (std::size_t i = 1; i + (has_keys ? 1 : 0) < args.size() && result; i += has_keys ? 2 : 1) {
    Collection& so_far = *std::get_if<Collection>(&*result);
    const std::size_t end = so_far.items.size();
    result = has_keys ? with_entry(std::move(so_far), args[i], args[i + 1])
                      : with_item(std::move(so_far), args[i], end);
  }
  return result;
}

Maybe by_key(Op function, const Collection& collection, Arguments args) {
  const auto place = place_of_key(collection, args[1]);
  if (!place || std::holds_alternative<Typed>(args[1])) return std::nullopt;
  const bool is_there = *place < collection.items.size();
  if (function == Op::has_key) return is_there;
  if (function == Op::element) return is_there ? collection.items[*place] : Nothing::unset;
  if (function == Op::with_element) return with_entry(collection, args[1], args[2]);
  if (!is_there) return *place == most_items ? std::nullopt : Maybe(collection);
  Collection rest = collection;
  const auto end = rest.items.begin() + static_cast<std::ptrdiff_t>(*place) + 1;
  rest.items.erase(end - (rest.has_keys() ? 2 : 1), end);
  return rest;
}

Maybe by_item(Op function, const Collection& collection, const Constant& sought) {
  Collection rest{collection.shape};
  Integer first = -1;
  Integer count = 0;
  for (std::size_t i = 0; i < collection.items.size(); i += collection.has_keys() ? 2 : 1) {
    const Maybe is_it = apply(Op::equal, collection.items[i], sought);
    if (!is_it) return std::nullopt;
    if (!counts_as_true(*is_it)) rest.items.push_back(collection.items[i]);
    if (counts_as_true(*is_it) && count++ == 0) first = static_cast<Integer>(i);
  }
  if (function == Op::contains) return count > 0;
  if (collection.has_keys()) return std::nullopt;
  if (function == Op::without) return rest;
  return function == Op::count ? count : first;
}

Maybe on_collection(Op function, const Collection& collection, Arguments args) {
  switch (function) {
    case Op::collect: return collected(args);
    case Op::length:
      if (collection.has_keys()) return std::nullopt;
      return static_cast<Integer>(collection.items.size());
    case Op::element:
    case Op::has_key:
    case Op::with_element:
    case Op::without_at: return by_key(function, collection, args);
    case Op::contains:
    case Op::count:
    case Op::index_of:
    case Op::without: return by_item(function, collection, args[1]);
    case Op::with_last:
    case Op::with_first:
      if (std::ranges::count(collection.items, args[1]) >= most_repeats) return std::nullopt;
      return with_item(collection, args[1], function == Op::with_last ? collection.items.size() : 0);
    case Op::joined: {
      std::vector<std::string> parts;
      std::ranges::transform(collection.items, std::back_inserter(parts), shown);
      return collection.has_keys() ? std::nullopt : Maybe(join(parts, shown(args[1])));
    }
    case Op::as_text: return collection.has_keys() ? std::nullopt : Maybe(shown(collection));
    default: return std::nullopt;
  }
}

Collection characters_of(std::string_view text, Shape shape) {
  Collection all{shape};
  for (; !text.empty(); text.remove_prefix(first_characters(text, 1).size()))
    all.items.emplace_back(std::string(first_characters(text, 1)));
  return all;
}

Maybe by_part(Op function, const std::string& text, const Constant& sought) {
  if (std::holds_alternative<Typed>(sought)) return std::nullopt;
  const std::string part = shown(sought);
  const std::size_t first = text.find(part);
  if (function == Op::contains) return first != std::string::npos;
  if (function == Op::index_of)
    return first == std::string::npos ? Integer{-1} : Integer{count_characters(text.substr(0, first))};
  if (part.empty()) return std::nullopt;
  std::string rest = text;
  Integer count = 0;
  for (std::size_t at = first; at != std::string::npos; at = rest.find(part, at), ++count)
    rest.erase(at, part.size());
  return function == Op::count ? Constant{count} : Constant{rest};
}

Maybe on_text(Op function, const std::string& text, Arguments args) {
  switch (function) {
    case Op::length: return Integer{count_characters(text)};
    case Op::characters: return characters_of(text, Shape::sequence);
    case Op::element:
    case Op::has_key:
      if (!as_operand(Op::subtract, args[1]))
        return function == Op::element ? Constant{Nothing::unset} : false;
      return by_key(function, characters_of(text, Shape::array), args);
    case Op::contains:
    case Op::count:
    case Op::index_of:
    case Op::without: return by_part(function, text, args[1]);
    case Op::lower: return lower_case(text);
    case Op::upper_first: return capitalized(text);
    case Op::trimmed: return std::string(trim(text));
    case Op::upper: {
      std::string upper;
      for (std::string_view rest = text; !rest.empty();)
        append_character(upper, to_upper(pop_character(rest)));
      return upper;
    }
    default: return Nothing::failure;
  }
}

Maybe on_number(Op function, Arguments args) {
  const auto value = to_double(args.front());
  if (!value) return std::nullopt;
  if (function == Op::as_number) return from_double(*value);
  if (function != Op::fixed) return from_double(std::floor(*value + (function == Op::round ? 0.5 : 0)));
  const auto decimals = as_operand(Op::subtract, args[1]);
  if (!decimals || *decimals < 0 || *decimals > 20 || std::isnan(*value)) return std::nullopt;
  // JavaScript rounds a tie away from zero, and fmt to the even digit.
  return fmt::format("{:.{}f}", std::nextafter(*value, 2 * *value), *decimals);
}

}  // namespace

std::optional<Constant> call(Op function, std::span<const Constant> args) {
  if (std::ranges::count(args, Constant{Nothing::failure}) > 0) return Nothing::failure;
  const Constant& first = args.front();
  if (function == Op::kind) return kind_name(first);
  if (std::holds_alternative<Typed>(first)) {
    const bool stays_unlike = function >= Op::upper && function <= Op::as_text;
    return stays_unlike ? Maybe(first) : std::nullopt;
  }
  if (function >= Op::as_number) return on_number(function, args);
  if (function == Op::characters && !std::holds_alternative<std::string>(first)) return first;
  if (const auto* collection = std::get_if<Collection>(&first))
    return on_collection(function, *collection, args);
  if (function == Op::as_text) return shown(first);
  if (const auto* text = std::get_if<std::string>(&first)) return on_text(function, *text, args);
  if (function == Op::has_key) return false;
  if (function == Op::length && kind_name(first) == "number") return std::nullopt;
  return function == Op::element || function == Op::length ? Nothing::unset : Nothing::failure;
}

}  // namespace faden::twine
