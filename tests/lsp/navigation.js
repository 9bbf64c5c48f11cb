import assert from "node:assert/strict";
import { test } from "node:test";
import { HEAD, editing } from "./editor.js";

const STORY = `${HEAD}include "parts/barn.faden"
var mood: calm, angry = calm
var sea: calm, rough = rough
verb ask "ask _ about *"
topic weather
routine hurt
  | 😀 It costs {damage}.
room hall "The Hall"
  | The hall is {if mood = calm}calm{end}.
  north -> BARN
  on ask rat about weather # or not
    let damage = 1d4
    do hurt
  choice "Wait"
    set rat.hp -= 1
`;
const BARN = "room barn\n  south -> hall\nitem rat\n  var hp: 0..5 = 2\nitem cat\n  var hp: 0..9 = 9\n";
const files = { "parts/barn.faden": BARN };

test("a hover shows the declaration", async (t) => {
  const editor = await editing(t, STORY, files);
  const { contents } = await editor.ask("hover", "story.faden", "set ‸rat.hp");
  assert.equal(contents.value, "item rat\n  var hp: 0..5 = 2\n\nparts/barn.faden:3");
  assert.equal(await editor.ask("hover", "story.faden", "The ha‸ll is"), null);
});

test("each kind of name leads to its declaration", async (t) => {
  const editor = await editing(t, STORY, files);
  for (const [place, expected] of Object.entries({
    "start ‸hall": ['room «hall» "The Hall"'],
    "-> BARN‸": ["parts/barn.faden: room «barn»"],
    "{if mo‸od": ["var «mood»: calm, angry = calm"],
    "= ca‸lm}": ["var mood: «calm», angry = calm"],
    "on ‸ask": ['verb «ask» "ask _ about *"'],
    "about ‸weather": ["topic «weather»"],
    "do ‸hurt": ["routine «hurt»"],
    "{damage‸}": ["let «damage» = 1d4"],
    "set ‸rat.hp": ["parts/barn.faden: item «rat»"],
    "rat.‸hp": ["parts/barn.faden: var «hp»: 0..5 = 2"],
    'include "pa‸rts': ["parts/barn.faden: «»room barn"],
    "The ha‸ll is": [],
    "no‸rth": [],
  })) {
    assert.deepEqual(await editor.locations("definition", "story.faden", place), expected, place);
  }
});

test("a noun's variable may be that of any item", async (t) => {
  const editor = await editing(t, `${STORY}on take if noun1.hp = 0\n  | No.`, files);
  assert.equal((await editor.locations("definition", "story.faden", "noun1.‸hp")).length, 2);
});

test("references cross files, and work beside an error", async (t) => {
  const editor = await editing(t, `${STORY}wrong`, files);
  const references = (includeDeclaration) =>
    editor.locations("references", "story.faden", "room ‸hall", { context: { includeDeclaration } });
  const uses = ["parts/barn.faden: south -> «hall»", "start «hall»"];
  assert.deepEqual(await references(false), uses);
  assert.deepEqual(await references(true), [...uses, 'room «hall» "The Hall"']);
});

test("the outline has this file's declarations, and what is directly in them", async (t) => {
  const editor = await editing(t, STORY, files);
  const symbols = await editor.ask("documentSymbol", "story.faden");
  assert.deepEqual(
    symbols.map(({ name, detail }) => (detail ? `${detail}: ${name}` : name)),
    ['story "Test"', "var: mood", "var: sea", "verb: ask", "topic: weather", "routine: hurt", "room: hall"],
  );
  const hall = symbols.at(-1);
  assert.deepEqual(hall.range, { start: { line: 9, character: 0 }, end: { line: 16, character: 19 } });
  assert.equal(editor.show("story.faden", hall.selectionRange), 'room «hall» "The Hall"');
  assert.deepEqual(
    hall.children.map(({ name }) => name),
    ["on ask rat about weather", 'choice "Wait"'],
  );
});
