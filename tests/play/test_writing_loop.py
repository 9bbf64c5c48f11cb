"""--watch, --record and faden test."""

import json
import unittest

from conversation import Conversation
from program import ROOT, ProgramTest

CAVE = """story "Cave"
  start mouth
  status "Luck {luck}"
var luck: 0..99 = 1d50
room mouth "Mouth"
  | > Keep out.
  north -> fork
  on wait
    | Water drips{if luck > 60} loudly{end}.
passage fork
  | Two ways.
  choice "Left" -> out
ending out win
  | Daylight.
"""


class Transcripts(ProgramTest):
    def setUp(self):
        super().setUp()
        self.story = self.write("cave.faden", CAVE)
        self.transcript = self.folder / "cave-win.transcript"
        lines = ["wait", "\x1b", "save a", "north", "@roll 1", "1", "load a"]
        self.faden("play", "cave.faden", "--record", self.transcript.name, lines=lines)

    def test_a_recording_replays_and_unseen_prose_is_named(self):
        self.assertEqual(
            self.faden("test", "cave.faden").stdout,
            "cave-win.transcript: ok\ncave.faden:9: never shown: loudly\n"
            "The transcripts show 6 of 7 lines of prose.\n",
        )

    def test_a_difference_is_shown_and_update_accepts_it(self):
        self.transcript.write_text(self.transcript.read_text().replace("> north", "# Onward\n> north"))
        self.story.write_text(CAVE.replace("Two ways", "Three ways"))
        report = self.faden("test", "cave.faden", status=1).stdout
        self.assertRegex(report, r"^cave-win.transcript:\d+: the answer to 'north' differs\n")
        self.assertIn("  - Two ways.\n  + Three ways.\n", report)
        self.assertIn("updated", self.faden("test", "cave.faden", "--update").stdout)
        self.assertIn("# Onward\n> north\nThree ways.", self.transcript.read_text())
        self.faden("test", "cave.faden", self.transcript)

    def test_only_the_storys_own_transcripts_are_found(self):
        for name in "cavern.transcript", "cave-two.faden", "cave-two-win.transcript":
            self.write(name, "other")
        self.faden("test", "cave.faden")
        named = self.faden("test", "cave.faden", "cavern.transcript", status=2)
        self.assertIn("not a transcript", named.stderr)
        self.transcript.unlink()
        self.assertIn("no transcript", self.faden("test", "cave.faden", status=2).stderr)

    def test_recording_replaces_nothing_but_a_transcript(self):
        self.faden("play", "cave.faden", "--record", "cave.faden", status=2)
        self.assertEqual(self.story.read_text(), CAVE)
        self.assertIn("No space", self.faden("play", "cave.faden", "--record", "/dev/full", status=2).stderr)

    def test_the_bundled_stories_match_their_transcripts(self):
        stories = sorted((ROOT / "stories").glob("*.faden"))
        self.assertTrue(stories)
        for story in stories:
            with self.subTest(story.name):
                self.faden("test", story)

    def test_the_cookbook_stories_are_won_by_their_transcripts(self):
        stories = sorted((ROOT / "examples" / "cookbook").glob("*.faden"))
        self.assertTrue(stories)
        for story in stories:
            with self.subTest(story.name):
                self.assertIn("\nYou have won.\n", story.with_suffix(".transcript").read_text("utf-8"))
                self.faden("test", story)


class Watching(ProgramTest):
    def test_an_edit_shows_and_an_error_leaves_the_last_good_story(self):
        self.write("s/main.faden", 'story "S"\n  start hall\nitem hat "hat"\ninclude "hall.faden"\n')
        self.write("s/hall.faden", "room hall\n  | Old.\n")
        game = Conversation(self, "play", "s/main.faden", "--watch")
        game.ask("@give hat\n", "Done.")
        self.write("s/hall.faden", 'room hall\n  | Newer.\ninclude "more.faden"\n')
        self.assertIn("s/hall.faden:3:", game.until("goes on as it was"))
        game.ask("look\n", "Old.")
        self.write("s/more.faden", "room shed\n  | Tools.\n")
        game.until("Newer.")
        game.ask("@goto shed\n", "Tools.")
        game.ask("@state\n", "hat carried")

    def test_a_map_file_is_watched_and_json_keeps_one_object_a_line(self):
        self.write("m.faden", 'story "S"\n  start m\nmap m "M"\n  from "m.txt"\n  tile "@" entry\n')
        self.write("m.txt", "####\n#@##\n####\n")
        game = Conversation(self, "play", "m.faden", "--watch", "--json")
        game.until("\n")
        self.assertEqual(json.loads(game.ask("east\n", "\n"))["position"], [1, 1])
        self.write("m.txt", "#####\n#@..#\n#####\n")
        turn = json.loads(game.ask("east\n", "\n"))
        self.assertEqual(turn["position"], [2, 1])
        self.assertIn("reloaded", turn["text"])


if __name__ == "__main__":
    unittest.main()
