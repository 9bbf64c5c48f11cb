"""Which files the commands replace."""

import os
import unittest
from pathlib import Path

from program import FADEN, ProgramTest

STORY = """\
story "Cave"
  start hall
include "rooms.dot"
passage hall
  picture "hall.png" "A hall"
  choice "On" -> out
"""
ROOMS = "ending out win\n  | Daylight.\n"
TWEE = ":: Start\nA different tale. [[On]]\n:: On\nDone.\n"
HAS_PAGES = (Path(FADEN).parent / "faden-web.wasm").exists()

# Each with a name that it can write to.
WRITERS = [
    (["export", "cave.faden", "--book"], "out.html"),
    *([(["export", "cave.faden"], "out.html"), (["export", "race"], "out.html")] if HAS_PAGES else []),
    *((["map", "cave.faden"], f"out.{ending}") for ending in ("dot", "svg", "png")),
    *((["maze", "--size", "9x9"], f"out.{ending}") for ending in ("txt", "walls", "svg", "png", "tmx")),
]


class Outputs(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("cave.faden", STORY)
        self.write("rooms.dot", ROOMS)
        self.write("hall.png", b"\x89PNG mine")

    def assert_kept(self, name, cause, *arguments):
        before = (self.folder / name).read_bytes()
        self.assertIn(cause, self.faden(*arguments, status=2).stderr)
        self.assertEqual((self.folder / name).read_bytes(), before)

    def test_only_own_unchanged_output_is_replaced(self):
        for command, name in WRITERS:
            with self.subTest(command=command, name=name):
                path = self.write(name, TWEE)
                self.assert_kept(name, "--force", *command, "-o", name)
                self.faden(*command, "-o", name, "--force")
                first = path.stat().st_ino
                self.faden(*command, "-o", name)
                self.assertNotEqual(path.stat().st_ino, first)
                written = path.read_bytes()
                path.write_bytes(written[:12] + b"@" + written[13:])
                self.assert_kept(name, "--force", *command, "-o", name)

    def test_a_copy_of_an_output_is_known_too(self):
        self.faden("map", "cave.faden", "-o", "first.dot")
        self.write("copy.dot", (self.folder / "first.dot").read_bytes())
        self.faden("map", "mini", "-o", "copy.dot")

    def test_another_kind_of_output_is_kept(self):
        self.faden("maze", "-o", "out.svg")
        self.assert_kept("out.svg", "map", "map", "cave.faden", "-o", "out.svg")
        self.assert_kept("out.svg", "book", "export", "cave.faden", "--book", "-o", "out.svg")

    def test_a_read_only_file_is_kept(self):
        self.faden("map", "cave.faden", "-o", "out.dot")
        (self.folder / "out.dot").chmod(0o444)
        self.assert_kept("out.dot", "read-only", "map", "mini", "-o", "out.dot")
        self.faden("map", "mini", "-o", "out.dot", "--force")
        self.write("cave.transcript", "faden transcript 1\n\nOld.\n").chmod(0o444)
        self.assert_kept("cave.transcript", "read-only", "test", "cave.faden", "--update")

    def test_not_even_force_replaces_an_input(self):
        self.write("own.css", "p {}")
        self.write("tale.twee", TWEE)
        os.symlink("cave.faden", self.folder / "link.html")
        for name, command in [
            *((name, ["export", "cave.faden", "--book", "--css", "own.css", "-o"])
              for name in ("cave.faden", "./rooms.dot", "hall.png", "own.css", "link.html")),
            ("rooms.dot", ["map", "cave.faden", "-o"]),
            ("hall.png", ["map", "cave.faden", "-o"]),
            ("tale.twee", ["import", "tale.twee", "-o"]),
            ("rooms.dot", ["play", "cave.faden", "--record"]),
        ]:
            with self.subTest(name=name, command=command[0]):
                self.assert_kept(name, "is an input", *command, name, "--force")

    def test_an_empty_file_or_a_device_loses_nothing(self):
        self.faden("maze", "-o", self.write("empty.txt", ""))
        self.assertIn("digraph", self.faden("map", "mini", "-o", self.link_to_stdout()).stdout)

    def link_to_stdout(self):
        os.symlink("/dev/stdout", self.folder / "pipe.dot")
        return "pipe.dot"

    def test_recording_keeps_a_transcript(self):
        record = ["play", "cave.faden", "--record", "win.transcript"]
        self.faden(*record, lines=["1"])
        self.assert_kept("win.transcript", "--force", *record)
        self.faden(*record, "--force", lines=["look"])
        self.assertIn("> look", (self.folder / "win.transcript").read_text())

    def test_update_leaves_the_transcripts_of_a_story_in_another_format(self):
        self.faden("play", "cave.faden", "--record", "cave-win.transcript", lines=["1"])
        self.faden("export", "cave.faden", "--book", "-o", "cave-win.html")
        self.faden("play", self.write("cave-old.twee", TWEE), "--record", "cave-old.transcript", lines=["1"])
        self.assertNotIn("cave-old", self.faden("test", "cave.faden", "--update").stdout)
        self.faden("test", "cave-old.twee")

    def test_update_does_not_guess_between_two_stories_of_one_name(self):
        self.faden("play", self.write("cave.twee", TWEE), "--record", "cave.transcript", lines=["1"])
        self.assert_kept("cave.transcript", "may belong to 'cave.twee'", "test", "cave.faden", "--update")
        self.assertIn("updated", self.faden("test", "cave.faden", "cave.transcript", "--update").stdout)


if __name__ == "__main__":
    unittest.main()
