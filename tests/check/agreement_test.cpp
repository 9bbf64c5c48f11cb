#include "check/agreement.hpp"

#include "check/random_story.hpp"

namespace faden::check {
namespace {

struct Tally {
  std::uint64_t compared = 0;
  std::uint64_t winnable = 0;
  std::uint64_t with_dead_ends = 0;
  std::uint64_t relaxed = 0;
  std::uint64_t judged = 0;  // of the winnable ones
  std::uint64_t answered = 0;
  std::uint64_t with_missed_cause = 0;

  void add(const Comparison& one) {
    ++compared;
    with_missed_cause += one.misses_a_cause ? 1 : 0;
    winnable += one.can_be_won ? 1 : 0;
    with_dead_ends += one.has_dead_end ? 1 : 0;
    relaxed += one.is_relaxed ? 1 : 0;
    judged += one.can_be_won && one.knows_dead_ends ? 1 : 0;
    answered += one.is_answered ? 1 : 0;
  }
};

void compare_on(std::string (*write_story)(std::uint64_t)) {
  const std::uint64_t wanted = testing::setting("FADEN_STORIES", 150);
  const double seconds = static_cast<double>(testing::setting("FADEN_MILLISECONDS", 2000)) / 1000;
  Tally tally;
  std::uint64_t seed = testing::setting("FADEN_FIRST_SEED", 0);
  for (; tally.compared < wanted; ++seed) {
    const std::string source = write_story(seed);
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, source));
    const auto world = compile("random.faden", source);
    ASSERT_TRUE(world) << format_error(world.error().front());
    const Question question{.forced_face = seed % 7 == 0 ? std::optional(2) : std::nullopt};
    const Methods methods{.exhausts = false,
                          .makes_timing_exact = seed % 2 == 0,
                          .tells_all_states_of_a_book = seed % 3 == 0,
                          .tries_deviations = seed % 5 == 0};
    const Referee referee(*world, question);
    const std::optional<Comparison> comparison = referee.compare(methods, seconds);
    if (!comparison) continue;
    tally.add(*comparison);
    referee.compare_cut_short(methods, 10 + Random{seed}.below(300));
    referee.compare_hints(seconds / 4);
    referee.compare_slices(Random{seed}, seconds / 4);
  }
  fmt::print(
      "{} stories up to seed {}, {} answered; {} winnable, {} of them judged; {} with dead ends, {} with "
      "relaxed timing\n",
      tally.compared, seed - 1, tally.answered, tally.winnable, tally.judged, tally.with_dead_ends,
      tally.relaxed);
  EXPECT_GT(tally.with_dead_ends * 10, tally.compared);
  // A cause can hide behind the safe uses of an action that has been shown to be fatal.
  EXPECT_LE(tally.with_missed_cause * 10, tally.with_dead_ends);
  EXPECT_GT(tally.answered * 10, tally.compared * 7);
  EXPECT_GT(tally.judged * 10, tally.winnable * 7);
}

TEST(Agreement, OnStoriesOfTheWholeLanguage) { compare_on(testing::random_story); }
TEST(Agreement, OnAdventures) { compare_on(testing::random_adventure); }
TEST(Agreement, OnBooks) { compare_on(testing::random_book); }

}  // namespace
}  // namespace faden::check
