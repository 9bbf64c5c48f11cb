import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { click, exported, faden, folder, open, playable, reload, shown, type, write } from "./pages.js";

test("a reload goes on in mid-game, and named saves last", async (t) => {
  const page = await open(t, exported("mini"));
  await type(page, "w", "nimm foto", "save stube", "n");
  await reload(page);
  assert.equal(await shown(page, "title"), "Küche");
  await type(page, "load stube", "i");
  assert.equal(await shown(page, "title"), "Stube");
  assert.match(await shown(page, "news"), /Foto/);
  await type(page, "quit");
  assert.equal(await shown(page, "title"), "Stube");
});

test("saves pass between the terminal and the page", async (t) => {
  faden(["play", "mini"], ["w", "nimm foto", "save ./from-terminal.json"]);
  const page = await open(t, exported("mini"));
  await page.setInputFiles("#file", join(folder, "from-terminal.json"));
  await page.waitForSelector("#title >> text=Stube");
  await type(page, "n");
  await page.click("summary");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    click(page, "Spielstand herunterladen"),
  ]);
  await download.saveAs(join(folder, "from-page.json"));
  const state = JSON.parse(faden(["play", "mini", "--json", "--load", "./from-page.json"]));
  assert.equal(state.place, "küche");
  assert.ok(state.inventory.includes("foto"));

  await page.setInputFiles("#file", join(folder, write("photo.json", Buffer.from([0xff, 0xd8, 0]))));
  await page.waitForSelector("#notice >> text=photo.json");
  assert.equal(await shown(page, "title"), "Küche");
});

async function secondTab(first) {
  const page = await first.context().newPage();
  await page.goto(first.url());
  await page.waitForSelector(playable);
  return page;
}

test("a tab that was opened earlier does not overwrite another's game", async (t) => {
  const first = await open(t, exported("mini"));
  const second = await secondTab(first);
  await type(first, "w", "n");
  await second.waitForFunction(() =>
    localStorage.getItem("faden/Das Mini-Abenteuer/autosave")?.includes("küche"),
  );
  await type(second, "w");
  assert.match(await shown(second, "notice"), /autosave-2/);
  await Promise.all([first, second].map(reload));
  assert.deepEqual([await shown(first, "title"), await shown(second, "title")], ["Küche", "Stube"]);
});

test("a tab keeps its game when a later one plays on from it", async (t) => {
  const first = await open(t, exported("mini"));
  await type(first, "w");
  const second = await secondTab(first);
  await type(second, "n");
  await first.waitForSelector("#notice >> text=autosave-2");
  await reload(first);
  assert.equal(await shown(first, "title"), "Stube");
  assert.equal(await shown(await secondTab(first), "title"), "Küche");
});

test("another story's autosave under the same id is left alone", async (t) => {
  faden(["play", "przeprawa"], ["1", "save ./foreign.json"]);
  const foreign = readFileSync(join(folder, "foreign.json"), "utf8");
  const page = await open(t, exported("mini"));
  await page.evaluate((save) => localStorage.setItem("faden/Das Mini-Abenteuer/autosave", save), foreign);
  await reload(page);
  await type(page, "w");
  await reload(page);
  assert.equal(await shown(page, "title"), "Stube");
  assert.equal(await page.evaluate(() => localStorage.getItem("faden/Das Mini-Abenteuer/autosave")), foreign);
});

test("Begin again asks first, and the game that is left can be loaded after a reload", async (t) => {
  const page = await open(t, exported("mini"));
  await type(page, "w");
  for (const [answer, title] of Object.entries({ Nein: "Stube", Ja: "Badezimmer" })) {
    await page.click("summary");
    await click(page, "Neu beginnen");
    await click(page, answer);
    await reload(page);
    assert.equal(await shown(page, "title"), title);
  }
  for (const name of ["Mehr…", /^Laden/, "autosave-before"]) await click(page, name);
  assert.equal(await shown(page, "title"), "Stube");
});

test("no hidden Quit or Undo can be selected, and quit keeps the history", async (t) => {
  write(
    "two.faden",
    'story "Two"\n  start a\npassage a\n  | First.\n  choice "On" -> b\nending b\n  | Last.\n',
  );
  const page = await open(t, exported("two.faden"));
  for (let screen = 0; screen < 2; ++screen) {
    for (let count = 0; count < 6; ++count) {
      await page.keyboard.press("ArrowRight");
      assert.equal(await page.locator("button.selected").count(), 1);
    }
    await page.keyboard.press(screen === 0 ? "1" : "4");
  }
  await page.keyboard.press(":");
  await type(page, "quit");
  await page.click("#undo");
  assert.match(await shown(page), /First/);
});

test("the theme is remembered", async (t) => {
  const page = await open(t, exported("przeprawa"), { colorScheme: "light" });
  await page.click("summary");
  await page.click("#theme");
  await reload(page);
  assert.equal(await page.$eval("html", (root) => getComputedStyle(root).colorScheme), "dark");
});

test("a damaged autosave is reported and kept", async (t) => {
  const page = await open(t, exported("mini"));
  await page.evaluate(() => localStorage.setItem("faden/Das Mini-Abenteuer/autosave", "{"));
  await reload(page);
  assert.match(await shown(page, "notice"), /autosave/);
  await type(page, "w");
  assert.equal(await page.evaluate(() => localStorage.getItem("faden/Das Mini-Abenteuer/autosave-old")), "{");
});

const storageFaults = {
  QuotaExceededError: () => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler${size}`, "x".repeat(size));
      } catch {
        continue;
      }
    }
  },
  SecurityError: () => {
    const get = () => {
      throw new DOMException("forbidden", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  },
};
for (const [name, before] of Object.entries(storageFaults)) {
  test(`after a ${name} of the storage, play goes on`, async (t) => {
    const page = await open(t, exported("mini"), { before });
    await type(page, "w");
    assert.match(await shown(page, "notice"), new RegExp(name));
    await type(page, "n", "o");
    assert.match(await shown(page), /Du stehst im Garten/);
  });
}
