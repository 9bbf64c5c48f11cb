"""faden map, read back from its .dot and .svg files."""

import json
import os
import random
import re
import shutil
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree

from program import ROOT, ProgramTest

needs_graphviz = unittest.skipUnless(shutil.which("dot"), "Graphviz is not installed")
STEPS = {"north": (0, 1), "south": (0, -1), "east": (1, 0), "west": (-1, 0), "northeast": (1, 1)}


def words_of(markup):
    return re.findall(r">([^<>]+)</", markup)


def crossings(dot):
    """The boxes and labels that a line runs through, as Graphviz draws them."""
    drawn = json.loads(subprocess.run(["dot", "-Tjson0"], input=dot, capture_output=True, check=True).stdout)
    boxes = {
        node["_gvid"]: (*map(float, node["pos"].split(",")), 36 * float(node["width"]),
                        36 * float(node["height"]), words_of(node["label"]))
        for node in drawn["objects"]
    }
    found = []
    for edge in drawn.get("edges", []):
        knots = [complex(*map(float, knot.split(","))) for knot in edge["pos"].split() if knot[0] not in "se"]
        points = [(1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t ** 3 * d
                  for a, b, c, d in zip(knots[::3], knots[1::3], knots[2::3], knots[3::3])
                  for t in (step / 20 for step in range(21))]
        across, down = [point.real for point in points], [point.imag for point in points]
        left, right, low, high = min(across), max(across), min(down), max(down)
        for node, (x, y, width, height, words) in boxes.items():
            is_near = left - width < x < right + width and low - height < y < high + height
            if is_near and words and node not in (edge["tail"], edge["head"]) and any(
                    abs(point.real - x) < width and abs(point.imag - y) < height for point in points):
                found.append(words)
    return found


class Map:
    """Places by their titles, and lines, with their tags, by the titles of their ends."""

    def __init__(self, dot):
        self.text, self.places, self.lines, titles = dot, {}, {}, {}
        nodes = dict(re.findall(r"(?m)^  ([pt]\d+) \[(.*)", dot))
        for node in (node for node in nodes if node[0] == "p"):
            titles[node] = words_of(nodes[node])[0].removeprefix("▶ ")
            self.places[titles[node]] = nodes[node]
        edges = re.findall(r"(?m)^  (\w+) -> (\w+) \[(.*)", dot)
        starts = {tag: titles[start] for start, tag, _ in edges if tag not in titles}
        for start, end, rest in edges:
            if end in titles:
                ends = titles.get(start) or starts.get(start, "*"), titles[end]
                self.lines[ends] = self.lines.get(ends, "") + rest + ("" if start in titles else nodes[start])

    def marked(self, mark):
        return {name for name, place in self.places.items() if mark in " ".join(words_of(place))}

    def bearing(self, start, end):
        points = [map(int, re.search(r'pos="(.*?),(.*?)"', self.places[at]).groups()) for at in (start, end)]
        return tuple((b > a) - (b < a) for a, b in zip(*points))


class MapTest(ProgramTest):
    def draw(self, story, name="map.dot", *options):
        if "\n" in story:
            story = self.write("story.faden", story)
        self.faden("map", story, "-o", name, *options)
        return (self.folder / name).read_bytes()

    def map(self, story, *options):
        return Map(self.draw(story, "map.dot", *options).decode())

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

    def test_a_return_leads_only_to_the_callers_of_its_scene(self):
        drawn = self.map(
            'story "T"\n  start a\npassage a\n  choice "Go"\n    call fight\n    -> b\n'
            'passage b\n  choice "Go"\n    call shop\n'
            'passage fight\n  choice "Go" -> loot\npassage loot\n  choice "Go"\n    return\n'
            'passage shop\n  choice "Go"\n    return\n'
        )
        self.assertEqual(
            set(map(frozenset, drawn.lines)),
            {frozenset(pair.split()) for pair in ["a fight", "fight loot", "loot a", "a b", "b shop"]},
        )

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
        self.assertEqual(drawn.marked("unreachable"), {"attic"})

    def test_a_way_begins_only_where_its_conditions_can_hold(self):
        head = (
            'story "T"\n  start a\nvar luck = false\nverb board "board _"\nending x\nending y\n'
            "room a\n  east <-> b\nroom b\n  east <-> c\nroom c\nitem ship\n  in a, in b, in c, scenery\n"
        )
        for rule, ways in {
            "  on use\n    if player in a\n      -> x\n    else\n      -> y": "ax by cy",
            "  on use\n    if player in a\n      -> x\n    -> y": "ax by cy",
            "  on use\n    if player in a or player in b\n      | No.\n    elif luck\n      -> y": "cy?",
            "  on use\n    if player in a and luck\n      -> x\n    else\n      -> y": "ax? ay? by cy",
            "  on use if not player in b -> x": "ax cx",
            "on wait if player in a or player in c -> x": "ax cx",
            "on wait if sees ship and not player in c -> x": "ax? bx?",
            "before wait if player in a\n  | No.\non wait if player in a or player in b -> x": "bx",
            "after go if player in c -> x": "cx?",
            "every turn if player in b and not player in b -> x": "",
        }.items():
            lines = self.map(f"{head}{rule}\n", "--time", 0).lines
            found = [start + end + "?" * ("dashed" in line)
                     for (start, end), line in lines.items() if end in "xy"]
            self.assertEqual(" ".join(sorted(found)), ways, rule)

    def test_an_exit_that_a_rule_can_stop_is_dashed_and_one_that_it_always_stops_is_left_out(self):
        drawn = self.map(
            'story "T"\n  start a\nvar barred = true\nroom a\n  north -> b\n  east -> c\n  south -> d\n'
            "  on go north if barred\n    | No.\n  on go east\n    | Never.\nroom b\nroom c\nroom d\n"
        )
        self.assertEqual({ends: "dashed" in line for ends, line in drawn.lines.items()},
                         {("a", "b"): True, ("a", "d"): False})

    def test_the_ship_of_thread_makes_landfall_only_from_the_sea(self):
        drawn = self.map("thread", "--time", 0)
        self.assertEqual([start for start, end in drawn.lines if end == "landfall"], ["Off Sounion"])
        self.assertEqual(drawn.marked("landfall"), {"landfall"})

    def test_a_twine_story_with_a_gap_keeps_its_marks(self):
        story = self.write(
            "story.twee",
            ":: Start\n[[Won]] [[Pit]] [[Lab]] [[Cellar]]\n:: Pit\n[[Pit]]\n:: Lab\n<<brew>> [[Start]]\n"
            ":: Won\nWon.\n:: Attic\n[[Roof]] [[Cellar]]\n:: Roof\nAir.\n",
        )
        drawn = self.map(story.name, "--win", "Won")
        self.assertEqual(drawn.marked("no link leads here"), {"Attic", "Roof"})
        self.assertEqual(drawn.marked("unreachable"), set())
        self.assertEqual(drawn.marked("not translated"), {"Lab"})
        self.assertEqual(drawn.marked("broken link"), {"Cellar"})
        self.assertEqual({start for start, end in drawn.lines if end == "Cellar"}, {"Start", "Attic"})
        self.assertEqual([ends for ends, line in drawn.lines.items() if "⚠" in line], [("Start", "Pit")])

    def test_a_dead_end_is_marked_on_the_way_that_was_taken_or_else_in_its_place(self):
        head = 'story "T"\n  start a\nending won win\npassage pit\n  choice "Stay" -> pit\n'
        drawn = self.map(head + 'passage a\n  choice "Leap"\n    if 1d6 = 1\n      -> pit\n    -> won\n')
        self.assertEqual([ends for ends, line in drawn.lines.items() if "⚠" in line], [("a", "pit")])
        drawn = self.map(
            head + 'var cursed = false\nvar hero: text = "A"\npassage a\n'
            '  choice "Win" if not cursed -> won\n  choice "Sign" asks hero\n    set cursed = true\n'
        )
        self.assertEqual(drawn.marked("⚠ Sign"), {"a"})
        drawn = self.map(
            head + "var hour: 0..3 = 0\nroom a\n  north\n    if hour < 3\n      -> won\n"
            "every turn\n  set hour += 1\n"
        )
        self.assertEqual(drawn.marked("⚠ one turn too many"), {"a"})

    def test_time_bounds_the_search_and_the_map_says_if_it_ran_out(self):
        self.assertIn("Not all is decided", self.map("thread", "--time", 0).text)
        self.assertNotIn("Not all is decided", self.map("lighthouse", "--time", 100).text)

    @unittest.skipUnless(os.environ.get("FADEN_LARGE"), "a long search; FADEN_LARGE=1 runs it")
    def test_the_dead_end_of_the_readme_is_marked(self):
        thread = (ROOT / "stories" / "thread.faden").read_text()
        story, cuts = re.subn(r"  on drop if player in crypt.*\n.*\n", "", thread)
        self.assertEqual(cuts, 1)
        self.assertIn("Pillar Crypt", self.map(story, "--time", 900).marked("⚠ drop"))

    def test_a_scott_adams_game_shows_its_moves_but_no_return_to_a_remembered_room(self):
        def game(*actions):
            nouns = "ANY NOR SOU EAS WES UP DOW".split() + [""] * 12
            return self.map(self.write("hut.dat", "\n".join([
                f"0 0 {len(actions) - 1} 18 4 1 1 0 3 -1 0 1", *actions,
                *(f'"{verb}" "{noun}"' for verb, noun in zip(["AUT", "GO", "DIG", "RUB"] + [""] * 15, nouns)),
                '0 0 0 0 0 0 "*store" 2 0 0 0 0 0 "*hut" 0 1 0 0 0 0 "*cave" 0 0 0 0 0 0 "*pit"',
                '0 0 0 0 0 0 "*moon" "" "Rod/ROD/" 1', *['""'] * len(actions), "1 1 0\n",
            ])).name)

        dig_in_the_cave_unless_laden, rub_to_swap_rooms = "300 44 6 60 0 0 8100 0", "450 0 0 0 0 0 12000 0"
        drawn = game(dig_in_the_cave_unless_laden)
        self.assertEqual({ends for ends in drawn.lines if ends[0] != "*"}, {("hut", "cave"), ("cave", "pit")})
        self.assertIn("dashed", drawn.lines["cave", "pit"])
        self.assertEqual(drawn.marked("unreachable"), {"moon", "The game is now"})
        self.assertIn("can be dark", drawn.places["hut"])
        self.assertEqual(set(game(dig_in_the_cave_unless_laden, rub_to_swap_rooms).lines), set(drawn.lines))

    @needs_graphviz
    def test_no_line_runs_through_a_box_or_a_label(self):
        # With so many rooms the lines are straight. A way up in the first row would cross a room.
        rooms = [f"room r{at}\n" + f"  east <-> r{at + 1}\n" * (at % 21 < 20)
                 + f"  south <-> r{at + 21}\n" * (at < 399) + f"  up -> r{at + 2}\n" * (at < 19)
                 for at in range(420)]
        for story in "thread", "przeprawa", "schatz-fixed", 'story "T"\n  start r0\n' + "".join(rooms):
            dot = self.draw(story, "map.dot", "--time", 0)
            self.assertEqual(crossings(dot), [], story[:20])
            self.assertNotRegex(dot.decode(), r"(?m)^  (\w+) -> (?!\1 ).* label=")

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
