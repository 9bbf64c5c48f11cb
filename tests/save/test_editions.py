"""Saves among namesakes, and after edits. faden 0.1.0 wrote released/saves from the stories there."""

import json
import shutil
import unittest
from pathlib import Path

from program import ProgramTest

RELEASED = Path(__file__).parent / "released"
MILL, SHOP, HUT = ((RELEASED / name).read_text("utf-8") for name in ("mill.twee", "shop.faden", "hut.dat"))
# Other stories with the same ids, and the same names for their places.
OTHER_MILL = ":: Start\nYou wake in a cell. [[Mill]]\n:: Mill\nA treadmill creaks. [[Loft]]\n:: Loft\nFree."
OTHER_HUT = HUT.replace('"hut"', '"tent"').replace("`deep` cave", "wide beach")
UNSURE = "may be wrong about: "


def edited(text, *changes):
    for old, new in zip(changes[::2], changes[1::2]):
        assert old in text, old
        text = text.replace(old, new)
    return text


class SavesTest(ProgramTest):
    def play(self, name, text, *lines):
        """The last view."""
        done = self.faden("play", self.write(name, text), "--json", "--roll", 96, lines=lines)
        return json.loads(done.stdout.splitlines()[-1])

    def install_released_saves(self):
        shutil.copytree(RELEASED / "saves", self.folder / ".local/share/faden/saves")


class Namesakes(SavesTest):
    PAIRS = [
        ("tale.twee", MILL, OTHER_MILL, "1", "Mill"),
        ("titled.twee", MILL + ":: StoryTitle\nT", OTHER_MILL + "\n:: StoryTitle\nT", "1", "Mill"),
        ("hut.dat", HUT, OTHER_HUT, "n", "room2"),
    ]

    def test_each_has_its_own_saves(self):
        for name, one, other, move, place in self.PAIRS:
            with self.subTest(name):
                self.play("a/" + name, one, move, "save x", "save ./a.json")
                self.assertIn("no save", self.play("b/" + name, other, "load x")["text"])
                self.assertIn("another story", self.play("b/" + name, other, "load ./a.json")["text"])
                self.play("b/" + name, other, "save x")
                self.assertEqual(self.play("a/" + name, one, "load x")["place"], place)

    def test_saves_outlast_a_move(self):
        for name, one, _, move, place in self.PAIRS:
            with self.subTest(name):
                self.play("a/" + name, one, move, "save x")
                self.assertIn("Your saves: x.", self.play("b/" + name, one, "load")["text"])
                self.assertEqual(self.play("b/" + name, one, "load x")["place"], place)

    def test_saves_outlast_an_edit(self):
        self.play("tale.twee", MILL, "1", "save x", "save ./x.json")
        new = edited(MILL, "miles", "leagues")
        view = self.play("tale.twee", new, "load x")
        self.assertEqual(view["text"], 'Loaded "x".\n\nFlour dust hangs in the air.')
        view = self.play("moved/tale.twee", new, "load ./x.json")
        self.assertEqual(view["place"], "Mill")
        self.assertIn("another edition", view["text"])

    def test_an_edited_scott_adams_game_may_have_other_numbers(self):
        self.play("hut.dat", HUT, "n", "save x")
        view = self.play("hut.dat", edited(HUT, "A bat", "An owl"), "load x")
        self.assertEqual(view["place"], "room2")
        self.assertIn("another edition", view["text"])


class Released(SavesTest):
    def setUp(self):
        super().setUp()
        self.install_released_saves()

    def test_they_are_found_and_open_whole(self):
        for name, text, field, value in [
            ("mill.twee", MILL, "choices", ["Pull the rope", "Climb"]),
            ("shop.faden", SHOP, "choices", ["Ask the way"]),
            ("hut.dat", HUT, "inventory", ["item1"]),
        ]:
            with self.subTest(name):
                self.assertIn("Your saves: old.", self.play(name, text, "load")["text"])
                view = self.play(name, text, "load old")
                self.assertEqual(view[field], value)
                self.assertNotRegex(view["text"], "edit|story")

    def test_one_from_another_translation_gets_the_links_of_its_passage(self):
        story = ':: Start\n(if: true)[(if: $n is 0)[|h>[a door](click: ?h)[ [[A]] ]]]\n:: A\n'
        self.play("door.twee", story, "save ./x.json")
        save = json.loads((self.folder / "x.json").read_text())
        save["variables"] = {"n": 0, "offer_1": False, "offer_2": True, "offer_9": False}
        del save["offers"], save["offer_flags"]
        self.write("x.json", json.dumps(save))
        view = self.play("door.twee", story, "load ./x.json")
        self.assertEqual(view["choices"], ["a door"])
        self.assertNotIn("offer_9", view["text"])

    def test_a_namesake_neither_takes_nor_replaces_one(self):
        other = ":: Start\n[[Cell]]\n:: Cell\nDark."
        self.assertIn("no save", self.play("other.twee", other, "load old")["text"])
        self.play("other.twee", other, "save old")
        self.assertEqual(self.play("mill.twee", MILL, "load old")["place"], "Mill")
        self.assertIn("same name", self.play("like.twee", OTHER_MILL, "load old")["text"])

    def test_after_an_edit_they_say_what_is_unsure(self):
        new = edited(MILL, '(link: "Open', '(link: "Sweep")[Done.]\n(link: "Open')
        view = self.play("mill.twee", new, "load old")
        self.assertIn("Sweep", view["choices"])
        self.assertIn(UNSURE + "Mill.", view["text"])
        new = edited(SHOP, '"Ask for work"', '"Beg" once\n    | No.\n  choice "Seek work"',
                     '"broom"\n  in shop', '"broom"\n  in yard')
        view = self.play("shop.faden", new, "load old")
        self.assertIn("Beg", view["choices"])
        self.assertIn(UNSURE + "broom, shop.", view["text"])


class Edits(SavesTest):
    def shop_after(self, lines, *changes):
        self.play("shop.faden", SHOP, *lines, "save x")
        return self.play("shop.faden", edited(SHOP, *changes), "load x")

    def mill_after(self, *changes):
        self.play("mill.twee", MILL, "1", "1", "save x")
        return self.play("mill.twee", edited(MILL, *changes), "load x")

    def test_a_reworded_once_is_known_by_what_it_does(self):
        view = self.shop_after(["1"], '"Ask for work"', '"Beg" once\n    | No.\n  choice "Seek work"')
        self.assertEqual(view["choices"], ["Beg", "Ask the way"])
        self.assertIn(UNSURE + "shop.", view["text"])

    def test_a_once_that_may_be_either_of_two_is_neither(self):
        view = self.shop_after(
            ["1"], '"Ask for work"', '"Beg" once\n    | No.\n  choice "Seek work"', "+= 2", "+= 1")
        self.assertEqual(view["choices"], ["Beg", "Seek work", "Ask the way"])
        self.assertIn(UNSURE + "shop.", view["text"])

    def test_a_new_once_with_the_same_label_is_told_apart(self):
        self.shop_after(["1"], '"Ask for work"', '"Ask for work" once\n    | No.\n  choice "Ask for work"')
        view = self.play("shop.faden", (self.folder / "shop.faden").read_text(), "load x", "1")
        self.assertEqual((view["text"], view["vars"]["gold"]), ("No.", 5))

    def test_a_twine_link_is_known_by_its_label(self):
        view = self.mill_after('(link: "Open', '(link: "Sweep")[Done.]\n(link: "Open')
        self.assertEqual(view["choices"], ["Sweep", "Pull the rope", "Climb"])
        self.assertNotIn(UNSURE, view["text"])
        view = self.mill_after('(link: "Open the sack")[A mouse runs out.]\n', "")
        self.assertEqual(view["choices"], ["Pull the rope", "Climb"])
        self.assertNotIn("offer", view["text"])

    def test_a_reworded_twine_link_is_known_by_its_neighbours(self):
        view = self.mill_after("Open the sack", "Untie the sack")
        self.assertEqual(view["choices"], ["Pull the rope", "Climb"])
        self.assertIn(UNSURE + "Mill.", view["text"])

    def test_only_an_untouched_item_follows_the_story(self):
        view = self.shop_after(["take pail"], "  in shop", "  in yard")
        self.assertEqual((view["items"], view["inventory"]), ([], ["pail"]))
        self.assertIn("adjusted: broom.", view["text"])
        view = self.shop_after(["take pail", "n", "drop pail"], '"pail"\n  in shop', '"pail"\n  carried')
        self.assertEqual(view["items"], ["pail"])
        self.assertNotIn("pail.", view["text"])

    def test_a_variable_with_a_new_first_value_keeps_its_own(self):
        view = self.shop_after([], "= 3", "= 7")
        self.assertEqual(view["vars"]["gold"], 3)
        self.assertIn(UNSURE + "gold.", view["text"])
        self.assertNotIn(UNSURE, self.shop_after(["1"], "= 3", "= 7")["text"])


if __name__ == "__main__":
    unittest.main()
