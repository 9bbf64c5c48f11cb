"""Runs the program under test, which $FADEN names."""

import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
FADEN = os.environ.get("FADEN", str(ROOT / "build" / "faden"))
SANITIZED = os.environ.get("FADEN_SANITIZE") == "ON"

needs_shared_data = unittest.skipUnless(SHARED.is_dir(), "the test data in ../shared is absent")


class ProgramTest(unittest.TestCase):
    """Gives each test a folder of its own, which is also the program's home."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
        self.env.update(HOME=scratch.name, LC_ALL="C.UTF-8")

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def faden(self, *arguments, lines=(), status=0, **options):
        done = subprocess.run(
            [FADEN, *map(str, arguments)],
            input="".join(line + "\n" for line in lines),
            capture_output=True,
            encoding="utf-8",
            cwd=self.folder,
            env=self.env,
            timeout=300,
            **options,
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done


class CappedTest(ProgramTest):
    """Ends a program that hangs or swells. The caps are far above what is needed, and measure no speed."""

    SECONDS = 20
    MEGABYTES = 1500

    def faden(self, *arguments, **options):
        # The address sanitizer reserves terabytes of addresses, so it must keep the cap itself.
        self.env["ASAN_OPTIONS"] = f"hard_rss_limit_mb={3 * self.MEGABYTES}"

        def cap():
            seconds = self.SECONDS * (10 if SANITIZED else 1)
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
            if SANITIZED:  # Its stack frames are several times as large.
                resource.setrlimit(resource.RLIMIT_STACK, (128 << 20, 128 << 20))
            else:
                resource.setrlimit(resource.RLIMIT_AS, (self.MEGABYTES << 20, self.MEGABYTES << 20))

        return super().faden(*arguments, preexec_fn=cap, **options)
