#include "check/findings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "check/gaps.hpp"
#include "check/obstacle.hpp"
#include "check/replay.hpp"
#include "check/usage.hpp"
#include "words/notes.hpp"

namespace faden::check {
namespace {

class ReportWriter {
 public:
  ReportWriter(const World& world, const Question& question, const Evidence& evidence,
               const Evidence& coverage, const CoverageFrom& coverage_from)
      : world_(world),
        question_(question),
        evidence_(evidence),
        coverage_(coverage),
        coverage_from_(coverage_from),
        phraser_(world) {
    report_.roll = question.forced_face;
    report_.has_win = has_winning_ending(world);
    report_.search = evidence.search;
    report_.states = evidence.states;
  }

  Report write() {
    add_remarks();
    const bool knows_all = evidence_.saw_all_states && !has_gap_;
    const bool knows_coverage = coverage_.saw_all_states && !has_gap_;
    const auto may_be_won = [&](const Place& place) {
      return place.outcome == Outcome::win && coverage_.reached_sites[place.site];
    };
    add_win(knows_coverage && std::ranges::none_of(world_.places, may_be_won));
    if (knows_dead_ends()) {
      for (const auto& [fatal, path] : evidence_.fatal_moves) add_dead_end(fatal, path);
      for (const ChoiceId choice : evidence_.doomed) add_doomed(world_.choices[choice]);
    }
    add_claims(knows_all);
    for (const auto& [jump, path] : evidence_.loops) {
      add(FindingKind::loop, jump, std::nullopt, "jumps go round here for ever, without asking the player",
          &path);
    }
    if (knows_coverage) add_unreachable();
    conclude();
    return std::move(report_);
  }

 private:
  const std::string& file_of(SourcePos pos) const { return world_.files[pos.file].name; }

  // Null if the path does not play, which would be a fault in a search: the verdict is then undecided.
  Finding* add(FindingKind kind, SourcePos pos, std::optional<std::string> name, std::string message,
               const Path* path = nullptr) {
    const auto moves =
        path != nullptr ? input_lines(world_, question_, *path, phraser_) : std::vector<std::string>{};
    has_unplayable_path_ = has_unplayable_path_ || !moves;
    if (!moves) return nullptr;
    return &report_.findings.emplace_back(
        Finding{kind, file_of(pos), pos.line, std::move(name), std::move(message), "", *moves});
  }

  // Where the gaps end the story, a dead end is a state that reaches none of them. Their ending is not the
  // story's.
  bool knows_dead_ends() const {
    const auto is_own_ending = [](const Place& place) {
      return place.kind == PlaceKind::ending && !is_gap_ending(place);
    };
    if (std::ranges::none_of(world_.places, is_own_ending)) return false;
    return !has_gap_ || (std::ranges::any_of(world_.places, is_gap_ending) && !has_gap_everywhere(world_));
  }

  void add_remarks() {
    std::vector<Remark> remarks = world_.remarks;
    std::ranges::move(word_notes(world_), std::back_inserter(remarks));
    std::ranges::stable_sort(remarks, {}, &Remark::pos);
    for (const Remark& remark : remarks) {
      if (remark.kind == RemarkKind::broken_link) {
        add(FindingKind::broken_link, remark.pos, remark.name, remark.message);
      } else if (remark.kind == RemarkKind::note) {
        report_.notes.push_back({file_of(remark.pos), remark.pos.line, remark.message});
      } else {
        const std::string where = remark.name.empty() ? "" : fmt::format(" in \"{}\"", remark.name);
        report_.notes.push_back({file_of(remark.pos), remark.pos.line,
                                 fmt::format("not translated{}: {}", where, remark.message)});
      }
    }
  }

  bool passes_no_gap(const Path& path) const {
    const auto played = replay(world_, question_, path);
    return played && !played->passed_a_gap && !has_gap_everywhere(world_);
  }

  void add_win(bool is_out_of_reach) {
    if (evidence_.win && (!has_gap_ || passes_no_gap(*evidence_.win))) {
      const auto played = replay(world_, question_, *evidence_.win);
      if (played && outcome_of(world_, played->after) == Outcome::win)
        report_.walkthrough = input_lines(world_, question_, *evidence_.win, phraser_);
      has_unplayable_path_ = !report_.walkthrough;
      if (report_.walkthrough) report_.winnable = true;
      report_.shortest = report_.walkthrough && evidence_.win_is_shortest && !has_gap_;
    } else if (is_out_of_reach && report_.has_win) {
      report_.winnable = false;
      const auto win = std::ranges::find(world_.places, Outcome::win, &Place::outcome);
      add(FindingKind::unwinnable, win->pos, std::nullopt, "no winning ending can be reached")->cause =
          nearest_obstacle(world_, coverage_, nullptr);
    }
  }

  // The `every turn` block that ran last among those that changed something; a timer mostly stands after the
  // scenery.
  SourcePos turn_block_of(const Replay& played) const {
    const Table<VarId, bool> relevant = relevant_variables(world_);
    SourcePos pos = world_.pos;
    std::optional<SiteId> block;
    for (std::size_t at = 0; at < played.sites.size() && played.sites[at] != world_.turn_ends; ++at) {
      if (world_.sites[played.sites[at]].kind == SiteKind::every_turn) block = played.sites[at];
      const std::size_t end =
          at + 1 < played.sites.size() ? played.changes_at_site[at + 1] : played.changes.size();
      for (std::size_t change = played.changes_at_site[at]; block && change < end; ++change) {
        if (relevant[played.changes[change].variable]) pos = world_.sites[*block].pos;
      }
    }
    return pos;
  }

  SourcePos line_of_move(const Replay& played, PlaceId place) const {
    SourcePos pos = world_.places[place].pos;
    for (const SiteId id : played.sites) {
      const Site& site = world_.sites[id];
      if (site.kind == SiteKind::every_turn || site.kind == SiteKind::whenever) break;
      const bool counts = site.kind == SiteKind::exit || site.kind == SiteKind::tile ||
                          site.kind == SiteKind::rule || site.kind == SiteKind::choice;
      if (counts) pos = site.pos;
    }
    return pos;
  }

  void add_dead_end(const FatalMove& fatal, const Path& path) {
    const auto played = replay(world_, question_, path);
    has_unplayable_path_ = has_unplayable_path_ || !played;
    if (!played) return;
    const Place& place = world_.places[fatal.place];
    SourcePos pos = place.pos;
    std::string event = path.opening.empty() ? "from the very start" : "with these opening dice";
    if (fatal.cause == FatalMove::Cause::passing_turn) {
      pos = turn_block_of(*played);
      event = fmt::format("when one turn too many passes in {}", label_of(place));
    } else if (fatal.cause == FatalMove::Cause::action) {
      pos = line_of_move(*played, fatal.place);
      const bool goes =
          fatal.action.kind == Action::Kind::verb && world_.verbs[VerbId{fatal.action.index}].direction;
      event = fmt::format("after {} {} {}", describe(world_, played->before, fatal.action),
                          goes ? "from" : "in", label_of(place));
    }
    Finding* finding =
        add(FindingKind::dead_end, pos, place.name,
            fmt::format("{}, the story can no longer {}", event, report_.has_win ? "be won" : "end"), &path);
    if (finding == nullptr) return;
    if (finding->moves.empty()) finding->moves = {"@start"};
    if (!report_.has_win) return;
    const Evidence coverage = coverage_from_(played->after);
    if (coverage.saw_all_states) finding->cause = nearest_obstacle(world_, coverage, &played->after);
  }

  void add_doomed(const Choice& choice) {
    add(FindingKind::doomed, world_.sites[choice.site].pos, world_.places[choice.place].name,
        "after this choice only losing endings may remain");
  }

  void add_claims(bool knows_all) {
    for (std::size_t index = 0; index < world_.claims.size(); ++index) {
      const Claim& claim = world_.claims[index];
      const std::optional<Path>& witness = evidence_.claim_witnesses[index];
      if (claim.kind == ClaimKind::possible) {
        if (!witness && knows_all)
          add(FindingKind::claim, claim.pos, std::nullopt, "no play makes this true");
      } else if (witness && (!has_gap_ || passes_no_gap(*witness))) {
        const std::string_view when = witness->moves.empty() ? "at the start" : "after these moves";
        add(FindingKind::claim, claim.pos, std::nullopt,
            fmt::format("this is {} {}", claim.kind == ClaimKind::always ? "false" : "true", when),
            &*witness);
      }
    }
  }

  static std::string_view unreachable_message(SiteKind kind) {
    switch (kind) {
      case SiteKind::rule: return "this rule never runs";
      case SiteKind::choice: return "this choice is never on offer";
      case SiteKind::branch: return "this branch is never taken";
      case SiteKind::routine: return "this routine never runs";
      case SiteKind::every_turn:
      case SiteKind::whenever: return "this block never runs";
      default: return "";
    }
  }

  // In an imported story, several sites may stand for one piece of the source, as a header does in each
  // passage. And a branch that is there for an `untranslated` line had better not be taken.
  std::set<SourcePos> positions_not_to_report() const {
    std::set<SourcePos> positions;
    for (const SiteId id : world_.sites.ids()) {
      const Site& site = world_.sites[id];
      if (coverage_.reached_sites[id]) positions.insert(site.pos);
      if (site.parent && world_.sites[*site.parent].kind == SiteKind::branch && is_untranslated(world_, id))
        positions.insert(world_.sites[*site.parent].pos);
    }
    return positions;
  }

  void add_unreachable() {
    std::set<SourcePos> settled = positions_not_to_report();
    for (const Place& place : world_.places) {
      if (coverage_.reached_sites[place.site] || is_gap_ending(place) || !settled.insert(place.pos).second)
        continue;
      add(FindingKind::unreachable, place.pos, place.name,
          fmt::format("no play reaches the {} \"{}\"", name_of(place.kind), place.name));
    }
    for (const ItemId id : world_.items.ids()) {
      const Item& item = world_.items[id];
      if (!coverage_.reached_items[id])
        add(FindingKind::unreachable, item.pos, item.name,
            fmt::format("the item \"{}\" is never seen or had", item.name));
    }
    // Parents come before what is inside them.
    Table<SiteId, bool> is_covered(world_.sites.size());
    for (const SiteId id : world_.sites.ids()) {
      const Site& site = world_.sites[id];
      if (coverage_.reached_sites[id]) continue;
      const bool is_inside = (site.parent && is_covered[*site.parent]) ||
                             (site.item != Noun::none && !coverage_.reached_items[site.item]);
      const std::string_view message = unreachable_message(site.kind);
      is_covered[id] = is_inside || !message.empty() || site.kind == SiteKind::place;
      if (!is_inside && !message.empty() && settled.insert(site.pos).second)
        add(FindingKind::unreachable, site.pos, std::nullopt, std::string(message));
    }
  }

  void conclude() {
    std::ranges::stable_sort(report_.findings, {}, [](const Finding& finding) {
      return std::tie(finding.kind, finding.file, finding.line);
    });
    report_.complete = evidence_.judged_all_states && !has_gap_ && !has_unplayable_path_;
    const bool has_dead_end =
        std::ranges::find(report_.findings, FindingKind::dead_end, &Finding::kind) != report_.findings.end();
    if (has_dead_end || report_.complete || (evidence_.has_no_dead_ends && !has_gap_))
      report_.dead_ends = has_dead_end;
    if (has_unplayable_path_)
      report_.undecided =
          "the search used a move that no player can type; give each item and verb words of its own";
    else if (has_gap_)
      report_.undecided =
          "play can run into what was not translated; rewrite those parts after 'faden import'";
    else if (!report_.complete)
      report_.undecided = why_undecided(evidence_);
  }

  const World& world_;
  const Question& question_;
  const Evidence& evidence_;
  const Evidence& coverage_;
  const CoverageFrom& coverage_from_;
  Phraser phraser_;
  Report report_;
  bool has_gap_ = may_meet_gap(world_, evidence_);
  bool has_unplayable_path_ = false;
};

}  // namespace

std::string why_undecided(const Evidence& evidence) {
  if (evidence.has_no_dead_ends) return evidence.obstacle;
  std::string reason = "the story is too large for the searches";
  if (evidence.stop == Stop::time) reason = "the time ran out; --time gives more";
  if (evidence.stop == Stop::memory) reason = "the memory ran out; --memory gives more";
  if (evidence.stop == Stop::interrupted) reason = "the search was interrupted";
  return evidence.obstacle.empty() ? reason : fmt::format("{}\n{}", reason, evidence.obstacle);
}

Report write_report(const World& world, const Question& question, const Evidence& evidence,
                    const Evidence& coverage, const CoverageFrom& coverage_from) {
  return ReportWriter(world, question, evidence, coverage, coverage_from).write();
}

}  // namespace faden::check
