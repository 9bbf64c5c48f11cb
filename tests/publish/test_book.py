"""faden export --book, read as its reader would."""

import html
import os
import re
import shutil
import subprocess
import unittest

from program import ROOT, ProgramTest

CHROMIUM = shutil.which(os.environ.get("CHROMIUM", "chromium"))
STORIES = ROOT / "tests" / "publish" / "stories"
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

    def test_a_twine_story_claims_no_language(self):
        self.write("tale.twee", ":: Start\nHallo. [[Ende]]\n\n:: Ende\nAus.\n")
        self.print("tale.twee")
        self.assertIn('<html lang="">', self.html)
        self.print("przeprawa")
        self.assertIn('<html lang="pl">', self.html)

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
        self.assertIn("jak w 1k3, rzucaj 1k6, aż wypadnie najwyżej 3.", self.front)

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
            "set on = n > 2 or not has key":
                "Tick on if n is more than 2 or you lack the item old key; if not, rub out any tick there.",
            "set mood = wild": "Change mood to wild.",
            "move key to player\nmove key to nowhere":
                "Add old key to your items, unless you have it. Cross old key off",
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

    def test_a_let_of_a_place_leads_to_its_section(self):
        step = self.follow(self.print(str(STORIES / "portal.faden")), "Step in turn to")
        self.assertIn("Garden", self.follow(step, "^Turn to"))

    def test_things_that_would_look_alike_are_told_apart(self):
        start = self.print(str(STORIES / "two-rules.faden"))
        self.assertIn("only if you have the item key (2)", start)
        pick_up = self.follow(start, "the key turn to")
        self.assertRegex(pick_up, r"Add key \(1\) to .* Note 1d6 as Y. Add Y to x.")

    def test_the_rules_say_when_to_check_and_where_to_return(self):
        start = self.print(str(STORIES / "tower.faden"))
        self.assertIn("At the start of the story, and after each choice: If stamina is 0:", self.front)
        self.assertIn("<h2>1 <small>◆</small></h2>", self.html)
        self.assertIn("Return to the choices at your bookmark.", self.follow(start, "notice board turn to"))
        inn = re.search(r"inn turn to (\d+)", start)[1]
        pack = self.follow(self.front, "Your Pack turn to")
        self.assertIn(f"only if your bookmark is at section {inn})", pack)

    @unittest.skipUnless(CHROMIUM and shutil.which("pdftotext"), "Chromium or pdftotext is not installed")
    def test_the_list_of_items_is_printed_on_one_page(self):
        items = "".join(f'item i{n} "thing{n} of some length"\n  carried\n' for n in range(16))
        sheets = ""
        for rows in range(9, 15):
            self.print(HEAD + "passage a\n" + items + "".join(f"var v{n}: 0..9 = 0\n" for n in range(rows)))
            sheets += re.search('(?s)<div class="sheet">.*(?=<div class="opening">)', self.html)[0]
        book = self.write("sheets.html", self.html[:self.html.index("<header>")] + sheets)
        flags = ("headless disable-gpu disable-quic no-first-run disable-background-networking disable-sync "
                 "disable-component-update user-data-dir=profile print-to-pdf=book.pdf")
        flags += " no-sandbox" * (os.geteuid() == 0)
        run = {"cwd": self.folder, "env": self.env, "check": True, "capture_output": True, "timeout": 200}
        subprocess.run([CHROMIUM, *(f"--{flag}" for flag in flags.split()), book.as_uri()], **run)
        pages = subprocess.run(["pdftotext", "book.pdf", "-"], text=True, **run).stdout.split("\f")
        lists = [page for page in ("".join(page.lower().split()) for page in pages) if "thing" in page]
        self.assertEqual([(page.count("thing"), "items" in page) for page in lists], [(16, True)] * 6)

    def test_what_paper_cannot_do_is_refused_with_its_line(self):
        for lines, cause in {
            "passage a\nroom b\n": "typed commands",
            'passage a\n  answer "x" -> won\n': "typed answer",
            "passage a\n  cycle\n    | One\n    | Two\n": "in turn",
            'passage a\n  if sees key\n    | A\nitem key "key"\n': "keep track",
            'passage a\n  choice "Go" if key in a -> won\nitem key "key"\n': "keep track",
            'passage a\n  if (key is open) = true or has key\n    | A\nitem key "key"\n': "keep track",
            'passage a\n  if has noun1\n    | A\n': "keep track",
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
