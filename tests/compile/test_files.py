"""A story's file as editors save it, and the other files that it names."""

import json
import unicodedata
import unittest

from compiling import HEAD, CompilerTest

HALL = HEAD + "room hall\n"


class Spelling(CompilerTest):
    SOURCE = HEAD + 'room hall "Küche"\n  on wait\n    | Grüß\n    | dich.\n    -> tür\nending TÜR win\n'

    def test_all_ways_to_save_a_file_play_alike(self):
        clean = self.play(self.write("story.faden", self.SOURCE), ["wait"])
        self.assertEqual((clean[1]["ending"], clean[1]["text"][:10]), ("tür", "Grüß dich."))
        for name, source in {
            "byte-order mark": "\ufeff" + self.SOURCE,
            "CRLF": self.SOURCE.replace("\n", "\r\n"),
            "CR": self.SOURCE.replace("\n", "\r"),
            "decomposed": unicodedata.normalize("NFD", self.SOURCE),
            "tabs": self.SOURCE.replace("  ", "\t"),
            "a tab to the next multiple of 4": self.SOURCE.replace("    | dich", "  \t| dich"),
            "no-break spaces": self.SOURCE.replace("  ", "\u00a0 "),
            "blanks at the ends": self.SOURCE.replace("\n", " \t\n\n"),
            "no last line end": self.SOURCE.rstrip(),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.play(self.write("story.faden", source), ["wait"]), clean)

    def test_other_encodings_are_refused_by_name(self):
        for encoding in "latin-1", "utf-16":
            self.assert_refused(self.write("story.faden", self.SOURCE.encode(encoding)), "UTF-8")

    def test_an_empty_file_asks_for_a_story(self):
        self.assert_refused(self.write("story.faden", ""), "the file has no 'story'")

    def test_control_codes_reach_neither_the_player_nor_a_message(self):
        text = self.play(self.write("story.faden", HALL + "  | a\x1b[2Jb\x07"))[0]["text"]
        message = self.faden("play", self.write("story.faden", HALL + "\x1b[2J"), status=2).stderr
        self.assertIn("[2J", text)
        self.assertNotRegex(text + message, "[\x1b\x07]")


class Gaps(CompilerTest):
    def test_a_missing_passage_is_named_by_the_check(self):
        report = self.faden("check", self.write("story.faden", HALL + 'missing "Cellar"'), status=1).stdout
        self.assertRegex(report, ':4: broken link: there is no passage "Cellar"')


class Includes(CompilerTest):
    def story(self, *names):
        return self.write("game/story.faden", HALL + "".join(f'include "{name}"\n' for name in names))

    def test_rules_stand_where_their_file_is_included(self):
        self.write("game/rules.faden", "on wait\n  | Second.\n  continue")
        source = HALL + 'on wait\n  | First.\n  continue\ninclude "rules.faden"\non wait\n  | Third.'
        text = self.play(self.write("game/story.faden", source), ["wait"])[1]["text"]
        self.assertEqual(text.split(), ["First.", "Second.", "Third."])

    def test_paths_start_at_the_including_file_and_a_file_is_read_once(self):
        self.write("game/parts/a.faden", 'include "b.faden"\ninclude "../c.faden"')
        self.write("game/parts/b.faden", "var b = true")
        self.write("game/c.faden", "var c = false")
        opening = self.play(self.story("parts/a.faden", "./c.faden"))[0]
        self.assertEqual(opening["vars"], {"b": True, "c": False})

    def test_an_error_names_its_own_file(self):
        self.write("game/more.faden", '\nroom yard\n  up -> hal\nstory "Again"')
        self.story("more.faden")
        self.assertEqual(self.errors("game/story.faden"), [
            ("game/more.faden", 3, 9, "no place is called 'hal'", "did you mean hall?"),
            ("game/more.faden", 4, 1, "there is a 'story' already",
             "join this one to the one at game/story.faden:1")])

    def test_a_cycle_is_spelt_out(self):
        self.write("game/a.faden", 'include "story.faden"')
        self.assert_refused(self.story("a.faden"), "remove this line",
                            "the includes form a cycle: story.faden includes a.faden includes story.faden")
        self.assert_refused(self.story("story.faden"), "cycle")

    def test_a_file_that_is_missing_or_not_utf8(self):
        self.assert_refused(self.story("none.faden"), "story.faden:4:9: cannot read")
        self.write("game/old.faden", "# Küche".encode("latin-1"))
        self.assert_refused(self.story("old.faden"), "UTF-8")

    def test_nothing_outside_the_folder_is_read(self):
        outside = self.write("outside.faden", "var leaked = true")
        self.story()
        (self.folder / "game/link.faden").symlink_to(outside)
        for name in "../outside.faden", "parts/../../outside.faden", outside, "link.faden":
            with self.subTest(name):
                self.assert_refused(self.story(name), "folder")
        for line in '  picture "../a.png"', 'map m\n  from "../a.txt"':
            self.assert_refused(self.write("game/story.faden", HALL + line), "folder")


class Maps(CompilerTest):
    def story(self, *lines):
        source = HEAD + "ending out win\nitem key\nmap hall\n" + "".join(f"  {line}\n" for line in lines)
        return self.write("story.faden", source)

    def tiled(self, objects=(), **layers):
        def tiles(name, rows):
            data = [int(glyph == "#") for row in rows for glyph in row]
            return {"type": "tilelayer", "name": name, "width": 4, "height": 2, "data": data}

        points = [{"name": name, "x": 16 * x + 8, "y": 16 * y + 8, "point": True} for name, x, y in objects]
        content = [tiles(*layer) for layer in layers.items()] + [{"type": "objectgroup", "objects": points}]
        size = {"width": 4, "height": 2, "tilewidth": 16, "tileheight": 16}
        self.write("map.tmj", json.dumps({"orientation": "orthogonal", **size, "layers": content}))

    def test_a_maze_is_the_one_that_the_command_draws(self):
        for method in "ariadne", "wilson", "division":
            with self.subTest(method):
                story = self.story(f"maze {method} 21 x 13 seed 7", 'tile ">" -> out')
                rows = self.faden("maze", "--method", method, "--size", "21x13", "--seed", 7).stdout.split()
                turns = self.play(story, self.faden("solve", story).stdout.splitlines())
                self.assertEqual((turns[0]["position"][0], turns[-1]["outcome"]), (0, "win"))
                self.assertEqual({rows[y][x] for x, y in (turn["position"] for turn in turns[:-1])}, {"."})

    def test_a_text_map_keeps_the_glyphs_that_have_tile_lines(self):
        self.write("map.txt", "@kT\n.>#\n")
        story = self.story('from "map.txt"', 'tile "@" entry', 'tile "k" holds key', 'tile ">" -> out')
        turns = self.play(story, ["take key", "east", "east", "south"])
        self.assertEqual([turn["position"] for turn in turns[:-1]], [[0, 0], [0, 0], [1, 0], [1, 0]])
        self.assertEqual((turns[-1]["inventory"], turns[-1]["outcome"]), (["key"], "win"))

    def test_tiled_objects_place_the_entry_and_items(self):
        self.tiled([("Entry", 1, 1), ("KEY", 3, 1), ("torch", 0, 0)], walls=["#...", "...."])
        turns = self.play(self.story('from "map.tmj"'), ["take key", "east", "take key"])
        self.assertEqual(turns[0]["position"], [1, 1])
        self.assertEqual([turn["inventory"] for turn in turns[1:]], [[], [], ["key"]])

    def test_walls_names_the_layers_that_block(self):
        self.tiled([("entry", 0, 0)], rock=["...#", "...."], water=["..#.", "...."])
        for layers, x in ('"rock"', 2), ('"rock", "water"', 1):
            turns = self.play(self.story(f'from "map.tmj" walls {layers}'), ["east"] * 3)
            self.assertEqual(turns[-1]["position"], [x, 0])
        self.assert_refused(self.story('from "map.tmj" walls "lava"'), "lava")

    def test_an_object_in_a_wall_or_off_the_map(self):
        for place in (0, 0), (9, 0):
            self.tiled([("entry", 1, 1), ("key", *place)], walls=["#...", "...."])
            self.assert_refused(self.story('from "map.tmj"'), "move it onto the floor",
                                "the map's object 'key' lies in a wall or off the map")

    def test_a_map_that_the_maze_command_wrote(self):
        self.faden("maze", "--method", "prim", "--size", "9x5", "--seed", 1, "-o", "maze.tmx")
        self.assertEqual(self.play(self.story('from "maze.tmx"'))[0]["position"][0], 0)

    def test_an_object_may_come_from_a_template(self):
        self.write(
            "cave.tmx",
            '<map width="2" height="2" tilewidth="16" tileheight="16">'
            '<layer width="2" height="2"><data encoding="csv">0,0,0,0</data></layer><objectgroup>'
            '<object template="entry.tx" x="16" y="0"/><object template="tree.tx"/></objectgroup></map>',
        )
        story = self.story('from "cave.tmx"')
        self.assert_refused(story, "this map has no entry", "it may be in a template, but cannot read")
        self.write("entry.tx", '<template><object name="entry" width="16" height="48"/></template>')
        self.assertEqual(self.play(story)[0]["position"], [1, 1])
        report = self.faden("check", story, status=1).stdout
        self.assertRegex(report, "an object of this map may be missed or misplaced: cannot read .*tree.tx")
        recording = self.faden("play", story, "--record", "entry.tx", "--force", status=2)
        self.assertIn("is an input", recording.stderr)

    def test_a_fault_in_the_map_file_names_both_files(self):
        self.write("map.txt", "<..\n.\n")
        self.assert_refused(self.story('from "map.txt"'), "story.faden:6:3: map.txt:2:")
        self.assert_refused(self.story('from "none.txt"'), "none.txt")


if __name__ == "__main__":
    unittest.main()
