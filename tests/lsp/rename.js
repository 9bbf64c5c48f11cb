import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { Editor, HEAD, editing } from "./editor.js";

const HALL = `${HEAD}room hall\n`;

// The names in «» must all change, from whichever of them the rename starts, and nothing else.
async function assertRenames(t, marked, name = "neu") {
  const plain = (text) => text.replace(/[«»]/g, "");
  const editor = await editing(t, plain(marked));
  for (const { index } of marked.matchAll(/«/g)) {
    const texts = await editor.rename("story.faden", `${plain(marked.slice(0, index))}‸`, name);
    assert.deepEqual(texts, { "story.faden": marked.replace(/«.*?»/g, name) });
  }
}

async function assertRefused(editor, place, name, reason) {
  await assert.rejects(editor.rename("story.faden", place, name), { code: -32803, message: reason });
}

test("a rename leaves prose, strings, comments, words and other kinds of name alone", (t) =>
  assertRenames(
    t,
    `${HALL}  | A lamp {if has «lamp»}and {«LAMP»:the}{end}. # lamp
item «Lamp» "lamp" # lamp
  words lamp
item torch like «lamp»
verb lamp "lamp _"
on lamp «lamp» if «lamp» is lit
  move «lamp» to player
  do lamp
routine lamp
  | lamp`,
  ));

test("a rename beyond ASCII", async (t) => {
  const marked = `${HALL}  | 😀 é {«żółw𝔘»} ≠ {«ŻÓŁW𝔘»}\r\nvar «żółw𝔘» = true\r\n`;
  await assertRenames(t, marked, "Größe");
  await assertRenames(t, marked.normalize("NFD"), "Größe".normalize("NFD"));
});

test("a let is renamed in its own block, and in the routines that it reaches", (t) =>
  assertRenames(
    t,
    `${HALL}on wait\n  let «n» = 1\n  do r\non take\n  let «n» = 2\n  do r\non drop\n  let n = 3\n  | {n}\nroutine r\n  | {«n»}`,
  ));

test("items' variables are renamed together where a noun or a copy ties them", async (t) => {
  const other = "item cat\n  var hp = true\n";
  await assertRenames(
    t,
    `${HALL}item rat\n  var «hp» = true\nitem king like rat\n  var «hp» = false\n${other}`,
  );
  await assertRenames(
    t,
    `${HALL}item rat\n  var «hp» = true\nitem cat\n  var «hp» = true\nalways noun1.«hp»`,
  );
});

test("lists are renamed together where their values meet", (t) =>
  assertRenames(
    t,
    `${HALL}var a: «x», y = «x»\nvar b: «x», y = y\nvar c: x, y = x\nitem x\nalways a = b or «x» = b or has x`,
  ));

test("an item and a topic are renamed together where a rule means both", (t) =>
  assertRenames(t, `${HALL}item «ship»\ntopic «ship»\nverb ask "ask *"\non ask «ship»\n  | A ship.`));

test("a rename reaches closed files, and other stories that share them", async (t) => {
  const story = `${HALL}  down -> cave\ninclude "cave.faden"`;
  const files = { "cave.faden": "\ufeffroom cave", "other.faden": `${story}\nalways visited cave` };
  const editor = await editing(t, story, { ...files, "apart.faden": `${HALL}room cave` });
  const renamed = story.replace("-> cave", "-> pit");
  assert.deepEqual(await editor.rename("story.faden", "-> ‸cave", "pit"), {
    "story.faden": renamed,
    "cave.faden": "room pit",
    "other.faden": `${renamed}\nalways visited pit`,
  });
});

test("what is no name, reserved, taken or read as something else is refused", async (t) => {
  const editor = await editing(
    t,
    `${HALL}  on kick\n    let n = 1\n    let m = 2\n    | {n} {if true}{gold}{end}
var gold: 0..9 = 0\nvar mood: calm, angry = calm\nvar last: calm, angry = mood\nverb kick "kick _"`,
  );
  for (const name of ["", "two words", "a-b", "a#", "2d6", "a\nroom b", '"a"'])
    await assertRefused(editor, "var ‸gold", name, /is no name/);
  await assertRefused(editor, "‸", "1d6", "'1d6' is no name; use letters, digits and _, but not as in 2d6");
  for (const name of ["if", "Player", "noun1", "_"])
    await assertRefused(editor, "var ‸gold", name, /reserved/);
  await assertRefused(editor, "var ‸gold", "HALL", /would give an error/);
  await assertRefused(editor, "var ‸gold", "7", /would give an error/);
  await assertRefused(editor, "var ‸gold", "end", /another meaning/);
  await assertRefused(editor, "var ‸mood", "calm", /another meaning/);
  await assertRefused(editor, "let ‸m", "n", /another meaning/);
  await assertRefused(editor, "verb ‸kick", "take", /another meaning/);
  await assertRefused(editor, "verb ‸kick", "enter", /another meaning/);
  await assertRefused(editor, "ve‸rb kick", "word", /no name here/);
});

test("a rename is refused where a use of the name cannot be seen or changed", async (t) => {
  const size = { width: 2, height: 1 };
  const objects = ["entry", "key"].map((name, x) => ({ name, x: 8 + 16 * x, y: 8, point: true }));
  const layers = [
    { type: "tilelayer", name: "walls", ...size, data: [0, 0] },
    { type: "objectgroup", objects },
  ];
  const map = JSON.stringify({ orientation: "orthogonal", ...size, tilewidth: 16, tileheight: 16, layers });
  const story = `${HEAD}map hall\n  from "a.tmj"\nitem key\n  var hp = true\nroutine idle\n  set self.hp = false\n`;
  const editor = await editing(t, story, { "a.tmj": map });
  await assertRefused(editor, "item ‸key", "card", /the file of the map at story.faden:3/);
  await assertRefused(editor, "var ‸hp", "life", /not known what this name means at story.faden:8/);
  await editor.type("story.faden", `${story}always wrong and has key`);
  await assertRefused(editor, "map ‸hall", "yard", /first mend story.faden:9/);
});

test("only the author's own names are offered for renaming", async (t) => {
  const editor = await editing(t, `${HALL}include "a.faden"\non take\n  | No.`, { "a.faden": "" });
  const prepare = (place) => editor.ask("prepareRename", "story.faden", place);
  assert.equal(editor.show("story.faden", await prepare("start ha‸ll")), "start «hall»");
  assert.deepEqual([await prepare("on ta‸ke"), await prepare('"a‸.faden')], [null, null]);
});

// A use that the index lacked would keep its old name, and the trial would fail.
test("every declaration in the stories of the compiler's tests can be renamed", async (t) => {
  const editor = await Editor.start(t);
  const refused = [];
  let tried = 0;
  for (const file of readdirSync("tests/compile/plays")) {
    await editor.type(file, readFileSync(`tests/compile/plays/${file}`, "utf8"));
    const textDocument = { uri: editor.uri(file) };
    const symbols = (await editor.ask("documentSymbol", file)).flatMap((top) => [
      top,
      ...(top.children ?? []),
    ]);
    for (const { name, detail, selectionRange } of symbols.filter((symbol) => symbol.detail)) {
      const params = { textDocument, position: selectionRange.start };
      const isBuiltIn =
        detail === "verb" && !(await editor.connection.sendRequest("textDocument/prepareRename", params));
      if (isBuiltIn) continue;
      ++tried;
      await editor.connection
        .sendRequest("textDocument/rename", { ...params, newName: "fresh_name" })
        .catch(({ message }) => refused.push(`${file}: ${name}: ${message}`));
    }
    await editor.close(file);
  }
  assert.deepEqual(refused, []);
  assert.ok(tried > 50, String(tried));
});
