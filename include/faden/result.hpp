#pragma once

#include <cassert>
#include <string>
#include <utility>
#include <variant>

namespace faden {

/// What went wrong, where, and what to do about it. Only `message` is always set.
struct Error {
  std::string message;
  std::string hint{};
  std::string file{};
  int line = 0;    ///< From 1; 0 if unknown.
  int column = 0;  ///< In characters, from 1; 0 if unknown.
  std::string source_line{};
};

/// The value of a `Result` that has nothing to give but success.
struct Done {};

/// A value, or the reason why there is none. faden throws no exceptions.
template <class T, class E = Error>
class [[nodiscard]] Result {
 public:
  Result(T value) : content_(std::in_place_index<0>, std::move(value)) {}
  Result(E error) : content_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return content_.index() == 0; }

  T& operator*() & { return held<0>(content_); }
  const T& operator*() const& { return held<0>(content_); }
  T&& operator*() && { return std::move(held<0>(content_)); }
  T* operator->() { return &held<0>(content_); }
  const T* operator->() const { return &held<0>(content_); }
  const E& error() const { return held<1>(content_); }

 private:
  template <std::size_t Index, class Content>
  static auto& held(Content& content) {
    assert(content.index() == Index);
    return *std::get_if<Index>(&content);
  }

  std::variant<T, E> content_;
};

}  // namespace faden
