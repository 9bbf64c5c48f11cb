"""Installs and packs the build, uses it from elsewhere, and builds examples/ against it in both ways."""

import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from program import FADEN, ROOT, ProgramTest

BUILD = Path(FADEN).parent


def same_settings(*names):
    """Arguments for CMake that repeat these settings of the build."""
    cache = (BUILD / "CMakeCache.txt").read_text("utf-8")
    return [f"-D{setting}" for setting in re.findall(rf"(?m)^(?:{'|'.join(names)}):.*", cache)]


def run(*command, **options):
    done = subprocess.run(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", **options
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


class Install(ProgramTest):
    def assert_works(self, prefix):
        def faden(*arguments, **options):
            return run(prefix / "bin/faden", *arguments, cwd=self.folder, env=self.env, **options)

        self.assertIn('"outcome":"win"', faden("play", "crypt", "--json", input=faden("solve", "crypt")))
        faden("new", "cave")
        self.assertIn("proved", faden("check", "cave.faden"))
        self.assertIn(": ok", faden("test", prefix / "share/faden/stories/mini.faden"))
        faden("export", "cave.faden", "-o", "installed.html")
        self.faden("export", "cave.faden", "-o", "built.html")
        self.assertEqual(*((self.folder / name).read_bytes() for name in ("installed.html", "built.html")))
        faden("studio", "-o", "studio.html")
        # Only a window that was found and loaded can complain of the driver.
        env = self.env | {"SDL_VIDEODRIVER": "none"}
        window = subprocess.run([prefix / "bin/faden", "--window"], env=env, capture_output=True)
        self.assertIn(b"none not available", window.stderr)
        for name in (
            "man/man1/faden.1",
            "bash-completion/completions/faden",
            "fish/vendor_completions.d/faden.fish",
            "zsh/site-functions/_faden",
            "faden/languages/pl.txt",
            "doc/faden/docs/language.md",
        ):
            self.assertTrue((prefix / "share" / name).is_file(), name)
        for page in (prefix / "share/doc/faden").rglob("*.md"):
            for link in re.findall(r"\]\((?!https?:)([^)\s#]+)", page.read_text("utf-8")):
                self.assertTrue((page.parent / link).exists(), f"{page.name} links to {link}")

    def assert_examples_work(self, folder, *settings):
        run("cmake", "-G", "Ninja", "-S", ROOT / "examples", "-B", folder, *settings)
        run("cmake", "--build", folder, "--parallel", 2)
        self.assertIn("60 steps", run(folder / "maze"))
        moves = self.faden("solve", "crypt").stdout
        self.assertIn(" is proved.", run(folder / "player", ROOT / "stories/crypt.faden", input=moves))

    def test_an_installation_works_where_it_is_moved_to(self):
        run("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        prefix = Path(shutil.move(self.folder / "first", self.folder / "moved here"))
        self.assert_works(prefix)
        self.assert_examples_work(self.folder / "example", f"-DCMAKE_PREFIX_PATH={prefix}")

    def test_the_debian_package_works_and_names_its_libraries(self):
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder, cwd=self.folder)
        (package,) = self.folder.glob("faden_*.deb")
        self.assertRegex(run("dpkg-deb", "--field", package, "Depends"), "libedit2.*libsdl2")
        run("dpkg-deb", "--extract", package, self.folder / "root")
        self.assert_works(self.folder / "root/usr")

    def test_fetching_builds_the_library_alone(self):
        # Without optimisation and with one unit a folder, this second build is a short one.
        scratch = tempfile.TemporaryDirectory(prefix="build-", dir=BUILD.parent)
        self.addCleanup(scratch.cleanup)
        folder = Path(scratch.name)
        self.assert_examples_work(
            folder,
            f"-DFADEN_REPOSITORY={ROOT.as_uri()}",
            f"-DFETCHCONTENT_SOURCE_DIR_FADEN={ROOT}",  # as it is now, committed or not
            "-DCMAKE_UNITY_BUILD=ON",
            "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0",
            *same_settings("CMAKE_CXX_COMPILER_LAUNCHER", "FADEN_WERROR"),
        )
        self.assertNotRegex((folder / "CMakeCache.txt").read_text("utf-8"), "CLI11|libedit|ncurses|PNG|sdl")
        unit = "CMakeFiles/player.dir/Unity/unity_0_cxx.cxx.o"
        flags = run("ninja", "-C", folder, "-t", "commands", "-s", unit)
        self.assertEqual(re.findall(r" (?:-isystem |-I|-W|-D)(\S+)", flags), [f"{ROOT}/include"])


if __name__ == "__main__":
    unittest.main()
