#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>
#include <vector>

namespace faden {

// Ids are enums without enumerators, so that ids of different things do not mix.
template <class Id>
  requires std::is_enum_v<Id>
constexpr int number(Id id) {
  return static_cast<int>(id);
}

// The ids from 0 up to `count`, for a range-based loop.
template <class Id>
struct IdRange {
  struct Iterator {
    int at;
    Id operator*() const { return static_cast<Id>(at); }
    void operator++() { ++at; }
    bool operator==(const Iterator&) const = default;
  };
  int count;
  Iterator begin() const { return {0}; }
  Iterator end() const { return {count}; }
};

// A vector that only its own kind of id can index.
template <class Id, class T>
class Table {
 public:
  Table() = default;
  explicit Table(int count, const T& value = T{}) : rows_(static_cast<std::size_t>(count), value) {}

  Id add(T row) {
    rows_.push_back(std::move(row));
    return static_cast<Id>(rows_.size() - 1);
  }
  decltype(auto) operator[](Id id) { return rows_[static_cast<std::size_t>(id)]; }
  decltype(auto) operator[](Id id) const { return rows_[static_cast<std::size_t>(id)]; }

  int size() const { return static_cast<int>(rows_.size()); }
  bool empty() const { return rows_.empty(); }
  IdRange<Id> ids() const { return {size()}; }
  auto begin() { return rows_.begin(); }
  auto end() { return rows_.end(); }
  auto begin() const { return rows_.begin(); }
  auto end() const { return rows_.end(); }
  bool operator==(const Table&) const = default;

 private:
  std::vector<T> rows_;
};

}  // namespace faden
