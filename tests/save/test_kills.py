"""Kills the program while it saves. FADEN_KILLS=1000 makes the long run."""

import collections
import json
import os
import random
import select
import subprocess
import time
import unittest

from program import FADEN, ProgramTest

KILLS = int(os.environ.get("FADEN_KILLS", 24))
STORY = """\
story "Counting"
  start desk
var count: 0..2000000000 = 0
passage desk
  | {prose}
  choice "Count"
    set count += 1
    -> desk
""".format(prose="A long passage makes a long save. " * 100)
PLAY = ["play", "story.faden", "--json", "--load", "saves/game.json"]
COUNT_AND_SAVE = b"1\nsave saves/game.json\n"


class Kills(ProgramTest):
    def drafts(self):
        return [path for path in (self.folder / "saves").iterdir() if path.name != "game.json"]

    def kill_in_a_save(self, saves_before, delay):
        """Gives the last count that the player was told is saved."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([FADEN, *PLAY], cwd=self.folder, env=self.env, bufsize=0, **pipes) as game:
            answers = open(game.stdout.fileno(), closefd=False)
            turn = json.loads(answers.readline())
            for _ in range(saves_before):
                game.stdin.write(COUNT_AND_SAVE)
                _, turn = answers.readline(), json.loads(answers.readline())
                self.assertIn("Saved", turn["text"])
            game.stdin.write(COUNT_AND_SAVE)
            while not self.drafts() and not select.select([game.stdout], [], [], 0)[0]:
                pass
            time.sleep(delay)
            game.kill()
        return turn["vars"]["count"]

    def test_a_kill_in_mid_save_loses_nothing(self):
        self.write("story.faden", STORY)
        (self.folder / "saves").mkdir()
        self.faden("play", "story.faden", lines=["save saves/game.json"])
        dice = random.Random(1)
        moments = collections.Counter()
        while moments["draft empty"] + moments["draft written"] < KILLS:
            self.assertLess(moments.total(), 100 * KILLS, "the kills do not land during saves")
            promised = self.kill_in_a_save(dice.randrange(3), dice.choice([0, dice.uniform(0, 0.001)]))
            count = json.loads(self.faden(*PLAY).stdout)["vars"]["count"]
            # Only a kill between a save's beginning and its taking the old one's place leaves a draft.
            drafts = self.drafts()
            self.assertIn(count, [promised] if drafts else [promised, promised + 1])
            for draft in drafts:
                moments["draft written" if draft.stat().st_size else "draft empty"] += 1
                draft.unlink()
            moments["outside a save"] += not drafts
        print(dict(moments))


if __name__ == "__main__":
    unittest.main()
