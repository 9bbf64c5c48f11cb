"""Random gamebooks, made of all that paper can do. Their names are chosen to look alike in print."""

import itertools
import random

DECLARATIONS = """\
var x: -3..6 = 1d3 - 1
var hp: 0..9 = x + 2d4
var a_b: 0..5 = 2
var mark_1 = false
var on = true
var lucky = 1d6 > 3 or hp < 4
var mood: calm, wild, y = calm
var y: 0..3 = 0
var next: place = p1
var hero: text = "Nobody"
item k1 "key"
item k2 "Key"
  carried
item a "rope"
  var b: 0..5 = 3
"""
VARIABLES = {"number": ["x", "hp", "a_b", "a.b", "y"], "truth": ["mark_1", "on", "lucky"],
             "list": ["mood"], "place": ["next"]}
ITEMS = ["k1", "k2", "a"]


def indented(lines):
    return ["  " + line for line in lines]


class Writer:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.pick = self.dice.choice
        self.count = itertools.count()
        self.pages = [f"g{index}" for index in range(self.pick([0, 1, 2, 2]))]
        later = [f"p{index}" for index in range(1, 5)] + self.pages
        self.dice.shuffle(later)
        self.places = ["p0", *later, "won", "lost"]

    def name(self, kind, lets):
        return self.pick(VARIABLES[kind] + 3 * [name for name, its_kind in lets.items() if its_kind == kind])

    def value(self, kind, lets, rolls, depth=2):
        def part(kind):
            return self.value(kind, lets, rolls, depth - 1)

        forms = [lambda: self.name(kind, lets)]
        if kind == "list":
            forms += [lambda: self.pick(["calm", "wild", "y"])]
        elif kind == "place":
            forms += [lambda: self.pick(self.places)]
        elif kind == "number":
            forms += [lambda: str(self.dice.randint(-1, 4))]
            forms += [lambda: self.pick(["1d3", "2d6", "1d7", "1d30"])] * rolls
            forms += [
                lambda: f"({part(kind)} {self.pick('+-*/%')} {part(kind)})",
                lambda: f"{part(kind)} {self.pick('+-')} {part(kind)}",
                lambda: self.pick(["min({},{})", "max({},{})", "-({} * {})"]).format(part(kind), part(kind)),
            ] * (depth > 0)
        else:
            forms += [
                lambda: self.pick(["has {}", "{} in player"]).format(self.pick(ITEMS)),
                lambda: f"{self.pick(['visited', 'player in'])} {self.pick(self.places)}",
                lambda: self.pick(["true", "false", f"player in {self.name('place', lets)}"]),
                lambda: f"{part('number')} {self.pick(['=', '!=', '<', '<=', '>', '>='])} {part('number')}",
                lambda: self.pick([f"{self.name(of, lets)} = {part(of)}" for of in ("list", "place")]),
            ]
            forms += [
                lambda: f"not ({part(kind)})",
                lambda: f"({part(kind)}) {self.pick(['and', 'or', 'or', '=', '!='])} ({part(kind)})",
                lambda: f"{part(kind)} {self.pick(['and', 'or'])} {part(kind)}",
            ] * (depth > 0)
        return self.pick(forms)()

    def words(self, lets):
        def test():
            return self.value("truth", lets, False, 1)

        return f"w{next(self.count)}" + self.pick([
            lambda: "",
            lambda: f":{{{self.value('number', lets, False, 1)}}}",
            lambda: f":{{{self.name(self.pick(list(VARIABLES)), lets)}}}",
            lambda: ":{hero}",
            lambda: f":{{if {test()}}}a{{elif {test()}}}b{{else}}c{{end}}",
        ])()

    def block(self, targets, lets, depth=2, calls=True):
        """It jumps only to the targets. Where those are all places, it may jump through a name."""
        lets, lines = dict(lets), []

        def inner():
            return indented(self.block(targets, lets, depth - 1, calls))

        for _ in range(self.dice.randint(1, 3)):
            kind = self.pick(list(VARIABLES))
            form = self.pick(["say", "set", "set", "add", "move", "let"] + ["if", "if", "once"] * (depth > 0)
                             + ["do"] * calls)
            if form == "say":
                lines += [f"| {self.words(lets)}"]
            elif form == "set":
                lines += [f"set {self.name(kind, {})} = {self.value(kind, lets, True)}"]
            elif form == "add":
                amount = self.value("number", lets, True)
                lines += [f"set {self.name('number', {})} {self.pick('+-')}= {amount}"]
            elif form == "move":
                lines += [f"move {self.pick(ITEMS)} to {self.pick(['player', 'player', 'nowhere'])}"]
            elif form == "let":
                name = f"n{next(self.count)}"
                lines += [f"let {name} = {'mood' if kind == 'list' else self.value(kind, lets, True, 1)}"]
                lets[name] = kind
                lines += [f"| w{next(self.count)}:{{{name}}}"]
            elif form == "do":
                lines += ["do errand"]
            else:
                lines += ["once" if form == "once" else f"if {self.value('truth', lets, True)}", *inner()]
                if form == "if" and self.dice.random() < 0.3:
                    lines += [f"elif {self.value('truth', lets, True)}", *inner()]
                if self.dice.random() < 0.4:
                    lines += ["else", *inner()]
        if self.dice.random() < (0.3 if depth < 2 or targets is self.places else 0.05):
            names = [self.name("place", lets)] * 2 if targets is self.places else []
            lines += [self.pick(["back", "continue"] + [f"-> {self.target(targets + names)}"] * 4)]
        return lines

    def target(self, places):
        """Seldom an ending, so that games last."""
        return min(self.dice.choices(places, k=3), key=lambda place: place in ("won", "lost"))

    def choice(self):
        head = f'choice "{self.words({})}"' + self.pick(["", "", "", " once", " once asks hero"])
        if self.dice.random() < 0.5:
            head += f" if {self.value('truth', {}, False, 1)}"
        if self.dice.random() < 0.4:
            return [f"{head} -> {self.target(self.places + ['next'])}"]
        return [head, *indented(self.block(self.places, {}))]

    def story(self):
        lines = ['story "Random"', "  start p0", f"  | {self.words({})}", DECLARATIONS]
        lines += ["routine errand", *indented(self.block(["lost"], {}, 0, calls=False))]
        for index, place in enumerate(self.places[:-2]):
            title = self.pick(["", f' "T{index}"', f' "T{index}:{{hp}}"'])
            lines += [f"{'page' if place in self.pages else 'passage'} {place}{title}"]
            # An arrival jumps only onward, so no move goes round for ever.
            lines += indented(self.block(self.places[index + 1:], {}))
            for _ in range(self.dice.randint(0, 3) if place in self.pages else self.dice.randint(2, 4)):
                lines += indented(self.choice())
        for _ in range(self.pick([0, 2, 3, 4])):
            head = self.pick(["every turn if", "whenever"])
            lines += [f"{head} {self.value('truth', {}, True)}", *indented(self.block(self.places, {}, 1))]
        lines += ["ending won win", f"  | {self.words({})}", "ending lost lose", f"  | {self.words({})}"]
        return "\n".join(lines) + "\n"


def random_gamebook(seed):
    return Writer(seed).story()
