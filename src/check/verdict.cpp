#include "check/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/gaps.hpp"
#include "check/usage.hpp"
#include "check/wording.hpp"
#include "words/notes.hpp"

namespace faden::check {
namespace {

using What = OpenQuestion::What;

What question_behind(FindingKind kind) {
  if (kind == FindingKind::dead_end) return What::dead_ends;
  return kind == FindingKind::loop ? What::loop : What::claim;
}

class ReportWriter {
 public:
  ReportWriter(const World& world, const Question& question, const Evidence& evidence)
      : world_(world), question_(question), evidence_(evidence), phraser_(world) {
    report_.roll = question.forced_face;
    report_.has_win = has_winning_ending(world);
  }

  Report write(Strategy* strategy, const Budget& budget) {
    add_remarks();
    add_win();
    for (const Fault& fault : find_faults(world_, question_, evidence_, strategy, budget)) {
      std::optional<Finding> finding = put_into_words(world_, question_, fault, phraser_);
      if (finding && fault.kind == FindingKind::runtime_error)
        finding->moves = moves_to(world_, question_, fault.pos, budget.share(0.3, 1));
      if (finding)
        report_.findings.push_back(*std::move(finding));
      else
        leave_open(question_behind(fault.kind), fault.pos, std::nullopt, untypable);
    }
    if (!has_gap_) add_open_questions();
    if (evidence_.knows_all_dead_ends && !has_gap_) add_timing(strategy);
    report_.complete = report_.undecided.empty();
    const bool has_dead_end = std::ranges::count(report_.findings, FindingKind::dead_end, &Finding::kind) > 0;
    const auto concerns_them = [](const OpenQuestion& open) {
      return open.what == What::dead_ends || open.what == What::timing || open.what == What::untranslated;
    };
    if (has_dead_end || std::ranges::none_of(report_.undecided, concerns_them))
      report_.dead_ends = has_dead_end;
    if (!report_.complete && !is_open_only_in_timing(report_)) report_.advice = advice_on(evidence_.stop);
    return std::move(report_);
  }

 private:
  static constexpr std::string_view untypable =
      "the search used a move that no player can type; give each item and verb words of its own";

  void leave_open(What what, std::optional<SourcePos> pos, std::optional<std::string> name,
                  std::string_view message) {
    report_.undecided.push_back({what, std::move(name), pos ? world_.files[pos->file].name : "",
                                 pos ? pos->line : 0, std::string(message)});
  }

  void add_remarks() {
    std::vector<Remark> remarks = world_.remarks;
    std::ranges::move(word_notes(world_), std::back_inserter(remarks));
    std::ranges::stable_sort(remarks, {}, &Remark::pos);
    for (const Remark& remark : remarks) {
      const std::string& file = world_.files[remark.pos.file].name;
      if (remark.kind == RemarkKind::note) report_.notes.push_back({file, remark.pos.line, remark.message});
      if (remark.kind != RemarkKind::untranslated) continue;
      const std::string where = remark.name.empty() ? "" : fmt::format(" in \"{}\"", remark.name);
      report_.notes.push_back(
          {file, remark.pos.line, fmt::format("not translated{}: {}", where, remark.message)});
      if (has_gap_ && may_be_met(remark))
        leave_open(What::untranslated, remark.pos,
                   remark.name.empty() ? std::nullopt : std::optional(remark.name), remark.message);
    }
  }

  bool may_be_met(const Remark& gap) const {
    bool has_site = false;
    for (const SiteId id : world_.sites.ids()) {
      if (world_.sites[id].kind != SiteKind::gap || world_.sites[id].pos != gap.pos) continue;
      if (!evidence_.unreachable_sites[id]) return true;
      has_site = true;
    }
    return !has_site;
  }

  void add_win() {
    if (!report_.has_win) return;
    if (evidence_.has_no_win && !has_gap_) report_.winnable = false;
    if (evidence_.win && (!has_gap_ || passes_no_gap(world_, question_, *evidence_.win))) {
      end_ = replay(world_, question_, *evidence_.win);
      if (end_ && outcome_of(world_, end_->after) == Outcome::win)
        report_.walkthrough = input_lines(world_, question_, *evidence_.win, phraser_);
      if (report_.walkthrough) report_.winnable = true;
      report_.shortest = report_.walkthrough && evidence_.win_is_shortest && !has_gap_;
    }
    if (!report_.winnable && !has_gap_)
      leave_open(What::winnable, std::nullopt, std::nullopt,
                 evidence_.win ? untypable : "whether it can be won");
  }

  void add_open_questions() {
    if (!evidence_.knows_all_dead_ends) {
      const bool has_some = !evidence_.fatal_moves.empty();
      leave_open(What::dead_ends, std::nullopt, std::nullopt,
                 has_some ? "whether there are more dead ends" : "whether a player can get stuck");
    }
    if (!evidence_.knows_all_loops)
      leave_open(What::loop, std::nullopt, std::nullopt, "whether jumps can go round for ever");
    for (std::size_t claim = 0; claim < world_.claims.size(); ++claim) {
      if (is_claim_open(evidence_, claim))
        leave_open(What::claim, world_.claims[claim].pos, std::nullopt, "whether this claim holds");
    }
    // The number that are settled, and of all.
    std::map<std::string_view, std::pair<int, int>> counts;
    const auto count = [&](std::string_view noun, bool is_still_open, SourcePos pos,
                           std::optional<std::string> name) {
      counts[noun].first += is_still_open ? 0 : 1;
      ++counts[noun].second;
      if (is_still_open)
        leave_open(What::unreachable, pos, std::move(name),
                   fmt::format("whether play reaches this {}", noun));
    };
    for (const SiteId id : world_.sites.ids()) {
      const Site& site = world_.sites[id];
      const auto place = site.kind == SiteKind::place ? std::ranges::find(world_.places, id, &Place::site)
                                                      : world_.places.end();
      count(noun_for(site.kind), is_open(world_, evidence_, id), site.pos,
            place != world_.places.end() ? std::optional(place->name) : std::nullopt);
    }
    for (const ItemId item : world_.items.ids())
      count("item", is_open(evidence_, item), world_.items[item].pos, world_.items[item].name);
    std::vector<std::string> parts;
    for (const auto& [noun, numbers] : counts) {
      if (numbers.first < numbers.second || noun == "place" || noun == "rule")
        parts.push_back(
            fmt::format("{} of {} {}{}", numbers.first, numbers.second, noun, noun == "branch" ? "es" : "s"));
    }
    report_.settled = join(parts, ", ");
  }

  void add_timing(Strategy* strategy) {
    for (const RelaxedBlock& block : evidence_.relaxed_blocks) {
      if (block.clocks.empty())
        leave_open(What::timing, block.pos, std::nullopt,
                   fmt::format("the block at line {}", block.pos.line));
      for (const VarId clock : block.clocks) {
        const Variable& variable = world_.variables[clock];
        if (std::ranges::count(report_.clocks, variable.name, &Spare::name) > 0) continue;
        const bool is_allowed = std::ranges::count(world_.timing_allowed, clock) > 0;
        if (!is_allowed) leave_open(What::timing, block.pos, variable.name, variable.name);
        report_.clocks.push_back(
            {variable.name, is_allowed, left_of(strategy, clock), Number{variable.high} - variable.low});
      }
    }
  }

  // Only of a clock that runs out.
  std::optional<Number> left_of(Strategy* strategy, VarId variable) const {
    if (!report_.walkthrough || strategy == nullptr) return std::nullopt;
    for (const Block& block : strategy->model()->blocks) {
      const auto clock = std::ranges::find(block.clocks, variable, &Clock::variable);
      if (clock == block.clocks.end() || clock->goes_round) continue;
      if (!clock->is_deadline && clock->lights.empty() &&
          std::ranges::count(world_.timing_allowed, variable) == 0)
        continue;
      const Variable& counter = world_.variables[variable];
      return std::abs(Number{end_->after.values[variable]} -
                      (clock->direction > 0 ? counter.high : counter.low));
    }
    return std::nullopt;
  }

  const World& world_;
  const Question& question_;
  const Evidence& evidence_;
  Phraser phraser_;
  Report report_;
  bool has_gap_ = may_meet_gap(world_, evidence_);
  std::optional<Replay> end_;  // of the walkthrough
};

}  // namespace

Report write_report(const World& world, const Question& question, const Evidence& evidence,
                    Strategy* strategy, const Budget& budget) {
  return ReportWriter(world, question, evidence).write(strategy, budget);
}

}  // namespace faden::check
