"""A book in English as it meets the eye. Each sentence becomes a function of the reader who obeys it."""

import operator
import re
from html.parser import HTMLParser

TOKEN = re.compile(r"⟦.*?⟧|§\d+|\d+d\d+|\w+|\S")
RELATIONS = {"at least": operator.ge, "at most": operator.le, "more than": operator.gt,
             "less than": operator.lt, "not": operator.ne, "": operator.eq}


def quotient(a, b):
    return 0 if b == 0 else abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def remainder(a, b):
    return 0 if b == 0 else a - b * quotient(a, b)


class Element:
    def __init__(self, tag, kind=None):
        self.tag, self.kind, self.parts = tag, kind, []

    def children(self):
        return [part for part in self.parts if isinstance(part, Element)]

    def all(self, name):
        """The elements below this one that have this tag or class."""
        for child in self.children():
            yield from [child] if name in (child.tag, child.kind) else child.all(name)

    def text(self):
        """With ⟦small capitals⟧, which have no case, § before a bold number, and ‹italic brackets›."""
        text = "".join(part if isinstance(part, str) else part.text() for part in self.parts)
        if self.kind == "aside" and text[0] in "[]":
            return "›" if text == "]" else f"‹{text[1:]}"
        marked = {"term": f"⟦{text.casefold()}⟧", "a": f"§{text}", "br": " ", "small": f" {text}"}
        return marked.get(self.kind, marked.get(self.tag, text))


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.open = [Element("")]
        self.root = self.open[0]
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs).get("class"))
        self.open[-1].parts.append(element)
        if tag not in ("br", "img", "meta"):
            self.open.append(element)

    def handle_endtag(self, tag):
        self.open.pop()

    def handle_data(self, data):
        self.open[-1].parts.append(data)


class Unclear(AssertionError):
    """The book says something that a reader cannot follow."""


class Words:
    """Reads conditions, values and instructions."""

    def __init__(self, text):
        self.text, self.tokens, self.at = text, TOKEN.findall(text), 0

    def match(self, pattern):
        """Its parts, or None. T is a term, V a value and C a condition."""
        start, parts = self.at, []
        try:
            for word in TOKEN.findall(pattern):
                read = {"T": self.term, "V": self.value, "C": self.condition}.get(word)
                if read:
                    parts.append(read())
                elif self.next() != word:
                    raise Unclear(self.text)
        except Unclear:
            self.at = start
            return None
        return parts

    def one_of(self, meanings):
        for pattern, meaning in meanings.items():
            if (parts := self.match(pattern)) is not None:
                return lambda reader: meaning(reader, *parts)
        raise Unclear(self.text)

    def whole(self, pattern):
        parts = self.match(pattern)
        if parts is None or self.peek():
            raise Unclear(self.text)
        return parts

    def peek(self):
        return self.tokens[self.at] if self.at < len(self.tokens) else ""

    def next(self):
        token = self.peek()
        self.at += 1
        return token

    def term(self):
        if not self.peek().startswith("⟦"):
            raise Unclear(self.text)
        return self.next()[1:-1]

    def factor(self):
        token = self.peek()
        if token == "(":
            return self.one_of({
                "(1 if C, else 0)": lambda r, c: int(c(r)),
                "(the smaller of V and V)": lambda r, a, b: min(a(r), b(r)),
                "(the larger of V and V)": lambda r, a, b: max(a(r), b(r)),
                "(the remainder of (V) ÷ (V))":
                    lambda r, a, b: r.told("A remainder") and remainder(a(r), b(r)),
                "(V)": lambda r, a: a(r),
            })
        self.next()
        if token == "−":
            negated = self.factor()
            return lambda r: -negated(r)
        if re.fullmatch(r"\d+d\d+", token):
            return lambda r: r.roll(*map(int, token.split("d")))
        if token.startswith("⟦"):
            return lambda r: r.look_up(token[1:-1])
        if token.startswith("§") or token.isdigit():
            return lambda r: int(token) if token.isdigit() else token
        raise Unclear(self.text)

    def chain(self, operand, signs):
        def applied(sign, a, b):
            return lambda r: (sign != "÷" or r.told("When you divide")) and signs[sign](a(r), b(r))

        left = operand()
        while self.peek() in signs:
            left = applied(self.next(), left, operand())
        return left

    def value(self):
        return self.chain(lambda: self.chain(self.factor, {"×": operator.mul, "÷": quotient}),
                          {"+": operator.add, "−": operator.sub})

    def test(self):
        return self.one_of({
            "(C)": lambda r, c: c(r),
            "you have the item T": lambda r, item: item in r.items,
            "you lack the item T": lambda r, item: item not in r.items,
            "T is ticked": lambda r, box: r.boxes[box],
            "T is not ticked": lambda r, box: not r.boxes[box],
            "you have been to section V": lambda r, at: r.visits[at(r)],
            "you have not been to section V": lambda r, at: not r.visits[at(r)],
            "your bookmark is at section V": lambda r, at: r.bookmarked() == at(r),
            "your bookmark is not at section V": lambda r, at: r.bookmarked() != at(r),
            **{f"V is {words} V": lambda r, a, b, holds=holds: holds(a(r), b(r))
               for words, holds in RELATIONS.items()},
        })

    def condition(self):
        """An "and" beside an "or" is left unread, since a reader would have to guess."""
        tests = [self.test()]
        link = self.peek()
        while link in ("and", "or") and self.peek() == link:
            self.next()
            tests.append(self.test())
        return lambda r: (any if link == "or" else all)(test(r) for test in tests)

    def instructions(self):
        """Each gives None to read on, or else what the reader is to do instead."""
        sentences = []
        while self.peek():
            sentences.append(self.one_of({
                "Turn to the section noted as V.": lambda r, to: ("read", to(r)),
                "Turn to V.": lambda r, to: ("read", to(r)),
                "Go back to V and choose again.": lambda r, to: ("choose", to(r)),
                "Return to the choices at your bookmark.": lambda r: ("choose", r.bookmarked()),
                "Should no choice below be open to you, return to the choices at your bookmark.":
                    lambda r: None if r.open_choices() else ("choose", r.bookmarked()),
                "Skip the rest of this text.": lambda r: ("choose", r.at),
                "Skip the rest of this check.": lambda r: ("choose", r.at),
                "Add T to your items, unless you have it.": lambda r, item: r.items.add(item),
                "Cross T off your items, if you have it.": lambda r, item: r.items.discard(item),
                "Add V to T.": lambda r, v, name: r.write(name, r.sheet[name] + v(r)),
                "Take V from T.": lambda r, v, name: r.write(name, r.sheet[name] - v(r)),
                "Change T to V.": lambda r, name, v: r.write(name, v(r)),
                "Note V as T.": lambda r, v, name: r.sheet.update({name: v(r)}),
                "Tick T.": lambda r, box: r.tick(box, True),
                "Rub out any tick at T.": lambda r, box: r.tick(box, False),
                "Tick T if C; if not, rub out any tick there.": lambda r, box, c: r.tick(box, c(r)),
                "Write what you like for T.": lambda r, name: r.make_up(name),
                "–": lambda r: None,
            }))
        return sentences
