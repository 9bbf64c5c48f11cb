"""Plays the real games in ../shared/scott, beside Debian's scottfree."""

import csv
import json
import os
import random
import re
import subprocess
import sys
import unittest
from pathlib import Path

from program import SHARED, ProgramTest, needs_shared_data

GAMES = SHARED / "scott"
ROUNDS = int(os.environ.get("FADEN_ROUNDS", "3"))
needs_scottfree = unittest.skipUnless(Path("/usr/games/scottfree").exists(), "scottfree is not installed")


def manifest():
    with open(GAMES / "MANIFEST.tsv", newline="") as file:
        for row in list(csv.reader(file, delimiter="\t"))[1:]:
            yield GAMES / row[0], int(row[7]), [] if row[8] == "-" else ["--win", row[8]]


def solution_of(game):
    return [line.strip() for line in game.with_suffix(".solution").read_text().splitlines() if line.strip()]


def random_commands(game, dice):
    """Part of the solution, so that play gets deep, with commands of the game's own words among it."""
    tokens = re.findall(r'"[^"]*"|\S+', game.read_text())
    actions, words = int(tokens[2]) + 1, int(tokens[3]) + 1
    entries = [token.strip('"').lstrip("*") for token in tokens[12 + 8 * actions:][:2 * words]]
    verbs, nouns = entries[0::2], entries[1::2]
    pairs = [divmod(int(code), 150) for code in tokens[12:12 + 8 * actions:8] if int(code) >= 150]

    def command():
        verb, noun = dice.choice(pairs)
        line = dice.choice([
            f"{verbs[verb]} {nouns[noun] if noun else ''}",
            f"{verbs[verb]} {nouns[noun] if noun else dice.choice(nouns)}",
            f"{dice.choice(verbs)} {dice.choice(nouns)}",
            f"{verbs[dice.choice([10, 18])]} {dice.choice(nouns + ['all'] * 30 + ['plugh'])}",
            dice.choice(["n", "s", "e", "w", "u", "d", "i", "go n", "go", "frobnicate", "northwardly go"]),
        ]).strip()
        # scottfree asks for a file name, and ours are no turn.
        return "i" if not line or re.match("sav|qui|load|undo|hint", line.lower()) else line

    solution = solution_of(game)
    lines = solution[:dice.randrange(len(solution))]
    for line in solution[len(lines):] + ["i"] * 40:
        lines += [command() for _ in range(dice.randrange(3))] + [line]
    return lines


@needs_shared_data
class RealGames(ProgramTest):
    def play(self, game, roll, lines, options=()):
        output = self.faden("play", game, "--json", "--roll", roll, *options, lines=lines).stdout
        return [json.loads(line) for line in output.splitlines()]

    def scottfree(self, game, roll, lines):
        oracle = [sys.executable, GAMES / "scottfree_oracle.py", game, "-", "--rolls", str(roll)]
        output = subprocess.run(oracle, input="\n".join(lines), text=True, capture_output=True, check=True)
        return [json.loads(line) for line in output.stdout.splitlines()]

    def assert_same_turn(self, ours, theirs):
        def items_at(location):
            return [f"item{index}" for index, at in enumerate(theirs["items"]) if at == location]

        self.assertEqual(ours["outcome"] is not None, theirs["ended"])
        self.assertEqual(ours["inventory"], items_at(255))
        for name, value in ours["vars"].items():
            if name.startswith("flag"):
                self.assertEqual(value, int(name[4:]) in theirs["flags"], name)
            elif name in ("counter", "light"):
                self.assertEqual(value, theirs[name], name)
        if not theirs["ended"]:
            self.assertEqual(ours["place"], f"room{theirs['room']}")
            is_dark = 15 in theirs["flags"] and theirs["items"][9] not in (255, theirs["room"])
            self.assertEqual(ours["items"], [] if is_dark else items_at(theirs["room"]))

    def test_the_solutions_win(self):
        for game, roll, options in manifest():
            with self.subTest(game.name):
                self.assertEqual(self.play(game, roll, solution_of(game), options)[-1]["outcome"], "win")

    @needs_scottfree
    def test_random_commands_agree_turn_by_turn(self):
        dice = random.Random(1)
        for game, winning_roll, _ in manifest():
            for round in range(ROUNDS):
                roll = dice.randrange(25) * 4 if round % 2 else winning_roll
                lines = random_commands(game, dice)
                for ours, theirs in zip(self.play(game, roll, lines), self.scottfree(game, roll, lines)):
                    with self.subTest(game=game.name, roll=roll, turn=theirs["turn"], line=theirs["command"]):
                        self.assert_same_turn(ours, theirs)
                        continue
                    break


if __name__ == "__main__":
    unittest.main()
