"""Holds the folders under src/ to the table of which may use which."""

import re
import unittest

from program import ROOT

# A folder may use those named here, and what those may use.
MAY_USE = {
    "base": "",
    "grid": "base",
    "world": "grid",
    "compile": "world",
    "import": "grid",
    "scott": "world",
    "load": "compile import scott",
    "engine": "world",
    "words": "engine",
    "check": "words",
    "odds": "check",
    "games": "grid",
    "shell": "words games",
    "host": "base",
    "front": "shell host",
    "window": "front",
    "web": "story",
    "story": "check host load shell",
    "publish": "host load odds shell",
    "lsp": "story",
    "studio": "lsp publish web",
    "cli": "front lsp publish story",
    "manual": "cli",
}
INSTALLED = {"faden/result.hpp": "base", "faden/grid.hpp": "grid", "faden/story.hpp": "story"}

# These are built from headers alone, or by another compiler, and so link no folder.
UNLINKED = {"window", "web", "studio"}

# The core is what cannot reach `host`. It does no I/O, reads no clock, starts no thread and throws nothing.
OUTSIDE_WORLD = re.compile(
    r"#include <(cstdio|iostream|fstream|filesystem|chrono|ctime|thread|future|random|unistd\.h|sys/.*)>"
    r"|\bfmt::print\b|^\s*throw\b",
    re.MULTILINE,
)

FOLDERS = sorted(path.parent.name for path in ROOT.glob("src/*/CMakeLists.txt"))


def reach(folder, uses):
    return {folder}.union(*(reach(used, uses) for used in uses(folder)))


def allowed(folder):
    return MAY_USE[folder].split()


def linked(folder):
    text = (ROOT / "src" / folder / "CMakeLists.txt").read_text("utf-8")
    found = re.search(r"faden_module\(\w+\s+USES\b([a-z\s]*)", text)
    return found[1].split() if found else []


def sources(folder):
    paths = sorted((ROOT / "src" / folder).rglob("*.?pp"))
    paths += [ROOT / "include" / header for header, owner in INSTALLED.items() if owner == folder]
    return [(str(path.relative_to(ROOT)), path.read_text("utf-8")) for path in paths]


def folders_included(text):
    for bracket, header in re.findall(r'^\s*#\s*include\s*(["<])(.*?)[">]', text, re.MULTILINE):
        first = header.split("/")[0]
        if bracket == '"' or first == "faden" or first in MAY_USE and "/" in header:
            yield INSTALLED.get(header, ".." if ".." in header else first)


class Folders(unittest.TestCase):
    def test_every_folder_is_in_the_table(self):
        self.assertEqual({path.name for path in ROOT.glob("src/*/")} - set(MAY_USE), set())
        self.assertIn("engine", FOLDERS)

    def test_the_architecture_page_has_the_same_table(self):
        table = (ROOT / "ARCHITECTURE.md").read_text("utf-8").split("## Folders")[1]
        self.assertEqual(dict(re.findall(r"(?m)^\| `(\w+)` \|.*\| ?([a-z ]*) \|$", table)), MAY_USE)

    def test_the_files_that_the_maintainers_pages_name_exist(self):
        for page in "ARCHITECTURE.md", "CONTRIBUTING.md":
            for path in re.findall(r"`(\w+/[\w/*]+\.\w+)`", (ROOT / page).read_text("utf-8")):
                with self.subTest(path):
                    self.assertTrue(any(list(ROOT.glob(top + path)) for top in ("", "src/", "include/")))

    def test_a_folder_links_only_what_it_may_use(self):
        for folder in FOLDERS:
            with self.subTest(folder):
                self.assertEqual(set(linked(folder)) - reach(folder, allowed), set())

    def test_a_file_includes_only_what_its_folder_links(self):
        for folder in FOLDERS:
            usable = reach(folder, allowed if folder in UNLINKED else linked)
            for name, text in sources(folder):
                with self.subTest(name):
                    self.assertEqual(set(folders_included(text)) - usable, set())

    def test_the_core_does_no_input_or_output_and_throws_nothing(self):
        for folder in FOLDERS:
            for name, text in [] if "host" in reach(folder, allowed) else sources(folder):
                with self.subTest(name):
                    self.assertIsNone(OUTSIDE_WORLD.search(text))

    def test_installed_headers_include_only_each_other_and_the_standard_library(self):
        self.assertEqual({f"faden/{path.name}" for path in ROOT.glob("include/faden/*")}, set(INSTALLED))
        for header in INSTALLED:
            text = (ROOT / "include" / header).read_text("utf-8")
            included = re.findall(r'#include ["<](.*)[">]', text)
            self.assertEqual({name for name in included if "." in name} - set(INSTALLED), set())


if __name__ == "__main__":
    unittest.main()
