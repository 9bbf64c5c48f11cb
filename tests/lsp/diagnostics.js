import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Editor, HEAD, editing } from "./editor.js";

const HALL = `${HEAD}room hall\n`;
const WELL = `${HALL}  down -> shaft
room shaft
  north -> out through gate
item key
  in hall
item gate
  locked with key
ending out win
`;

async function underlined(editor, name, count) {
  return (await editor.diagnostics(name, count)).map(({ range }) => editor.show(name, range));
}

test("errors come and go as the author types", async (t) => {
  const editor = await editing(t, `${HALL}  north -> hal # there\n  picture "a.gif"\n  south ->`);
  assert.deepEqual(await underlined(editor, "story.faden", 3), [
    "north -> «hal» # there",
    'picture «"a.gif"»',
    "south ->«»",
  ]);
  const [first] = await editor.diagnostics("story.faden", 3);
  assert.deepEqual([first.severity, first.message], [1, "no place is called 'hal'\ndid you mean hall?"]);
  await editor.type("story.faden", HALL);
  await editor.diagnostics("story.faden", 0);
});

test("positions count UTF-16 units of the text as it was typed", async (t) => {
  const editor = await Editor.start(t);
  const line = "| 𝔘😀 Grüße ≠ 한글 👩‍👩‍👧 q̣̇ Å\t{żółw} ü";
  const source = `${HALL}  ${line}\n`;
  for (const [form, text] of Object.entries({
    plain: source,
    decomposed: source.normalize("NFD"),
    crlf: source.replaceAll("\n", "\r\n"),
    cr: source.replaceAll("\n", "\r"),
    mark: `\ufeff${source}`,
  })) {
    await editor.type(`${form}.faden`, text);
    const expected = line.replace("żółw", "«żółw»");
    assert.deepEqual(await underlined(editor, `${form}.faden`, 1), [
      form === "decomposed" ? expected.normalize("NFD") : expected,
    ]);
  }
  await editor.type("nel.faden", `${HALL}  | é\u0085  up -> attic\n  down -> cave`);
  assert.deepEqual(await underlined(editor, "nel.faden", 2), ["| é\u0085  up -> «attic»", "down -> «cave»"]);
});

test("a byte-order mark counts in an editor's text, and not on the disk", async (t) => {
  const editor = await editing(t, `${HALL}include "a.faden"`, { "a.faden": "\ufeffalways wrong" });
  assert.deepEqual(await underlined(editor, "a.faden", 1), ["always «wrong»"]);
  await editor.type("a.faden", "\ufeffalways wrong");
  assert.deepEqual(await underlined(editor, "a.faden", 1), ["always «wrong»"]);
});

test("an unsaved text hides the disk until it is closed", async (t) => {
  const editor = await editing(t, `${HALL}  up -> attic\ninclude "more.faden"`, {
    "more.faden": "room atic",
  });
  await editor.diagnostics("story.faden", 1);
  await editor.type("more.faden", "room attic");
  await editor.diagnostics("story.faden", 0);
  await editor.close("more.faden");
  await editor.diagnostics("story.faden", 1);
  await editor.close("story.faden");
  await editor.diagnostics("story.faden", 0);
});

test("an included file that is open alone is read as part of its story", async (t) => {
  const editor = await Editor.start(t, {
    "main.faden": 'include "head.faden"\ninclude "parts/all.faden"\nalways wrong',
    "head.faden": HALL,
    "other.faden": `${HALL}include "head.faden"`,
    "parts/all.faden": 'include "cave ü.faden"',
    "parts/cave ü.faden": "room cave\n  up -> hall\n  down -> pit",
  });
  await editor.type("parts/cave ü.faden");
  assert.deepEqual(await underlined(editor, "parts/cave ü.faden", 1), ["down -> «pit»"]);
  assert.deepEqual(await underlined(editor, "main.faden", 1), ["always «wrong»"]);
});

test("a file joins a story when its include is typed, and leaves when that goes", async (t) => {
  const editor = await editing(t, `${HALL}  up -> attic`);
  await editor.type("attic.faden", "room attic");
  assert.match((await editor.diagnostics("attic.faden", 1))[0].message, /no 'story'/);
  await editor.type("story.faden", `${HALL}  up -> attic\ninclude "attic.faden"`);
  await editor.diagnostics("attic.faden", 0);
  await editor.type("story.faden", HALL);
  await editor.diagnostics("attic.faden", 1);
});

test("a cycle of includes, and a file that is no UTF-8", async (t) => {
  const editor = await editing(t, `${HALL}include "a.faden"\ninclude "b.faden"`, {
    "a.faden": 'include "a.faden"',
    "b.faden": Buffer.from("# Küche ÿ", "latin1"),
  });
  assert.match((await editor.diagnostics("a.faden", 1))[0].message, /cycle/);
  assert.match((await editor.diagnostics("b.faden", 1))[0].message, /UTF-8/);
});

test("a change on the disk is read when the editor tells of it", async (t) => {
  const editor = await editing(t, `${HEAD}map hall\n  from "hall.txt"`);
  await editor.diagnostics("story.faden", 1);
  editor.write("hall.txt", "<.\n");
  const changes = [{ uri: editor.uri("hall.txt"), type: 1 }];
  await editor.connection.sendNotification("workspace/didChangeWatchedFiles", { changes });
  await editor.diagnostics("story.faden", 0);
});

test("a text without a file is a story too", async (t) => {
  const editor = await Editor.start(t);
  await editor.type("untitled:Untitled-1", `${HALL}include "a.faden"`);
  assert.match((await editor.diagnostics("untitled:Untitled-1", 1))[0].message, /no folder yet/);
});

test("a file is answered in the editor's own spelling of its URI", async (t) => {
  const editor = await Editor.start(t);
  const uri = `${editor.uri("a")}%c3%bc%2Efaden`;
  const textDocument = { uri, languageId: "faden", version: 1, text: "" };
  await editor.connection.sendNotification("textDocument/didOpen", { textDocument });
  await editor.diagnostics("aü.faden", 1);
  assert.equal(editor.history[0].uri, uri);
});

test("findings follow, and go with the next edit", async (t) => {
  const editor = await editing(t, WELL);
  const [finding] = await editor.diagnostics("story.faden", 1);
  assert.equal(editor.show("story.faden", finding.range), "«down -> shaft»");
  assert.deepEqual([finding.code, finding.severity], ["dead_end", 1]);
  assert.match(finding.message, /can no longer be won\nleft behind: key.*\nmoves: down$/);
  editor.history.length = 0;
  await editor.type("story.faden", `# moved\n${WELL}var unread = false\non wait\n  set unread = true`);
  const later = await editor.diagnostics("story.faden", 2);
  assert.deepEqual(editor.history[0].diagnostics, []);
  assert.deepEqual(
    later.map(({ range, severity }) => [range.start.line, severity]),
    [
      [4, 1],
      [12, 3],
    ],
  );
});

test("a long search holds up no answer, and what it finds after the next edit is not shown", async (t) => {
  const editor = await editing(t, readFileSync("stories/thread.faden", "utf8"));
  await new Promise((done) => setTimeout(done, 1000));
  assert.ok((await editor.ask("documentSymbol", "story.faden")).length > 20);
  await editor.type("story.faden", WELL);
  await editor.diagnostics("story.faden", 1);
  const codes = editor.history.flatMap(({ diagnostics }) => diagnostics.map(({ code }) => code));
  assert.ok(codes.includes("dead_end") && !codes.includes("undecided"), String(codes));
});
