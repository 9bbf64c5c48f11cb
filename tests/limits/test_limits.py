"""The manual's limits from both sides, but for the language's own. FADEN_LARGE=1 adds the largest maps."""

import base64
import json
import os
import unittest
import zlib

from program import CappedTest

MB = 1 << 20
HALL = 'story "Test"\n  start hall\nroom hall\n'
PAGE = '<tw-storydata startnode="1"><tw-passagedata pid="1" name="S">x</tw-passagedata></tw-storydata>'
large = unittest.skipUnless(os.environ.get("FADEN_LARGE"), "it takes many seconds; set FADEN_LARGE=1")


def repeat(count, pattern):
    return "".join(pattern.format(n=n, next=n + 1) for n in range(count))


class LimitTest(CappedTest):
    def assert_limit(self, limit, name, text_of, command, words):
        """The command takes the file at the limit, and refuses it with these words one step further."""
        self.write(name, text_of(limit))
        self.faden(*command.format(name).split())
        self.assert_refused(name, text_of(limit + 1), command, words)

    def assert_refused(self, name, text, command, words):
        self.write(name, text)
        self.assertIn(words, self.faden(*command.format(name).split(), status=2).stderr)

    def turns(self, source, *lines):
        output = self.faden("play", self.write("story.faden", source), "--json", lines=lines).stdout
        return [json.loads(line) for line in output.splitlines()][1:]


class Typing(LimitTest):
    def test_a_line(self):
        lines = ["wait".ljust(length, "\u3000") for length in (1000, 1001, 10 * MB)]
        turns = self.turns(HALL, *lines, "wait")
        self.assertEqual([turn["understood"] for turn in turns], [True, False, False, True])
        self.assertIn("1000 characters", turns[1]["text"])

    def test_a_command(self):
        turns = self.turns(HALL + "item a\n  in hall\n", "take the a" + ",a" * 29, "take a" + ",a" * 29)
        self.assertEqual([turn["inventory"] for turn in turns], [[], ["a"]])

    def test_full_lines_of_lists_and_commands(self):
        lines = ["put " + "a," * 490 + "a", "put " + "a in " * 190 + "a", "z." * 500]
        turns = self.turns(HALL + "item a\n  in hall\n", *lines)
        self.assertEqual([turn["understood"] for turn in turns], [False, False, True])

    def test_the_name_of_a_save(self):
        at, past = self.turns(HALL, "save " + "ż" * 40, "save " + "ż" * 41)
        self.assertIn("Saved", at["text"])
        self.assertNotIn("Saved", past["text"])
        self.assertIn("40", past["text"])


class Stories(LimitTest):
    def test_accents_on_a_letter(self):
        def source(count):
            return HALL + "  | x" + ("\u0301\u0316" * count)[:count]

        self.assert_limit(255, "s.faden", source, "play {}", "more than 255 accents")
        self.assert_refused("s.faden", HALL + "# x" + "\u0301\u00ad\u0316" * MB, "play {}", "accents")

    def test_a_loop_through_a_long_passage_is_taken_back(self):
        source = HALL + "  on wait\n    -> spin\npassage spin\n" + "  | a\n" * 200 + "  -> spin\n"
        self.assertIn("taken back", self.turns(source, "wait")[0]["text"])

    def test_a_very_long_name_that_is_misspelt(self):
        source = HALL + f"  north -> {'a' * 99_000}\nroom {'a' * 99_000}b\n"
        self.assert_refused("s.faden", source, "play {}", "check the spelling")


class Files(LimitTest):
    def test_a_save(self):
        self.turns(HALL, "save ./a.json")
        save = (self.folder / "a.json").read_text()
        command = "play story.faden --load ./{}"
        self.assert_limit(64 * MB, "a.json", save.ljust, command, "64 MB")
        self.assert_refused("a.json", "[" * (32 * MB), command, "not a faden save")

    def test_a_transcript(self):
        self.write("story.faden", HALL)
        head = "faden transcript 1\n#"
        self.assert_limit(64 * MB, "a.transcript", head.ljust, "test story.faden {} --update", "64 MB")

    def test_a_style_sheet(self):
        command = "export przeprawa --book -o a.html --css {}"
        self.assert_limit(16 * MB, "a.css", "p {}".ljust, command, "16 MB")

    def test_a_picture(self):
        passage = HALL.replace("room", "passage")
        self.write("story.faden", passage + '  picture "a.png"\n  choice "On" -> hall')
        command = "export story.faden --book -o a.html"
        self.assert_limit(32 * MB, "a.png", b"\x89PNG\r\n\x1a\n".ljust, command, "32 MB")


class Twine(LimitTest):
    def test_the_file(self):
        self.assert_limit(64 * MB, "s.twee", ":: Start\n:: A [stylesheet]\n".ljust, "play {}", "64 MB")

    def test_passages(self):
        source = ":: Start\n" + repeat(100_000, ":: {n}\n")
        self.assert_refused("s.twee", source, "play {}", "100000 passages")

    @large
    def test_most_passages(self):
        self.faden("play", self.write("s.twee", ":: Start\n" + repeat(99_999, ":: {n}\n")))

    @large
    def test_the_translation(self):
        line = "word " * 200 + "\n"
        self.assert_limit(15, "s.twee", lambda n: ":: Start\n" + line * 1050 * n, "play {}", "16 M")

    def test_nested_elements(self):
        self.assert_limit(1000, "s.html", lambda n: PAGE + "<div>" * n, "play {}", "1000 deep")

    def test_tags(self):
        self.assert_limit(19_999, "s.html", lambda n: PAGE + "<svg>" + "<path>" * n, "play {}", "20000 tags")

    def test_nested_hooks_and_macros(self):
        for begin, end in [("(if: true)[", "]"), ("<<if 1>>", "<</if>>")]:
            self.assert_limit(40, "s.twee", lambda n: ":: Start\n" + begin * n + end * n, "play {}", "deep")

    def test_story_data_of_nothing_but_brackets(self):
        story = self.write("s.twee", ":: Start\n:: StoryData\n" + "[" * (32 * MB))
        self.assertIn("no valid JSON", self.faden("import", story).stderr)


def scott_game(items=1, actions=1, words=19, rooms=2, messages=1):
    head = f"0 {items - 1} {actions - 1} {words - 1} {rooms - 1} 1 1 0 3 -1 {messages - 1} 0\n"
    lists = '150 0 0 0 0 0 0 0\n' * actions + '"A" "B"\n' * words + '0 0 0 0 0 0 "r"\n' * rooms
    return head + lists + '"m"\n' * messages + '"i" 1\n' * items + '""\n' * actions


class ScottAdams(LimitTest):
    def test_the_file(self):
        self.assert_limit(MB, "a.dat", scott_game().ljust, "play {}", "1 MiB")

    def test_the_lists(self):
        for name in "items", "actions", "words", "rooms", "messages":
            with self.subTest(name):
                limit = 255 if name == "rooms" else 2000
                self.assert_limit(limit, "a.dat", lambda n: scott_game(**{name: n}), "play {}",
                                  "out of range")


def tmx(width, height, layers=1, groups=0):
    tiles = base64.b64encode(zlib.compress(bytes(4 * width * height), 1)).decode()
    size = f'width="{width}" height="{height}"'
    layer = f'<layer name="walls" {size}><data encoding="base64" compression="zlib">{tiles}</data></layer>'
    return f'<map {size}>{"<group>" * groups}{layer * layers}{"</group>" * groups}</map>'


def tmj(groups):
    layer = '{"type": "tilelayer", "width": 1, "height": 1, "data": [0]}'
    group = '{"type": "group", "layers": ['
    return '{"width": 1, "height": 1, "layers": [' + group * groups + layer + "]}" * (groups + 1)


class Maps(LimitTest):
    SIGHT = "sight {} --from 0,0 --range 1 --json"

    def test_the_sides_of_a_maze(self):
        for size, status in ("5x5", 0), ("4x5", 2), ("5x4", 2), ("8192x5", 0), ("8193x5", 2), ("5x8193", 2):
            self.faden("maze", "--size", size, "--method", "prim", status=status)

    def test_the_sides_of_a_map(self):
        self.assert_limit(8192, "a.txt", lambda n: "." * n, self.SIGHT, "8193x1 is too large")
        self.assert_limit(8192, "a.txt", lambda n: ".\n" * n, self.SIGHT, "1x8193 is too large")
        self.assert_limit(8192, "a.tmx", lambda n: tmx(n, 1), self.SIGHT, "8193x1 is too large")
        self.assert_refused("a.txt", "\n" * (100 * MB), self.SIGHT, "too large")

    def test_groups(self):
        self.assert_limit(100, "a.tmx", lambda n: tmx(1, 1, groups=n), self.SIGHT, "nested")
        self.assert_limit(100, "a.tmj", tmj, self.SIGHT, "nested")
        self.assert_refused("a.tmj", "[" * (32 * MB), self.SIGHT, "nested")

    def test_a_file_past_the_limit(self):
        os.truncate(self.write("a.txt", ""), 256 * MB + 1)
        self.assertIn("256 MB", self.faden(*self.SIGHT.format("a.txt").split(), status=2).stderr)

    @large
    def test_the_largest_file(self):
        self.assert_limit(256 * MB, "a.tmx", tmx(1, 1).ljust, self.SIGHT, "256 MB")

    @large
    def test_the_largest_maze_is_read_again(self):
        self.faden("maze", "--size", "8192x8192", "-o", "a.txt", "--method", "sidewinder")
        self.assertIn("[1,1]", self.faden("sight", "a.txt", "--from", "1,1", "--range", "1", "--json").stdout)

    @large
    def test_the_wall_layers_together(self):
        self.assert_limit(4, "a.tmx", lambda n: tmx(8192, 8192, n), self.SIGHT, "wall layers are too large")


if __name__ == "__main__":
    unittest.main()
