"""The cases in contract/ fix what the language means: how each story plays, and what `check` finds in it."""

import json
import re
import subprocess
import unittest
from pathlib import Path

from compiling import CompilerTest
from program import FADEN

CONTRACT = Path(__file__).resolve().parent / "contract"


def summary(report, status, source):
    """A report, in the terms in which a case states what it expects."""

    def values(kind, field):
        return [found[field] for found in report["findings"] if found["kind"] == kind and found.get(field)]

    places = re.findall(r"(?m)^(?:room|passage|page|map|ending) (\w+)", source)
    return {
        "exit": status,
        "winnable": report["winnable"],
        "dead_end": report["dead_ends"],
        "shortest": len([move for move in report.get("walkthrough") or [] if not move.startswith("@")]),
        "unreachable": sorted(set(values("unreachable", "name")) & set(places)),
        "failed_claims": sorted(values("claim", "line")),
        "dead_end_lines": sorted(set(values("dead_end", "line"))),
        "kinds": sorted({found["kind"] for found in report["findings"]}),
        "fatal_places": sorted(values("dead_end", "name")),
    }


class Contract(CompilerTest):
    def assert_plays(self, story, expected):
        last = self.play(story, expected["lines"])[-1]
        for field, value in expected.get("last", {}).items():
            if field == "vars":
                self.assertEqual({name: last["vars"].get(name) for name in value}, value)
            elif field in ("inventory", "items", "exits"):
                self.assertCountEqual(last[field], value)
            else:
                self.assertEqual(last[field], value)
        for words in expected.get("says", []):
            self.assertIn(words, last["text"])
        for words in expected.get("omits", []):
            self.assertNotIn(words, last["text"])

    def assert_checks(self, story, case):
        done = subprocess.run([FADEN, "check", story, "--json"], capture_output=True, timeout=300)
        report = json.loads(done.stdout)
        self.assertTrue(report["complete"])
        for field, value in summary(report, done.returncode, case["source"]).items():
            if case.get(field) is not None:
                self.assertEqual(value, case[field], field)
        if report["winnable"]:
            self.assertEqual(self.play(story, report["walkthrough"])[-1]["outcome"], "win")

    def assert_cases(self, name):
        for case in map(json.loads, (CONTRACT / name).read_text("utf-8").splitlines()):
            with self.subTest(case["name"]):
                story = self.write("case.faden", case["source"])
                if "error_line" in case:
                    self.assert_refused(story, f"case.faden:{case['error_line']}:")
                    continue
                for expected in case.get("plays", []):
                    self.assert_plays(story, expected)
                self.assert_checks(story, case)

    def test_the_core_language(self):
        self.assert_cases("cases.jsonl")

    def test_routines_people_answers_and_actors(self):
        self.assert_cases("cases-more.jsonl")


if __name__ == "__main__":
    unittest.main()
