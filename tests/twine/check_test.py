"""Verdicts on Twine stories, which `import` must keep."""

import csv
import json
import unittest

from program import SHARED, needs_shared_data
from twine_support import TwineTest, names

WIN = ("--win", "Won")


def outcome(report):
    return report["complete"], report["winnable"], report["dead_ends"]


class Proofs(TwineTest):
    def test_findings_point_into_the_twine_file(self):
        report = self.check(
            self.sugarcube(":: Start\n[[End]]\nor [[No Such]]\n:: End\n:: Lost One\n<<set $a to 1>>")
        )
        found = [(each["kind"], each["name"], each["line"]) for each in report["findings"]]
        self.assertEqual(found, [("broken_link", "No Such", 3), ("unreachable", "Lost One", 5)])
        self.assertTrue(all(each["file"].endswith("story.twee") for each in report["findings"]))

    def test_variables_decide_what_is_reached(self):
        story = self.harlowe(
            ":: Start\n(set: $key to false)[[Hall]]\n:: Hall\n(if: $key)[[[Won]]]\n[[End]]\n:: Won\n:: End"
        )
        report = self.check(story, *WIN)
        self.assertEqual((report["winnable"], names(report, "unreachable")), (False, ["Won"]))

    def test_a_passage_whose_links_are_all_hidden_is_a_dead_end(self):
        story = self.sugarcube(
            ":: Start\n[[Door]] [[Take|Door][$key to true]]\n:: Door\n<<if $key>>[[Won]]<</if>>\n:: Won"
        )
        report = self.check(story, *WIN)
        self.assertEqual((outcome(report), report["walkthrough"]), ((True, True, True), ["2", "1"]))

    def test_a_win_that_has_links_keeps_its_broken_ones(self):
        report = self.check(self.harlowe(":: Start\n[[Won]]\n:: Won\n[[Start]] [[Credits]]"), *WIN)
        self.assertEqual((outcome(report), names(report, "broken_link")), ((True, True, False), ["Credits"]))

    def test_included_and_special_passages_are_not_unreachable(self):
        story = self.harlowe(
            ":: Start\n(display: 'Part')[[A]]\n:: A\n(set: $a to 1)[[B]]\n:: B\n"
            "(set: $b to (random: 1, 2))$b\n"
            ":: Part\ntext\n:: H [header]\n(if: $a is 1)[\n(set: $c to 1)[[Start]]\n]\n:: StoryAuthor\nAnon"
        )
        self.assertEqual(self.check(story)["findings"], [])

    def test_counters_without_a_range(self):
        for test, complete in {"$n is 40": True, "$n % 7 is 3": False}.items():
            story = self.harlowe(f":: Start\n(set: $n to it + 1)$n [[Start]](if: {test})[[[Won]]]\n:: Won")
            report = self.check(story, *WIN)
            self.assertEqual((report["complete"], report["winnable"]), (complete, True))

    def test_a_range_that_only_the_search_finds(self):
        story = self.sugarcube(
            ":: StoryInit\n<<set $gold to 0>>\n:: Start\n"
            "[[Cave]]<<if $gold * 2 gt 10>>[[Won]]<</if>> [[End]]\n"
            ":: Cave\n<<if not $took>><<set $took to true, $gold += 5>><</if>>[[Start]]\n:: Won\n:: End"
        )
        self.assertEqual(outcome(self.check(story, *WIN))[:2], (True, False))

    def test_what_cannot_steer_leaves_the_proof_alone(self):
        story = self.sugarcube(
            ':: Start\n<<audio "a" play>><<textbox "$name" "">><<set $bag to []>>'
            '<<run $bag.push(1)>>$bag.length\n'
            "<<set $score to ($score || 1) * 2>>$score <<if $bag.length>>full<</if>>"
            " [[Start]] [[Won]]\n:: Won\n$name\n"
            ":: JS [script]\nConfig.history.maxStates = 1; // no undo"
        )
        self.assertEqual(outcome(self.check(story, *WIN)), (True, True, False))


class Undecided(TwineTest):
    def test_what_may_steer_is_never_proved(self):
        for markup in (
            "<<script>>State.variables.key = true<</script>>",
            "<<run setKey()>>",
            "<<mystery>>",
            '<<textbox "$key" "">><<if $key is "a">>[[Won]]<</if>>',
            "<<set $bag to [1]>><<if $bag.includes(2)>>[[Won]]<</if>>",
            "<<set $key to 1 / 3>>",
            '<<print "[[" + $where + "]]">>',
            '<<set _all to State.variables>><<set _all.key to true>>',
            '<a onclick="Engine.play(\'Won\')">go</a>',
            "<<if $key = true>><</if>>",
            "<<for _i range 3>>[[Won]]<</for>>",
        ):
            with self.subTest(markup):
                story = self.sugarcube(f":: Start\n{markup}<<if $key>>[[Won]]<</if>>[[End]]\n:: Won\n:: End")
                report = self.check(story, *WIN)
                self.assertEqual((outcome(report), names(report, "unreachable")), ((False, None, None), []))

    def test_the_passage_and_the_cause_are_named(self):
        done = self.faden(
            "check", self.harlowe(":: Start\n[[Old Mill]]\n:: Old Mill\n(load-game: 'a')"), status=3
        )
        self.assertRegex(done.stdout + done.stderr, r"story.twee:4.*Old Mill.*load-game")

    def test_a_story_script_leaves_all_open(self):
        story = self.sugarcube(":: Start\n[[Won]]\n:: Won\n:: JS [script]\nConfig.navigation.override = f;")
        self.assertEqual(outcome(self.check(story, *WIN)), (False, None, None))

    def test_what_does_not_depend_on_it_stands(self):
        story = self.sugarcube(
            ":: Start\n[[Odd]] [[Long]] [[Trap]]\n:: Odd\n<<mystery>><<goto [[Won]]>>\n:: Long\n"
            "[[Won]]\n:: Trap\n[[Trap]]\n:: Won"
        )
        report = self.check(story, *WIN)
        self.assertEqual((outcome(report), report["walkthrough"]), ((False, True, True), ["2", "1"]))

    def test_a_trap_that_a_script_may_open_is_no_dead_end(self):
        story = self.sugarcube(":: Start\n[[Won]] [[Trap]]\n:: Trap\n<<mystery>>[[Trap]]\n:: Won")
        self.assertEqual(outcome(self.check(story, *WIN)), (False, True, None))

    def test_a_script_that_is_never_reached(self):
        report = self.check(self.sugarcube(":: Start\n[[Won]]\n:: Won\n:: Old\n<<mystery>>"), *WIN)
        self.assertEqual((outcome(report), names(report, "unreachable")), ((True, True, False), ["Old"]))


@needs_shared_data
class PublishedStories(TwineTest):
    def table(self, name):
        with open(SHARED / "twine" / name, encoding="utf-8") as file:
            return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))

    def test_all_play_and_those_within_reach_are_decided(self):
        for row in self.table("MANIFEST.tsv"):
            with self.subTest(row["file"]):
                story = SHARED / "twine" / row["file"]
                self.assertTrue(self.end_of(story)["choices"])
                if row["tier"] != "beyond":
                    self.assertTrue(self.check(story)["complete"])

    def test_links_are_as_expected(self):
        for row in self.table("EXPECTED.tsv"):
            with self.subTest(row["file"]):
                story = SHARED / "twine" / row["file"]
                report = self.report(story)
                self.assertEqual(self.end_of(story)["place"], json.loads(row["start"]))
                self.assertEqual(names(report, "unreachable"), json.loads(row["unreachable"]))
                self.assertEqual(names(report, "broken_link"), json.loads(row["broken_targets"]))
                self.assertEqual(
                    self.faden("import", story).stdout.count("\nending "), int(row["endings_count"])
                )


if __name__ == "__main__":
    unittest.main()
