"""The window, on a display of the test's own."""

import os
import shutil
import subprocess
import unittest
import wave
from pathlib import Path

from program import FADEN, ProgramTest
from waiting import wait_until


class WindowTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"]
        server = cls.enterClassContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        cls.addClassCleanup(server.terminate)
        cls.display = ":" + server.stdout.readline().strip()

    def setUp(self):
        super().setUp()
        for name in ("WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
            self.env.pop(name, None)
        # The system's libraries for displays and fonts do not free all that they take.
        self.env.update(DISPLAY=self.display, ASAN_OPTIONS="detect_leaks=0")
        self.env.update(SDL_RENDER_DRIVER="software", SDL_FRAMEBUFFER_ACCELERATION="0")

    def xdotool(self, *arguments):
        return subprocess.check_output(["xdotool", *arguments], env=self.env, timeout=120, encoding="utf-8")

    def start(self, *arguments):
        program = self.enterContext(subprocess.Popen([FADEN, *arguments, "--window"], env=self.env))
        self.addCleanup(program.kill)
        return program

    def see(self, title):
        """The window's title follows the screen's."""
        search = ["search", "--sync", "--onlyvisible", "--name", f"^{title}"]
        self.xdotool(*search, "mousemove", "--window", "%1", "5", "5", "windowfocus", "--sync", "%1")

    def test_keys_play_a_story_and_closing_keeps_it(self):
        program = self.start("play", "mini")
        self.see("Badezimmer")
        self.xdotool("key", "w", "Return")
        self.see("Stube")
        program.terminate()
        self.assertEqual(program.wait(120), 0)

        self.start()
        self.see("faden")
        self.xdotool("key", "Down", "Return")
        self.see("Stube")
        wait_until(lambda: self.xdotool("getwindowfocus", "getwindowname") == "Stube - faden\n")

    def test_music_begins_with_the_first_input(self):
        with wave.open(str(self.folder / "air.wav"), "wb") as air:
            air.setparams((1, 2, 44100, 0, "NONE", ""))
            air.writeframes(b"\x00\x40\x00\xc0" * 2000)
        story = self.write("air.faden", 'story "Air"\n  start hall\nroom hall "Hall"\n  music "air.wav"\n')
        heard = self.folder / "heard.raw"
        self.env.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(heard))
        program = self.start("play", story)
        self.see("Hall")
        self.assertFalse(heard.exists())
        self.xdotool("key", "z")
        wait_until(lambda: heard.exists() and any(heard.read_bytes()))
        program.terminate()
        self.assertEqual(program.wait(120), 0)

    def test_ogg_and_mp3_play_as_music_and_as_sounds(self):
        tones = [Path(shutil.copy(tone, self.folder)).name for tone in Path(__file__).parent.glob("tone.*")]
        self.assertEqual(len(tones), 2)
        lines = [f'{use} "{tone}"' for use in ("music", "on wait\n    sound") for tone in tones]
        for number, line in enumerate(lines):
            with self.subTest(line):
                story = f'story "Air"\n  start hall\nroom hall "Hall{number}"\n  {line}\n'
                heard = self.folder / f"heard{number}.raw"
                self.env.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(heard))
                program = self.start("play", self.write("air.faden", story))
                self.see(f"Hall{number}")
                self.xdotool("key", "z", "Return")
                wait_until(lambda: heard.exists() and any(heard.read_bytes()))
                program.terminate()
                self.assertEqual(program.wait(120), 0)

    def test_the_mouse_works_after_a_resize(self):
        self.start()
        self.see("faden")
        self.xdotool("key", "j", "j", "space")
        self.see("Credits")
        self.xdotool("search", "--name", "^Credits", "windowsize", "--sync", "500", "400", "click", "3")
        self.see("faden")

    def test_an_idle_window_does_not_wake(self):
        program = self.start("ambush")
        self.see("The ambush")
        samples = []

        def has_slept_a_second():
            status = Path(f"/proc/{program.pid}/status").read_text().splitlines()
            samples.append([line for line in status if "ctxt_switches" in line])
            return samples[-20:] == 20 * samples[-1:]

        wait_until(has_slept_a_second)

    def test_no_display_is_a_message(self):
        del self.env["DISPLAY"]
        self.assertIn("cannot open a window", self.faden("race", "--window", status=2).stderr)

    def test_no_font_is_a_message(self):
        self.env["FONTCONFIG_FILE"] = str(self.write("fonts.conf", "<fontconfig></fontconfig>"))
        self.assertIn("cannot find a font", self.faden("--window", status=2).stderr)

    def test_the_program_does_without_the_module(self):
        alone = shutil.copy(FADEN, self.folder)
        self.assertNotIn("SDL", subprocess.check_output(["ldd", alone], text=True))
        done = subprocess.run([alone, "--window"], env=self.env, capture_output=True, text=True, timeout=120)
        self.assertEqual(done.returncode, 2)
        self.assertIn("faden-window.so is missing", done.stderr)

    @unittest.skipUnless("WINDOW_TEST" in os.environ, "ctest names the program in $WINDOW_TEST")
    def test_joysticks_and_pictures(self):
        subprocess.run([os.environ["WINDOW_TEST"], "--gtest_brief=1"], env=self.env, check=True, timeout=600)


if __name__ == "__main__":
    unittest.main()
