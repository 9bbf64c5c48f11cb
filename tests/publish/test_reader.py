"""A reader who follows only the printed instructions meets what a player meets."""

import json
import os
import random
import re
import unittest

from gamebooks import random_gamebook
from program import ROOT, ProgramTest
from reader import Reader

BOOKS = int(os.environ.get("FADEN_BOOKS", 25))
ENDINGS = {"win": "You have won", "lose": "You have lost"}


def plain_name(name):
    return re.sub(r" \(\d+\)$", "", re.sub("[_.]", " ", name.casefold()))


def plain_words(text):
    return re.sub("[⟦⟧]", "", re.sub(r" \(\d+\)⟧?", "", text)).casefold().split()


def view_of(reader):
    return {
        "at": reader.at,
        "sheet": [*reader.sheet.items(), *reader.boxes.items()],
        "items": sorted(map(plain_name, reader.items)),
        "choices": [plain_words(label) for label, *_ in reader.open_choices()],
        "ending": reader.ending,
        "prose": plain_words(" ".join(reader.prose)),
    }


def read_games(reader, pages, games, moves):
    """The lines that a player would type, and after those that end a move, what the reader then has."""
    lines, views = [], {}
    for _ in range(games):
        reader.begin()
        lines.append(" ".join(["@start", *map(str, reader.faces)]))
        views[len(lines)] = view_of(reader)
        for _ in range(moves):
            choices = len(reader.open_choices())
            if reader.ending or not (choices or pages):
                break
            if pages and (not choices or reader.dice.random() < 0.2):
                index = reader.dice.randrange(len(pages))
                reader.turn_aside(index)
                line = pages[index]
            else:
                index = reader.dice.randrange(choices)
                reader.choose(index)
                line = str(index + 1)
            if reader.faces:
                lines.append(" ".join(["@roll", *map(str, reader.faces)]))
            lines += [line, *reader.typed]
            views[len(lines)] = view_of(reader)
    return lines, views


class ReaderTest(ProgramTest):
    def open_book(self, source, seed=0):
        self.write("story.faden", source)
        self.faden("export", "story.faden", "--book", "-o", "book.html")
        return Reader((self.folder / "book.html").read_text(), random.Random(seed))

    def compare(self, source, seed=0, games=4):
        """Gives the number of moves that were compared."""
        pages = re.findall(r"(?m)^page (\w+)", source)
        lines, views = read_games(self.open_book(source, seed), pages, games, 25)
        answers = iter(self.faden("play", "story.faden", "--json", lines=lines).stdout.splitlines()[1:])
        self.shown = dict(re.findall(r'(?m)^item (\w+) "(.*?)"', source))
        self.sections, self.read = {}, set()
        for count, line in enumerate(lines, 1):
            played = None if line.startswith("@roll") else json.loads(next(answers))
            if count in views:
                self.assert_agree(views[count], played, f"\n{source}\nafter {lines[:count]}")
        return len(views)

    def assert_agree(self, view, played, context):
        def assert_is_place(section, name):
            self.assertEqual(self.sections.setdefault(section, name), name, context)
            self.assertEqual(list(self.sections.values()).count(name), 1, context)

        assert_is_place(view["at"], played["place"])
        sheet = list(view["sheet"])
        for name, value in played["vars"].items():
            alike = [row for row in sheet if plain_name(row[0]) == plain_name(name)]
            sheet.remove(alike[0])
            if str(noted := alike[0][1]).startswith("§"):
                assert_is_place(noted, value)
            else:
                self.assertEqual(plain_name(str(noted)), plain_name(str(value)), name + context)
        items = sorted(self.shown[item].lower() for item in played["inventory"])
        self.assertEqual(view["items"], items, context)
        self.assertEqual(view["choices"], [plain_words(label) for label in played["choices"]], context)
        self.assertEqual(bool(view["ending"]), bool(played["outcome"]), context)
        self.assertIn(ENDINGS.get(played["outcome"], ""), view["ending"] or "", context)

        # Play also has titles and messages, and repeats a passage when the player returns to it.
        told = plain_words(played["text"])
        rest = iter(told)
        self.assertTrue(all(word in rest for word in view["prose"]), f"{view['prose']} {told}{context}")
        self.read.update(view["prose"])
        self.assertLessEqual({word for word in told if re.match(r"w\d", word)}, self.read, context)

    def test_random_gamebooks(self):
        moves = sum(self.compare(random_gamebook(seed), seed) for seed in range(BOOKS))
        self.assertGreater(moves, 30 * BOOKS)

    def test_written_gamebooks(self):
        stories = sorted((ROOT / "tests" / "publish" / "stories").glob("*.faden"))
        self.assertEqual(len(stories), 5)
        for story in stories:
            with self.subTest(story.name):
                self.compare(story.read_text(), games=12)


if __name__ == "__main__":
    unittest.main()
