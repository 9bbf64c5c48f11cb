#pragma once

#include <cstdint>
#include <string>

#include "world/world.hpp"

// The Treaty of Babel knows a story by its IFID, which is a UUID in capitals.
namespace faden::publish {

// Of version 4, from these random bits.
std::string make_ifid(std::uint64_t high, std::uint64_t low);

// The story's id if that is a UUID, or else empty.
std::string ifid_of(const World& world);

}  // namespace faden::publish
