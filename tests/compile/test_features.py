"""What lowers to hidden variables, as saves, the checker, the map and the book meet it."""

import json
import unittest

from compiling import HEAD, CompilerTest

MONK = HEAD + """var gold: 0..9 = 1
room hall
  north <-> yard
room yard
item cup
  carried
item monk
  in hall, person
  on give _ to self
    choice "Sell" if gold > 0
      in 2 turns
        | Paid.
      call blessing
      | So much for {noun1:the}.
passage blessing
  choice "Kneel"
    return
"""


class Features(CompilerTest):
    def resume(self, lines, edited, more):
        self.play(self.write("story.faden", MONK), [*lines, "save here"])
        return self.play(self.write("story.faden", edited), ["load here", *more])[1:]

    def test_a_save_goes_on_in_its_menu_call_and_timer_after_an_edit(self):
        more = 'item hat\nroom hall\n  on wait\n    choice "Sit"\n      call blessing\n'
        edited = MONK.replace("room hall\n", more)
        self.assertEqual(self.resume(["give cup to monk"], edited, [])[0]["choices"], ["Sell"])
        _, back, later = self.resume(["give cup to monk", "1"], edited, ["1", "north"])
        self.assertEqual(back["place"], "hall")
        self.assertIn("So much for the cup.", back["text"])
        self.assertIn("Paid.", later["text"])

    def test_an_edit_leaves_no_player_without_a_move(self):
        for old, new in [("gold > 0", "gold > 5"), ("in hall, person", "in yard, person"), ("Sell", "Part")]:
            with self.subTest(new):
                _, moved = self.resume(["give cup to monk"], MONK.replace(old, new), ["north"])
                self.assertEqual(moved["place"], "yard")
        gone = MONK.replace("      call blessing\n", "") + "on wait\n  call other\npassage other\n  return\n"
        self.assertEqual(self.resume(["give cup to monk", "1"], gone, ["1"])[1]["place"], "hall")

    def test_a_timer_and_a_round_can_be_allowed_to_run_out(self):
        story = HEAD + """room hall
  north <-> yard
  on wait
    once
      in 4 turns as fuse
        -> lost
room yard
  north <-> lane
room lane
  north -> won
item guard
  in yard
  patrols yard, hall
ending won win
ending lost lose
"""
        self.faden("check", self.write("story.faden", story), status=1)
        for name, source in [
            ("fuse", story),
            ("fuse", story + "item fuse\n  in hall\n"),
            ("fuse.timer", story + "var fuse = false\n"),
            ("hall.timer", story.replace(" as fuse", "")),
        ]:
            with self.subTest(name):
                path = self.write("story.faden", f"allow timing {name}, guard.patrol\n{source}")
                self.assertIn(f"given enough {name}", self.faden("check", path).stdout)

    def test_more_time_does_not_start_a_timer(self):
        story = HEAD + """allow timing fuse
room hall
item match
  carried, edible
  on use
    in 3 turns as fuse -> won
ending won win
"""
        self.assertIn("eat match", self.faden("check", self.write("story.faden", story), status=1).stdout)

    def test_any_follows_the_seed_and_leaves_the_dice_alone(self):
        source = HEAD + "var die: 0..99 = 0\nroom hall\n  on wait\n    set die = 1d99\n"
        source += "    | {any}a{or}b{or}c{end}\n"
        story = self.write("any.faden", source)
        plain = self.write("plain.faden", source.replace("{any}a{or}b{or}c{end}", "a"))
        games = [(story, 1), (story, 2), (plain, 1)]
        first, second, without = (self.play(game, ["wait"] * 30, seed)[1:] for game, seed in games)
        self.assertEqual({turn["text"] for turn in first}, {"a", "b", "c"})
        self.assertNotEqual([turn["text"] for turn in first], [turn["text"] for turn in second])
        self.assertEqual([turn["vars"] for turn in first], [turn["vars"] for turn in without])

    def test_the_checker_finds_the_way_through_a_menu_a_call_and_a_timer(self):
        story = self.write("won.faden", MONK.replace("| Paid.", "-> won") + "ending won win\n")
        lines = self.faden("solve", story).stdout.splitlines()
        self.assertEqual(self.play(story, lines)[-1]["outcome"], "win")
        self.assertEqual(json.loads(self.faden("check", story, "--json").stdout)["findings"], [])

    def book(self, block, status):
        source = HEAD + 'var mood: calm "at ease", wary = calm\npassage hall\n  choice "Go"\n' + block
        story = self.write("book.faden", source + "ending out win\npassage aside\n  return\nitem cup\n")
        return self.faden("export", story, "--book", "-o", "book.html", status=status).stderr

    def test_the_book_refuses_at_the_line(self):
        prose = ["| {any}a{end}", "| {first}a{end}"]
        for line in ['choice "A" -> out', "call aside", "in 2 turns -> out", *prose]:
            with self.subTest(line):
                self.assertRegex(self.book(f"    {line}\n", 2), r"book.faden:6:\d+: a printed book cannot")
        self.assertIn("a printed book cannot list items", self.book("    | {list item}\n", 2))

    def test_the_book_prints_labels_awards_and_fallbacks(self):
        self.book('    award 3\n    set mood = wary\n  choice "Stay" if mood = calm else "No." -> out\n'
                  '  choice "Sulk" otherwise -> out\n', 0)
        book = (self.folder / "book.html").read_text("utf-8")
        for words in ["at ease", "score", "Stay"]:
            self.assertIn(words, book)


if __name__ == "__main__":
    unittest.main()
