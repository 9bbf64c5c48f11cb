import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { click, exported, faden, folder, open, playable, shown, type, write } from "./pages.js";

async function reload(page) {
  await page.reload();
  await page.waitForSelector(playable);
}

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
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "herunterladen")]);
  await download.saveAs(join(folder, "from-page.json"));
  const state = JSON.parse(faden(["play", "mini", "--json", "--load", "./from-page.json"]));
  assert.equal(state.place, "küche");
  assert.ok(state.inventory.includes("foto"));

  await page.setInputFiles("#file", join(folder, write("photo.json", Buffer.from([0xff, 0xd8, 0]))));
  await page.waitForSelector("#notice >> text=photo.json");
  assert.equal(await shown(page, "title"), "Küche");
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
