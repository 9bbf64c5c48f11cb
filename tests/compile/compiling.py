"""What the compiler's tests share."""

import json
import re

from program import CappedTest

HEAD = 'story "Test"\n  start hall\n'
ERROR = re.compile(r"^(\S+):(\d+):(\d+): (.*)\n(?:    .*\n +\^\n)?(?:  (\S.*)\n)?", re.MULTILINE)


class CompilerTest(CappedTest):
    def play(self, story, lines=(), seed=1):
        """The opening, and the answer to each line."""
        output = self.faden("play", story, "--json", "--seed", seed, lines=lines).stdout
        return [json.loads(line) for line in output.splitlines()]

    def errors(self, story):
        """File, line, column, message and hint of each."""
        found = ERROR.findall(self.faden("play", story, "--json", status=2).stderr)
        return [(file, int(line), int(column), message, hint) for file, line, column, message, hint in found]

    def assert_refused(self, story, *expected):
        errors = self.faden("play", story, "--json", status=2).stderr
        for words in expected:
            self.assertIn(words, errors)
