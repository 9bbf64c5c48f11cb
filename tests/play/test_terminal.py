"""faden play --plain, on a terminal."""

import re
import termios
import unittest

from conversation import Conversation
from program import ProgramTest


class Terminal(ProgramTest):
    def play(self, story, *options, columns=80):
        game = Conversation(self, "play", story, "--plain", *options, columns=columns)
        return game, game.until("> ")

    def test_prose_is_wrapped_to_the_width(self):
        _, opening = self.play("mini", columns=30)
        lines = re.sub(r"\x1b\[\d*m", "", opening).splitlines()
        self.assertIn("Du wachst in einer fremden", lines)
        self.assertLess(max(map(len, lines)), 30)

    def test_editing_and_history_work_in_any_locale(self):
        self.env["LC_ALL"] = "C"
        game, _ = self.play("mini")
        game.ask("speichereals küä\x7fche\r", "„küche“")
        game.until("> ")
        game.ask("\x1b[A\x1b[Dl\r", "„küchle“")

    def test_control_c_drops_the_line_and_then_leaves(self):
        game, _ = self.play("mini")
        game.ask("xyzzy", "xyzzy")
        game.ask("\x03", "> ")
        game.ask("w\r", "Kachelofen")
        game.until("> ")
        game.type("\x03")
        self.assert_left_cleanly(game)

    def test_control_d_leaves(self):
        game, _ = self.play("mini")
        game.type("\x04")
        self.assert_left_cleanly(game)

    def assert_left_cleanly(self, game):
        self.assertEqual(game.process.wait(30), 0)
        cooked = termios.ECHO | termios.ICANON
        self.assertEqual(termios.tcgetattr(game.output)[3] & cooked, cooked)

    def test_a_reload_keeps_the_line_being_typed(self):
        source = 'story "S"\n  start hall\nroom hall\n  | Old.\n  on wait\n    | Hush.\n'
        game, _ = self.play(self.write("s.faden", source), "--watch")
        game.ask("wa", "wa")
        self.write("s.faden", source.replace("Old", "Newer"))
        game.until("Newer.")
        game.until("> wa")
        game.ask("it\r", "Hush.")


if __name__ == "__main__":
    unittest.main()
