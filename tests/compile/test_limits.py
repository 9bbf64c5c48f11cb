"""Each limit in docs/language.md, from both sides."""

import unittest

from compiling import HEAD, CompilerTest

HALL = HEAD + "room hall\n"
WAIT = HALL + "  on wait\n"


def repeat(count, pattern):
    return "".join(pattern.format(n=n, next=n + 1) for n in range(count))


def glyphs(count):
    """Characters that are all different, and that no normal form changes."""
    return "".join(chr(0xF0000 + n) for n in range(count))


class Limits(CompilerTest):
    def assert_limit(self, limit, source_of, *words):
        self.assertEqual(self.play(self.write("at.faden", source_of(limit)), ["wait"])[-1]["place"], "hall")
        self.assert_refused(self.write("past.faden", source_of(limit + 1)), *words)

    def test_size(self):
        self.assert_limit(16 << 20, lambda size: (HALL + "#").ljust(size, "."), "16 M")

    def test_size_counts_includes(self):
        self.write("more.faden", "#".ljust(8 << 20, "."))
        head = HALL + 'include "more.faden"\n#'
        self.assert_limit(8 << 20, lambda size: head.ljust(size, "."), "16 M")

    def test_line_counts_characters(self):
        self.assert_limit(100_000, lambda n: HALL + "  " + "|".ljust(n, "ż"),
                          "this line is longer than the limit of 100000 characters",
                          "break it into several lines")

    def test_places(self):
        self.assert_limit(100_000, lambda n: HALL + repeat(n - 1, "ending e{n}\n"),
                          "the story passes the limit of 100000 places")

    def test_items(self):
        self.assert_limit(10_000, lambda n: HALL + repeat(n, "item i{n}\n"), "limit of 10000 items")

    def test_range(self):
        self.assert_limit(2_000_000_000, lambda n: HALL + f"var v: 0..{n} = 0", "the highest value must be")
        self.assert_limit(2_000_000_000, lambda n: HALL + f"var v: -{n}..0 = 0", "the lowest value must be")

    def test_dice(self):
        self.assert_limit(100, lambda n: WAIT + f"    let r = {n}d6", "100d10000")
        self.assert_limit(10_000, lambda n: WAIT + f"    let r = 1d{n}", "100d10000")

    def test_64_bits(self):
        self.assert_limit(2**63 - 2, lambda n: WAIT + f"    let r = {n} + 1", "64 bits")

    def test_map_side(self):
        wide = HEAD + 'map hall\n  row "<{}"'
        self.assert_limit(1024, lambda n: wide.format("." * (n - 1)),
                          "this map passes the limit of 1024 by 1024 tiles, "
                          "or that of 4194304 tiles and 65535 glyphs in a story")
        self.assert_limit(1024, lambda n: wide.format("") + '\n  row "."' * (n - 1), "1024 by 1024")
        self.assert_limit(1024, lambda n: HEAD + f"map hall\n  maze prim {n} x 5 seed 1", "1 and 1024")

    def test_tiles_of_all_maps(self):
        full = repeat(4, "map m{n}\n  maze sidewinder 1024 x 1024 seed 1\n")
        self.assert_limit(0, lambda n: HALL + full + 'map last\n  row "<"\n' * n, "4194304 tiles")

    def test_glyphs(self):
        full = repeat(65, 'map m{n}\n  row "<' + glyphs(999) + '"\n')
        self.assert_limit(535, lambda n: HALL + full + f'map last\n  row "<{glyphs(n - 1)}"', "65535 glyphs")

    def test_draw(self):
        items = ", ".join(f"i{n}" for n in range(50))
        source = HALL + repeat(50, "item i{n}\n") + f'map m\n  tile "?" holds {items}\n  row "<'
        self.assert_limit(400, lambda n: source + "?" * n + '"',
                          "this draw passes the limit for items times tiles", "draw from fewer tiles")

    def test_nested_blocks(self):
        def source(depth):
            return HALL + "".join(" " * n + "if true\n" for n in range(1, depth)) + " " * depth + "| Deep."

        self.assert_limit(64, source, "blocks are nested deeper than the limit of 64",
                          "move the inner part into a routine")

    def test_nested_brackets(self):
        self.assert_limit(64, lambda n: WAIT + f"    let r = {'(' * n}1{')' * n}",
                          "brackets are nested deeper than the limit of 64", "name a part with 'let'")

    def test_nested_and_repeated_ifs_in_prose(self):
        self.assert_limit(64, lambda n: HALL + "  | " + "{if true}" * n + "{end}" * n, "64 inside each other")
        self.assert_limit(1000, lambda n: HALL + "  | " + "{if dark}a{end}" * n,
                          "this prose passes the limit of 1000 {if}s, or of 64 inside each other")

    def test_nested_includes(self):
        def source(files):
            for n in range(2, files + 1):
                self.write(f"{n}.faden", f'include "{n + 1}.faden"' if n < files else "")
            return HALL + 'include "2.faden"'

        self.assert_limit(64, source, "includes are nested deeper than the limit of 64")

    def test_chain_of_likes(self):
        self.assert_limit(64, lambda n: HALL + repeat(n, "item i{n} like i{next}\n") + f"item i{n}", "of 64")

    def test_depth_counts_elifs(self):
        self.assert_limit(1000, lambda n: HALL + "  if dark\n    | a\n" + "  elif dark\n    | b\n" * (n - 1),
                          "deeper than the limit of 1000")

    def test_depth_counts_routines(self):
        def source(depth):
            calls = repeat(depth - 1, "routine r{n}\n  do r{next}\n")
            return WAIT + f"    do r0\n{calls}routine r{depth - 1}\n  | Deep."

        self.assert_limit(1000, source, "blocks, 'elif's and routines go deeper than the limit of 1000")

    def test_operators(self):
        self.assert_limit(1000, lambda n: WAIT + "    let r = 1d2" + " + 1" * n,
                          "this expression passes the limit of 1000 operators", "name its parts with 'let'")

    def test_lets(self):
        self.assert_limit(50, lambda n: WAIT + repeat(n, "    let v{n} = 1d6\n"),
                          "this passes the limit of 50 'let's at a time")

    def test_copied_characters(self):
        routine = "routine r\n  " + "|".ljust(100_000 - len("routine r"), "a") + "\n"
        self.assert_limit(200, lambda n: HALL + routine + "passage p\n" + "  do r\n" * n,
                          "routines and copies of items expand past the limit of 20000000 characters",
                          "a passage is not copied: jump to one instead")

    def test_routines_that_double_are_refused_before_they_expand(self):
        calls = repeat(60, "routine r{n}\n  do r{next}\n  do r{next}\n")
        source = WAIT + f"    do r0\n{calls}routine r60\n  | {'a' * 10_000}"
        self.assert_refused(self.write("story.faden", source), "limit of 20000000")

    def test_errors(self):
        story = self.write("story.faden", HALL + "wrong\n" * 600)
        self.assertEqual(len(self.errors(story)), 500)
        self.assert_refused(story, "stopped after 500 errors")

    def test_jumps_in_a_move(self):
        def after_jumps(count):
            source = WAIT + "    -> spin\nvar n: 0..200000 = 0\npassage spin\n  set n += 1\n"
            source += f"  if n < {count}\n    -> spin\n  back"
            return self.play(self.write("story.faden", source), ["wait"])[-1]

        self.assertEqual(after_jumps(100_000)["vars"], {"n": 100_000})
        self.assertEqual(after_jumps(100_001)["vars"], {"n": 0})
        self.assertIn("taken back", after_jumps(100_001)["text"])


if __name__ == "__main__":
    unittest.main()
