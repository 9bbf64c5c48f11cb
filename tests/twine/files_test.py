"""Twee, pages and archives as files; `import`; and bad input."""

import json
import unittest
from pathlib import Path

from program import FADEN
from twine_support import TwineTest, page

HAS_PAGES = (Path(FADEN).parent / "faden-web.wasm").exists()
END = "</tw-passagedata>"
STORY = {"Other & more": "The end.", "First": "Go <b>on</b> [[here->Other & more]]"}


class Files(TwineTest):
    def refusal(self, name, text):
        return self.faden("play", self.write(name, text), status=2).stderr

    def test_twee_headers(self):
        text = (
            '\ufeffnotes\r\n::StoryData\r\n{"start": "a [b]"}\r\n:: a \\[b\\] [x y]{broken\r\n'
            '[[Gate]]\r\n\r\n'
            ':: Gate{"position":"1,1"}\r\nIn.\r\n:: Look [stylesheet]\r\na { }'
        )
        self.assertEqual(
            [view["place"] for view in self.play(self.write("s.tw", text), 1)], ["a [b]", "Gate"]
        )

    def test_a_published_page(self):
        text = f'<!DOCTYPE html><script>x = "<tw-storydata name=engine>"</script><body>{page(STORY, 2)}'
        start, end = self.play(self.write("s.html", text), 1)
        self.assertEqual((start["text"].strip(), end["place"]), ("Go on here", "Other & more"))

    def test_what_a_browser_forgives(self):
        story = page(STORY, 2)
        unescaped = story.replace("Go &lt;b&gt;on&lt;/b&gt;", '<img src="a.png"><div>Go <b>on</b>')
        for name, text in {
            "unescaped": unescaped.replace("The end.", "<div>The end.").encode(),
            "circles": ("<svg>" + '<circle r="1"/>' * 1200 + "</svg>" + story).encode(),
            "tags in a comment": ("<!--" + "<div>" * 1200 + "-->" + story).encode(),
            "Latin-1": b"<!-- caf\xe9 -->" + story.encode() + b"<p>\xa9",
            "Latin-1 in a style": page(STORY, 2, extra="<style>/* é */</style>").encode("latin-1"),
        }.items():
            with self.subTest(name):
                start, end = self.play(self.write("s.html", text), 1)
                self.assertEqual((start["text"].strip(), end["place"]), ("Go on here", "Other & more"))

    def test_unescaped_macros_run(self):
        story = page({"Start": "MACRO"}).replace("Harlowe", "SugarCube")
        story = story.replace("MACRO", "<<set $a to 2>><<if $a < 3>>Few &amp; far.<</if>>")
        self.assertEqual(self.end_of(self.write("s.html", story))["text"].strip(), "Few & far.")

    def test_no_command_prints_a_control_code_from_a_name(self):
        story = self.sugarcube(
            ':: Start\n[[A\x9b2J]] [[B\x1b[2J]] [[Gone\x9b]] <<set $v to "\x9b">><<odd\x9b>>\n'
            ":: A\x9b2J\n$v\n:: B\x1b\\[2J\nEnd\n:: C\x9b\n:: C\x9b"
        )
        for command, status in ("import", 0), ("play", 0), ("check", 1):
            done = self.faden(command, story, lines=["1", "map"], status=status)
            self.assertNotRegex(done.stdout + done.stderr, "[\x1b\x9b]", command)

    def test_an_archive_gives_its_first_story_and_says_so(self):
        archive = self.write("s.html", page(STORY, 2, "One") + page({"X": ""}, 1, "Two"))
        done = self.faden("import", archive)
        self.assertIn('story "One"', done.stdout)
        self.assertRegex(done.stderr, "only the first story.*'Two'")

    def test_import_writes_tidy_source_and_never_overwrites(self):
        story = self.harlowe(
            ":: Start\n(set: $gold to 3)A ''bold'' start. <img src=a.png>\n"
            "(if: $gold > 2)[[[Pay->Old Mill]]]\n:: Old Mill\nDone."
        )
        self.faden("import", story, "-o", "out.faden", "--win", "Old Mill")
        expected = """\
var gold: 3..3 = 3

passage start  # Start
  set gold = 3
  # Not carried over: <img src=a.png>
  | A **bold** start.
  choice "Pay" if gold > 2 -> old_mill

ending old_mill win  # Old Mill
  | Done.
"""
        self.assertEqual((self.folder / "out.faden").read_text()[-len(expected):], expected)
        self.write("out.faden", "mine")
        self.assertIn("--force", self.faden("import", story, "-o", "out.faden", status=2).stderr)
        self.assertEqual((self.folder / "out.faden").read_text(), "mine")

    def test_import_nests_choices_and_keeps_links_in_their_sentences(self):
        story = self.harlowe(':: Start\n(link: "Knock")[It opens. Go [[in->A]] or [[back->A]].]\n:: A')
        expected = """\
  choice "Knock"
    | It opens. Go in or back.
    choice "in" inline -> a
    choice "back" inline -> a
"""
        self.assertIn(expected, self.faden("import", story).stdout)

    def test_a_passage_that_leads_back_is_called(self):
        rooms = ":: Start\n<<set $n to 1>>[[Bag]] [[Yard]]\n:: Yard\n<<set $n++>>Yard $n. [[Bag]]\n"
        for more, is_called in ("", True), ("[[Bag]] [[Start]]", True), ("<<= previous()>>", False):
            with self.subTest(more):
                story = self.sugarcube(f"{rooms}:: Bag\nA bag. <<return>> {more}")
                source = self.faden("import", story).stdout
                self.assertEqual(("call bag" in source, "previous" in source), (is_called, not is_called))
                played = [self.play(each, 2, 1, 1, 1, 1) for each in (story, self.write("s.faden", source))]
                self.assertEqual(*([(view["text"], view["choices"]) for view in views] for views in played))
                self.assertIn("Yard 4.", played[1][-1]["text"])

    def test_a_call_in_a_header_makes_no_place_of_what_is_included(self):
        story = self.sugarcube(
            ':: PassageHeader\n[[Bag]]\n:: Start\n<<include "Part">> [[Yard]]\n:: Yard\n:: Part\nRain.\n'
            ":: Bag\n<<return>>"
        )
        source = self.faden("import", story).stdout
        self.assertEqual(("call bag" in source, "passage part" in source), (True, False))

    def test_the_time_counts_while_a_story_loads(self):
        passage = ":: %d\n<<set $n to ($n + 1) %% 9>><<if $n is 3>>[[%d]]<<else>>[[Start]]<</if>>\n"
        story = self.sugarcube(":: Start\n[[0]]\n" + "".join(passage % (n, n + 1) for n in range(90_000)))
        done = self.faden("check", story, "--json", "--time", 0, status=3)
        self.assertFalse(json.loads(done.stdout)["complete"])
        self.assertIn("while the story was loading", done.stderr)

    def test_play_and_export_say_what_is_not_carried_over(self):
        story = self.sugarcube(":: Start\n<<mystery>>")
        for command in [["play", story]] + [["export", story, "-o", "page.html"]] * HAS_PAGES:
            warning = self.faden(*command).stderr
            self.assertRegex(warning, r"(?s)Not carried over.*story.twee:2: .*<<mystery>>")
        never_run = ':: Start\n<<set $a to 1>><<if $a is 2>><<include `"Part " + $a`>><</if>>'
        self.assertEqual(self.faden("play", self.sugarcube(never_run)).stderr, "")

    def test_a_tweego_folder_is_one_story(self):
        first = "\ufeffnotes\r\n:: Start\r\n<<if setup.open>>[[Hall]]<</if>>\r\n:: Hall\r\nOld."
        self.write("tale/a.tw", first)
        self.write("tale/rooms/b [1].twee", ":: Hall\n\n[[Gone]] [[End]]\n:: End\n<<typo>>")
        self.write("tale/code.js", "setup.open = true;")
        self.write("tale/look.css", "::selection { color: red }")
        self.write("tale/node_modules/other.js", "Engine.play('End')")
        for name in "tale", "tale/":
            self.assertEqual(self.end_of(name, 1)["choices"], ["Gone", "End"])
        report = json.loads(self.faden("check", "tale", "--json", status=1).stdout)
        self.assertTrue(report["complete"])
        self.assertEqual(
            [(each["kind"], each["file"], each["line"]) for each in report["findings"]],
            [("broken_link", "tale/rooms/b [1].twee", 3), ("runtime_error", "tale/rooms/b [1].twee", 5)],
        )
        self.assertRegex(self.faden("import", "tale").stderr, "tale/a.tw:4.*a later one")
        self.faden("import", "tale", "-o", "tale/a.tw", "--force", status=2)

    def test_bad_folders_name_their_cause(self):
        self.write("empty/notes.txt", "")
        self.assertIn("holds no story", self.faden("play", "empty", status=2).stderr)
        self.write("tale/a.tw", b":: Start\n\xff")
        self.assertIn("tale/a.tw:2:1: this is not UTF-8", self.faden("play", "tale", status=2).stderr)

    def test_bad_files_name_their_cause(self):
        for name, text, cause in (
            ("s.html", "<html><p>Hello</p></html>", "no Twine story"),
            ("s.html", page(STORY)[:-30], "cut off"),
            ("s.html", page(STORY, 9), "no passage has that pid"),
            ("s.html", "<div>" * 100_000 + page(STORY), "deep"),
            ("s.html", "<b></i>" * 100_000 + page(STORY), "deep"),
            ("s.twee", "", "no Twine story"),
            ("s.twee", ":: start\n", "did you mean 'start'"),
            ("s.twee", "::\n", "no name"),
            ("s.twee", b":: Start\r\n\xc3\xa4\xff", "s.twee:2:2: this is not UTF-8"),
            ("s.html", b"<!-- \xe9 -->" + page({"A": "\n é"}).encode("latin-1"), "s.html:3:2: this is not"),
            ("s.html", page(STORY).replace(END, "", 1).replace(END, END * 2), "more' is never closed"),
            ("s.twee", ":: Start\n" + "<<if $a>>" * 10_000, "deep"),
            ("s.twee", ":: Start\n" + "(if: true)[" * 10_000, "deep"),
        ):
            with self.subTest(cause):
                self.assertIn(cause, self.refusal(name, text))

    def test_an_unknown_win(self):
        self.assertIn(
            "'End'", self.faden("play", self.harlowe(":: Start\n:: End"), "--win", "end", status=2).stderr
        )

    def test_includes_that_multiply_are_refused(self):
        parts = "".join(f":: {n}\n" + f'<<include "{n + 1}">>' * 2 + "\n" for n in range(40))
        self.assertIn("too large", self.refusal("s.twee", ':: Start\n<<include "0">>\n' + parts))

    def test_odd_passages_still_play(self):
        for text in (
            "x" * 300_000,
            "<<set $a to " + "(" * 5000 + ">>",
            "<<set $a to 1" + " + $a" * 5000 + ">>",
            '<<include "Start">>',
            "<<if $a>>never closed",
            "[[" * 5000 + "<<" * 5000 + "<a " * 5000,
            "<<= random(1, 6)>>" * 60,
        ):
            with self.subTest(text[:20]):
                self.assertEqual(self.end_of(self.sugarcube(f":: Start\n{text}"))["place"], "Start")


if __name__ == "__main__":
    unittest.main()
