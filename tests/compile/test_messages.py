"""Every message and hint in src/compile must be expected by some test."""

import ast
import re
import unittest
from pathlib import Path

from program import ROOT
from test_cases import comments, stories

HERE = Path(__file__).resolve().parent

TOKEN = re.compile(
    r"""//.*|\#include.*|'(?:\\.|[^'\\])'|R"\((?P<raw>.*?)\)"|U?(?P<strings>(?:"(?:\\.|[^"\\])*"\s*)+)"""
)
# What stands before a string that only says what was expected.
EXPECTING = re.compile(r"\b(?:expect_(?:name|string|plain_string|integer|one_of)\([^();]*|fail_expecting\()$")
EXPECTATION = re.compile(r"#(<| *\^| +hint:| note:) ")


def messages_in(source):
    """Each string of several words, with its pattern. Names and keywords are single words."""
    for token in TOKEN.finditer(source):
        pieces = re.findall(r'"((?:\\.|[^"\\])*)"', token["strings"] or "")
        text = token["raw"] or re.sub(r"\\(.)", r"\1", "".join(pieces))
        before = source[max(0, token.start() - 200):token.start()]
        if " " not in text.strip() or not re.search(r"(^| )[a-z]{2,}\b(?!\{)", text):
            continue
        pattern = re.escape(text)
        if re.search(r"fmt::format\(\s*$", before):
            parts = re.split(r"(\{\{|\}\}|\{\d?\})", text)
            pattern = "".join(
                re.escape(part) if index % 2 == 0 else re.escape(part[0]) if part[0] == part[1] else ".+"
                for index, part in enumerate(parts)
            )
        elif EXPECTING.search(before):
            pattern = f"expected {pattern}( in quotes)?, |{pattern} must be within"
        yield text, pattern


def asserted_strings(script):
    """Those in the arguments of assertions, but for the first, which is what is tried."""
    for call in ast.walk(ast.parse(script.read_text("utf-8"))):
        if isinstance(call, ast.Call) and getattr(call.func, "attr", "").startswith("assert"):
            parts = (part for argument in call.args[1:] for part in ast.walk(argument))
            yield from (str(part.value) for part in parts if isinstance(part, ast.Constant))


def expectations():
    for story in stories("errors") + stories("notes"):
        yield from (comment for _, comment in comments(story) if EXPECTATION.match(comment))
    yield from asserted_strings(HERE / "test_files.py")
    yield from asserted_strings(HERE / "test_limits.py")
    # Only a rename asks the compiler about a single name.
    yield from re.findall(r"assertRefused\(.*", (ROOT / "tests/lsp/rename.js").read_text("utf-8"))


def unexpected(source, expected):
    return [text for text, pattern in messages_in(source) if not re.search(pattern, expected)]


class Messages(unittest.TestCase):
    maxDiff = None

    def test_every_message_is_expected_somewhere(self):
        source = "\n".join(path.read_text("utf-8") for path in sorted(ROOT.glob("src/compile/*pp")))
        self.assertGreater(len(list(messages_in(source))), 200)
        self.assertEqual(unexpected(source, "\n".join(expectations())), [])

    def test_the_search_finds_what_is_not_expected(self):
        source = r'''
            tokens.fail(pos, fmt::format("no {{x}} is called \"{}\"", name), "try " "again");  // "a comment"
            if (sign == '"') tokens.expect_name("a thing");'''
        self.assertEqual(unexpected(source, "a thing"), ['no {{x}} is called "{}"', "try again", "a thing"])
        self.assertEqual(unexpected(source, 'no {x} is called "y"\ntry again\nexpected a thing, not 7'), [])


if __name__ == "__main__":
    unittest.main()
