"""`faden odds`, the note of `check` and `map --odds`, as an author uses them."""

import json
import unittest

from program import ProgramTest

ENDINGS = "ending won win\nending lost lose\n"

LEAP = """var skill: 3..5 = 1d3 + 2
passage 1 "The Cliff"
  choice "Leap" -> 2
  choice "Lie down" -> lost
passage 2 "In the Air"
  choice "Reach out"
    if 1d10 <= skill
      -> won
    -> lost
passage 3 "The Attic"
  choice "Leave" -> 1
"""

NEEDLE = """passage 1
  choice "Try"
    if 1d100 = 7 and 1d100 > 99 and 1d100 < 2
      -> won
    -> lost
"""

# Each with the chance that the best play has.
CLOSED_FORMS = {
    "one in a million": (NEEDLE, 1e-6),
    "the ruin of a gambler": (
        """var gold: 0..20 = 5
passage 1
  choice "Bet"
    if 1d5 <= 2
      set gold += 1
    else
      set gold -= 1
whenever gold = 0
  -> lost
whenever gold = 20
  -> won
""",
        (1.5**5 - 1) / (1.5**20 - 1),
    ),
    "a ring with two ways out": (
        """passage 1
  choice "On" -> 2
  choice "Risk it"
    if 1d4 = 1
      -> won
    -> lost
passage 2
  choice "Back" -> 1
  choice "Risk it"
    if 2d6 >= 8
      -> won
    -> lost
""",
        15 / 36,
    ),
    "craps, all in one move": (
        """var point: 0..12 = 0
passage 1
  choice "Play" -> 2
passage 2
  set point = 2d6
  if point = 7 or point = 11
    -> won
  if point < 4 or point = 12
    -> lost
  -> 3
passage 3
  let sum = 2d6
  if sum = point
    -> won
  if sum = 7
    -> lost
  -> 3
""",
        244 / 495,
    ),
    "a move that may never end, and is then taken back": (
        """passage 1
  choice "Go"
    let way = 1d4
    if way = 1
      -> won
    if way = 2
      -> 2
    -> lost
passage 2
  -> 2
""",
        1 / 3,
    ),
    "rolling again, twice at most": (
        """var die: 1..6 = 1d6
var tries: 0..2 = 2
passage 1
  choice "Again" if tries > 0
    set tries -= 1
    set die = 1d6
  choice "Keep it"
    if 1d6 <= die
      -> won
    -> lost
""",
        14 / 3 / 6,
    ),
    "a room in which time runs out": (
        """var turns: 0..3 = 0
verb pray "pray"
room 1
  before pray
    if 1d6 = 6
      -> won
every turn
  set turns += 1
  if turns = 3
    -> lost
""",
        1 - (5 / 6) ** 3,
    ),
    "no way to win": ('passage 1\n  choice "Roll"\n    if 1d6 = 7\n      -> won\n', 0),
}


class OddsTest(ProgramTest):
    def story(self, text, endings=ENDINGS):
        return self.write("story.faden", 'story "Odds"\n  start 1\n' + text + endings)

    def odds(self, *arguments, status=0):
        return json.loads(self.faden("odds", *arguments, "--json", status=status).stdout)

    def test_answers_in_closed_form(self):
        for name, (text, chance) in CLOSED_FORMS.items():
            with self.subTest(name):
                best = self.odds(self.story(text), "--runs", 1)["best"]
                self.assertLessEqual(best["low"], chance)
                self.assertGreaterEqual(best["high"], chance)
                self.assertLessEqual(best["high"] - best["low"], 1e-6 * chance)

    def test_each_opening_roll_has_its_chance(self):
        rolls = self.odds(self.story(LEAP))["rolls"]
        self.assertEqual({name: list(rolls[name]) for name in rolls}, {"skill": ["3", "4", "5"]})
        for skill, chance in rolls["skill"].items():
            self.assertAlmostEqual(chance["low"], int(skill) / 10)

    def test_it_tells_where_the_best_play_loses(self):
        [loss] = self.odds(self.story(LEAP))["losses"]
        self.assertEqual((loss["place"], loss["after"]), ("2", "1"))
        self.assertAlmostEqual(loss["share"], 0.6, delta=0.02)

    def test_a_reader_at_random(self):
        games = self.odds(self.story(LEAP))["random"]
        self.assertEqual((games["runs"], games["unfinished"]), (10000, 0))
        self.assertAlmostEqual(games["endings"]["won"], 0.2, delta=0.02)
        self.assertAlmostEqual(sum(games["endings"].values()), 1)
        self.assertAlmostEqual(games["places"]["2"], 0.5, delta=0.02)
        self.assertEqual((games["places"]["1"], games["places"]["3"]), (1, 0))

    def test_one_seed_gives_the_same_games(self):
        first, again, other = (self.odds("przeprawa", "--runs", 999, "--seed", seed) for seed in (4, 4, 5))
        self.assertEqual(first, again)
        self.assertEqual(first["random"]["runs"], 999)
        self.assertNotEqual(first["random"], other["random"])

    def test_a_story_without_a_win_or_an_end(self):
        odds = self.odds(self.story('passage 1\n  choice "Stay" -> 1\n', endings=""), "--runs", 10)
        self.assertIsNone(odds["best"])
        self.assertEqual((odds["random"]["endings"], odds["random"]["unfinished"]), ({}, 1))

    def test_without_time_the_bounds_stay_apart(self):
        story = self.story(CLOSED_FORMS["the ruin of a gambler"][0])
        best = self.odds(story, "--time", 0, status=3)["best"]
        self.assertLess(best["low"], 0.0019)
        self.assertGreater(best["high"], 0.002)
        self.assertIn("The time ran out", self.faden("odds", story, "--time", 0, status=3).stdout)

    def test_what_an_import_left_out_may_win_or_lose(self):
        text = 'passage 1\n  choice "Go"\n    if 1d4 = 1\n      untranslated "a script"\n    -> won\n'
        best = self.odds(self.story(text), status=3)["best"]
        self.assertAlmostEqual(best["low"], 0.75)
        self.assertEqual(best["high"], 1)

    def test_the_text_has_charts(self):
        text = self.faden("odds", self.story(LEAP)).stdout
        self.assertIn("████████············ 40.0%  wins\n  This is exact.\n", text)
        self.assertIn("30.0%  with skill 3\n", text)
        self.assertIn('2 "In the Air", after 1\n', text)
        self.assertIn("From 10000 games: each share is within 1.0 points", text)
        self.assertIn(' 0%  3 "The Attic"\n', text)

    def test_bad_usage(self):
        self.assertIn("--runs", self.faden("odds", "przeprawa", "--runs", 0, status=2).stderr)

    def test_check_notes_long_odds(self):
        report = self.faden("check", self.story(NEEDLE)).stdout
        self.assertIn("note: even the best play wins only 0.0001% of games", report)
        fairer = NEEDLE.replace("= 7 and 1d100 > 99 and 1d100 < 2", "<= 6")
        self.assertNotIn("best play", self.faden("check", self.story(fairer)).stdout)

    def test_the_map_is_shaded_on_request(self):
        story = self.story(LEAP)
        self.faden("map", story, "-o", "plain.dot")
        self.faden("map", story, "-o", "shaded.dot", "--odds")
        self.assertNotIn("◔", (self.folder / "plain.dot").read_text())
        self.assertRegex((self.folder / "shaded.dot").read_text(), 'p0 .*fillcolor="#f7bd5c".*◔ 100%')


if __name__ == "__main__":
    unittest.main()
