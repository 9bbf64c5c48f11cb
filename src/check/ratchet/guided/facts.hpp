#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "check/ratchet/guided/circuit.hpp"
#include "engine/state.hpp"

namespace faden::check::ratchet {

// The values that something may have, each with the gate that says so. Without a list it may have any.
using ValueList = std::map<Number, Gate>;
using Possible = std::optional<ValueList>;

// One gate for each value of each variable: "it may have had this value". Variables with very many values
// are not followed, and may have any.
class Facts {
 public:
  Facts(const World& world, Circuit& circuit);

  Gate end() const { return Gate{number(first_) + static_cast<int>(variables_.size())}; }
  VarId variable_of(Gate fact) const { return variables_[number(fact) - number(first_)]; }
  Value value_of(Gate fact) const;
  void add_those_of(const State& state, std::vector<Gate>& facts) const;

  Gate is(VarId variable, Number value) const;
  Gate is_not(VarId variable, Number value);
  Possible values_of(VarId variable) const;
  void assign(Gate when, VarId variable, const Possible& values);

  // These say that what engine/scope.hpp tests may be true.
  enum class Scope : std::uint8_t { had, in_reach_with_light, in_reach, seen, count };
  Gate in_scope(ItemId item, Scope scope);
  Gate is_out_of_hands(ItemId item);

  // The places' `dark`, which `in_scope` needs, is an expression, and so the caller's to connect.
  Gate not_dark(PlaceId place) const { return lit_places_[place]; }

 private:
  Gate is_near(Location there, Scope scope);
  Gate is_exposed_at(ItemId item, Location location, Scope scope);

  const World& world_;
  Circuit& circuit_;
  Gate first_{};
  std::vector<VarId> variables_;  // by fact
  std::vector<VarId> followed_;
  Table<VarId, Gate> lowest_;  // the fact for its lowest value; `never` unless it is followed
  std::map<std::pair<VarId, Possible>, Gate> assignments_;  // which all statements that make them share
  std::map<VarId, std::vector<Gate>> others_;               // `is_not` for each value
  std::map<ItemId, Gate> out_of_hands_;
  Table<PlaceId, Gate> lit_places_;
  std::array<Table<ItemId, Gate>, number(Scope::count)> scopes_;
  std::map<std::pair<Location, Scope>, Gate> near_;
};

}  // namespace faden::check::ratchet
