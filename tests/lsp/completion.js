import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor, HEAD } from "./editor.js";

const STORY = `${HEAD}room hall
room Küche
var gold: 0..9 = 0
var mood: calm, angry = calm
var next: place = hall
item rat
  var hp = true
item lamp
  var fuel = true
verb kick "kick _"
topic weather
routine hurt
  | Ouch.
`;

async function completing(t) {
  const editor = await Editor.start(t);
  const items = async (end) => {
    await editor.type("story.faden", STORY + end.replace("‸", ""));
    return editor.ask("completion", "story.faden", STORY + end);
  };
  return { editor, items, words: async (end) => (await items(end)).map(({ label }) => label) };
}

test("completion offers just what can stand at the cursor", async (t) => {
  const { words } = await completing(t);
  for (const [end, expected] of Object.entries({
    "room a\n  north -> ‸": "Küche a hall next",
    "room a\n  north <-> K‸": "Küche a hall",
    "room a\n  north -> hall ‸": "through",
    "room a\n  north -> hall through ‸": "lamp rat",
    "item a like ‸": "a lamp rat",
    "on wait\n  do ‸": "hurt",
    "always mood = ‸": "mood angry calm",
    "always rat.‸": "hp",
    "on take if noun1.‸": "fuel hp",
    "always lamp is ‸": "lit locked not open worn",
    "always has ‸": "lamp rat noun1 noun2 self",
    "topic a\n  ‸": "forms gender words",
    "room a\n  | The ‸": "",
    "room a\n  | {gold} and ‸": "",
    'room a "The ‸"': "",
    "# -> ‸": "",
    "room ‸": "",
  })) {
    assert.equal((await words(end)).join(" "), expected, end);
  }
});

test("completion knows what each kind of line and value can begin with", async (t) => {
  const { words } = await completing(t);
  for (const [end, wanted, unwanted] of [
    ["ro‸", "room item whenever", "set north"],
    ["room a\n  ‸", "north dark on choice picture if", "set row answer fixed"],
    ["passage a\n  ‸", "set choice answer", "north dark on"],
    ["map a\n  ‸", "row tile on", "north"],
    ["item a\n  ‸", "fixed words var on if", "set north"],
    ["on wait\n  if dark\n    | No.\n  ‸", "else elif set", "room"],
    ["room a\n  on ‸", "kick take enter any", "lamp"],
    ["on kick ‸", "rat weather if", "gold hall"],
    ["on wait\n  let roll = 1d6\n  set gold = ‸", "roll gold min", "hurt kick"],
    ["on wait\n  set ‸", "gold lamp", "hall"],
    ["on wait\n  move lamp to ‸", "hall rat player", "gold"],
    ["always dark ‸", "and or", "gold"],
    ["room a\n  | 😀 {‸", "gold lamp", "hurt"],
    ["room a\n  | {if has ‸}it{end}", "lamp", "gold"],
    ["messages\n  ‸", "taken", "gold"],
  ]) {
    const found = await words(end);
    assert.deepEqual(
      `${wanted} ${unwanted}`.split(" ").filter((word) => found.includes(word)),
      wanted.split(" "),
      end,
    );
  }
});

test("an offer replaces the whole word at the cursor", async (t) => {
  const { editor, items } = await completing(t);
  const [first] = await items('room a\n  choice "😀" -> Ku\u0308‸ch # there');
  assert.deepEqual([first.textEdit.newText, first.detail], ["Küche", "place"]);
  assert.equal(editor.show("story.faden", first.textEdit.range), 'choice "😀" -> «Ku\u0308ch» # there');
});
