"""faden export --book, read as its reader would."""

import html
import re
import unittest

from program import ProgramTest

HEAD = 'story "T"\n  start a\nending won win\n  | Won.\n'


def plain(markup):
    blocks = re.sub(r"</(p|li|h\d|th|td)>|</span>(?=<span>)|<small>", " ", markup)
    return " ".join(html.unescape(re.sub("<.*?>", "", blocks)).split())


class BookTest(ProgramTest):
    def print(self, story, *options):
        if "\n" in story:
            story = self.write("story.faden", story)
        self.faden("export", story, "--book", "-o", "book.html", *options)
        self.html = (self.folder / "book.html").read_text()
        self.front = plain(self.html[self.html.index("<header>"):self.html.index("<main>")])
        found = re.findall(r'(?s)<section id="s(\d+)">\n<h2>.*?</h2>(.*?)</section>', self.html)
        self.sections = {int(number): plain(body) for number, body in found}
        return self.sections[1]

    def follow(self, text, pattern):
        return self.sections[int(re.search(pattern + r" (\d+)", text)[1])]

    def test_a_reader_can_cross_the_river_in_polish(self):
        start = self.print("przeprawa")
        self.assertEqual(list(self.sections), list(range(1, len(self.sections) + 1)))
        village = self.follow(start, "Idź do osady przejdź do")
        work = self.follow(village, r"drewno \(tylko raz: ☐\) przejdź do")
        self.assertIn("Dodaj 4 w rubryce złoto. Odejmij 1 w rubryce życie.", work)
        self.assertEqual(self.follow(work, "Wróć do"), village)
        ferry = self.follow(village, r"\(tylko jeśli złoto wynosi co najmniej 7\) przejdź do")
        self.assertIn("W sakiewce: [złoto].", self.follow(ferry, "Przejdź do"))
        fight = self.follow(self.follow(start, "most przejdź do"), "Walcz przejdź do")
        self.assertIn("Jeśli 2k6 wynosi najwyżej zręczność: Odejmij 2 w rubryce troll. Trafiasz!", fight)
        self.assertIn("Rzeka szumi", self.follow(self.front, "Jeśli życie = 0: Przejdź do"))
        self.assertIn("Wypij miksturę", self.follow(self.front, "Plecak przejdź do"))
        self.assertIn("życie od 0 do 10 8", self.front)
        self.assertIn("zręczność od 6 do 8 · na początku 1k3 + 5", self.front)

    def test_sections_are_shuffled_the_same_way_each_time(self):
        chain = "".join(f'passage p{n}\n  | N{n}.\n  choice "On" -> p{n + 1}\n' for n in range(30))
        story = f'story "T"\n  start p0\n{chain}ending p30\n  | N30.\n'
        text, first, order = self.print(story), self.html, []
        for step in range(1, 31):
            order.append(int(re.search(r"turn to (\d+)", text)[1]))
            text = self.sections[order[-1]]
            self.assertIn(f"N{step}.", text)
        self.assertNotEqual(order, sorted(order))
        self.print(story)
        self.assertEqual(self.html, first)

    def test_statements_become_instructions(self):
        declarations = 'var n: -5..9 = 1\nvar on = false\nvar mood: calm, wild = calm\nitem key "old key"\n'
        for statements, instructions in {
            "set n = (n + 1) * 2 - (3 - n)": "Change n to (n + 1) × 2 − (3 − n).",
            "set on = n > 2 or not has key": "Tick on if n is more than 2 or you lack the item old key,",
            "set mood = wild": "Change mood to wild.",
            "move key to player\nmove key to nowhere": "Add old key to your items. Cross old key off",
            "let hit = 2d6\n| {hit} hits": "Note 2d6 as X. [X] hits",
            "once\n  | New.\nelse\n  | Old.": "If mark 1 is not ticked: Tick mark 1. New. Otherwise: Old.",
            "if n = 1\n  | A\nelif on\n  | B\nelse\n  | C": "1: A Otherwise, if on is ticked: B Otherwise: C",
            "if not (on and (n < 2 or mood = calm))\n  | A":
                "If on is not ticked or (n is at least 2 and mood is not calm): A",
            "| A {if on}lit{else}dark{end} hall.": "A [If on is ticked: lit][Otherwise: dark] hall.",
            "if visited a\n  | A": "If you have been to section 1: A",
        }.items():
            body = "".join(f"  {line}\n" for line in statements.split("\n"))
            self.assertIn(instructions, self.print(f"{HEAD}{declarations}passage a\n{body}  -> won\n"))

    def test_a_place_variable_holds_a_section(self):
        start = self.print(HEAD + "var next: place = a\npassage a\n  set next = won\n  -> next\n")
        self.assertIn("Won.", self.follow(start, "Change next to"))
        self.assertIn("Turn to the section noted as next.", start)

    def test_what_paper_cannot_do_is_refused_with_its_line(self):
        for lines, cause in {
            "passage a\nroom b\n": "typed commands",
            'passage a\n  answer "x" -> won\n': "typed answer",
            "passage a\n  cycle\n    | One\n    | Two\n": "in turn",
            'passage a\n  if sees key\n    | A\nitem key "key"\n': "keep track",
            'passage a\n  choice "Go" if key in a -> won\nitem key "key"\n': "keep track",
        }.items():
            story = self.write("story.faden", HEAD + lines)
            done = self.faden("export", story, "--book", "-o", "book.html", status=2)
            self.assertRegex(done.stderr, f"story.faden:6:.*a printed book cannot .*{cause}")
            self.assertFalse((self.folder / "book.html").exists())

    def test_text_and_style_sheets_stay_what_they_are(self):
        markup = "<script>&amp;</style>"
        css = self.write("own.css", '\ufeffp::after { content: "</style><script>" }')
        story = f'story "{markup}"\n  start a\npassage a "{markup}"\n  | {markup}\n  choice "{markup}" -> a\n'
        self.assertEqual(self.print(story, "--css", css).count(markup), 3)
        self.assertEqual(self.html.count("</style>"), 1)
        self.assertIn('\np::after { content: "<\\/style><script>" }', self.html)

    def test_the_story_is_not_overwritten(self):
        story = self.write("story.faden", HEAD + "passage a\n")
        done = self.faden("export", story, "--book", "-o", "./story.faden", status=2)
        self.assertIn("the story itself", done.stderr)


if __name__ == "__main__":
    unittest.main()
