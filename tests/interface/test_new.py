"""faden new."""

import json
import os
import re
import shlex
import unittest

from program import ROOT, ProgramTest


class New(ProgramTest):
    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def test_each_language_has_a_story_that_is_proved_and_fully_tested(self):
        for language in (path.stem for path in ROOT.glob("languages/*.txt")):
            with self.subTest(language):
                self.faden("new", language, "--language", language)
                story = f"{language}.faden"
                self.assertRegex(self.faden("check", story).stdout, rf"\A{story}: proved: .*\n\Z")
                self.assertRegex(self.faden("test", story).stdout, r"ok\nThe transcripts show (\d+) of \1 ")
                transcript = (self.folder / f"{language}.transcript").read_text("utf-8")
                played = self.faden("play", story, "--json", lines=re.findall(r"(?m)^> (.*)", transcript))
                turns = [json.loads(line) for line in played.stdout.splitlines()]
                self.assertTrue(all(turn["understood"] for turn in turns))
                self.assertEqual(turns[-1]["outcome"], "win")

    def test_the_edit_that_the_story_suggests_makes_a_dead_end(self):
        self.faden("new", "cave")
        story = self.folder / "cave.faden"
        story.write_text(story.read_text("utf-8").replace("east <->", "east ->"), "utf-8")
        self.assertIn("after going east from Kitchen", self.faden("check", story, status=1).stdout)

    def test_the_name_gives_the_title_and_the_printed_commands_work(self):
        (self.folder / "tales").mkdir()
        for name, stem, title in [
            ("the-old_well.faden", "the-old_well", "The old well"),
            ("tales/łódź", "tales/łódź", "Łódź"),
            ('it\'s "a" {b} *c* \\ $x', 'it\'s "a" {b} *c* \\ $x', r'''It's \"a\" \{b} \*c\* \\ $x'''),
            ("-dash", "-dash", "Dash"),
            ("thread", "thread", "Thread"),
        ]:
            with self.subTest(name):
                printed = self.faden("new", "--", name).stdout
                self.assertIn(f'story "{title}"\n', (self.folder / f"{stem}.faden").read_text("utf-8"))
                commands = re.findall(r"(?m)^  faden (.*)", printed)
                self.assertEqual(len(commands), 3)
                for command in commands:
                    self.faden(*shlex.split(command, comments=True))

    def test_nothing_is_overwritten(self):
        for name in ("cave.faden", "cave.transcript"):
            mine = self.write(name, "mine")
            self.assertIn(f"'{name}' exists already", self.faden("new", "cave", status=2).stderr)
            self.assertEqual((self.files(), mine.read_text()), ([name], "mine"))
            mine.unlink()
        os.symlink("nowhere", self.folder / "cave.faden")
        self.faden("new", "cave", status=2)
        self.assertEqual(os.readlink(self.folder / "cave.faden"), "nowhere")

    def test_a_refusal_names_its_cause_and_leaves_nothing(self):
        for arguments, cause in [
            (["cave", "--language", "fr"], "the languages are de, en, pl"),
            (["missing/cave"], "No such file or directory"),
            ([".faden"], "no name"),
            (["tales/"], "no name"),
            (["a\nb"], "control codes"),
            ([os.fsdecode(b"\xff")], "UTF-8"),
            (["x" * 245], "too long"),
        ]:
            with self.subTest(arguments):
                self.assertIn(cause, self.faden("new", *arguments, status=2).stderr)
                self.assertEqual(self.files(), [])


if __name__ == "__main__":
    unittest.main()
