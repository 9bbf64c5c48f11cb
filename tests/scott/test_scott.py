"""Plays a small Scott Adams game that is written here."""

import json
import unittest

from program import ProgramTest

VERBS = ["AUT", "GO", "SAY", "SCO", "SNA", "HUM"] + [""] * 4 + ["GET", "*TAK"] + [""] * 6 + ["DRO"]
NOUNS = ["ANY", "NOR", "SOU", "EAS", "WES", "UP", "DOW", "GEM", "ROD"] + [""] * 10


def action(verb, noun, commands, parameters=()):
    conditions = ([20 * value for value in parameters] + [0] * 5)[:5]
    first, second, third, fourth = (commands + [0] * 4)[:4]
    return " ".join(map(str, [150 * verb + noun, *conditions, 150 * first + second, 150 * third + fourth]))


ACTIONS = [action(2, 0, [84]), action(3, 0, [65]), action(4, 0, [52, 58], [0, 1]), action(5, 0, [2]),
           action(0, 5, [1])]


def game(actions=ACTIONS, way_north=2):
    return "\n".join([
        f"0 1 {len(actions) - 1} 18 2 1 1 1 3 -1 2 1", *actions,
        *(f'"{verb}" "{noun}"' for verb, noun in zip(VERBS, NOUNS)),
        '0 0 0 0 0 0 ""', f'{way_north} 0 0 0 0 0 "hut"', '0 1 0 0 0 0 "*A `deep` cave"',
        '"" "A bat flits by." "The walls\nhum too."', '"*Gem*/GEM/" 2 "Rod/ROD/" 1',
        *['""'] * len(actions), "1 1 0\n"])


class SmallGame(ProgramTest):
    def play(self, *lines, options=("--roll", 96), text=game()):
        output = self.faden("play", self.write("hut.dat", text), "--json", *options, lines=lines).stdout
        return [json.loads(line) for line in output.splitlines()]

    def refusal(self, text, *options):
        return self.faden("play", self.write("hut.dat", text), *options, status=2).stderr

    def test_treasure_wins_once_it_is_scored(self):
        turns = self.play("n", "TAKE gemstone", "go south", "drop gem", "score")
        self.assertEqual((turns[1]["place"], turns[1]["items"]), ("room2", ["item0"]))
        self.assertIn('A "deep" cave', turns[1]["text"])
        self.assertEqual([turn["outcome"] for turn in turns[-2:]], [None, "win"])

    def test_a_message_can_win(self):
        self.assertEqual(self.play("hum", options=("--win", "walls HUM"))[-1]["outcome"], "win")
        self.assertIn('no message contains "nope"', self.refusal(game(), "--win", "nope"))

    def test_the_noun_is_echoed_as_typed(self):
        self.assertEqual(self.play("say Plugh")[-1]["text"], "Plugh")

    def test_an_unknown_verb_is_not_understood(self):
        self.assertEqual([turn["understood"] for turn in self.play("dance", "hum plugh")[1:]], [False, True])

    def test_a_refused_get_shifts_the_parameters(self):
        self.assertEqual(self.play("snatch")[-1]["vars"]["flag1"], True)
        flags = self.play("get rod", "snatch")[-1]["vars"]
        self.assertEqual((flags["flag0"], flags["flag1"]), (True, False))

    def test_a_chance_rounds_up_to_a_multiple_of_four(self):
        bats = ["bat" in self.play(options=("--roll", roll))[0]["text"] for roll in (0, 4, 8)]
        self.assertEqual(bats, [True, True, False])

    def test_undo_and_saves(self):
        turns = self.play("get rod", "save one", "n", "undo", "drop all", "load one")
        self.assertEqual([(turn["place"], turn["inventory"]) for turn in turns[-3:]],
                         [("room1", ["item1"]), ("room1", []), ("room1", ["item1"])])

    def test_an_item_may_lie_in_a_room_past_the_last(self):
        in_play, at_start, in_room = (20 * value + test for value, test in ((1, 13), (1, 17), (9, 4)))
        actions = [f"750 {in_room} 0 0 0 0 150 0", f"750 {in_play} {at_start} 0 0 0 300 0",
                   action(4, 0, [52], [1]), action(2, 0, [62], [1, 9])]
        text = game(actions).replace('"Rod/ROD/" 1', '"Rod/ROD/" 50')
        start, hum, snatch, say = self.play("hum", "snatch", "say", text=text)
        self.assertEqual(start["items"], [])
        self.assertIn("hum too", hum["text"])
        self.assertEqual((snatch["inventory"], say["inventory"], say["items"]), (["item1"], [], []))

    def test_a_file_from_windows_reads_the_same(self):
        self.assertEqual(self.play("hum", text="\ufeff" + game().replace("\n", "\r\n")), self.play("hum"))

    def test_the_walkthrough_replays_with_any_dice(self):
        lines = self.faden("solve", self.write("hut.dat", game())).stdout.splitlines()
        self.assertEqual(self.play(*lines, options=())[-1]["outcome"], "win")

    def test_bad_files_are_refused_with_the_cause(self):
        for cut in (0, 9, 40, 300, len(game()) - 12):
            self.assertIn("truncated", self.refusal(game()[:cut]))
        self.assertIn("is 7, which is out of range", self.refusal(game(way_north=7)))
        for commands, cause in (([53], "item 9"), ([54], "room 9"), ([30], "message 30")):
            self.assertIn(f"hut.dat:2:1: action 0 names {cause}, which is out of range",
                          self.refusal(game([action(2, 0, commands, [9])])))
        self.assertIn("too few parameters", self.refusal(game([action(2, 0, [62, 62, 62])])))


if __name__ == "__main__":
    unittest.main()
