// Stories in other scripts than Latin.
import assert from "node:assert/strict";
import { test } from "node:test";
import { exported, open, shown, write } from "./pages.js";

test("a Twine story claims no language, and right-to-left text begins on the right", async (t) => {
  write("hebrew.twee", ":: Start\nשלום עולם.\n\n[[קדימה->End]]\n\n:: End\nHello.\n");
  const page = await open(t, exported("hebrew.twee"));
  assert.equal(await page.getAttribute("html", "lang"), "");
  assert.equal(await page.getAttribute("#undo", "lang"), "en");
  const direction = (/** @type {string} */ query) =>
    page.$eval(query, (node) => getComputedStyle(node).direction);
  assert.deepEqual([await direction("#text p"), await direction("#entries button")], ["rtl", "rtl"]);

  await page.evaluate(() => dispatchEvent(new KeyboardEvent("keydown", { key: "１" })));
  assert.match(await shown(page), /Hello/);
  assert.equal(await direction("#text p"), "ltr");
});
