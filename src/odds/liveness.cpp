#include "odds/liveness.hpp"

#include "odds/effects.hpp"
#include "world/walkable.hpp"

namespace faden::odds {
namespace {

using Kind = Destination::Kind;

// The flow of a story from one destination to the next, kept backward.
class FlowBetweenPlaces {
 public:
  explicit FlowBetweenPlaces(const World& world)
      : world_(world),
        effects_(world),
        sources_(2 * world.places.size() + number(Kind::anywhere)),
        readers_(world.variables.size()) {
    for (const PlaceId place : world.places.ids()) add_place(place);
    // A page can be opened anywhere, and leaves the player there.
    add_program({Kind::any_page}, world.open_page);
    if (!has_walkable_place(world)) return;
    for (const Verb& verb : world.verbs) add_program({Kind::any_room}, verb.program, verb.offered);
  }

  Table<PlaceId, Table<VarId, bool>> live_variables() {
    const Variables always = always_live();
    Table<PlaceId, Table<VarId, bool>> live(world_.places.size(), Table<VarId, bool>(readers_.size()));
    for (const VarId variable : readers_.ids()) {
      const bool is_always_live = always.contains(variable);
      const std::vector<bool> is_live = points_before_a_read(variable);
      for (const PlaceId place : live.ids())
        live[place][variable] = is_always_live || is_live[point_of({Kind::prompt, place})];
    }
    return live;
  }

 private:
  struct Source {
    int point;
    const Variables* written;  // on the way from there; may be null
  };

  int point_of(Destination at) const {
    const int places = world_.places.size();
    return at.kind > Kind::prompt ? 2 * places + number(at.kind) - number(Kind::any_page)
                                  : number(at.kind) * places + number(at.place);
  }

  void link(Destination from, Destination to, const Variables* written = nullptr) {
    sources_[point_of(to)].push_back({point_of(from), written});
  }

  void add_program(Destination from, StmtId program, ExprId offered = ExprId::one) {
    const Effects& effects = effects_.of(program);
    Variables reads = effects.reads;
    effects_.add_reads(offered, reads);
    for (const VarId variable : reads) readers_[variable].push_back(point_of(from));
    for (const auto& [to, written] : effects.exits) {
      // An arrival begins by putting the player there, but goes on before the prompt.
      const bool is_own_prompt = from.kind == Kind::arrival && to == Destination{Kind::prompt, from.place};
      link(from, to, is_own_prompt ? &effects.writes : &written);
    }
  }

  void add_place(PlaceId id) {
    const Place& place = world_.places[id];
    const Destination arrival{Kind::arrival, id};
    const Destination prompt{Kind::prompt, id};
    add_program(arrival, place.arrival);
    for (const ChoiceId choice : place.choices)
      add_program(prompt, world_.choices[choice].program, world_.choices[choice].offered);
    link({Kind::anywhere}, arrival);
    link({Kind::anywhere}, prompt);
    link(prompt, {Kind::any_page});
    if (place.kind == PlaceKind::page) {
      link({Kind::any_page}, arrival);
      link({Kind::any_page}, prompt);
    }
    if (is_walkable(place.kind)) {
      link({Kind::any_room}, prompt);
      link(prompt, {Kind::any_room});
    }
  }

  // Those that the engine itself reads.
  Variables always_live() {
    const Player& player = world_.player;
    Variables live{player.place, player.here, player.page};
    if (!has_walkable_place(world_) && !effects_.looks_at_any_item()) return live;
    for (const Place& place : world_.places) effects_.add_reads(place.dark, live);
    for (const VarId id : world_.variables.ids()) {
      if (world_.variables[id].role == VarRole::item_field) live.insert(id);
    }
    return live;
  }

  std::vector<bool> points_before_a_read(VarId variable) const {
    std::vector<bool> is_live(sources_.size());
    for (std::vector<int> waiting = readers_[variable]; !waiting.empty();) {
      const int point = waiting.back();
      waiting.pop_back();
      if (is_live[point]) continue;
      is_live[point] = true;
      for (const Source& source : sources_[point]) {
        if (source.written == nullptr || !source.written->contains(variable)) waiting.push_back(source.point);
      }
    }
    return is_live;
  }

  const World& world_;
  EffectFinder effects_;
  std::vector<std::vector<Source>> sources_;  // by point
  Table<VarId, std::vector<int>> readers_;
};

}  // namespace

Table<PlaceId, Table<VarId, bool>> live_variables(const World& world) {
  return FlowBetweenPlaces(world).live_variables();
}

}  // namespace faden::odds
