#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/machine.hpp"

namespace faden::check {

// Grows without moving what it holds, so that a large search never needs its memory twice.
template <class T>
class Pile {
 public:
  void push_back(T value) {
    if (size_ == blocks_.size() * block_size) blocks_.push_back(std::make_unique_for_overwrite<Block>());
    (*this)[size_++] = value;
  }
  T& operator[](std::size_t index) { return (*blocks_[index / block_size])[index % block_size]; }
  T operator[](std::size_t index) const { return (*blocks_[index / block_size])[index % block_size]; }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(T); }

 private:
  static constexpr std::size_t block_size = 1U << 14U;
  using Block = std::array<T, block_size>;
  std::vector<std::unique_ptr<Block>> blocks_;
  std::size_t size_ = 0;
};

// The relevant facts of a state, in as few bits as their ranges need.
using Key = std::vector<std::uint64_t>;

class Packer {
 public:
  explicit Packer(const World& world);

  std::size_t words() const { return words_; }
  void pack(const State& state, Key& key) const;
  void unpack(std::span<const std::uint64_t> key, State& state) const;
  // Brings the key of the state before these changes up to date.
  void update(const State& state, std::span<const Change> changes, std::span<std::uint64_t> key) const;

 private:
  struct Bits {
    std::uint64_t mask = 0;  // 0 for a constant, and for what is not relevant
    std::uint32_t word = 0;
    std::uint32_t shift = 0;
    Number low = 0;
  };
  void write(VarId variable, Value value, std::span<std::uint64_t> key) const;

  Table<VarId, Bits> bits_;
  std::vector<VarId> facts_;
  std::size_t words_ = 1;
};

using StateIndex = std::uint32_t;

// Numbers keys in the order in which they are first seen.
class StateStore {
 public:
  explicit StateStore(std::size_t words) : words_(words), slots_(first_slots) {}

  static std::uint64_t hash(std::span<const std::uint64_t> key);
  // A look-up waits mostly for memory, so a search announces several before it makes the first.
  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[home_of(hash >> 32U)]); }
  // The key is new if its index is the size before.
  StateIndex add(std::span<const std::uint64_t> key, std::uint64_t hash);

  void read(StateIndex index, Key& key) const;
  StateIndex size() const { return size_; }
  // With the room that the table needs if it is about to grow.
  std::size_t bytes() const;

 private:
  struct Slot {
    std::uint32_t tag = 0;  // the high half of the hash, which spares most comparisons and all rehashing
    StateIndex number = 0;  // the index plus 1
  };
  static constexpr std::size_t first_slots = 1024;

  std::size_t home_of(std::uint64_t tag) const { return tag * slots_.size() >> 32U; }
  void grow();

  std::size_t words_;
  std::vector<Slot> slots_;
  Pile<std::uint64_t> keys_;
  StateIndex size_ = 0;
};

}  // namespace faden::check
