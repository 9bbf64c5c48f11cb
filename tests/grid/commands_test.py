"""The commands maze, sight and path, and their page in the manual."""

import json
import re
import shlex
import struct
import unittest
import zlib
from xml.etree import ElementTree

from program import ROOT, ProgramTest

ROOM = ".....\n..#..\n.....\n#####\n.....\n"


class MazeTest(ProgramTest):
    def maze(self, *arguments):
        return self.faden("maze", "--seed", 1, *arguments).stdout

    def test_text_has_exactly_the_size_asked_for(self):
        self.assertRegex(self.maze(), r"\A([#.]{160}\n){100}\Z")
        self.assertRegex(self.maze("--size", "12x8", "--method", "eller"), r"\A([#.]{12}\n){8}\Z")

    def test_without_a_seed_each_maze_is_new(self):
        self.assertNotEqual(self.faden("maze").stdout, self.faden("maze").stdout)

    def test_wall_bits_describe_the_same_maze(self):
        rows = self.maze("--size", "21x11").split()
        sides = {1: (0, -1), 2: (0, 1), 4: (-1, 0), 8: (1, 0)}

        def digit(x, y):
            return f"{sum(bit for bit, (dx, dy) in sides.items() if rows[y + dy][x + dx] == '#'):x}"

        expected = ["".join(digit(x, y) for x in range(1, 21, 2)) for y in range(1, 11, 2)]
        self.assertEqual(self.maze("--size", "21x11", "--format", "walls").split(), expected)

    def test_the_solution_is_a_shortest_path(self):
        plain = self.maze("--braid", 0.5, "--method", "prim")
        solved = self.maze("--braid", 0.5, "--method", "prim", "--solve")
        self.assertEqual(solved.replace("*", "."), plain)
        start, end = ("".join(row[x] for row in solved.split()).index("*") for x in (0, -1))
        self.write("maze.txt", plain)
        answer = self.faden("path", "maze.txt", "--from", f"0,{start}", "--to", f"159,{end}", "--json")
        self.assertEqual(len(json.loads(answer.stdout)["path"]), solved.count("*"))

    def test_the_thread_and_its_stones_lie_beside_the_solution(self):
        drawn = self.maze("--thread")
        self.assertEqual(set(drawn), set("#.*+o\n"))
        self.assertEqual(re.sub("[+o]", ".", drawn), self.maze("--solve"))

    def test_a_tiled_map_reads_back(self):
        self.maze("--solve", "-o", "maze.tmx")
        self.assertEqual(self.faden("import", "maze.tmx").stdout, self.maze())

    def test_svg_covers_the_walls(self):
        walls = ElementTree.fromstring(self.maze("--format", "svg"))[1].get("d")
        rows = [["."] * 160 for _ in range(100)]
        for run in re.findall(r"M(\d+) (\d+)\.5h(\d+)", walls):
            x, y, length = map(int, run)
            rows[y][x:x + length] = "#" * length
        self.assertEqual(["".join(row) for row in rows], self.maze().split())

    def test_bad_options_are_named(self):
        for arguments, message in [
            ("--size 4x4", "4x4 is too small"),
            ("--size 9000x9", "9000x9 is too large"),
            ("--size 40", "not a size"),
            ("--size 99999999999x9", "8192"),
            ("--method dfs", "backtracker"),
            ("--format gif", "svg"),
            ("--braid 2", "from 0 to 1"),
            ("--format walls --solve", "no room for a solution"),
            ("-o nowhere/maze.txt", "cannot write"),
        ]:
            with self.subTest(arguments):
                self.assertIn(message, self.faden("maze", *arguments.split(), status=2).stderr)


class SightAndPathTest(ProgramTest):
    def ask(self, command, status=0):
        self.write("room.txt", ROOM)
        name, *arguments = command.split()
        done = self.faden(name, "room.txt", *arguments, status=status)
        return json.loads(done.stdout) if "--json" in arguments else done.stdout + done.stderr

    def test_visible_fields(self):
        self.assertEqual(self.ask("sight --from 0,0 --range 1 --json"), {"visible": [[0, 0], [1, 0], [0, 1]]})
        self.assertEqual(self.ask("sight --from 0,0 --range 0 --json"), {"visible": [[0, 0]]})
        unlimited = self.ask("sight --from 0,0 --json")
        self.assertEqual(self.ask(f"sight --from 0,0 --range {10**15} --json"), unlimited)

    def test_a_line_is_clear_only_within_the_range(self):
        self.assertEqual(self.ask("sight --from 0,0 --to 4,0 --json"), {"clear": True})
        self.assertEqual(self.ask("sight --from 0,0 --to 4,0 --range 3 --json"), {"clear": False})
        self.assertEqual(self.ask("sight --from 0,1 --to 4,1 --json"), {"clear": False})
        self.assertIn("out of range", self.ask("sight --from 0,0 --to 4,0 --range 3"))

    def test_paths_cut_no_corner(self):
        self.assertEqual(self.ask("path --from 1,1 --to 3,1 --diagonal --json")["length"], 4)
        self.assertAlmostEqual(self.ask("path --from 0,0 --to 1,2 --diagonal --json")["length"], 1 + 2**0.5)
        self.assertEqual(self.ask("path --from 1,1 --to 1,1 --json"), {"length": 0, "path": [[1, 1]]})

    def test_no_way(self):
        self.assertEqual(self.ask("path --from 0,0 --to 0,4 --json"), {"length": None, "path": None})
        self.assertIn("2,1 is a wall", self.ask("path --from 0,0 --to 2,1"))

    def test_bad_positions_are_named(self):
        self.assertIn("--from 5,0 is off the map", self.ask("sight --from 5,0", status=2))
        self.assertIn("--to -1,0 is off the map", self.ask("path --from 0,0 --to -1,0", status=2))
        self.assertIn("not a position", self.ask("sight --from 0,0 --to 3", status=2))

    def test_of_a_large_map_only_a_part_is_drawn(self):
        self.write("field.txt", ("." * 300 + "\n") * 300)
        drawn = self.faden("path", "field.txt", "--from", "100,0", "--to", "102,0").stdout
        self.assertIn("..@*>..\n.......\n.......\nThe part from 98,0 to 104,2 is shown.\n", drawn)


class ManualTest(ProgramTest):
    page = (ROOT / "docs" / "grids.md").read_text(encoding="utf-8")

    def test_the_commands_print_what_the_page_shows(self):
        commands = re.findall(r"^\$ faden (.*)\n((?:[^$`].*\n)*)", self.page, re.MULTILINE)
        self.assertGreater(len(commands), 5)
        for command, shown in commands:
            with self.subTest(command):
                printed = self.faden(*shlex.split(command)).stdout
                self.assertEqual(re.sub(" +\n", "\n", printed), shown)

    def test_the_pictures_are_the_tools_own(self):
        pictures = re.findall(r'\((pictures/\S+) "faden (.*?)"\)', self.page)
        self.assertGreater(len(pictures), 2)
        for path, command in pictures:
            with self.subTest(path):
                made = self.folder / path.split("/")[1]
                self.faden(*shlex.split(command), "-o", made)
                self.assertTrue(pixels(made.read_bytes()) == pixels((ROOT / "docs" / path).read_bytes()))


def pixels(picture):
    """A PNG's chunks, unpacked, since zlib's versions pack differently. Any other file as it is."""
    if not picture.startswith(b"\x89PNG"):
        return picture
    chunks, at = {}, 8
    while at < len(picture):
        length, kind = struct.unpack_from(">I4s", picture, at)
        chunks[kind] = chunks.get(kind, b"") + picture[at + 8:at + 8 + length]
        at += length + 12
    return chunks[b"IHDR"], chunks[b"PLTE"], zlib.decompress(chunks[b"IDAT"])


if __name__ == "__main__":
    unittest.main()
