"""Random SugarCube stories, played by faden and by a direct interpreter of what they were made from."""

import json
import os
import random
import subprocess
import unittest

from program import FADEN
from twine_support import TwineTest

PASSAGES = ["Start", "A", "B", "C"]
STORIES = int(os.environ.get("TWINE_STORIES", "60"))


class Maker:
    """Each method gives markup, and a function that does the same to a game."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.labels = 0

    def test(self):
        n, target, word = self.dice.randrange(-1, 5), self.dice.choice(PASSAGES), self.dice.choice("xyz")
        return self.dice.choice([
            (f"$n gt {n}", lambda g: g["n"] > n),
            (f"$n is {n}", lambda g: g["n"] == n),
            (f"$m + $n lte {n}", lambda g: g["m"] + g["n"] <= n),
            (f"$u gte {n}", lambda g: "u" in g and g["u"] >= n),
            ("$flag", lambda g: g.get("flag")),
            ("$flag is false", lambda g: g.get("flag") is False),
            (f'$word is "{word}"', lambda g: g.get("word") == word),
            (f'visited("{target}") gt {n}', lambda g: g["history"].count(target) > n),
        ])

    def condition(self):
        (a, first), (b, second) = self.test(), self.test()
        return self.dice.choice([
            (a, first),
            (f"not ({a})", lambda g: not first(g)),
            (f"{a} and {b}", lambda g: first(g) and second(g)),
            (f"{a} or not ({b})", lambda g: first(g) or not second(g)),
        ])

    def assignment(self):
        n, word, (test, holds) = self.dice.randrange(4), self.dice.choice("xyz"), self.test()
        return self.dice.choice([
            (f"$n += {n}", lambda g: g.update(n=g["n"] + n)),
            (f"$n to {n}", lambda g: g.update(n=n)),
            ("$m--", lambda g: g.update(m=g["m"] - 1)),
            (f"$m to Math.min($n, {n})", lambda g: g.update(m=min(g["n"], n))),
            (f"$u to {n}", lambda g: g.update(u=n)),
            (f"$flag to !!({test})", lambda g: g.update(flag=bool(holds(g)))),
            (f'$word to "{word}"', lambda g: g.update(word=word)),
        ])

    def offer(self, markup, action, repeats=True):
        self.labels += 1
        label = f"L{self.labels}"
        return markup.replace("@", label, 1), lambda g: g["offers"].append((label, action, repeats))

    def link(self):
        target, (setter, change) = self.dice.choice(PASSAGES), self.assignment()
        return self.offer(f"[[@|{target}][{setter}]]", lambda g: (change(g), g.update(goto=target)))

    def piece(self, depth):
        kind = self.dice.randrange(6 if depth < 2 else 3)
        if kind == 0:
            markup, change = self.assignment()
            return f"<<set {markup}>>", change
        if kind == 1:
            return self.link()
        if kind == 2:
            return " n=$n ", lambda g: g["said"].append(f"n={g['n']}")
        (body, run), (other, run_other) = self.pieces(depth + 1), self.pieces(depth + 1)
        test, holds = self.condition()
        if kind == 3:
            return self.offer(f'<<linkreplace "@">>{body}<</linkreplace>> ', run, repeats=False)
        return f"<<if {test}>>{body}<<else>>{other}<</if>>", lambda g: (run if holds(g) else run_other)(g)

    def pieces(self, depth, last=()):
        parts = [self.piece(depth) for _ in range(self.dice.randint(1, 3))] + list(last)
        return " ".join(markup for markup, _ in parts), lambda g: [run(g) for _, run in parts]


class Model(TwineTest):
    def test_random_stories_play_alike(self):
        for seed in range(STORIES):
            maker = Maker(seed)
            passages = {name: maker.pieces(0, [maker.link()]) for name in PASSAGES}
            text = "".join(f":: {name}\n{markup}\n" for name, (markup, _) in passages.items())
            game = {"n": 0, "m": 2, "history": [], "goto": "Start", "said": []}
            moves, expected = [], []
            for _ in range(30):
                if "goto" in game:
                    game["history"].append(game.pop("goto"))
                    game["offers"] = []
                    passages[game["history"][-1]][1](game)
                expected.append(
                    (game["history"][-1], sorted(label for label, *_ in game["offers"]), game["said"])
                )
                game["said"] = []
                label, action, repeats = offer = maker.dice.choice(game["offers"])
                moves.append(label)
                if not repeats:
                    game["offers"].remove(offer)
                action(game)
            with self.subTest(seed=seed, story=text):
                views = self.play_labels(
                    self.sugarcube(text + ":: StoryInit\n<<set $n to 0, $m to 2>>"), moves[:-1]
                )
                self.assertEqual(views, expected)

    def play_labels(self, story, labels):
        views = []
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([FADEN, "play", story, "--json"], text=True, env=self.env, **pipes) as game:
            for label in [*labels, None]:
                view = json.loads(game.stdout.readline())
                said = [word for word in view["text"].split() if word.startswith("n=")]
                views.append((view["place"], sorted(view["choices"]), said))
                if label not in view["choices"]:
                    break
                print(view["choices"].index(label) + 1, file=game.stdin, flush=True)
        return views


if __name__ == "__main__":
    unittest.main()
