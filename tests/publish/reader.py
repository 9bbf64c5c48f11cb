"""Plays a printed book with pencil and dice. It knows nothing of the story but what is on the paper, and
follows a rule only if the book states it."""

import functools
import re

from paper import Page, Unclear, Words


@functools.cache
def parsed(pattern, text):
    return Words(text).whole(pattern)


@functools.cache
def line_of(text):
    """How a paragraph of instructions begins, its condition, and its sentences."""
    words = Words(text)
    for opening in "If C:", "Otherwise, if C:", "Otherwise:", "":
        if (parts := words.match(opening)) is not None:
            return opening, parts[0] if parts else lambda reader: True, words.instructions()


class Reader:
    def __init__(self, markup, dice):
        self.dice, self.book = dice, Page(markup).root
        self.front = next(self.book.all("rules"))
        self.rules = self.front.text()
        self.sections = {"§" + part.text().split()[0]: part for part in self.book.all("section")}

    def begin(self):
        self.sheet, self.ranges, self.boxes, self.items, self.used = {}, {}, {}, set(), set()
        self.visits = {at: False for at in self.sections if "☐" in self.heading(at)}
        self.at = self.bookmark = "§1"
        self.ending = None
        self.begin_move()
        for sheet in self.book.all("sheet"):
            self.copy(sheet)
        self.follow(next(self.book.all("opening")))
        self.go(("read", "§1"))
        self.check("At the start of the story")

    def begin_move(self):
        self.faces, self.prose, self.typed = [], [], []

    def copy(self, sheet):
        for box in sheet.all("li"):
            name = parsed("T", box.text()[1:])[0]
            assert name not in self.boxes, name
            self.boxes[name] = box.text()[0] == "☑"
        for lines in sheet.all("lines"):
            self.items = set(re.findall("⟦(.*?)⟧", lines.text()))
        for head, cell in (row.children() for row in sheet.all("tr")):
            if head.text().strip() == "Notes":
                continue
            name, notes = re.fullmatch("⟦(.*?)⟧ (.*)", head.text()).groups()
            assert name not in self.sheet, name
            self.sheet[name] = cell.text()
            if re.fullmatch(r"−?\d+|§\d+|⟦.*⟧", cell.text()):
                self.sheet[name] = self.value(cell.text())
            for note in filter(None, notes.split(" · ")):
                if not note.startswith("at first"):
                    self.ranges[name] = [end(self) for end in parsed("V to V", note)]
                elif self.told("work out the first values") and note.startswith("at first ticked"):
                    del self.sheet[name]
                    self.boxes[name] = parsed("at first ticked if C", note)[0](self)
                else:
                    self.write(name, parsed("at first V", note)[0](self))

    def told(self, rule):
        if rule not in self.rules:
            raise Unclear(f"the rules do not say: {rule}")
        return True

    def heading(self, at):
        return next(self.sections[at].all("h2")).text()

    def bookmarked(self):
        self.told("Whenever you come to a section with ◆ beside its number, move the bookmark there.")
        return self.bookmark

    def roll(self, count, sides):
        self.told("how many sides each has")
        if sides not in (4, 6, 8, 10, 12, 20):
            self.told(f"For a die with {sides} sides")
        self.faces += [self.dice.randint(1, sides) for _ in range(count)]
        return sum(self.faces[-count:])

    def value(self, text):
        return parsed("V", text)[0](self)

    def look_up(self, name):
        """A word that is not on the sheet stands for itself."""
        return self.sheet.get(name, name)

    def write(self, name, value):
        assert name in self.sheet, name
        if name in self.ranges and self.told("stops at the end of that range"):
            value = max(self.ranges[name][0], min(value, self.ranges[name][1]))
        self.sheet[name] = value

    def tick(self, box, is_ticked):
        assert box in self.boxes, box
        self.boxes[box] = is_ticked

    def make_up(self, name):
        self.typed.append(self.dice.choice(["Ada", "Bo", "Cy"]))
        self.write(name, self.typed[-1])

    def filled_in(self, text):
        """The author's words, with what the brackets ask for."""
        words, shown, held = "", [True], [False]
        for part in re.split(r"(‹.*?: |›|\[(?:the title of )?[^][]*?⟦[^][]*\])", text):
            if part.startswith("‹") and self.told("the words in its [square brackets]"):
                held[-1] = not held[-1] if part == "‹Otherwise: " else parsed("‹If C:", part)[0](self)
                shown.append(shown[-1] and held[-1])
                held.append(False)
            elif part == "›":
                del shown[-1], held[-1]
            elif shown[-1] and part.startswith("[the title"):
                titled = self.sections[parsed("[the title of the section noted as V]", part)[0](self)]
                words += self.filled_in(next(titled.all("h3")).text())
            elif shown[-1]:
                words += str(self.value(part[1:-1])) if re.fullmatch(r"\[.*⟦.*\]", part) else part
        return words.replace("−", "-")

    def follow(self, block):
        """Reads down the block, until it sends the reader elsewhere."""
        applies = settled = False
        for part in block.children():
            order = None
            if part.kind == "do":
                opening, condition, sentences = line_of(part.text())
                assert not opening or self.told("governs the rest of its paragraph, the indented lines")
                settled = settled and opening.startswith("Otherwise")
                applies = not settled and condition(self)
                settled = settled or applies
                order = next(filter(None, (obey(self) for obey in sentences)), None) if applies else None
            elif part.kind == "case" and applies:
                order = self.follow(part)
            elif part.kind == "end":
                self.ending = part.text()
            elif part.tag == "p":
                self.prose.append(self.filled_in(part.text()))
            if order:
                return order
        return None

    def go(self, order):
        while order:
            action, self.at = order
            if action == "choose":
                return
            if "◆" in self.heading(self.at):
                self.bookmark = self.at
            if self.at in self.visits and self.told("tick it as you arrive"):
                self.visits[self.at] = True
            order = self.follow(self.sections[self.at])

    def check(self, *occasions):
        for when, checks in zip(self.front.all("when"), self.front.all("checks")):
            is_due = when.text().startswith(occasions)
            for check in checks.children() if is_due else []:
                self.told("and then go on with the next check")
                if not self.ending:
                    self.go(self.follow(check))
        if "◇" in self.heading(self.at) and not self.open_choices():
            self.told("no choice is open to you, return to the choices at your bookmark")
            self.at = self.bookmarked()

    def entries(self, holder):
        """The label and the section of each line that is open in its list of choices."""
        for line in (line for choices in holder.all("choices") for line in choices.children()):
            caption, turn = (part.text() for part in line.children())
            parts = r"(.*?)(?: \((?=only)(?:only if (.*?))?(?:; )?(only once: ☐)?\))?"
            label, condition, once = re.fullmatch(parts, caption).groups()
            if line not in self.used and (not condition or parsed("C", condition)[0](self)):
                to = self.value(re.sub("turn to (the section noted as )?", "", turn))
                has_box = once and self.told("tick it as you take that choice")
                yield self.filled_in(label), to, line if has_box else None

    def open_choices(self):
        return list(self.entries(self.sections[self.at]))

    def side_sections(self):
        return list(self.entries(self.front))

    def choose(self, index):
        self.begin_move()
        is_aside = "◇" in self.heading(self.at)
        _, to, box = self.open_choices()[index]
        self.used.add(box)
        self.go(("read", to))
        always = "After each choice:", "At the start of the story, and after each choice:"
        self.check(*always, *[] if is_aside else ["After each choice, except one in a side section:"])

    def turn_aside(self, index):
        self.begin_move()
        self.told("That does not count as a choice.")
        self.go(("read", self.side_sections()[index][1]))
        self.check()
