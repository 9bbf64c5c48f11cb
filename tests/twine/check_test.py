"""Verdicts on Twine stories, which `import` must keep."""

import csv
import json
import subprocess
import sys
import unittest

from program import FADEN, SANITIZED, SHARED, needs_shared_data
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
        for test, complete in {"$n is 40": True, "$n % 7 is 3": True, "$n * $n is 9": False}.items():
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
            "<<script>>for (const k of [1]) State.variables.key = k<</script>>",
            "<<run setKey()>>",
            "<<mystery>>",
            "<<set $key to new Date().getDay()>>",
            "<<set $key to setup.key>>",
            '<<print "[[" + time() + "]]">>',
            '<<set _all to State.variables>><<set _all.key to true>>',
            "<<set $a to [], $b to $a>><<run $b.push(1)>><<set $key to $a.length>>",
            '<a onclick="Engine.play(\'Won\')">go</a>',
            "<<for _i range time()>>[[Won]]<</for>>",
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


class RuntimeErrors(TwineTest):
    def errors(self, story):
        found = self.check(story)["findings"]
        return [(each["line"], each["moves"]) for each in found if each["kind"] == "runtime_error"]

    def test_the_way_there_is_given(self):
        text = ":: Start\n[[Take]] [[Door]]\n:: Take\n(set: $key to true)[[Door]]\n:: Door\n(if: $key)[In.]"
        self.assertEqual(self.errors(self.harlowe(text)), [(6, ["2"])])
        self.assertEqual(self.errors(self.harlowe(text.replace(" [[Door]]", ""))), [])

    def test_only_the_search_rules_one_out(self):
        story = self.harlowe(
            ":: Start\n(set: $has to false)[[Take]] [[Door]]\n"
            ":: Take\n(set: $has to true, $key to true)[[Door]]\n:: Door\n(if: $has)[(if: $key)[In.]]"
        )
        self.assertEqual(self.check(story)["findings"], [])

    def test_the_version_counts(self):
        text = ':: Start\n(set: $n += 2)$n\n:: StoryData\n{"format": "Harlowe", "format-version": "%s"}'
        self.assertEqual(self.errors(self.write("new.twee", text % "3.3.9")), [(2, [])])
        self.assertEqual(self.errors(self.write("old.twee", text % "3.2.3")), [])

    def test_sugarcube(self):
        for markup in ("<<set $a to yes>>", "<<if $me.hp>><</if>>", "<<set $a to 1 $b to 2>>", "<</if>>"):
            with self.subTest(markup):
                story = self.sugarcube(f":: Start\n[[A]]\n:: A\n{markup}")
                self.assertEqual(self.errors(story), [(4, ["1"])])


class GoingBack(TwineTest):
    def test_it_is_a_way_out_only_to_a_passage_that_has_one(self):
        text = ":: Start\n[[Won]] [[Pit]]\n:: Pit\n[[Bag]] %s\n:: Bag\n<<back>>\n:: Won"
        self.assertEqual(outcome(self.check(self.sugarcube(text % "<<back>>"), *WIN)), (True, True, False))
        self.assertEqual(outcome(self.check(self.sugarcube(text % ""), *WIN)), (True, True, True))

    def test_it_takes_back_what_was_set(self):
        story = self.sugarcube(
            ":: Start\n[[Bag]] <<if $key>>[[Won]]<</if>>\n:: Bag\n<<set $key to 1>><<back>>\n:: Won"
        )
        self.assertEqual(outcome(self.check(story, *WIN))[:2], (True, False))

    def test_it_cannot_pass_a_jump(self):
        story = self.sugarcube(':: Start\n[[Won]] [[A]]\n:: A\n<<goto "Pit">>\n:: Pit\n<<back>>\n:: Won')
        self.assertEqual(outcome(self.check(story, *WIN)), (True, True, True))


class Scripts(TwineTest):
    def verdict(self, script, markup=""):
        text = f":: Start\n{markup}<<if $key>>[[Won]]<</if>> [[End]]\n:: Won\n:: End"
        text += f"\n:: JS [script]\n{script}"
        return outcome(self.check(self.sugarcube(text), *WIN))[:2]

    def test_what_touches_no_tested_variable_and_no_passage_leaves_the_proof_alone(self):
        for script, markup in (
            ("$(document).on(':passageend', ev => { console.log(`at ${State.passage} /}`, /[/]/g); });", ""),
            ("const v = State.variables; setInterval(function () { v.clock++ }, 1000)", "$clock"),
            ("window.cheat = () => { State.variables.key = true; Engine.play('Won'); };", ""),
            ("Macro.add('note', {tags: null, handler() { $('<p>').wiki(this.payload[0].contents) }})",
             "<<note>>Saved.<</note>>"),
        ):
            with self.subTest(script):
                self.assertEqual(self.verdict(script, markup), (True, False))

    def test_what_may_touch_them_does_not(self):
        for script, markup in (
            ("$(document).on(':passagestart', () => { variables().key = true })", ""),
            ("let {variables: all} = State; all.key = 1", ""),
            ("function a() { b() }\nfunction b() { Engine.play('Won') }\nsetTimeout(a, 9)", ""),
            ("setup.give = function () { State.setVar('$key', 1) }", "<<run setup.give()>>"),
            ("Macro.add('give', {handler() { State.variables[this.args[0]] = 1 }})", "<<give key>>"),
            ("Macro.add('box', {tags: null, handler() { $('<p>').wiki(this.payload[0].contents) }})",
             "<<box>>[[Won]]<</box>>"),
            ("$('#door').remove()", '<span id="door">[[End]]</span>'),
            ("if (", ""),
        ):
            with self.subTest(script):
                self.assertEqual(self.verdict(script, markup), (False, None))

    def test_simple_assignments_are_translated(self):
        self.assertEqual(self.verdict("", "<<script>>State.variables.key = true<</script>>"), (True, True))
        self.assertEqual(self.verdict("setup.keys = {a: 1};", "<<set $key to setup.keys.a>>"), (True, True))


class Collections(TwineTest):
    def test_a_large_inventory(self):
        things = ["key", "map", "rope", "lamp", "coin", "axe"]
        rooms = "".join(f':: {each}\n<<run $bag.push("{each}")>>[[Start]]\n' for each in things)
        links = " ".join(f"[[{each}]]" for each in things)
        for test, can_win in {'"key", "axe"': True, '"key", "ruby"': False}.items():
            story = self.sugarcube(
                f":: StoryInit\n<<set $bag to []>>\n:: Start\n$bag {links} [[End]]\n"
                f"<<if $bag.includesAll({test})>>[[Won]]<</if>>\n{rooms}:: Won\n:: End"
            )
            self.assertEqual(outcome(self.check(story, *WIN))[:2], (True, can_win))

    def test_a_record_a_fraction_and_typed_text(self):
        story = self.harlowe(
            ':: Start\n(set: $me to (dm: "luck", 0))[[Shrine]]\n'
            ":: Shrine\n(if: $me's luck < 1)[(set: $me's luck to it + 0.25)[[Shrine]]]"
            "(else:)[(input: bind $word)[[Gate]]]\n"
            ':: Gate\n(if: (lowercase: $word) is in (a: "heron"))[[[Won]]](else:)[[[Shrine]]]\n:: Won'
        )
        report = self.check(story, *WIN)
        self.assertEqual(outcome(report), (True, True, False))
        self.assertEqual(report["walkthrough"][-3:], ["heron", "1", "1"])

    def test_a_limit_on_the_length_bounds_each_member(self):
        takes = "".join(f'[[{name}|Start][$bag.push("{name}")]]' for name in "abcd")
        story = self.sugarcube(
            f":: StoryInit\n<<set $bag to []>>\n:: Start\n<<if $bag.length lt 3>>{takes}<</if>>"
            '<<if $bag.count("d") is 3>>[[Won]]<</if>>\n:: Won'
        )
        self.assertEqual(outcome(self.check(story, *WIN)), (True, True, True))
        self.assertEqual(self.faden("play", story).stderr, "")

    def test_a_fraction_that_grows_without_end(self):
        story = self.harlowe(":: Start\n(set: $t to it + 0.5)[[Start]] (if: $t > 1.25)[[[Won]]]\n:: Won")
        report = self.check(story, *WIN)
        self.assertEqual((outcome(report), report["walkthrough"]), ((True, True, False), ["1", "1", "2"]))

    def test_assignments_in_a_script_and_its_macros(self):
        text = (
            ":: Start\n<<script>>var v = State.variables; v.hp = 3;<</script>><<hurt 2>>"
            "<<if $hp is 1>>[[Won]]<</if>>\n:: Won\n:: JS [script]\n"
            'Macro.add("hurt", {handler() { %s State.variables.hp -= this.args[0]; }});'
        )
        self.assertEqual(outcome(self.check(self.sugarcube(text % ""), *WIN)), (True, True, False))
        self.assertFalse(self.report(self.sugarcube(text % "if (turns() > 0) return;"), *WIN)["complete"])


class BrokenLinks(TwineTest):
    def test_what_one_cuts_off_is_one_entry(self):
        chain = "".join(f":: {n}\n[[{n + 1}]]\n" for n in range(1, 41))
        story = self.sugarcube(f":: Start\n[[one]] [[End]]\n:: End\n{chain}:: 41")
        done = self.faden("check", story, status=1)
        self.assertEqual(done.stdout.count("unreachable:"), 1)
        self.assertRegex(done.stdout, 'the passage "1".*41 places')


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

    @unittest.skipIf(SANITIZED, "it plays a thousand games")
    def test_the_probes_take_the_course_of_the_real_formats(self):
        command = [sys.executable, SHARED / "twine/verify.py", FADEN]
        done = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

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
