"""faden play, through pipes."""

import json
import resource
import subprocess
import time
import unittest

from program import FADEN, ROOT, ProgramTest

EVERYTHING = ROOT / "tests" / "save" / "everything.faden"


class PlayTest(ProgramTest):
    def turns(self, story, *lines, options=(), **more):
        done = self.faden("play", story, "--json", *options, lines=lines, **more)
        return [json.loads(line) for line in done.stdout.splitlines()]


class Json(PlayTest):
    def test_an_object_has_the_stated_fields(self):
        turn = self.turns("mini", "w")[1]
        self.assertIn("Kachelofen", turn.pop("text"))
        self.assertEqual(sorted(turn.pop("exits")), ["east", "north"])
        expected = {"place": "stube", "kind": "room", "understood": True, "items": ["foto"], "vars": {}}
        expected.update(inventory=["messer"], choices=[], closed_choices=[])
        expected.update(status="", ending=None, outcome=None)
        self.assertEqual(turn, expected)

    def test_every_line_but_roll_has_one_object(self):
        turns = self.turns(EVERYTHING, "@start 5", "@roll 3", "wait", "", "xyzzy", "down", "quit", "wait")
        self.assertEqual([turn["understood"] for turn in turns], [True, True, True, False, False, True, True])
        expected = {"gold": 8, "alarm": True, "mood": "calm", "next": "hall", "hero": "Nobody"}
        self.assertEqual(turns[2]["vars"], expected)
        self.assertEqual(turns[-1]["position"], [2, 1])

    def test_seed_and_roll_decide_the_dice(self):
        def gold(*options):
            return [turn["vars"]["gold"] for turn in self.turns(EVERYTHING, *["wait"] * 4, options=options)]

        self.assertEqual(gold("--roll", 5), [5, 8, 11, 14, 17])
        self.assertEqual(gold("--seed", 1), gold("--seed", 1))
        self.assertNotEqual(gold("--seed", 1), gold("--seed", 2))

    def test_any_bytes_get_an_answer(self):
        typed = b"\xef\xbb\xbfw\r\n\xff\n" + b"n" * 5_000_000 + b"\n\0\x1b\nn"
        done = subprocess.run([FADEN, "play", "mini", "--json"], input=typed, capture_output=True, check=True)
        turns = [json.loads(line) for line in done.stdout.splitlines()]
        self.assertEqual([turn["understood"] for turn in turns], [True, True, False, False, False, True])
        self.assertEqual(turns[-1]["place"], "küche")


class Plain(PlayTest):
    def test_a_gamebook_shows_its_status_choices_and_pages(self):
        text = self.faden("play", "przeprawa", "--roll", 1, lines=["1"]).stdout
        for part in "[Życie: 8  Złoto: 3  Zręczność: 6]", "1. Idź do osady\n2. ", "[p] Plecak", "> 1\nOsada":
            self.assertIn(part, text)

    def test_the_map_is_drawn_as_the_player_walks(self):
        text = self.faden("play", EVERYTHING, lines=["down", "east"]).stdout
        self.assertIn("\n  #<@..\n", text)
        self.assertIn("\n  #<.@.*\n", text)

    def test_bad_usage_is_named(self):
        self.assertIn("--json", self.faden("play", "mini", "--plain", "--json", status=2).stderr)
        self.assertIn("bundled", self.faden("play", "mini", "--watch", status=2).stderr)


class Saves(PlayTest):
    def test_a_save_lasts_from_one_run_to_the_next(self):
        self.turns("mini", "w", "SPEICHEREALS Küche", "speichere", "zwei")
        self.assertEqual(self.turns("mini", "LADE küche")[-1]["place"], "stube")
        self.assertIn("zwei", self.turns("mini", "lade")[-1]["text"])
        self.assertIn("no save called", self.turns("crypt", "load zwei")[-1]["text"])
        (path,) = self.folder.glob(".local/share/faden/saves/*/zwei.json")
        self.assertEqual(self.turns("mini", options=["--load", path])[0]["place"], "stube")
        self.assertIn("another story", self.faden("play", "crypt", "--load", path, status=2).stderr)

    def test_a_path_replaces_nothing_but_a_save(self):
        notes = self.write("My Notes.txt", "mine")
        lines = "save ./My Notes.txt", "save ./A.b", "save ./A.b", "save no/a", "load ./"
        turns = self.turns("crypt", *lines)
        self.assertEqual(notes.read_text(), "mine")
        self.assertEqual(json.loads((self.folder / "A.b").read_text())["id"], "The Crypt")
        for turn, words in zip(turns[1:], ["is not a save", "Saved", "Saved", "not saved", "not loaded"]):
            self.assertIn(words, turn["text"])

    def test_a_transcript_goes_into_a_new_file(self):
        notes = self.write("notes.txt", "mine")
        turns = self.turns("crypt", "down", "transcript My game", "transcript notes", "script to no/a")
        self.assertIn("\n> down\n", (self.folder / "my game.txt").read_text())
        self.assertEqual(notes.read_text(), "mine")
        for turn, words in zip(turns[2:], ['Saved as "my game.txt"', "'notes.txt' exists", "not saved"]):
            self.assertIn(words, turn["text"])

    def test_a_write_that_runs_out_of_room_leaves_the_old_save(self):
        self.turns("crypt", "save ./game")
        old = (self.folder / "game").read_bytes()
        limit = resource.RLIMIT_FSIZE, (len(old) // 2,) * 2
        lines = "down", "save ./game", "save /dev/full", "east"
        turns = self.turns("crypt", *lines, preexec_fn=lambda: resource.setrlimit(*limit))
        self.assertIn("was not saved", turns[2]["text"])
        self.assertIn("No space left", turns[3]["text"])
        self.assertTrue(turns[4]["understood"])
        self.assertEqual([path.read_bytes() for path in self.folder.iterdir()], [old])

    def test_a_kill_while_saving_leaves_a_whole_save(self):
        script = self.write("script", "wait\nsave ./game\n" * 100_000)
        game = self.folder / "game"
        for round in range(10):
            game.unlink(missing_ok=True)
            with script.open() as lines:
                command = [FADEN, "play", EVERYTHING, "--json"]
                streams = {"stdin": lines, "stdout": subprocess.DEVNULL}
                with subprocess.Popen(command, cwd=self.folder, **streams) as player:
                    while not game.exists() and player.poll() is None:
                        time.sleep(0.001)
                    time.sleep(round * 0.003)
                    player.kill()
            self.assertEqual(self.turns(EVERYTHING, options=["--load", game])[0]["place"], "hall")


if __name__ == "__main__":
    unittest.main()
