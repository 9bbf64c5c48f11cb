import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import {
  button,
  cursorLine,
  editorText,
  game,
  mendedWell,
  openStudio,
  pick,
  putCursor,
  sees,
  studioWith,
  tab,
} from "./studio.js";

test("it opens on starters in each language, which are proved and tested, and on the bundled stories", async (t) => {
  const page = await openStudio(t);
  await sees(page, "#examples button", "Przeprawa");
  assert.equal(
    await page.locator("#examples button").count(),
    readdirSync("stories").filter((name) => name.endsWith(".faden")).length,
  );
  const ids = new Set();
  for (const [language, kind] of [
    ["en", /gamebook/],
    ["de", /gamebook/],
    ["pl", /gamebook/],
    ["de", /parser game/],
  ]) {
    const title = `Tale "${ids.size}"`;
    await page.fill("#new-title", title);
    await page.selectOption("#new-language", language);
    await button(page, kind).click();
    await sees(page, "#title", title);
    await sees(page, "#verdict", "Proved");
    ids.add(
      (await editorText(page)).match(
        /id "([\dA-F]{8}-[\dA-F]{4}-4[\dA-F]{3}-[89AB][\dA-F]{3}-[\dA-F]{12})"/,
      )[1],
    );
    await tab(page, "Transcripts");
    await sees(
      page,
      "#results",
      new RegExp(`tale-${ids.size - 1}.transcript matches.*show (\\d+) of \\1 lines`),
    );
    await button(page, "Stories").click();
  }
  assert.equal(ids.size, 4);
});

test("the editor colours, marks errors, completes, explains and finds", async (t) => {
  const page = await studioWith(t, { "well.faden": mendedWell });
  assert.equal(await page.textContent(".cm-line .t-declaration"), "story");
  assert.match(await page.textContent(".cm-line .t-prose"), /A rope ladder/);

  await putCursor(page, "locked with key");
  await page.keyboard.press("Backspace");
  await sees(page, ".cm-lintRange-error", /^ke$/);
  await sees(page, "#findings", "did you mean key?");
  await page.keyboard.press("Control+Space");
  await sees(page, ".cm-completionLabel", "key");
  await page.waitForTimeout(100); // CodeMirror takes no key for an offer that has only just appeared.
  await page.keyboard.press("Tab");
  await sees(page, "#verdict", "Proved");
  assert.equal(await editorText(page), mendedWell);

  await page.locator(".cm-line", { hasText: "down <->" }).locator(".t-name").hover();
  await sees(page, ".cm-declaration", /room shaft "Bottom".*An iron gate.*well\.faden:10/s);
  await page.keyboard.press("F12");
  await sees(page, ".cm-activeLine", 'item key "rusty key"');

  await button(page, "outside ending").click();
  assert.match(await cursorLine(page), /^ending outside/);
  await page.keyboard.press("Control+Shift+F");
  await page.keyboard.type("ROPE");
  await page.locator("#matches button").click();
  assert.match(await cursorLine(page), /A rope ladder/);
});

test("a story has several files and pictures, and a name is changed in all of them", async (t) => {
  const page = await studioWith(t, { "well.faden": mendedWell });
  await button(page, "New").click();
  await page.keyboard.type("shed");
  await page.keyboard.press("Enter");
  await sees(page, "#file-note", 'include "shed.faden"');
  await page.keyboard.type('room shed "Shed"\n| Dust. Webs.\nwest <-> yard');
  await putCursor(page, "Dust.", " Webs.".length);
  await page.keyboard.press("Enter");
  assert.equal(await editorText(page), 'room shed "Shed"\n  | Dust.\n  | Webs.\n  west <-> yard');
  await pick(page, "Add", { "yard.png": readFileSync("stories/mini-garten.png") });
  await button(page, "well.faden").click();
  await putCursor(page, "down <->");
  await page.keyboard.insertText('\n  picture "yard.png" "A yard"\ninclude "shed.faden"');
  await sees(page, "#outline", "shed");
  await game(page)
    .locator("#scene img")
    .evaluate((image) => image.decode());

  await putCursor(page, "start yard", 1);
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("shaft");
  await page.keyboard.press("Enter");
  await sees(page, "#toast", "'shaft' would give an error");
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("court");
  await page.keyboard.press("Enter");
  await sees(page, "#toast", "Renamed in 4 places");
  await button(page, "shed.faden").click();
  assert.match(await editorText(page), /west <-> court/);
  await sees(page, "#verdict", "Proved");
});

test("the manual is at hand, with links that work and examples that open", async (t) => {
  const page = await studioWith(t, { "well.faden": mendedWell });
  await page.keyboard.press("F1");
  await page.locator('#manual-text a[href^="#cookbook"]').first().click();
  await sees(page, "#manual-text h2", "Cookbook");
  await button(page, "Open as a new story").first().click();
  await sees(page, "#path", "example.faden");
  await sees(page, "#verdict", /be won|no winning/);
});
