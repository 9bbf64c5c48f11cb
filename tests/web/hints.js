import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { click, exported, faden, folder, open, type, write } from "./pages.js";

const story = `story "Well"
  start yard
  id "0a1b2c3d-0000-4000-8000-00000000abcd"
room yard "Yard"
  down -> shaft
room shaft "Shaft"
  north -> outside through gate
item key "rusty key"
  in yard
item gate "iron gate"
  locked with key
ending outside win "Daylight"
`;

const awaitText = (page, hasText) => page.locator("#text p", { hasText }).first().waitFor();

test("hints are the terminal's, from a worker that starts with the first", async (t) => {
  const page = await open(t, exported(write("hinted.faden", story)));
  assert.equal(page.workers().length, 0);
  const lines = ["hint", "hint", "down", "hint", "yes"];
  const answers = faden(["play", "hinted.faden", "--json"], lines).trim().split("\n").slice(1);
  for (const [index, line] of lines.entries()) {
    await type(page, line);
    for (const paragraph of line === "hint" ? JSON.parse(answers[index]).text.split(/\n+/) : [])
      await awaitText(page, paragraph);
  }
  assert.equal(page.workers().length, 1);
  assert.equal(await page.textContent("#title"), "Yard");
  assert.doesNotMatch(await page.textContent("#text"), /Thinking/);

  await page.click("summary");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    click(page, "Download the transcript"),
  ]);
  assert.match(
    readFileSync(await download.path(), "utf8"),
    /^Yard\n.*> hint\n[^>]*rusty key.*> down\nShaft/s,
  );
});

test("a gamebook has its hints in the menu", async (t) => {
  const page = await open(t, exported("przeprawa"));
  const hint = JSON.parse(
    faden(["play", "przeprawa", "--json", "--seed", "1"], ["podpowiedź"]).trim().split("\n")[1],
  );
  await page.click("summary");
  await click(page, "Podpowiedź");
  await awaitText(page, hint.text.split("\n").at(-1));
});

test("an id that is a UUID is the page's IFID, and faden new writes one", () => {
  const ifidOf = (name) =>
    readFileSync(exported(name), "utf8").match(/property="ifiction:ifid" content="(.*?)"/)?.[1];
  assert.equal(ifidOf(write("named.faden", story)), "0A1B2C3D-0000-4000-8000-00000000ABCD");
  assert.equal(ifidOf("cloak"), undefined);
  const [first, second] = ["first", "second"].map((name) => {
    faden(["new", name]);
    return readFileSync(join(folder, `${name}.faden`), "utf8").match(/^ {2}id "(.*)"/m)[1];
  });
  assert.notEqual(first, second);
  assert.equal(ifidOf("first.faden"), first);
});
