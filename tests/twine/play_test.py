"""What Harlowe and SugarCube mean, as a player sees it."""

import unittest

from twine_support import TwineTest


class Links(TwineTest):
    def test_all_spellings(self):
        text = ":: Start\n[[Yard]] [[a|Yard]] [[b->Yard]] [[Yard<-c]] [[[Yard]]]\n:: Yard\nOut."
        for story in (self.harlowe, self.sugarcube):
            for number in range(1, 6):
                start, end = self.play(story(text), number)
                self.assertEqual(start["choices"], ["Yard", "a", "b", "c", "Yard"])
                self.assertEqual((end["place"], end["outcome"]), ("Yard", "end"))

    def test_the_formats_split_links_differently(self):
        text = ":: Start\n[[a->b->c]] [[x -> c ]]\n:: c\n:: b->c\n:: \\ c\\ \n"
        self.assertEqual([self.end_of(self.harlowe(text), n)["place"] for n in (1, 2)], ["c", " c "])
        self.assertEqual([self.end_of(self.sugarcube(text), n)["place"] for n in (1, 2)], ["b->c", "c"])

    def test_only_links_in_prose_keep_their_label(self):
        story = self.harlowe(":: Start\nOpen the [[door->A]].\n* [[Leave->A]]\n:: A\n")
        self.assertEqual(self.end_of(story)["text"].strip(), "Open the door.")

    def test_what_is_no_link(self):
        story = self.sugarcube(
            ':: Start\n<!-- [[x]] --> /* [[x]] */ /% [[x]] %/ """[[x]]""" [[site|https://example.org]]\n'
            '<a data-passage="A">tag</a> [img[p.png][A]]\n:: A\n'
        )
        self.assertEqual(self.end_of(story)["choices"], ["tag", "A"])
        self.assertEqual(self.end_of(self.harlowe(":: Start\n`[[x]]` [[A]]\n:: A\n"))["choices"], ["A"])

    def test_a_label_is_an_expression_or_plain_words(self):
        story = self.sugarcube(
            """:: Start\n<<set $n to "Al">>[[$n's hut|A]] [[you and $n|A]] [[$n|A]]\n:: A"""
        )
        self.assertEqual(self.end_of(story)["choices"], ["$n's hut", "you and $n", "Al"])

    def test_a_broken_link_stays_put(self):
        self.assertEqual(self.end_of(self.sugarcube(":: Start\n[[Gone]]"), 1)["place"], "Start")

    def test_text_stays_text(self):
        story = self.sugarcube(
            ':: Start\nA {gold} \\n "q" a*b*c # x \x1b[2J&lt;b&gt; [[say \\"{x}"|if]]\n:: if\n'
        )
        start, end = self.play(story, 1)
        self.assertEqual(start["text"].strip(), 'A {gold} \\n "q" a*b*c # x [2J<b> say \\"{x}"')
        self.assertEqual((start["choices"], end["place"]), (['say \\"{x}"'], "if"))

    def test_names_that_clash_in_faden(self):
        titles = ["Hall", "hall", "HALL!", "2d6", "true", "007", "7", "?", "gold"]
        links = "".join(f"[[{title}]]" for title in titles)
        story = self.harlowe(
            f":: Start\n(set: $gold to 1, $Gold to 2, $in to 3){links}\n:: " + "\n:: ".join(titles)
        )
        self.assertEqual([self.end_of(story, n + 1)["place"] for n in range(len(titles))], titles)


class Harlowe(TwineTest):
    def text(self, start, rest="", **options):
        return " ".join(self.end_of(self.harlowe(f":: Start\n{start}\n{rest}"), **options)["text"].split())

    def test_a_redirect_in_the_first_turn_starts_up_again(self):
        rest = ':: Init [startup]\n(set: $n to 1)\n:: A\nIt is $n. [[Start]]'
        story = self.harlowe(f':: Start\n(set: $n to it + 1)(redirect: "A")\n{rest}')
        texts = [view["text"].split(".")[0].strip() for view in self.play(story, 1)]
        self.assertEqual(texts, ["It is 1", "It is 2"])

    def test_it_is_not_followed_where_and_meets_or(self):
        story = self.harlowe(":: Start\n(if: $a is 1 or $n > 0 and it < 3)[[[Start]]]")
        self.assertIn("is not followed", self.faden("play", story).stderr)

    def test_set_works_from_left_to_right(self):
        self.assertEqual(self.text("(set: $a to 1, $b to 2)(set: $a to $b, $b to $a + it)$a $b"), "2 4")

    def test_conditions(self):
        for condition, holds in {
            "$n > 1 and < 5": True,
            "$n is 1 or 3": True,
            "$n is 3 or $n is 1 and $n is 2": False,
            "$unset is false": False,
            "$unset is 0": True,
            '$word is not "b"': True,
            '$word + "b" is "ab"': True,
            "$n % 2 is 1 and visits is 1": True,
        }.items():
            with self.subTest(condition):
                shown = self.text(f'(put: 3 into $n)(set: $word to "a")(if: {condition})[yes](else:)[no]')
                self.assertEqual(shown, "yes" if holds else "no")

    def test_else_at_a_distance(self):
        shown = self.text("(if: $a is 0)[one(set: $a to 1)] two (Else-If: $a is 1)[three](else:)[four]")
        self.assertEqual(shown, "one two")

    def test_a_link_is_decided_where_it_stands(self):
        story = self.harlowe(":: Start\n(if: $n is 0)[[[First->Start]]](set: $n to 1)[[End]]\n:: End\n")
        self.assertEqual([view["choices"] for view in self.play(story, 1)], [["First", "End"], ["End"]])

    def test_dice(self):
        shown = self.text('(set: $r to (random: 3, 8))$r (either: "a", "b", "c")', options=("--roll", 2))
        self.assertEqual(shown, "4 b")

    def test_startup_header_footer_and_display(self):
        story = self.harlowe(
            ":: Start\n(display: 'Part')\n:: Part\npart [[Start]]\n:: S [startup]\n"
            "(set: $n to 5)(set: $n to it * 2)\n"
            ":: H [header]\n(set: $n to it + 1)head $n&#32;\n:: F [footer]\n foot"
        )
        self.assertEqual([view["text"].split() for view in self.play(story, 1)],
                         [["head", count, "part", "Start", "foot"] for count in ("11", "12")])

    def test_a_link_with_a_hook_is_used_once(self):
        story = self.harlowe(':: Start\n(link: "Dig")[(set: $gold to it + 1)[[Go]]]\n:: Go\n$gold')
        views = self.play(story, 1, 1)
        self.assertEqual([view["choices"] for view in views], [["Dig"], ["Go"], []])
        self.assertEqual(views[-1]["text"].split()[-1], "1")

    def test_jumps_and_history(self):
        story = self.harlowe(
            ':: Start\n(if: (history:) contains "A")[(go-to: $next)](set: $next to "B")[[A]]\n'
            ':: A\n(link-goto: "Back", (history:)\'s last)\n:: B\n'
        )
        self.assertEqual([view["place"] for view in self.play(story, 1, 1)], ["Start", "A", "B"])

    def test_a_click_is_offered_with_its_words(self):
        story = self.harlowe(
            ':: Start\n(if: visits > 1)[a lamp](click: "lamp")[(goto: "A")][[Start]]\n:: A\n'
        )
        self.assertEqual([view["choices"] for view in self.play(story, 1)], [["Start"], ["lamp", "Start"]])

    def test_a_prompt_asks_for_text(self):
        story = self.harlowe(':: Start\n(set: $name to (prompt: "Who?", "Al"))[[A]]\n:: A\nHello, $name.')
        self.assertIn("Hello, Bea.", self.end_of(story, 1, "Bea", 1)["text"])

    def test_the_player_decides_what_is_not_followed(self):
        story = self.harlowe(':: Start\n(if: (weekday:) is "Monday")[[[A]]]\n:: A\n')
        self.assertEqual(self.end_of(story, 1, 1)["place"], "A")


class SugarCube(TwineTest):
    def test_conditions(self):
        for condition, holds in {
            "$unset": False,
            "$unset is false": False,
            "$unset is 0": False,
            "$unset + 1 gt 0 or $unset lte 0": False,
            "ndef $unset and def $n": True,
            '$n is "3"': False,
            '$n eq "3"': True,
            "$n is 3 or $n is 1 and $n is 2": True,
            '"a" + $n === "a3"': True,
            "Math.floor($n / 2) == 1": True,
            'visited() is 1 && !hasVisited("A") && passage() is "Start"': True,
        }.items():
            with self.subTest(condition):
                story = self.sugarcube(
                    f":: Start\n<<set $n = 1; $n += 2>><<if {condition}>>yes<<else>>no<<endif>>\n:: A"
                )
                self.assertEqual(self.end_of(story)["text"].strip(), "yes" if holds else "no")

    def test_links_with_effects(self):
        story = self.sugarcube(
            ':: Start\n[[a|A][$n to 1]] <<link "b" "A">><<set $n to 2>>unseen<</link>>\n'
            "<<button [[c|A]]>><<set $n to 3>><</button>>\n:: A\n<<= $n>>"
        )
        self.assertEqual([self.end_of(story, n)["text"].strip() for n in (1, 2, 3)], ["1", "2", "3"])

    def test_the_rest_runs_after_goto(self):
        story = self.sugarcube(':: Start\n<<goto "A">><<set $n to 7>>\n:: A\n$n')
        self.assertEqual(self.end_of(story)["text"].strip(), "7")

    def test_special_passages_and_widgets(self):
        story = self.sugarcube(
            ":: Start\n<<greet>> [[Start]]\n:: StoryInit\n<<set $n to 1>>\n:: PassageReady\n"
            "unseen<<set $n++>>\n"
            ':: StoryMenu\n[[Map]]\n:: Map\n<<return>>\n:: W [widget]\n<<widget "greet">>Day $n<</widget>>'
        )
        views = self.play(story, 2, 1)
        self.assertEqual(views[0]["choices"], ["Start", "Map"])
        self.assertEqual(
            [view["text"].strip() for view in (views[0], views[2])], ["Day 2 Start", "Day 4 Start"]
        )

    def test_a_number_that_is_unset_at_first(self):
        story = self.sugarcube(
            ":: Start\n<<if ndef $n>><<set $n to 0>><<elseif $n lt 2>><<set $n++>><</if>>$n\n[[Start]]"
        )
        self.assertEqual([view["text"].strip() for view in self.play(story, 1, 1, 1)], ["0", "1", "2", "2"])

    def test_a_counter_is_printed_past_its_tests(self):
        story = self.sugarcube(
            ":: Start\n<<= visited()>><<if visited() gt 1>>\n[[A]]<</if>>\n[[Start]]\n:: A"
        )
        self.assertEqual(self.end_of(story, 1, 2, 2, 2)["text"].strip(), "5")

    def test_a_password_can_be_typed(self):
        story = self.sugarcube(
            ':: Start\n<<textbox "$word" "" "Gate">>\n:: Gate\n'
            '<<switch $word>><<case "heron">>in<<default>>out<</switch>>'
        )
        self.assertEqual(
            [self.end_of(story, word)["text"].strip() for word in ("heron", "crane")], ["in", "out"]
        )

    def test_controls_fill_the_parts_of_a_variable(self):
        story = self.sugarcube(
            ':: Start\n<<set $hero to {name: "", side: "b"}>><<textbox "$hero.name" "Kim">>'
            '<<cycle "$hero.side" autoselect>><<option "a">><<option "b">><<option "c">><</cycle>> [[Gate]]\n'
            ":: Gate\n$hero.name $hero.side"
        )
        texts = [self.end_of(story, *lines)["text"].strip() for lines in ([3], [1, "Ada", 2, 3])]
        self.assertEqual(texts, ["Kim b", "Ada c"])

    def test_a_save_at_an_ending_that_sets_variables(self):
        story = self.sugarcube(":: Start\n[[A]]\n:: A\n<<set $n to random(1, 6)>>$n")
        views = self.play(story, 1, "save ./s.json", "restart", "load ./s.json")
        self.assertEqual((views[-1]["outcome"], views[-1]["vars"]), ("end", views[1]["vars"]))
        self.assertNotIn("Changed", views[-1]["text"])


class Pages(TwineTest):
    def offers(self, story, *lines):
        return [view["choices"] for view in self.play(story, *lines)]

    def test_a_hidden_hook_is_not_rerun(self):
        story = self.harlowe(
            ':: Start\n|h)[ [[A]] ] (link-repeat: "again")[(rerun: ?h)] (link: "show")[(show: ?h)]\n:: A'
        )
        self.assertEqual(["A" in offers for offers in self.offers(story, 1, 2)], [False, False, True])

    def test_a_later_arm_is_not_opened_by_an_earlier_one(self):
        story = self.sugarcube(
            ":: Start\n<<set $c to 1>><<switch $c>><<case 1>><<set $c to 2>>[[A]]<<case 2>>[[B]]<</switch>>"
        )
        self.assertEqual(self.offers(story), [["A"]])

    def test_a_link_that_is_replaced_is_gone(self):
        story = self.harlowe(':: Start\n|way>[ [[A]] ](link: "Burn")[(replace: ?way)[ [[B]] ]]\n:: A\n:: B')
        self.assertEqual(self.offers(story, 2), [["A", "Burn"], ["B"]])

    def test_a_hidden_hook_and_a_class_that_hides(self):
        story = self.harlowe(':: Start\n(link: "Look")[(show: ?way)]|way)[ [[A]] ]\n:: A')
        self.assertEqual(self.offers(story, 1), [["Look"], ["A"]])
        story = self.sugarcube(
            ':: Start\n<<link "Look">><<toggleclass "#way" "off">><</link>>'
            '<p id="way" class="off">[[A]]</p>\n:: A\n:: CSS [stylesheet]\n.off { display: none }'
        )
        self.assertEqual(self.offers(story, 1, 1), [["Look"], ["Look", "A"], ["Look"]])

    def test_what_is_put_into_a_hidden_hook_is_seen(self):
        story = self.harlowe(
            ':: Start\n(link: "Fill")[(replace: ?h)[ [[A]] ]](link: "Show")[(show: ?h)]|h)[ [[B]] ]\n:: A'
        )
        self.assertEqual([sorted(each) for each in self.offers(story, 1)], [["Fill", "Show"], ["A", "Show"]])

    def test_a_link_whose_body_fails_leads_nowhere(self):
        story = self.sugarcube(':: Start\n<<link "Go" "A">><<set $a to yes>><</link>>[[A]]\n:: A')
        self.assertEqual(self.end_of(story, 1)["place"], "Start")

    def test_each_jump_is_made_in_turn(self):
        story = self.sugarcube(
            ':: Start\n<<link "Go" "A">><<goto "B">><</link>>\n:: A\nUnseen.<<set $n to 1>>\n:: B\n$n'
        )
        self.assertEqual(self.end_of(story, 1)["text"].strip(), "1")

    def test_timers_come_in_their_order(self):
        story = self.sugarcube(":: Start\n<<timed 3s>>[[B]]<</timed>><<timed 1s>>[[A]]<</timed>>\n:: A\n:: B")
        offers = [sorted(each) for each in self.offers(story, 1, 1)]
        self.assertEqual(offers, [["Wait"], ["A", "Wait"], ["A", "B"]])

    def test_links_in_a_loop_keep_what_they_capture(self):
        story = self.sugarcube(
            ':: Start\n<<for _each range ["a", "b"]>><<capture _each>><<link _each "A">><<set $got to _each>>'
            "<</link>><</capture>><</for>>\n:: A\n$got"
        )
        self.assertEqual([self.end_of(story, n)["text"].strip() for n in (1, 2)], ["a", "b"])

    def test_autoselect_keeps_only_a_value_that_is_listed(self):
        for first, kept in ("b", "b"), ("c", "a"):
            box = '<<listbox "$v" autoselect>><<option "a">><<option "b">><</listbox>>'
            story = self.sugarcube(f':: Start\n<<set $v to "{first}">>{box}[[A]]\n:: A\n$v')
            self.assertEqual(self.end_of(story, 3)["text"].strip(), kept)

    def test_a_bar_in_quotes_parts_nothing(self):
        self.assertEqual(self.offers(self.sugarcube(':: Start\n[["a|b"|A]]\n:: A')), [["a|b"]])

    def test_going_back_with_and_without_a_history(self):
        story = self.sugarcube(":: Start\n<<set $n to 1>>[[Bag]]\n:: Bag\n<<set $n++>>$n [[Bag]] <<back>>")
        view = self.end_of(story, 1, 1, 2)
        self.assertEqual((view["place"], view["vars"]["n"]), ("Start", 1))
        self.assertEqual(self.end_of(story, 1, 1, 2, "undo")["text"].split()[-3], "3")
        self.assertEqual(self.end_of(story, 1, "save ./s.json", "load ./s.json", 2)["place"], "Start")


if __name__ == "__main__":
    unittest.main()
