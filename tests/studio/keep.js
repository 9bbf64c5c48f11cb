import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { unzipSync } from "fflate";
import {
  button,
  downloaded,
  editorText,
  mendedWell,
  openFiles,
  published,
  putCursor,
  replaceText,
  sees,
  studioWith,
  well,
} from "./studio.js";

const storedStories = (page) =>
  page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("faden studio"));
    const stories = await done(database.transaction("stories").objectStore("stories").getAll());
    database.close();
    return stories.map((story) => ({ ...story, texts: Object.fromEntries(story.texts) }));
  });

async function awaitStored(page, words) {
  for (let tries = 0; !JSON.stringify(await storedStories(page)).includes(words); ++tries) {
    assert.ok(tries < 1000, `'${words}' is not stored`);
    await page.waitForTimeout(20);
  }
}

async function append(page, words) {
  await putCursor(page, "A rope ladder");
  await page.keyboard.insertText(words);
}

async function secondTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.waitForSelector(".cm-line .t-prose");
  return other;
}

test("stories outlast a reload and a crash, side by side and with their versions", async (t) => {
  const picture = readFileSync("stories/mini-foto.png");
  const page = await studioWith(t, { "other.faden": well.replace("The Well", "Other") });
  await sees(page, "#title", /^Other$/);
  await openFiles(page, { "well.faden": mendedWell, "foto.png": picture });
  await append(page, " First.");
  await awaitStored(page, "First.");
  await page.reload();
  await sees(page, ".cm-line", "First.");
  await append(page, " Second.");
  await awaitStored(page, "Second.");
  assert.deepEqual((await storedStories(page)).map(({ format, version }) => [format, version])[0], [
    "faden studio",
    1,
  ]);
  const session = await page.context().newCDPSession(page);
  session.send("Page.crash").catch(() => {});
  await page.waitForEvent("crash");

  const next = await secondTab(page);
  await sees(next, ".cm-line", "First. Second.");
  await replaceText(next, "gone");
  await button(next, "Rename or delete foto.png").click();
  await button(next, "Delete").click();
  await sees(next, "#toast", "foto.png is deleted");
  await button(next, "Versions").click();
  await next.locator("#version-list li", { hasText: "21 lines" }).first().getByText("Go back").click();
  await sees(next, ".cm-line", "First. Second.");
  assert.ok(picture.equals(unzipSync(await published(next, "source"))["well/foto.png"]));
  await button(next, "Stories").click();
  await button(next, /^Other/).click();
  await sees(next, "#path", "other.faden");
  assert.equal(await editorText(next), well.replace("The Well", "Other"));
});

test("a second tab follows the first, and two that write at once both keep their text", async (t) => {
  const page = await studioWith(t, { "well.faden": mendedWell });
  await awaitStored(page, '"title":"The Well"');
  const other = await secondTab(page);
  await append(page, " Early.");
  await awaitStored(page, "Early.");
  await other.evaluate(() => dispatchEvent(new Event("focus")));
  await sees(other, ".cm-line", "Early.");

  await putCursor(other, "A rope ladder");
  await page.keyboard.insertText(" Left.");
  await awaitStored(page, "Left.");
  await other.keyboard.insertText(" Right.");
  await sees(other, "#toast", "This tab goes on in a copy");
  await awaitStored(page, "Right.");
  const endings = (await storedStories(page)).map(({ texts }) => texts["well.faden"].match(/Early.*/)[0]);
  assert.deepEqual(endings.sort(), ["Early. Left.", "Early. Right."]);
});

test("full storage is reported at once, and the text is kept when there is room again", async (t) => {
  const page = await studioWith(t, { "well.faden": mendedWell });
  await awaitStored(page, '"title":"The Well"');
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
    window.makeRoom = () => (IDBObjectStore.prototype.put = put);
  });
  await append(page, " Unkept.");
  await sees(page, "#alarm", "storage is full");
  await page.evaluate("makeRoom(), 0");
  await page.keyboard.insertText(" Kept.");
  await awaitStored(page, "Unkept. Kept.");
  await page.waitForSelector("#alarm", { state: "hidden" });
});

function forbidStorage() {
  for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  }
}

test("without storage it says so, works, gives the source and asks before leaving", async (t) => {
  const page = await studioWith(t, { "well.faden": mendedWell }, { before: forbidStorage });
  await sees(page, "#alarm", "not being kept");
  await append(page, " Mine.");
  await sees(page, "#verdict", "Proved");
  const source = unzipSync(await downloaded(page, button(page, "Download the source")));
  assert.match(Buffer.from(source["well/well.faden"]).toString(), /Mine\./);
  await button(page, "Stories").click();
  await button(page, /gamebook/).click();
  await button(page, "Cancel").click();
  assert.match(await editorText(page), /Mine\./);
  const [warning] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  assert.equal(warning.type(), "beforeunload");
  await warning.accept();
});

test("what a later studio has stored is left alone", async (t) => {
  const page = await studioWith(t, { "well.faden": mendedWell });
  await awaitStored(page, '"title":"The Well"');
  await page.evaluate(() =>
    new Promise((resolve) => (indexedDB.open("faden studio", 2).onsuccess = resolve)).then(() => {}),
  );
  await append(page, " Late.");
  await sees(page, "#alarm", "kept by a later studio");
  assert.equal((await storedStories(page))[0].texts["well.faden"], mendedWell);
});
