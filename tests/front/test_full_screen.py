"""The full-screen front end, in a real terminal."""

import json
import os
import shlex
import signal
import subprocess
import unittest

from program import FADEN, ProgramTest
from waiting import wait_until


class FullScreenTest(ProgramTest):
    def tmux(self, *arguments, check=True):
        command = ["tmux", "-u", "-f", os.devnull, "-S", str(self.folder / "tmux"), *arguments]
        done = subprocess.run(command, env=self.env, capture_output=True, encoding="utf-8", check=check)
        return done.stdout

    def start(self, *arguments, **variables):
        """Runs faden, and then prints its status and whether the terminal's modes are as before."""
        words = ["env", "TERM=tmux-256color", *(f"{name}={value}" for name, value in variables.items())]
        command = shlex.join(["sh", "-c", 'echo $$ >pid; exec "$@"', "sh", *words, FADEN, *arguments])
        script = (
            f"trap : INT; echo before; modes=$(stty -g); {command}; status=$?; "
            '[ "$modes" = "$(stty -g)" ] && echo "restored $status"; read -r line'
        )
        self.tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", str(self.folder), "sh", "-c", script)
        self.addCleanup(self.tmux, "kill-server", check=False)
        # A hang-up would make it write its story into the folder that is being removed.
        self.addCleanup(os.killpg, int(self.tmux("display", "-p", "#{pane_pid}")), signal.SIGKILL)

    def see(self, text, *options):
        def screen():
            return self.tmux("capture-pane", "-p", *options)

        wait_until(lambda: text in screen(), lambda: f"{text!r} is not in\n{screen()}")
        return screen()

    def keys(self, *keys):
        self.tmux("send-keys", *keys)

    def see_restored(self, status):
        self.assertIn("before", self.see(f"restored {status}"))
        modes = self.tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{mouse_any_flag}")
        self.assertEqual(modes, "0 1 0\n")

    def test_menus_store_an_option_and_quit(self):
        self.start(LC_ALL="C")
        self.see("› New game")
        self.keys("j", "Enter", "Right")
        self.see("Wielkość tekstu")
        self.keys("BSpace", "Up", "Space")
        self.see_restored(0)
        stored = json.loads((self.folder / ".config/faden/options.json").read_text())
        self.assertEqual(stored["language"], "pl")

    def test_a_click_picks_an_entry(self):
        self.start()
        rows = self.see("Credits").splitlines()
        row = next(number for number, text in enumerate(rows, 1) if "Credits" in text)
        place = chr(32 + 40) + chr(32 + row)
        self.keys("-l", f"\x1b[M {place}\x1b[M#{place}")
        self.see("Ariadne")

    def test_a_story_is_played_to_its_end_and_follows_a_resize(self):
        self.start("play", "mini")
        self.see("Der Hahn tropft")
        self.keys("w", "Enter", "n", "Enter")
        self.see("Durch die Hintertür im Osten fällt Tageslicht.")
        self.tmux("resize-window", "-x", "30", "-y", "24")
        self.see(" Durch die Hintertür im Osten\n fällt Tageslicht.")
        self.keys("o", "Enter")
        self.see("Im Freien")
        self.keys("4")
        self.see("restored 0")

    def test_a_signal_restores_the_terminal_and_keeps_the_story(self):
        self.start("play", "przeprawa")
        self.see("Droga rozwidla")
        self.keys("1")
        self.see("Zielarka")
        os.kill(int((self.folder / "pid").read_text()), signal.SIGTERM)
        self.see_restored(128 + signal.SIGTERM)
        self.assertIn("Zielarka", (self.folder / ".local/share/faden/continue.json").read_text())

    def test_a_held_key_takes_one_choice(self):
        self.start("play", "przeprawa")
        self.see("Droga rozwidla")
        self.keys("-l", "11111111")
        self.keys("F10", "Down", "Enter")
        self.see_restored(0)
        kept = json.loads((self.folder / ".local/share/faden/continue.json").read_text())
        self.assertEqual(json.loads(kept["save"])["moves"], 1)

    def test_a_crash_restores_the_terminal(self):
        self.start("ambush")
        self.see("Health")
        os.kill(int((self.folder / "pid").read_text()), signal.SIGABRT)
        self.see_restored(128 + signal.SIGABRT)

    def test_the_race_runs_in_half_blocks_and_control_c_ends_it(self):
        self.start("race", "--seed", "1")
        self.see("▀")
        wait_until(lambda: "0:00.0" not in self.see("The race"))
        self.keys("F10")
        self.see("Really quit?")
        self.keys("C-c")
        self.see_restored(128 + signal.SIGINT)

    def test_no_color(self):
        self.start("race", "--seed", "1", NO_COLOR="1")
        self.assertNotRegex(self.see("█", "-e"), r"\x1b\[(\d+;)*[34][0-8][;m]")

    def test_an_edited_story_is_reloaded(self):
        source = 'story "S"\n  start a\nroom a "A"\n  | The {} text.\n'
        self.write("s.faden", source.format("old"))
        self.start("play", "s.faden", "--watch")
        self.see("The old text.")
        self.write("s.faden", source.format("newer"))
        self.see("The newer text.")

    def test_a_game_without_a_terminal_says_what_it_needs(self):
        self.assertIn("needs a terminal", self.faden("race", status=2).stderr)

    def test_a_dumb_terminal_plays_line_by_line(self):
        self.start("play", "mini", TERM="dumb")
        self.assertIn("before", self.see("Der Hahn tropft"))


if __name__ == "__main__":
    unittest.main()
