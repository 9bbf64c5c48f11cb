"""Holds the examples in README.md and docs/ to the program. The words after a block's ``` say what it is:

    faden               a whole story, which must compile
    faden fragment      declarations, which must compile after a `story` and an empty first room
    faden NAME.faden    goes at the end of that file, which must then compile
    diff NAME.faden     changes that file, which must then compile; with `broken` after it, it must not
    console             in a tutorial: `$ faden …` and exactly what it prints; the `> ` lines are typed

Each page has its own files. With UPDATE=1 in the environment, the console blocks are rewritten.
"""

import os
import re
import shlex
import subprocess
import unittest

from program import FADEN, ROOT, ProgramTest

BLOCK = re.compile(r"^```(faden|diff|console)\b(.*)\n((?:.*\n)*?)```$", re.MULTILINE)
FRAME = 'story "Example"\n  start first_room\nroom first_room\n'


def side_of(diff, sign):
    return "".join(line[1:] or "\n" for line in diff.splitlines(keepends=True) if line[0] in sign + " \n")


class Docs(ProgramTest):
    maxDiff = None

    def assert_compiles(self, name, source, status=0):
        self.faden("play", self.write(name, source), "--json", status=status)

    def run_console(self, block):
        """The block, with what its commands print now."""
        shown = []
        for command, old in re.findall(r"^\$ faden (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            done = subprocess.run(
                [FADEN, *shlex.split(command)],
                input="".join(re.findall(r"^> (.*\n)", old, re.MULTILINE)),
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                cwd=self.folder,
                env=self.env,
                timeout=300,
            )
            shown.append(f"$ faden {command}\n{done.stdout.rstrip()}\n")
        self.assertTrue(shown, "a console block has no command")
        return "".join(shown)

    def run_block(self, page, files, kind, words, block):
        """The block as it should be."""
        name = words[0] if words else ""
        if kind == "console":
            return self.run_console(block) if page.name.startswith("tutorial") else block
        if kind == "faden" and name in ("", "fragment"):
            self.assert_compiles("example.faden", (FRAME if name else "") + block)
        elif kind == "faden":
            files[name] = files[name] + "\n" + block if name in files else block
            self.assert_compiles(name, files[name])
        elif name:
            self.assertEqual(files[name].count(side_of(block, "-")), 1, "the diff must fit one place")
            files[name] = files[name].replace(side_of(block, "-"), side_of(block, "+"))
            self.assert_compiles(name, files[name], status=2 if "broken" in words else 0)
        return block

    def test_every_example(self):
        examples = 0
        for page in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]:
            text = updated = page.read_text("utf-8")
            files = {}
            for match in BLOCK.finditer(text):
                examples += 1
                with self.subTest(page=page.name, line=text.count("\n", 0, match.start()) + 1):
                    now = self.run_block(page, files, match[1], match[2].split(), match[3])
                    if os.environ.get("UPDATE"):
                        updated = updated[: match.start(3) - len(text)] + now + text[match.end(3):]
                    else:
                        self.assertEqual(match[3], now)
            if updated != text:
                page.write_text(updated, "utf-8")
        self.assertGreater(examples, 0)


if __name__ == "__main__":
    unittest.main()
