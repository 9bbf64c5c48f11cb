"""Talks to a running faden."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios

from program import FADEN


class Conversation:
    """Over a terminal that is so many columns wide, or else over pipes."""

    def __init__(self, test, *arguments, columns=None):
        self.test = test
        if columns:
            self.output, theirs = pty.openpty()
            fcntl.ioctl(self.output, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
            self.input, their_input = os.dup(self.output), os.dup(theirs)
        else:
            (self.output, theirs), (their_input, self.input) = os.pipe(), os.pipe()
        self.process = subprocess.Popen(
            [FADEN, *map(str, arguments)],
            stdin=their_input,
            stdout=theirs,
            stderr=theirs,
            cwd=test.folder,
            env={**test.env, "TERM": "xterm"},
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if columns else None,
        )
        os.close(theirs)
        os.close(their_input)
        self.unread = b""
        test.addCleanup(self.close)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.input)
        os.close(self.output)

    def type(self, keys):
        os.write(self.input, keys.encode())

    def until(self, words):
        """All that is printed up to and with these words."""
        while words.encode() not in self.unread:
            ready = select.select([self.output], [], [], 30)[0]
            more = os.read(self.output, 65536) if ready else b""
            self.test.assertTrue(more, f"{words!r} did not come, only {self.unread!r}")
            self.unread += more
        before, _, self.unread = self.unread.partition(words.encode())
        return before.decode() + words

    def ask(self, keys, words):
        self.type(keys)
        return self.until(words)
