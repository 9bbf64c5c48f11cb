"""Small random stories in Harlowe and SugarCube, without dice. Each link has a label of its own."""

import random

PASSAGES = ["Start", "A", "B", "C"]


class Maker:
    """A story is a list of passages, each with a name, tags and a text."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.labels = 0
        self.hooks = []
        # Going back to a jump is seldom carried over, so a story has only one of the two.
        self.goes_back = self.dice.random() < 0.3

    def pick(self, *options):
        """One of the options; a function is called, so that only what is picked uses up labels."""
        option = self.dice.choice(options)
        return option() if callable(option) else option

    def label(self):
        self.labels += 1
        return f"L{self.labels}x"

    def number(self):
        return self.dice.randrange(4)

    def word(self):
        return self.pick('"x"', '"y"', '"z"')

    def target(self):
        return self.dice.choice(PASSAGES)

    def later(self):
        """So that jumps cannot go round for ever."""
        return self.dice.choice(PASSAGES[PASSAGES.index(self.present) + 1:] + ["End"])

    def pieces(self, depth):
        return " ".join(self.piece(depth) for _ in range(self.dice.randint(1, 3 if depth else 5)))

    def piece(self, depth):
        if depth >= 2 or self.dice.random() < 0.4:
            return self.simple() if self.dice.random() < 0.85 else self.leaving(depth)
        return self.compound(lambda: self.pieces(depth + 1))

    def leaving(self, depth):
        if self.goes_back:
            return "" if depth else self.back()
        self.jumps += 1
        return self.jump() if self.jumps <= (2 if self.present == "Start" else 1) else ""

    def new_hook(self):
        self.hooks.append(f"h{self.label()}")
        return self.hooks[-1]

    def hook(self):
        return self.dice.choice(self.hooks)

    def story(self):
        passages = self.frame()
        for self.present in PASSAGES:
            self.hooks, self.jumps = [f"box{self.present}"], 0
            text = f"{self.state()} {self.box()} {self.pieces(0)} [[{self.label()}->{self.target()}]]"
            passages.append({"name": self.present, "tags": "", "text": text})
        return passages + [{"name": "End", "tags": "", "text": f"{self.state()} [[{self.label()}->Start]]"}]


class Harlowe(Maker):
    name = "Harlowe"

    def state(self):
        return "(print: 'state:' + (str: $n, $m, $word, $flag, $bag's length, $me's hp) + ';')"

    def box(self):
        return f"|{self.hooks[0]}>[box]"

    def back(self):
        return f'(link-undo: "{self.label()}")'

    def jump(self):
        return f'(if: {self.condition()})[(go-to: "{self.later()}")]'

    def frame(self):
        start = '(set: $n to 1, $word to "x", $bag to (a:), $me to (dm: "hp", 2))'
        return [
            {"name": "Init", "tags": "startup", "text": start + self.pick("", "(set: $flag to false)")},
            {"name": "Top", "tags": "header", "text": self.pick("", self.assignment)},
            {"name": "Part", "tags": "", "text": f"(if: {self.test()})[{self.assignment()}]"},
        ]

    def test(self):
        return self.pick(
            f"$n > {self.number()}", f"$n is {self.number()}", f"$m + $n <= {self.number()}", "$flag",
            "$flag is true", f"$word is not {self.word()}", f"$bag contains {self.word()}", "visits > 1",
            f'(visited: "{self.target()}")', f"$me's hp >= {self.number()}", "turns % 2 is 0",
            f'(history:) contains "{self.target()}"', f"$n is {self.number()} or $m",
        )

    def condition(self):
        a, b = self.test(), self.test()
        return self.pick(a, a, f"{a} and {b}", f"{a} or {b}", f"not ({a})")

    def assignment(self):
        return "(set: %s)" % self.pick(
            "$n to (it + 1) % 4", f"$m to {self.number()}", "$n to $m, $m to $n", f"$word to {self.word()}",
            f"$flag to ({self.test()})", "$flag to true", f"$bag to it - (a: {self.word()})",
            lambda: "$bag to it - (a: %s) + (a: %s)" % ((self.word(),) * 2), "$me's hp to (max: 0, it - 1)",
        )

    def simple(self):
        return self.pick(
            self.assignment, self.assignment, "words", '(display: "Part")',
            lambda: f"[[{self.label()}->{self.target()}]]",
            lambda: f'(link-goto: "{self.label()}" + $word, "{self.target()}")',
            lambda: f"(show: ?{self.hook()})",
        )

    def compound(self, inner):
        def named(sign):
            content = inner()
            return f"|{self.new_hook()}{sign}[ {content} ]"

        def clickable():
            return f"|{self.new_hook()}>[{self.label()}] (click: ?{self.hooks[-1]})[ {inner()} ]"

        return self.pick(
            lambda: f"(if: {self.condition()})[ {inner()} ]",
            lambda: f"(if: {self.condition()})[ {inner()} ](else:)[ {inner()} ]",
            lambda: f"(if: {self.condition()})[ {inner()} ](else-if: {self.condition()})[ {inner()} ]",
            lambda: f"(unless: {self.condition()})[ {inner()} ] {self.simple()} and (else:)[ {inner()} ]",
            lambda: f'(link: "{self.label()}")[ {inner()} ]',
            lambda: f'(link-rerun: "{self.label()}")[ {inner()} ]',
            lambda: f'(link: "{self.label()}")[(replace: ?{self.hook()})[ . {inner()} ]]',
            lambda: f"(for: each _i, 1, 2)[(set: $m to ($m + _i) % 3)] {inner()}",
            lambda: named(">"), lambda: named(")"), clickable,
        )


class SugarCube(Maker):
    name = "SugarCube"

    def state(self):
        return '<<= "state:" + $n + $m + $word + $flag + $bag.length + $me.hp + ";">>'

    def box(self):
        return f'<span id="{self.hooks[0]}">box</span>'

    def back(self):
        return f'<<back "{self.label()}">>'

    def jump(self):
        return f'<<if {self.condition()}>><<goto "{self.later()}">><</if>>'

    def frame(self):
        start = '<<set $n to 1, $m to 0, $word to "x", $bag to [], $me to {hp: 2}>>'
        widget = f'<<widget "w">><<if $n gt _args[0]>><<set {self.assignment()}>><</if>><</widget>>'
        return [
            {"name": "StoryInit", "tags": "", "text": start},
            {"name": "PassageDone", "tags": "", "text": self.pick("", f"<<set {self.assignment()}>>")},
            {"name": "Widgets", "tags": "widget", "text": widget},
        ]

    def test(self):
        return self.pick(
            f"$n gt {self.number()}", f"$n is {self.number()}", f"$m + $n lte {self.number()}", "$flag",
            "$flag is false", "def $flag", f"$word isnot {self.word()}", f"$bag.includes({self.word()})",
            f'visited("{self.target()}") gt 1', f"$me.hp gte {self.number()}", "turns() % 2 is 0",
            f'previous() is "{self.target()}"', "$n / 2 gt 0.7", "$flag.x",
        )

    def condition(self):
        a, b = self.test(), self.test()
        return self.pick(a, a, f"{a} and {b}", f"{a} or {b}", f"not ({a})")

    def assignment(self):
        return self.pick(
            "$n to ($n + 1) % 4", f"$m to {self.number()}", "$n to $m; $m to $n", f"$word to {self.word()}",
            f"$flag to !!({self.test()})", "$flag to $flag ?? true", f"$bag.delete({self.word()})",
            f"$bag.pushUnique({self.word()})", "$me.hp to Math.max(0, $me.hp - 1)",
        )

    def simple(self):
        return self.pick(
            lambda: f"<<set {self.assignment()}>>", lambda: f"<<set {self.assignment()}>>", "words",
            f"<<w {self.number()}>>", lambda: f"[[{self.label()}|{self.target()}][{self.assignment()}]]",
            lambda: f'[["{self.label()}" + $word|{self.target()}]]',
            lambda: f'<<return "{self.label()}">>',
            lambda: f"<<done>><<set {self.assignment()}>><</done>>" if self.goes_back else "",
        )

    def compound(self, inner):
        def span():
            content = inner()
            return f'<span id="{self.new_hook()}">{content}</span>'

        def replacing():
            return f'<<link "{self.label()}">><<replace "#{self.hook()}">>{inner()}<</replace>><</link>>'

        return self.pick(
            lambda: f"<<if {self.condition()}>>{inner()}<<else>>{inner()}<</if>>",
            lambda: f"<<if {self.condition()}>>{inner()}<<elseif {self.condition()}>>{inner()}<</if>>",
            lambda: f"<<switch $n>><<case 0 1>>{inner()}<<case 2>>{inner()}<</switch>>",
            lambda: f'<<linkreplace "{self.label()}">>{inner()}<</linkreplace>>',
            lambda: f'<<link "{self.label()}" "{self.target()}">><<set {self.assignment()}>>'
            f"{self.leaving(1)}<</link>>",
            lambda: f'<<do>>{inner()}<</do>> <<link "{self.label()}">><<redo>><</link>>',
            lambda: f"<<for _i to 0; _i lt $n; _i++>><<set $m to ($m + _i) % 3>><</for>> {inner()}",
            span, span, replacing, replacing,
        )
