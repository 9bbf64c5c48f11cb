#pragma once

#include <map>
#include <vector>

#include "check/ratchet/zones.hpp"

namespace faden::check::ratchet {

// Finds all states that play can be in, also between the blocks of a turn, and some more. The more comes from
// lifting the carry limit, from letting those blocks run at any time or never, from not telling spots apart
// between which the player walks freely, and from following only some levels.
class Envelope {
 public:
  using Start = std::pair<int, Set>;  // a vertex, and states at it
  Envelope(Atlas& atlas, const std::vector<Zone>& zones, std::vector<Start> starts,
           const Table<PlaceId, int>& ranks);

  // By vertex. The levels that are not `followed` may have any value. Play is `known` to stay within those
  // sets, which are the same for the vertices that differ only in the spot within a zone.
  Sets over(const std::vector<int>& followed, const Sets& known);

 private:
  // What all steps of a district do that have the same result.
  using Passages = std::map<std::pair<int, Rewrite>, Set>;  // guards, by the district that they lead to
  // The vertices that differ only in the spot within a zone.
  struct District {
    int rank;
    int vertex;  // one of them
    Passages passages{};
  };

  Rewrite blurred(const Step& step);
  std::vector<Passages> passages_without(const std::vector<int>& hidden);

  Atlas& atlas_;
  symbolic::Diagrams& diagrams_;
  std::vector<Start> starts_;
  Table<Location, int> zones_;                               // -1 for what is no spot
  std::vector<std::vector<symbolic::Interval>> zone_spots_;  // by zone
  std::vector<District> districts_;
  std::vector<int> district_of_;  // by vertex
  std::map<Rewrite, symbolic::Arrows> arrows_;
  std::map<std::pair<Rewrite, Location>, Rewrite> blurred_;
};

}  // namespace faden::check::ratchet
