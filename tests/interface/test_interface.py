"""Holds the page of promises, the man page and the shells' completions to what --help says."""

import os
import pty
import re
import select
import shlex
import subprocess
import unittest
from pathlib import Path

from program import FADEN, ROOT, ProgramTest

WRITTEN = Path(FADEN).parent / "src" / "manual"


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z]+", text)) - {"--help"}


class Interface(ProgramTest):
    def commands(self):
        """Each command's help, by its name."""
        listed = self.faden("--help").stdout.split("Subcommands:\n")[1].split("\n\n")[0]
        return {name: self.faden(name, "--help").stdout for name in re.findall(r"(?m)^  ([a-z]+)", listed)}

    def flags(self):
        return {
            name: flags_in(" ".join(re.findall(r"(?m)^  (-\S+)", text)))
            for name, text in self.commands().items()
        }

    def test_the_page_of_promises_lists_exactly_the_commands_and_options(self):
        page = (ROOT / "docs" / "promises.md").read_text("utf-8")
        promised = {name: flags_in(rest) for name, rest in re.findall(r"(?m)^faden ([a-z]+)(.*)", page)}
        self.assertEqual(promised, self.flags())

    def test_each_command_has_an_example_that_works(self):
        overview = self.faden("--help").stdout
        self.write("cave.txt", ("." * 20 + "\n") * 9)
        self.write("story.twee", ":: Start\nThe end.\n")
        for name, text in self.commands().items():
            with self.subTest(name):
                example = text.split("Example:\n")[1].strip()
                self.assertIn(f"faden {name}", example)
                self.assertIn(example, overview)
                # These wait for a player or an editor, or need the browser's engine.
                if name not in ("race", "ambush", "lsp", "export", "studio"):
                    self.faden(*shlex.split(example.split("|")[0])[1:], status=int("lighthouse" in example))

    def test_a_slip_on_the_command_line_is_named(self):
        for arguments, advice in [
            (["chekc", "mini"], "no command is called 'chekc'\n  did you mean check?"),
            (["my cave.faden"], "faden play 'my cave.faden'"),
            ([os.fsdecode(b"\xff")], "see faden --help"),
            ([""], "see faden --help"),
            (["--window", "check", "mini"], "faden check opens no window"),
        ]:
            self.assertIn(advice, self.faden(*arguments, status=2).stderr)

    def test_the_man_page_is_sound_and_has_every_option(self):
        page = WRITTEN / "faden.1"
        lint = subprocess.run(["mandoc", "-Tlint", "-Wwarning", page], capture_output=True, text=True)
        self.assertEqual([line for line in lint.stdout.splitlines() if "missing date" not in line], [])
        text = re.sub(".\b", "", subprocess.check_output(["mandoc", "-Tascii", page], text=True))
        parts = re.split(r"(?m)^   ([a-z]+)$", text)
        sections = dict(zip(parts[1::2], parts[2::2]))
        self.assertEqual({name: flags_in(section) for name, section in sections.items()}, self.flags())

    def assert_completes(self, shell, setup):
        """Types at a real shell, where faden stands for a script that prints its arguments."""
        self.write("bin/faden", '#!/bin/sh\nprintf "GOT"; printf "<%s>" "$@"; echo END\n').chmod(0o755)
        self.write("old well.faden", "")
        env = self.env | {"PATH": f"{self.folder}/bin:{self.env['PATH']}", "TERM": "xterm"}
        child, terminal = pty.fork()
        if child == 0:
            os.chdir(self.folder)
            os.execvpe(shell[0], shell, env)
        self.addCleanup(os.waitpid, child, 0)
        self.addCleanup(os.close, terminal)

        def answer(line):
            os.write(terminal, line.encode() + b"\n")
            shown = b""
            while not (found := re.search(rb"GOT<(.*)>END", shown)):
                self.assertTrue(select.select([terminal], [], [], 60)[0], shown)
                shown += os.read(terminal, 4096)
            return found[1].decode().split("><")

        answer(setup + "; faden ready")
        for typed, words in [
            ("faden --vers\t", ["--version"]),
            ("faden che\tlighth\t--mem\t5", ["check", "lighthouse", "--memory", "5"]),
            ("faden play ol\t--lo\tol\t", ["play", "old well.faden", "--load", "old well.faden"]),
            ("faden maze --meth\twil\t-o ol\t", ["maze", "--method", "wilson", "-o", "old well.faden"]),
            ("faden new x --lang\tp\t", ["new", "x", "--language", "pl"]),
            ("faden race --seed ol\t", ["race", "--seed", "ol"]),
        ]:
            self.assertEqual(answer(typed), words)

    def test_bash_completes(self):
        self.assert_completes(["bash", "--norc"], f"source '{WRITTEN}/faden.bash'")

    def test_zsh_completes(self):
        self.write("functions/_faden", (WRITTEN / "faden.zsh").read_bytes())
        self.assert_completes(["zsh", "-f"], "fpath+=(~/functions); autoload compinit; compinit -uD")

    def test_fish_completes(self):
        self.assert_completes(["fish", "--no-config"], f"source '{WRITTEN}/faden.fish'")


if __name__ == "__main__":
    unittest.main()
