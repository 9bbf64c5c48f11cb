"""Small random stories in Harlowe and SugarCube, without dice. Each link has a label of its own."""

import random

PASSAGES = ["Start", "A", "B", "C"]
WAIT_SECONDS = 1000  # of every timer, so that none is due unless the player waits


def passage(name, text, tags=""):
    return {"name": name, "tags": tags, "text": text}


class Maker:
    """A story is a list of passages, each with a name, tags and a text."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.labels = 0
        self.hooks = []
        # Going back to a jump is seldom carried over, so a story has only one of the two.
        self.goes_back = self.dice.random() < 0.3
        self.script = ""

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

    def link(self):
        return f"[[{self.label()}->{self.target()}]]"

    def aside(self):
        """What runs around a passage."""
        return self.pick("", "", self.assignment, self.assignment, lambda: self.when(self.link()))

    def story(self):
        passages = self.frame()
        for self.present in PASSAGES:
            self.hooks, self.jumps = [f"box{self.present}"], 0
            # A passage has at most one timer and one text field, so "Wait" and a typed line are unambiguous.
            pieces = self.pieces(0)
            last = self.pick("", "", "", self.field(), lambda: self.timer(self.pieces(1)))
            text = f"{self.state()} {self.box()} {pieces} {last} {self.link()}"
            passages.append(passage(self.present, text))
        return passages + [passage("End", f"{self.state()} [[{self.label()}->Start]]")]


class Harlowe(Maker):
    name = "Harlowe"

    def state(self):
        return "state:$n $m $word (print: $flag) (print: $bag's length) (print: $me's hp) $part $goal;"

    def box(self):
        return f"|{self.hooks[0]}>[box]"

    def back(self):
        return f'(link-undo: "{self.label()}")'

    def jump(self):
        return self.when(f'({self.pick("go-to", "go-to", "redirect")}: "{self.later()}")')

    def when(self, text):
        return f"(if: {self.condition()})[ {text} ]"

    def field(self):
        return '(input-box: bind $typed, "=X=", 1)'

    def timer(self, text):
        return self.pick(f"(after: {WAIT_SECONDS}s)[ {text} ]", f"(live: {WAIT_SECONDS}s)[(stop:) {text} ]")

    def frame(self):
        start = '(set: $n to 1, $word to "x", $bag to (a:), $me to (dm: "hp", 2), $keys to (ds:))'
        start += '(set: $part to 0.5, $goal to "A", $typed to "")'
        # Those with one tag run in the order of their names.
        return [
            passage("Init 2", self.pick("", self.assignment), "startup"),
            passage("Init 1", start + self.pick("", "(set: $flag to false)"), "startup"),
            passage("Top 2", self.aside(), "header"),
            passage("Top 1", self.aside(), "header"),
            passage("Bottom", self.aside(), "footer"),
            passage("Part x", self.when(self.assignment())),
            passage("Part y", self.aside()),
            passage("Part z", "words"),
        ]

    def test(self):
        return self.pick(
            f"$n > {self.number()}", f"$n is {self.number()}", f"$m + $n <= {self.number()}", "$flag",
            "$flag is true", f"$word is not {self.word()}", f"$bag contains {self.word()}", "visits > 1",
            f'(visited: "{self.target()}")', f"$me's hp >= {self.number()}", "turns % 2 is 0",
            f'(history:) contains "{self.target()}"', f"$n is {self.number()} or $m",
            "$part > 0.6", "$hours > 0.5", f"$typed is {self.word()}", f"{self.word()} is in $keys",
            f"$bag's length is {self.number()}", f"($n > 0 and it < {self.number()})",
        )

    def condition(self):
        a, b = self.test(), self.test()
        return self.pick(a, a, f"{a} and {b}", f"{a} or {b}", f"not ({a})")

    def assignment(self):
        if self.dice.random() < 0.1:
            return self.pick(
                "(put: $n into $m)", "(set: _t to $n)(set: $n to $m, $m to _t)", "(set: $m += 1)"
            )
        return "(set: %s)" % self.pick(
            "$part to (it + 0.25) % 1", f'$goal to "{self.target()}"', f"$keys to it + (ds: {self.word()})",
            f"$m to (cond: {self.test()}, 1, 2)", "$hours to it + 0.25",
            "$n to (it + 1) % 4", f"$m to {self.number()}", "$n to $m, $m to $n", f"$word to {self.word()}",
            f"$flag to ({self.test()})", "$flag to true", f"$bag to it - (a: {self.word()})",
            lambda: "$bag to it - (a: %s) + (a: %s)" % ((self.word(),) * 2), "$me's hp to (max: 0, it - 1)",
        )

    def simple(self):
        return self.pick(
            self.assignment, self.assignment, "words", '(display: "Part x")', '(display: "Part " + $word)',
            self.link, lambda: f'(link-goto: "{self.label()}", $goal)',
            lambda: f'(link-goto: "{self.label()}" + $word, "{self.target()}")',
            lambda: f"(show: ?{self.hook()})",
            lambda: f'(link: "{self.label()}")[({self.pick("hide", "show", "rerun")}: ?{self.hook()})]',
            lambda: f'(cycling-link: bind $pick, "{self.label()}", "{self.label()}")',
        )

    def compound(self, inner):
        def named(sign):
            content = inner()
            return f"|{self.new_hook()}{sign}[ {content} ]"

        def revision():
            # Not onto the hook of a (click:), whose choice would keep its words.
            return self.pick(*[f"replace: ?{self.hook()}"] * 2, f"append: ?{self.hooks[0]}")

        def clickable():
            return f"|{self.new_hook()}>[{self.label()}] (click: ?{self.hooks[-1]})[ {inner()} ]"

        return self.pick(
            lambda: f"(if: {self.condition()})[ {inner()} ]",
            lambda: f"(if: {self.condition()})[ {inner()} ](else:)[ {inner()} ]",
            lambda: f"(if: {self.condition()})[ {inner()} ](else-if: {self.condition()})[ {inner()} ]",
            lambda: f"(unless: {self.condition()})[ {inner()} ] {self.simple()} and (else:)[ {inner()} ]",
            lambda: f'(link: "{self.label()}")[ {inner()} ]',
            lambda: f'(link-{self.pick("rerun", "reveal")}: "{self.label()}")[ {inner()} ]',
            lambda: f'(link-repeat: "{self.label()}")[ {self.assignment()} ]',
            lambda: f'(link-reveal-goto: "{self.label()}", "{self.target()}")[ {self.assignment()} ]',
            lambda: f'(link: "{self.label()}")[({revision()})[ . {inner()} ]]',
            lambda: f"(event: when $n is {self.number()})[ {self.link()} ]",
            lambda: f'(for: each _w, ...$bag)[(link-goto: "{self.label()}" + _w, "{self.target()}")]',
            lambda: f"(for: each _i, 1, 2)[(set: $m to ($m + _i) % 3)] {inner()}",
            lambda: named(">"), lambda: named(")"), clickable,
        )


class SugarCube(Maker):
    name = "SugarCube"

    def state(self):
        return "state:$n $m $word <<= '' + $flag>> $bag.length $me.hp ($me.name) $part $goal;"

    def box(self):
        return f'<span id="{self.hooks[0]}">box</span>'

    def back(self):
        return f'<<back "{self.label()}">>'

    def jump(self):
        return self.when(f'<<goto "{self.later()}">>')

    def when(self, text):
        return f"<<if {self.condition()}>>{text}<</if>>"

    def field(self):
        return self.pick('<<textbox "$typed" "">>', '<<textbox "$me.name" "z">>')

    def timer(self, text):
        return f"<<timed {WAIT_SECONDS}s>>{text}<</timed>>"

    def frame(self):
        self.script = 'setup.most = 2; Macro.add("note", {handler() { console.log(this.args[0]); }});'
        self.script += 'Macro.add("step", {handler() { const v = State.variables; '
        self.script += "v.m = (v.m + this.args[0]) % 3; }});"
        start = '<<set $n to 1, $m to 0, $word to "x", $bag to [], $me to {hp: 2, name: ""}>>'
        start += '<<set $part to 0.5, $hours to 0, $goal to "A", $typed to "">>'
        widget = f'<<widget "w">><<if $n gt _args[0]>>{self.assignment()}<</if>><</widget>>'
        return [
            passage("StoryInit", start),
            passage("PassageDone", self.pick("", self.assignment)),
            passage("PassageReady", self.pick("", "", self.assignment)),
            passage("PassageHeader", self.aside()),
            passage("PassageFooter", self.aside()),
            passage("Widgets", widget, "widget"),
            passage("Part x", self.when(self.assignment())),
            passage("Part y", self.aside()),
            passage("Part z", "words"),
        ]

    def test(self):
        return self.pick(
            f"$n gt {self.number()}", f"$n is {self.number()}", f"$m + $n lte {self.number()}", "$flag",
            "$flag is false", "def $flag", f"$word isnot {self.word()}", f"$bag.includes({self.word()})",
            f'visited("{self.target()}") gt 1', f"$me.hp gte {self.number()}", "turns() % 2 is 0",
            f'previous() is "{self.target()}"', "$n / 2 gt 0.7", "$flag.x",
            "$part gt 0.6", "$hours gte 1.5", f"$typed is {self.word()}", "$n lt setup.most",
            f"$bag[0] is {self.word()}", f'hasVisited("{self.target()}")', f'$n == "{self.number()}"',
        )

    def condition(self):
        a, b = self.test(), self.test()
        return self.pick(a, a, f"{a} and {b}", f"{a} or {b}", f"not ({a})")

    def assignment(self):
        if self.dice.random() < 0.1:
            return self.pick(
                "<<unset $flag>>", "<<step $n>>", "<<script>>var v = variables(); v.m = v.n<</script>>"
            )
        return f"<<set {self.change()}>>"

    def change(self):
        return self.pick(
            "$hours += 0.5", "$part to ($part + 0.25) % 1", f'$goal to "{self.target()}"', "$bag.pop()",
            f"$m to {self.test()} ? 1 : 2", "$n to ($n + 1) % 4", f"$m to {self.number()}",
            "$n to $m; $m to $n", f"$word to {self.word()}",
            f"$flag to !!({self.test()})", "$flag to $flag ?? true", f"$bag.delete({self.word()})",
            f"$bag.pushUnique({self.word()})", "$me.hp to Math.max(0, $me.hp - 1)",
        )

    def simple(self):
        return self.pick(
            self.assignment, self.assignment, '<<note "words">>', '<<include `"Part " + $word`>>',
            f"<<w {self.number()}>>", lambda: f"[[{self.label()}|{self.target()}][{self.change()}]]",
            lambda: f"[[{self.label()}|$goal][{self.change()}]]", self.cycle,
            lambda: f'<<button "{self.label()}">>{self.assignment()}<</button>>',
            lambda: f"<<{self.pick('actions', 'choice')} [[{self.label()}|{self.target()}]]>>",
            lambda: f'[["{self.label()}" + $word|{self.target()}]]',
            lambda: f'<<return "{self.label()}">>',
            lambda: f"<<done>>{self.assignment()}<</done>>" if self.goes_back else "",
        )

    def cycle(self):
        options = "".join(f'<<option "{self.label()}" "{word}">>' for word in "xyz")
        return f'<<cycle "$word"{self.pick("", " autoselect")}>>{options}<</cycle>>'

    def compound(self, inner):
        def span():
            content = inner()
            return f'<span id="{self.new_hook()}">{content}</span>'

        def replacing():
            return f'<<link "{self.label()}">><<replace "#{self.hook()}">>{inner()}<</replace>><</link>>'

        def each_member():
            link = f'<<link `"{self.label()}" + _w` "{self.target()}">><<set $word to _w>><</link>>'
            return f"<<for _w range $bag>><<capture _w>>{link}<</capture>><</for>>"

        return self.pick(
            lambda: f"<<if {self.condition()}>>{inner()}<<else>>{inner()}<</if>>",
            lambda: f"<<if {self.condition()}>>{inner()}<<elseif {self.condition()}>>{inner()}<</if>>",
            lambda: f"<<switch $n>><<case 0 1>>{inner()}<<case 2>>{inner()}<</switch>>",
            lambda: f'<<linkreplace "{self.label()}">>{inner()}<</linkreplace>>',
            lambda: f'<<link "{self.label()}" "{self.target()}">>{self.assignment()}'
            f"{self.leaving(1)}<</link>>",
            lambda: f'<<linkappend "{self.label()}">>{inner()}<</linkappend>>',
            lambda: f'<<link "{self.label()}">><<remove "#{self.hook()}">><</link>>',
            lambda: f'<<do>>{inner()}<</do>> <<link "{self.label()}">><<redo>><</link>>',
            lambda: f"<<for _i to 0; _i lt $n; _i++>><<set $m to ($m + _i) % 3>><</for>> {inner()}",
            span, span, replacing, replacing, each_member,
        )
