#include "check/state_store.hpp"

#include <bit>

#include "check/usage.hpp"

namespace faden::check {

Packer::Packer(const World& world) : bits_(world.variables.size()) {
  constexpr unsigned word_bits = 64;
  const Table<VarId, bool> relevant = relevant_variables(world);
  unsigned used = 0;
  for (const VarId id : world.variables.ids()) {
    const Variable& variable = world.variables[id];
    const auto width = static_cast<unsigned>(
        std::bit_width(static_cast<std::uint64_t>(Number{variable.high} - variable.low)));
    if (!relevant[id] || width == 0) continue;
    if (used + width > word_bits) {
      ++words_;
      used = 0;
    }
    bits_[id] = {(std::uint64_t{1} << width) - 1, static_cast<std::uint32_t>(words_ - 1), used, variable.low};
    used += width;
    facts_.push_back(id);
  }
}

void Packer::write(VarId variable, Value value, std::span<std::uint64_t> key) const {
  const Bits& bits = bits_[variable];
  const std::uint64_t offset = static_cast<std::uint64_t>(value - bits.low) & bits.mask;
  key[bits.word] = (key[bits.word] & ~(bits.mask << bits.shift)) | offset << bits.shift;
}

void Packer::pack(const State& state, Key& key) const {
  key.assign(words_, 0);
  for (const VarId fact : facts_) write(fact, state.values[fact], key);
}

void Packer::unpack(std::span<const std::uint64_t> key, State& state) const {
  for (const VarId fact : facts_) {
    const Bits& bits = bits_[fact];
    state.values[fact] =
        static_cast<Value>(static_cast<Number>(key[bits.word] >> bits.shift & bits.mask) + bits.low);
  }
}

void Packer::update(const State& state, std::span<const Change> changes, std::span<std::uint64_t> key) const {
  for (const Change& change : changes) write(change.variable, state.values[change.variable], key);
}

std::uint64_t StateStore::hash(std::span<const std::uint64_t> key) {
  std::uint64_t hash = 0;
  for (const std::uint64_t word : key) hash = Random{hash ^ word}.next();
  return hash;
}

StateIndex StateStore::add(std::span<const std::uint64_t> key, std::uint64_t hash) {
  const auto tag = static_cast<std::uint32_t>(hash >> 32U);
  const auto is_stored_at = [&](StateIndex index) {
    for (std::size_t word = 0; word < words_; ++word) {
      if (keys_[index * words_ + word] != key[word]) return false;
    }
    return true;
  };
  std::size_t at = home_of(tag);
  for (; slots_[at].number != 0; at = (at + 1) & (slots_.size() - 1)) {
    if (slots_[at].tag == tag && is_stored_at(slots_[at].number - 1)) return slots_[at].number - 1;
  }
  slots_[at] = {tag, ++size_};
  for (const std::uint64_t word : key) keys_.push_back(word);
  if (size_ > slots_.size() / 4 * 3) grow();
  return size_ - 1;
}

void StateStore::grow() {
  std::vector<Slot> old(slots_.size() * 2);
  old.swap(slots_);
  for (const Slot& slot : old) {
    if (slot.number == 0) continue;
    std::size_t at = home_of(slot.tag);
    while (slots_[at].number != 0) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = slot;
  }
}

void StateStore::read(StateIndex index, Key& key) const {
  key.resize(words_);
  for (std::size_t word = 0; word < words_; ++word) key[word] = keys_[index * words_ + word];
}

std::size_t StateStore::bytes() const {
  const bool grows_soon = size_ > slots_.size() / 3 * 2;
  return keys_.bytes() + slots_.size() * sizeof(Slot) * (grows_soon ? 3 : 1);
}

}  // namespace faden::check
