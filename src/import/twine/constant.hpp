#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

// The values of a Twine story.
namespace faden::twine {

using Integer = std::int64_t;

// The widest range that a faden variable may have.
inline constexpr Integer largest_number = 2'000'000'000;

enum class Nothing {
  unset,
  null,
  not_a_number,
  style,    // changes how a hook looks
  failure,  // the result of an operation that the engine refuses; a check keeps play from getting there
};

// What the player typed into `variable`: not empty, and none of the texts that the story compares it with.
struct Typed {
  std::string variable;
  bool operator==(const Typed&) const = default;
  bool operator<(const Typed& other) const { return variable < other.variable; }
};

enum class Shape {
  sequence,  // counted from 1, and compared by what it holds
  set,
  table,
  array,  // counted from 0, and compared by identity
  object,
};

struct Collection;
// A `double` is never a whole number.
using Constant = std::variant<Nothing, bool, Integer, std::string, double, Typed, Collection>;

struct Collection {
  Shape shape = Shape::sequence;
  std::vector<Constant> items{};  // of a table or an object: each key, and then its value

  bool has_keys() const { return shape == Shape::table || shape == Shape::object; }
};
bool operator==(const Collection& left, const Collection& right);
bool operator<(const Collection& left, const Collection& right);

// As JavaScript makes a string of it.
std::string shown(const Constant& value);

// Whether a condition with this value holds.
bool counts_as_true(const Constant& value);

// "number", "text", "truth", "sequence", "unset" and so on.
std::string kind_name(const Constant& value);

}  // namespace faden::twine
