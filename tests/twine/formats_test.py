"""Random stories, played in faden and, in Chromium, in the real story formats.

TWINE_FORMATS names a folder with harlowe-3*/format.js and sugarcube-2*/format.js. TWINE_STORIES is how many
stories of each to play, and TWINE_SEED is the first one's seed.
"""

import json
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

from program import FADEN
from random_stories import WAIT_SECONDS, Harlowe, SugarCube
from twine_support import TwineTest, twee

FORMATS = os.environ.get("TWINE_FORMATS")
FIRST = int(os.environ.get("TWINE_SEED", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("TWINE_STORIES", "20")))
CLICKS = 12
ASKING = {"Type in: typed", "Type in: me name"}
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}


def ask(process, line):
    print(line, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def state_in(text):
    return re.findall(r"state:[^;]*;", text)


def moves_in(view, page):
    """Each is a request to the browser, and the lines that do the same in faden."""
    number = {label: index for index, label in enumerate(view["choices"], 1)}
    moves = [({"click": label}, [number[label]]) for label in number if page["links"].count(label) == 1]
    if "Wait" in number:
        moves.append(({"wait": WAIT_SECONDS}, [number["Wait"]]))
    if page["hasField"]:
        asking = [number[label] for label in number if label in ASKING]
        moves += [({"type": word}, [*asking, word]) for word in "xy"]
    return moves


@unittest.skipUnless(FORMATS, "TWINE_FORMATS names no folder of story formats")
class RealFormats(TwineTest):
    def test_harlowe(self):
        self.compare_all(Harlowe, "harlowe-3*")

    def test_sugarcube(self):
        self.compare_all(SugarCube, "sugarcube-2*")

    def compare_all(self, maker_of, pattern):
        self.format = str(max(Path(FORMATS).glob(pattern + "/format.js")))
        compared = 0
        with subprocess.Popen(["node", Path(__file__).with_name("browser.js")], **PIPES) as self.browser:
            for seed in SEEDS:
                maker = maker_of(seed)
                passages = maker.story()
                text = "".join(":: {name} [{tags}]\n{text}\n\n".format(**each) for each in passages)
                text += f":: Script [script]\n{maker.script}"
                story = self.write("story.twee", twee(maker.name, text))
                # What faden says that it does not carry over is no silent difference.
                if self.faden("play", story, "--json").stderr:
                    continue
                compared += 1
                with self.subTest(seed=seed):
                    self.compare(story, {"passages": passages, "script": maker.script}, maker.dice, text)
        print(f"{maker_of.name}: {compared} of {len(SEEDS)} stories compared", file=sys.stderr)
        self.assertGreater(compared, len(SEEDS) // 3)

    def compare(self, story, parts, dice, text):
        page = ask(self.browser, json.dumps({"story": {"file": self.format, **parts}}))
        clicks, errors = [], []
        with subprocess.Popen([FADEN, "play", story, "--json"], env=self.env, **PIPES) as game:
            view = json.loads(game.stdout.readline())
            for _ in range(CLICKS):
                errors += page["errors"]
                where = f"after {clicks} in\n{text}"
                # A link that is shown twice is one choice.
                self.assertEqual(set(view["choices"]) - ASKING - {"Wait"}, set(page["links"]), where)
                self.assertIn(state_in(view["text"])[-1:], ([], state_in(page["text"])), where)
                moves = moves_in(view, page)
                if not moves:
                    break
                request, lines = dice.choice(moves)
                clicks += request.values()
                page = ask(self.browser, json.dumps(request))
                for line in lines:
                    view = ask(game, line)
        if errors:
            report = self.report(story, "--time", "2")
            found = any(each["kind"] == "runtime_error" for each in report["findings"])
            self.assertTrue(found or not report["complete"], f"{errors[0]} is not reported in\n{text}")


if __name__ == "__main__":
    unittest.main()
