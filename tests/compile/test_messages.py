"""Every message and hint in src/compile must be expected by some test in this folder."""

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
# The call whose argument says what was expected, and what may stand between the two.
EXPECTING = re.compile(r"\b(?:expect_(?:name|string|plain_string|integer|one_of)|fail_expecting)\([^();]*$")

# These have several words, but reach no author.
NOT_SHOWN = {
    # Only a program that gives `compile` no reader of maps could get them, and all in faden give one.
    "map files cannot be read here",
    "write the map's rows into the story",
}


def messages_in(source):
    """Each string of several words, with its pattern. Names and keywords are single words."""
    for token in TOKEN.finditer(source):
        pieces = re.findall(r'"((?:\\.|[^"\\])*)"', token["strings"] or "")
        text = token["raw"] or re.sub(r"\\(.)", r"\1", "".join(pieces))
        before = source[max(0, token.start() - 200):token.start()]
        if " " not in text.strip() or not re.search("[a-z]{2}", text):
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


def expectations():
    for story in stories("errors") + stories("notes"):
        yield from (comment for _, comment in comments(story) if re.match(r"#(<| *\^| +hint:| note:) ", comment))
    for script in "test_files.py", "test_limits.py":
        for node in ast.walk(ast.parse((HERE / script).read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "attr", "").startswith("assert"):
                yield from (part.value for part in ast.walk(node.args[-1]) if isinstance(getattr(part, "value", 0), str))


def unexpected(source, expected):
    return [text for text, pattern in messages_in(source) if not re.search(pattern, expected)]


class Messages(unittest.TestCase):
    maxDiff = None

    def test_every_message_is_expected_somewhere(self):
        source = "\n".join(path.read_text("utf-8") for path in sorted(ROOT.glob("src/compile/*pp")))
        self.assertGreater(len(list(messages_in(source))), 200)
        self.assertEqual(set(unexpected(source, "\n".join(expectations()))), NOT_SHOWN)

    def test_the_search_finds_what_is_not_expected(self):
        source = r'''
            tokens.fail(pos, fmt::format("no {{x}} is called \"{}\"", name), "try " "again");  // "a comment"
            if (sign == '"') tokens.expect_name("a thing");'''
        self.assertEqual(unexpected(source, "a thing"), ['no {{x}} is called "{}"', "try again", "a thing"])
        self.assertEqual(unexpected(source, 'no {x} is called "y"\ntry again\nexpected a thing, not 7'), [])


if __name__ == "__main__":
    unittest.main()
