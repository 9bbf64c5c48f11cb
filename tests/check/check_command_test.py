import json
import os
import signal
import subprocess
import sys
import unittest

from program import FADEN, SANITIZED, SHARED, ProgramTest, needs_shared_data

# Forty dials that stir each other, which no search can see through.
DIALS = range(40)
ENDLESS = "\n".join(
    ['story "Dials"', "  start hall", *(f"var d{n}: 0..96 = {n}" for n in DIALS), "passage hall"]
    + [f'  choice "Turn {n}"\n    set d{n} = (d{n} * 7 + d{(n * 11 + 3) % 40} + 1) % 97' for n in DIALS]
    + ['  choice "Leave" if ' + " and ".join(f"d{n} * d{n} = 1" for n in DIALS) + " -> free"]
    + ["ending free win"]
)


class Checking(ProgramTest):
    def test_a_sound_story_is_proved(self):
        self.assertIn("proved: it can be won in 14 moves", self.faden("check", "schatz-fixed").stdout)

    @unittest.skipIf(SANITIZED, "it takes minutes under the sanitizers")
    def test_the_full_game_is_proved(self):
        self.assertIn("thread.faden: proved: ", self.faden("check", "thread", "--time", "900").stdout)

    def test_findings_point_at_lines_and_replay(self):
        report = json.loads(self.faden("check", "lighthouse", "--json", status=1).stdout)
        self.assertEqual([finding["name"] for finding in report["findings"]], ["store"] * 3 + ["gallery"])
        for finding in report["findings"]:
            lines = [*finding["moves"], "hint"]
            played = self.faden("play", "lighthouse", "--json", lines=lines).stdout
            turns = [json.loads(line) for line in played.splitlines()]
            self.assertTrue(all(turn["understood"] for turn in turns))
            self.assertIn("no longer", turns[-1]["text"])

    def test_a_transcript_is_not_taken_for_a_story(self):
        done = self.faden("test", self.write("a.transcript", "faden transcript 1\n"), status=2)
        self.assertIn("name the story first", done.stderr)

    def test_a_walkthrough_wins_under_any_seed(self):
        cases = [("crypt", [], "honest"), ("przeprawa", ["--ending", "śmierć"], "śmierć")]
        for story, extra, ending in cases:
            lines = self.faden("solve", story, *extra).stdout.splitlines()
            for seed in (1, 2, 3):
                played = self.faden("play", story, "--json", "--seed", seed, lines=lines).stdout.splitlines()
                self.assertEqual(json.loads(played[-1])["ending"], ending)

    def test_solve_names_the_endings_that_there_are(self):
        self.assertIn("honest, thief, fright", self.faden("solve", "crypt", "--ending", "x", status=2).stderr)

    def test_a_hint_nudges_before_it_tells(self):
        turns = self.faden("play", "cloak", "--json", lines=["hint", "hint"]).stdout.splitlines()
        self.assertIn("cloak", json.loads(turns[1])["text"].lower())
        self.assertNotIn("west", json.loads(turns[1])["text"])
        self.assertIn("west", json.loads(turns[2])["text"])


class Budgets(ProgramTest):
    def assert_undecided(self, output):
        report = json.loads(output)
        self.assertEqual((report["complete"], report["winnable"], report["dead_ends"]), (False, None, None))

    def test_time_runs_out(self):
        done = self.faden("check", self.write("dials.faden", ENDLESS), "--json", "--time", "0.5", status=3)
        self.assert_undecided(done.stdout)
        self.assertIn("--time", done.stderr)

    def test_memory_runs_out(self):
        story = self.write("dials.faden", ENDLESS)
        done = self.faden("check", story, "--json", "--memory", "20", "--time", "20", status=3)
        self.assert_undecided(done.stdout)
        self.assertIn("--memory", done.stderr)

    def test_an_interrupt_prints_what_is_known(self):
        command = [FADEN, "check", self.write("dials.faden", ENDLESS), "--json", "--time", "200"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            self.assertRegex(process.stderr.readline(), r"^\d+ s, ")
            os.kill(process.pid, signal.SIGINT)
            output, remarks = process.communicate(timeout=100)
        self.assertEqual(process.returncode, 3)
        self.assert_undecided(output)
        self.assertIn("interrupted", remarks)


@needs_shared_data
class GeneratedWorlds(ProgramTest):
    def test_the_flaw_and_nothing_else_is_found(self):
        for options in ["M", "M --furnished --dice --carry 6", "M --backtrack"]:
            for flaw in ["", "--flaw trap", "--flaw left-behind"]:
                with self.subTest(options=options, flaw=flaw):
                    generator = [sys.executable, "-B", SHARED / "worlds/generate.py"]
                    source = subprocess.check_output(generator + f"{options} {flaw}".split(), text=True)
                    story = self.write("world.faden", source)
                    done = self.faden("check", story, "--json", "--time", "200", status=int(bool(flaw)))
                    report = json.loads(done.stdout)
                    fatal = [at for at, line in enumerate(source.splitlines(), 1) if "# fatal" in line]
                    self.assertTrue(report["complete"] and report["winnable"])
                    self.assertEqual([finding["line"] for finding in report["findings"]], fatal)


if __name__ == "__main__":
    unittest.main()
