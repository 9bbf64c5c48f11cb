import assert from "node:assert/strict";
import { test } from "node:test";
import { exported, open, playable, shown, type, write } from "./pages.js";

function holdEngineBack() {
  const start = WebAssembly.compileStreaming;
  WebAssembly.compileStreaming = (...given) =>
    new Promise((resolve) => (window.releaseEngine = () => resolve(start(...given))));
}
const heldBack = { before: holdEngineBack, until: "body" };

test("the opening can be read before the engine runs, and is told once", async (t) => {
  const page = await open(t, exported("mini"), heldBack);
  const opening = await shown(page);
  assert.ok(await page.isVisible("#text p"));
  assert.equal(await page.locator("#reading button:visible, #line:visible").count(), 0);
  const told = await page.$("#news p");
  await page.evaluate("releaseEngine()");
  await page.waitForSelector("#line");
  assert.equal(await shown(page), opening);
  assert.ok(await told.evaluate((node) => node.isConnected));

  await type(page, "w");
  await page.reload();
  assert.equal(await shown(page), "");
});

test("a choice that is made before the engine runs is taken when it does", async (t) => {
  write(
    "fork.faden",
    'story "F"\n  start a\npassage a\n  choice "Left" -> b\n  choice "Right" -> c\nending b "Bog"\nending c "Cliff"\n',
  );
  for (const choose of [
    (page) => page.click("#entries button:last-child"),
    (page) => page.keyboard.press("2"),
  ]) {
    const page = await open(t, exported("fork.faden"), { ...heldBack, until: "#entries button" });
    await choose(page);
    await page.evaluate("releaseEngine()");
    await page.waitForSelector(playable);
    assert.match(await shown(page), /^Cliff/);
  }
});

test("an opening that rolls dice waits for the player's own", async (t) => {
  write(
    "lot.faden",
    'story "L"\n  start a\nvar lot: 0..100 = 0\npassage a\n  set lot = 1d100\n  | {lot}\n  choice "On" -> a\n',
  );
  assert.equal(await shown(await open(t, exported("lot.faden"), heldBack)), "");
});
