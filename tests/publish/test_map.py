"""faden map, read back from its .dot and .svg files."""

import random
import re
import shutil
import unittest
import xml.etree.ElementTree as ElementTree

from program import ROOT, ProgramTest

needs_graphviz = unittest.skipUnless(shutil.which("dot"), "Graphviz is not installed")
STEPS = {"north": (0, 1), "south": (0, -1), "east": (1, 0), "west": (-1, 0), "northeast": (1, 1)}


def words_of(markup):
    return re.findall(r">([^<>]+)</", markup)


class Map:
    """Places by their titles, and lines by the titles of their ends."""

    def __init__(self, dot):
        self.places, self.lines, titles = {}, {}, {}
        for node, rest in re.findall(r"(?m)^  (p\d+) \[(.*)", dot):
            titles[node] = words_of(rest)[0].removeprefix("▶ ")
            self.places[titles[node]] = rest
        for start, end, rest in re.findall(r"(?m)^  (\w+) -> (\w+) \[(.*)", dot):
            self.lines[titles.get(start, "*"), titles[end]] = rest

    def bearing(self, start, end):
        points = [map(int, re.search(r'pos="(.*?),(.*?)"', self.places[at]).groups()) for at in (start, end)]
        return tuple((b > a) - (b < a) for a, b in zip(*points))


class MapTest(ProgramTest):
    def draw(self, story, name="map.dot"):
        if "\n" in story:
            story = self.write("story.faden", story)
        self.faden("map", story, "-o", name)
        return (self.folder / name).read_bytes()

    def map(self, story):
        return Map(self.draw(story).decode())

    def test_rooms_lie_by_the_compass_with_items_and_one_way_exits(self):
        mini = self.map("mini")
        self.assertEqual(mini.bearing("Badezimmer", "Keller"), STEPS["east"])
        self.assertEqual(mini.bearing("Stube", "Küche"), STEPS["north"])
        self.assertEqual(mini.bearing("Keller", "Der Abgrund"), STEPS["north"])
        self.assertIn("Kochtopf", mini.places["Küche"])
        self.assertIn("dir=forward", mini.lines["Küche", "Im Freien"])
        self.assertEqual(sum("dir=none" in line for line in mini.lines.values()), 3)

    def test_every_exit_of_a_tangled_tree_keeps_its_direction(self):
        for seed in range(5):
            dice = random.Random(seed)
            exits, used = {0: []}, {0: set()}
            for room in range(1, 40):
                free = [(at, way) for at in exits for way, step in STEPS.items() if step not in used[at]]
                parent, way = dice.choice(free)
                exits[parent].append((way, room))
                used[parent].add(STEPS[way])
                exits[room], used[room] = [], {tuple(-part for part in STEPS[way])}
            story = 'story "T"\n  start r0\n' + "".join(
                f"room r{room}\n" + "".join(f"  {way} <-> r{to}\n" for way, to in ways)
                for room, ways in exits.items()
            )
            drawn = self.map(story)
            spots = {re.search('pos=".*?"', place)[0] for place in drawn.places.values()}
            self.assertEqual(len(spots), 40)
            for room, ways in exits.items():
                for way, to in ways:
                    self.assertEqual(drawn.bearing(f"r{room}", f"r{to}"), STEPS[way], seed)

    def test_a_loop_is_stretched_and_a_contradiction_is_labelled(self):
        drawn = self.map(
            'story "T"\n  start a\nroom a\n  east <-> b\n  south <-> d\nroom b\n  east <-> c\n'
            "room c\n  south <-> e\n  east -> a\nroom d\n  east <-> e\nroom e\n"
        )
        self.assertEqual(drawn.bearing("c", "e"), STEPS["south"])
        self.assertEqual(drawn.bearing("d", "e"), STEPS["east"])
        self.assertEqual(words_of(drawn.lines["c", "a"]), ["east"])

    def test_jumps_in_conditions_rules_and_variables_show(self):
        drawn = self.map("schatz-fixed")
        self.assertIn("dashed", drawn.lines["Keller", "Der Abgrund"])
        self.assertIn("dashed", drawn.lines["Keller", "Der Teufel"])
        self.assertIn("Krone", drawn.lines["Gewölbe", "Reich"])
        self.assertIn(("*", "Koniec drogi"), self.map("przeprawa").lines)
        drawn = self.map(
            'story "T"\n  start a\nvar next: place = b\npassage a\n  choice "Turn"\n    set next = c\n'
            '  choice "Go" -> next\nending b\nending c\nending d\n'
        )
        self.assertEqual(set(drawn.lines), {("a", "b"), ("a", "c")})

    def test_a_rule_with_two_nouns_names_both(self):
        drawn = self.map(
            'story "T"\n  start hall\nroom hall\nending out win\nitem coin\n  carried\n'
            "item slot\n  in hall, fixed, container\n  after put coin in self\n    -> out\n"
        )
        self.assertRegex(drawn.lines["hall", "out"], "put coin.*→.*slot")

    def test_doors_unreachable_places_and_fatal_moves_are_marked(self):
        drawn = self.map(
            'story "T"\n  start hall\nvar never_set = false\n'
            "room hall\n  east <-> vault through gate\n  down -> pit\n"
            "  up\n    if never_set\n      -> attic\n"
            "  on drop key\n    move key to nowhere\n"
            "room vault\n  east -> out\nroom pit\nroom attic\nending out win\n"
            'item gate "iron gate"\n  locked with key\nitem key "key"\n  carried\n'
        )
        self.assertIn("■ iron gate", "".join(drawn.lines.values()))
        self.assertIn("⚠", drawn.lines["hall", "pit"])
        self.assertIn("⚠ drop key", drawn.places["hall"])
        self.assertEqual([name for name, place in drawn.places.items() if "unreachable" in place], ["attic"])

    @needs_graphviz
    def test_text_stays_text(self):
        title = r'<b>"&lt;\N]'
        quoted = title.replace("\\", "\\\\").replace('"', '\\"')
        story = f'story "{quoted}"\n  start a\npassage a "{quoted}"\n  choice "{quoted}" -> b\nending b\n'
        picture = ElementTree.fromstring(self.draw(story, "map.svg"))
        texts = [text.text for text in picture.iter("{http://www.w3.org/2000/svg}text")]
        self.assertEqual(sum(text.endswith(title) for text in texts), 3, texts)

    @needs_graphviz
    def test_the_same_story_gives_the_same_bytes(self):
        for story, name in ("crypt", "map.png"), ("przeprawa", "map.svg"), ("cloak", "map.svg"):
            self.assertEqual(self.draw(story, name), self.draw(story, name))
        self.assertTrue(self.draw("mini", "map.png").startswith(b"\x89PNG"))

    def test_without_graphviz_it_says_what_to_install_and_keeps_the_old_file(self):
        old = self.write("map.svg", "old")
        self.env["PATH"] = str(self.folder)
        self.assertIn("install Graphviz", self.faden("map", "mini", "-o", old, status=2).stderr)
        self.assertEqual(old.read_text(), "old")
        self.assertIn(".svg, .png or .dot", self.faden("map", "mini", "-o", "map.gif", status=2).stderr)

    def test_japanese_wraps(self):
        title = "長い廊下の突き当たりにある、古い木の扉の前。"
        story = f'story "J"\n  start a\npassage a "{title}"\n  choice "次へ" -> b\nending b\n'
        (box,) = (words_of(rest) for name, rest in self.map(story).places.items() if "廊下" in name)
        self.assertEqual("".join(box).removeprefix("▶ "), title)
        self.assertLess(max(map(len, box)), 15)

    def test_each_language_has_every_phrase_with_its_values(self):
        def phrases(path):
            lines = re.findall(r"(?m)^(\w+) = (.*)", path.read_text())
            return {key: sorted(re.findall(r"\{\d\}", text)) for key, text in lines}

        for language in (ROOT / "languages").glob("*.txt"):
            folder = ROOT / "languages" / "publish"
            self.assertEqual(phrases(folder / language.name), phrases(folder / "en.txt"))


if __name__ == "__main__":
    unittest.main()
