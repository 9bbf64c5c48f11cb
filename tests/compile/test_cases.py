"""Runs the stories in plays/, errors/ and notes/, which carry their expectations in comments.

In plays/, in the order written:

    #> take lamp        type this line
    #: words            the last answer (at first, the opening) is exactly this; \\n is a line break
    #+ words            it has these words
    #- words            it lacks them
    #= vars.gold 5      that field of `play --json` has this JSON value

In errors/ and notes/, about the line above:

    #     ^ message     an error at this column; `#<` is the first column
    #       hint: words its hint
    # note: message     a note from `faden check`

A story must give no other errors or notes than those that it expects.
"""

import json
import re
import subprocess
import unittest
from pathlib import Path

from compiling import CompilerTest
from program import FADEN

HERE = Path(__file__).resolve().parent


def stories(folder):
    found = sorted((HERE / folder).glob("*.faden"))
    assert found, folder
    return found


def comments(story):
    """Each comment on a line of its own, with the number of the last line that is none."""
    above = 0
    for number, line in enumerate(story.read_text("utf-8").splitlines(), 1):
        if line.startswith("#"):
            yield above, line
        else:
            above = number


def expected_errors(story):
    errors = []
    for line, comment in comments(story):
        if mark := re.match(r"#(<| *\^) (.*)", comment):
            errors.append((line, 1 if mark[1] == "<" else mark.end(1), mark[2], ""))
        elif hint := re.match(r"# +hint: (.*)", comment):
            errors[-1] = (*errors[-1][:3], hint[1])
    return errors


class Cases(CompilerTest):
    maxDiff = None

    def assert_answer(self, turn, sign, words):
        if sign == "=":
            path, value = words.split(" ", 1)
            for key in path.split(".", 1):
                turn = turn[key]
            self.assertEqual(turn, json.loads(value))
        else:
            check = {":": self.assertEqual, "+": self.assertIn, "-": self.assertNotIn}[sign]
            check(words.replace("\\n", "\n"), turn["text"])

    def test_plays(self):
        for story in stories("plays"):
            script = [(text[1], text[3:]) for _, text in comments(story) if re.match(r"#[>:+=-]( |$)", text)]
            turns = iter(self.play(story, [words for sign, words in script if sign == ">"]))
            turn, line = next(turns), None
            for sign, words in script:
                if sign != ">":
                    with self.subTest(story=story.name, after=line, expected=words):
                        self.assert_answer(turn, sign, words)
                elif not words.startswith("@roll"):
                    turn, line = next(turns), words

    def test_errors(self):
        for story in stories("errors"):
            with self.subTest(story=story.name):
                found = [error[1:] for error in self.errors(self.write(story.name, story.read_bytes()).name)]
                self.assertEqual(found, expected_errors(story))

    def test_notes(self):
        for story in stories("notes"):
            with self.subTest(story=story.name):
                done = subprocess.run([FADEN, "check", story], capture_output=True, text=True, timeout=300)
                notes = [(int(line), text) for line, text in re.findall(r":(\d+): note: (.*)", done.stdout)]
                expected = [(line, text[8:]) for line, text in comments(story) if text.startswith("# note: ")]
                self.assertEqual(sorted(notes), expected)


if __name__ == "__main__":
    unittest.main()
