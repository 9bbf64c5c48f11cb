"""Writes small gamebooks at random, and solves each in exact fractions with nothing of faden's."""

import json
import os
import random
import unittest
from collections import Counter
from fractions import Fraction
from itertools import product

from program import ProgramTest

MOST_COINS = 2


class Book:
    """A choice needs coins, rolls dice against a number plus the coins, and then changes those and jumps."""

    def __init__(self, seed):
        chance = random.Random(seed)
        passages = [f"p{index}" for index in range(chance.randint(2, 6))]

        def arm(endings):
            return chance.choice([-1, 0, 0, 1]), chance.choice(passages + endings)

        def choice():
            count, sides = chance.randint(1, 2), chance.randint(2, 6)
            needs = chance.choice([0, 0, 0, 1, 2])
            if chance.random() < 0.35:  # These make end components.
                return needs, count, sides, 0, arm([]), arm([])
            most = chance.randint(count - 1, count * sides - 1)
            return needs, count, sides, most, arm(["won", "won", "lost"]), arm(["lost"] * 5)

        self.choices = {name: [choice() for _ in range(chance.randint(1, 3))] for name in passages}

    def source(self):
        lines = ['story "Random"', "  start p0", f"var coins: 0..{MOST_COINS} = 1d2 - 1"]
        for name, choices in self.choices.items():
            lines.append(f"passage {name}")
            for needs, count, sides, most, *arms in choices:
                lines.append(f'  choice "Go" if coins >= {needs}')
                for head, (change, to) in zip([f"if {count}d{sides} <= {most} + coins", "else"], arms):
                    lines += [f"    {head}", f"      set coins = coins + {change + 1} - 1", f"      -> {to}"]
        return "\n".join(lines + ["ending won win", "ending lost lose", ""])

    def moves(self, place, coins):
        for needs, count, sides, most, *arms in self.choices[place]:
            branches = Counter()
            for faces in product(range(1, sides + 1), repeat=count):
                change, to = arms[sum(faces) > most + coins]
                branches[to, min(max(coins + change, 0), MOST_COINS)] += Fraction(1, sides**count)
            if coins >= needs:
                yield branches


def values_under(policy):
    """Eliminates one state after another. One that only leads to itself is worth nothing."""
    rows = {state: Counter(move) for state, move in policy.items()}
    for state, row in rows.items():
        stays = row.pop(state, 0)
        for to in row:
            row[to] /= 1 - stays
        for other in rows.values():
            if weight := other.pop(state, 0):
                other.update({to: weight * probability for to, probability in row.items()})
    values = Counter({("won", coins): 1 for coins in range(MOST_COINS + 1)})
    values.update({state: sum(p for to, p in row.items() if to[0] == "won") for state, row in rows.items()})
    return values


def best_values(book):
    """Policy iteration."""
    moves = {state: list(book.moves(*state)) for state in product(book.choices, range(MOST_COINS + 1))}
    policy = {}
    while True:
        values = values_under(policy)
        better = {
            state: move
            for state in moves
            for move in moves[state]
            if sum(probability * values[to] for to, probability in move.items()) > values[state]
        }
        if not better:
            return values
        policy.update(better)


class FractionsTest(ProgramTest):
    def assert_encloses(self, bounds, value):
        self.assertLessEqual(Fraction(bounds["low"]), value)
        self.assertGreaterEqual(Fraction(bounds["high"]), value)
        self.assertLess(bounds["high"] - bounds["low"], 1e-6)

    def test_the_bounds_enclose_the_exact_value(self):
        count = int(os.environ.get("FADEN_STORIES", 80))
        uncertain = 0
        for seed in range(count):
            book = Book(seed)
            with self.subTest(seed=seed, source=book.source()):
                story = self.write("book.faden", book.source())
                odds = json.loads(self.faden("odds", story, "--json", "--runs", 1).stdout)
                values = best_values(book)
                value = Fraction(values["p0", 0] + values["p0", 1]) / 2
                self.assert_encloses(odds["best"], value)
                for coins in (0, 1):
                    self.assert_encloses(odds["rolls"]["coins"][str(coins)], values["p0", coins])
                uncertain += 0 < value < 1
        self.assertGreater(uncertain, count / 3)


if __name__ == "__main__":
    unittest.main()
