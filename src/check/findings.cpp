#include "check/findings.hpp"

#include <algorithm>

#include "check/explanation.hpp"
#include "check/gaps.hpp"
#include "check/usage.hpp"

namespace faden::check {
namespace {

// The `every turn` block that ran last among those that changed something; a timer mostly stands after the
// scenery.
SourcePos turn_block_of(const World& world, const Replay& played) {
  const Table<VarId, bool> relevant = relevant_variables(world);
  SourcePos pos = world.pos;
  std::optional<SiteId> block;
  for (std::size_t at = 0; at < played.sites.size() && played.sites[at] != world.turn_ends; ++at) {
    if (world.sites[played.sites[at]].kind == SiteKind::every_turn) block = played.sites[at];
    const std::size_t end =
        at + 1 < played.sites.size() ? played.changes_at_site[at + 1] : played.changes.size();
    for (std::size_t change = played.changes_at_site[at]; block && change < end; ++change) {
      if (relevant[played.changes[change].variable]) pos = world.sites[*block].pos;
    }
  }
  return pos;
}

// The last exit, tile, rule or choice that the move itself ran.
std::optional<SourcePos> line_of_move(const World& world, const Replay& played) {
  std::optional<SourcePos> pos;
  for (const SiteId id : played.sites) {
    const Site& site = world.sites[id];
    if (site.kind == SiteKind::every_turn || site.kind == SiteKind::whenever) break;
    const bool counts = site.kind == SiteKind::exit || site.kind == SiteKind::tile ||
                        site.kind == SiteKind::rule || site.kind == SiteKind::choice;
    if (counts) pos = site.pos;
  }
  return pos;
}

bool is_reported_when_unreachable(SiteKind kind) {
  return kind == SiteKind::rule || kind == SiteKind::choice || kind == SiteKind::branch ||
         kind == SiteKind::routine || kind == SiteKind::every_turn || kind == SiteKind::whenever;
}

class FaultFinder {
 public:
  FaultFinder(const World& world, const Question& question, const Evidence& evidence, Strategy* strategy,
              const Budget& budget)
      : world_(world), question_(question), evidence_(evidence), strategy_(strategy), budget_(budget) {}

  std::vector<Fault> find() {
    if (evidence_.has_no_win && has_winning_ending(world_) && !has_gap_) add_unwinnable();
    if (knows_dead_ends()) add_dead_ends();
    add_claims();
    for (const auto& [jump, path] : evidence_.loops)
      add({.kind = FindingKind::loop, .pos = jump, .path = path});
    for (std::size_t index = 0; index < world_.remarks.size(); ++index) {
      const Remark& remark = world_.remarks[index];
      if (remark.kind == RemarkKind::broken_link)
        add({.kind = FindingKind::broken_link, .pos = remark.pos, .index = index});
      if (remark.kind == RemarkKind::runtime_error && is_met(world_, evidence_, remark))
        add({.kind = FindingKind::runtime_error, .pos = remark.pos, .index = index});
    }
    if (!has_gap_) add_unreachable();
    for (const ChoiceId id : knows_dead_ends() ? evidence_.doomed : std::set<ChoiceId>{}) {
      const Choice& choice = world_.choices[id];
      add({FindingKind::doomed, world_.sites[choice.site].pos, choice.place});
    }
    std::ranges::stable_sort(faults_, {}, [&](const Fault& fault) {
      return std::tuple(fault.kind, world_.files[fault.pos.file].name, fault.pos.line);
    });
    return std::move(faults_);
  }

 private:
  void add(Fault fault) {
    fault.group = ++groups_;
    faults_.push_back(std::move(fault));
  }

  // Where the gaps end the story, a dead end is a state that reaches none of them. Their ending is not the
  // story's. And a story that cannot be won has no dead ends.
  bool knows_dead_ends() const {
    const auto is_own_ending = [](const Place& place) {
      return place.kind == PlaceKind::ending && !is_gap_ending(place);
    };
    if (std::ranges::none_of(world_.places, is_own_ending) ||
        (has_winning_ending(world_) && evidence_.has_no_win))
      return false;
    return !has_gap_ || (std::ranges::any_of(world_.places, is_gap_ending) && !has_gap_everywhere(world_));
  }

  void add_unwinnable() {
    Fault fault{FindingKind::unwinnable,
                std::ranges::find(world_.places, Outcome::win, &Place::outcome)->pos};
    Outcomes outcomes(world_, question_.forced_face);
    State state = blank_state(world_);
    outcomes.for_each(state, world_.opening, {}, [&] {
      if (strategy_ != nullptr)
        fault.cause =
            find_cause(world_, *strategy_, nullptr, state, question_.forced_face, budget_.share(1, 2));
      return false;
    });
    add(std::move(fault));
  }

  // Findings have one cause if time is all that they lack, or if they make the same move or run the same
  // line.
  using GroupKey = std::tuple<std::optional<VarId>, std::optional<SourcePos>, std::optional<Action>>;

  void add_dead_ends() {
    std::vector<const std::pair<const FatalMove, Path>*> entries;
    entries.reserve(evidence_.fatal_moves.size());
    for (const auto& entry : evidence_.fatal_moves) entries.push_back(&entry);
    std::ranges::stable_sort(entries, {}, [](const auto* entry) { return entry->second.moves.size(); });
    std::map<GroupKey, int> groups;
    constexpr double seconds_for_causes = 4;
    const Budget for_causes = budget_.share(0.9, seconds_for_causes);
    for (const auto* entry : entries) {
      const auto& [fatal, path] = *entry;
      const std::optional<Replay> played = replay(world_, question_, path);
      Fault fault{.kind = FindingKind::dead_end,
                  .pos = world_.places[fatal.place].pos,
                  .place = fatal.place,
                  .fatal_move = fatal,
                  .path = path};
      std::optional<SourcePos> line;
      if (played && fatal.cause == FatalMove::Cause::action) line = line_of_move(world_, *played);
      if (played && fatal.cause == FatalMove::Cause::passing_turn) {
        const bool knows_block = fatal.block >= 0 && strategy_ != nullptr;
        line = knows_block ? strategy_->model()->blocks[fatal.block].pos : turn_block_of(world_, *played);
      }
      fault.pos = line.value_or(fault.pos);
      const bool can_explain = played && strategy_ != nullptr && has_winning_ending(world_);
      // Only the exhaustive search reports a dead end that a clock put back would mend.
      if (can_explain && !world_.turn_blocks.empty() && evidence_.relaxed_blocks.empty())
        fault.cause = find_clock(*strategy_, played->after, for_causes.share(0.2, 0.5));
      const bool is_exit = fatal.action.kind == Action::Kind::verb &&
                           fatal.cause == FatalMove::Cause::action &&
                           world_.verbs[VerbId{fatal.action.index}].direction;
      GroupKey key{std::nullopt, is_exit ? fault.pos : line, fatal.action};
      if (fault.cause) key = {fault.cause->variable, std::nullopt, std::nullopt};
      const auto [group, is_new] = groups.try_emplace(key, groups_ + 1);
      if (is_new && can_explain && !fault.cause) {
        const State* before = path.moves.empty() ? &played->after : &played->before;
        fault.cause = find_cause(world_, *strategy_, before, played->after, question_.forced_face,
                                 for_causes.share(0.4, 1));
      }
      groups_ += is_new ? 1 : 0;
      fault.group = group->second;
      faults_.push_back(std::move(fault));
    }
  }

  void add_claims() {
    for (std::size_t index = 0; index < world_.claims.size(); ++index) {
      const Claim& claim = world_.claims[index];
      std::optional<Path> witness = evidence_.claim_witnesses[index];
      const bool fails = claim.kind == ClaimKind::possible
                             ? evidence_.has_no_witness[index] && !has_gap_
                             : witness && (!has_gap_ || passes_no_gap(world_, question_, *witness));
      if (!fails) continue;
      const auto breaks_it = [&](const State&, const Move*, const State& state) {
        return is_witness(world_, state, claim);
      };
      if (witness && !has_gap_)
        witness = without_needless_moves(world_, question_, *witness, breaks_it, budget_.share(0.3, 1));
      add({.kind = FindingKind::claim, .pos = claim.pos, .index = index, .path = witness});
    }
  }

  // In an imported story, several sites may stand for one piece of the source, as a header does in each
  // passage. And a branch that is there for an `untranslated` or `error` line had better not be taken.
  std::set<SourcePos> positions_not_to_report() const {
    std::set<SourcePos> positions;
    for (const SiteId id : world_.sites.ids()) {
      const Site& site = world_.sites[id];
      if (evidence_.reached_sites[id] || is_open(world_, evidence_, id)) positions.insert(site.pos);
      if (site.parent && world_.sites[*site.parent].kind == SiteKind::branch && is_warning(world_, id))
        positions.insert(world_.sites[*site.parent].pos);
    }
    return positions;
  }

  void add_unreachable() {
    std::set<SourcePos> settled = positions_not_to_report();
    const std::map<PlaceId, PlaceId> leaders = leaders_of_cut_off_places(world_, evidence_);
    std::map<PlaceId, int> groups;
    for (const PlaceId id : world_.places.ids()) {
      const Place& place = world_.places[id];
      if (!evidence_.unreachable_sites[place.site] || is_gap_ending(place) ||
          !settled.insert(place.pos).second)
        continue;
      add({FindingKind::unreachable, place.pos, id});
      const auto leader = leaders.find(id);
      if (leader == leaders.end()) continue;
      faults_.back().group = groups.try_emplace(leader->second, groups_).first->second;
      faults_.back().index = leader->second == id ? 1 : 0;
    }
    for (const ItemId item : world_.items.ids()) {
      if (evidence_.unreachable_items[item])
        add({.kind = FindingKind::unreachable, .pos = world_.items[item].pos, .item = item});
    }
    // Parents come before what is inside them.
    Table<SiteId, bool> is_covered(world_.sites.size());
    for (const SiteId id : world_.sites.ids()) {
      const Site& site = world_.sites[id];
      is_covered[id] = site.kind == SiteKind::undo || site.kind == SiteKind::undo_visit;
      if (evidence_.reached_sites[id] || is_open(world_, evidence_, id)) continue;
      const bool is_inside = (site.parent && is_covered[*site.parent]) ||
                             (site.item != Noun::none && evidence_.unreachable_items[site.item]);
      const bool is_reported = is_reported_when_unreachable(site.kind) && evidence_.unreachable_sites[id];
      is_covered[id] = is_inside || is_reported || site.kind == SiteKind::place;
      if (!is_inside && is_reported && settled.insert(site.pos).second)
        add({.kind = FindingKind::unreachable, .pos = site.pos, .site = id});
    }
  }

  const World& world_;
  const Question& question_;
  const Evidence& evidence_;
  Strategy* strategy_;
  Budget budget_;
  bool has_gap_ = may_meet_gap(world_, evidence_);
  std::vector<Fault> faults_;
  int groups_ = 0;
};

}  // namespace

std::vector<Fault> find_faults(const World& world, const Question& question, const Evidence& evidence,
                               Strategy* strategy, const Budget& budget) {
  return FaultFinder(world, question, evidence, strategy, budget).find();
}

bool passes_no_gap(const World& world, const Question& question, const Path& path) {
  const auto played = replay(world, question, path);
  return played && !played->passed_a_gap && !has_gap_everywhere(world);
}

}  // namespace faden::check
