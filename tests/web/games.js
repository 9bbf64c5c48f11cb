import assert from "node:assert/strict";
import { test } from "node:test";
import { click, exported, open, pass, shown, stopTime } from "./pages.js";

const small = { viewport: { width: 480, height: 420 }, locale: "en-GB" };

// How far to the right the blue runner is drawn.
function blueRunner(page) {
  return page.$eval("#board", (canvas) => {
    const pixels = new Uint32Array(
      canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
    );
    const index = pixels.indexOf(0xffffc34c);
    return index % canvas.width;
  });
}

const waysToRunRight = {
  keys: (page) => page.keyboard.down("ArrowRight"),
  touch: (page) => page.dispatchEvent("#pad [data-key=ArrowRight]", "pointerdown"),
  gamepad: (page) =>
    page.evaluate(() => {
      window.pad.axes = [1, 0];
      dispatchEvent(new Event("gamepadconnected"));
    }),
};

for (const [device, runRight] of Object.entries(waysToRunRight)) {
  test(`the race is run with ${device}, until the mouse wins`, async (t) => {
    const page = await open(t, exported("race"), { ...small, before: stopTime });
    await page.keyboard.press("Enter");
    await page.screenshot(); // It waits for a real frame, in which the maze is fitted to the page.
    assert.equal(await shown(page, "banner"), "3");
    await pass(page, 3.5);
    const start = await blueRunner(page);
    await runRight(page);
    await pass(page, 1);
    assert.ok((await blueRunner(page)) > start);
    await pass(page, 600);
    assert.equal(await shown(page, "banner"), "The mouse wins!");
  });
}

test("the ambush takes steps, pauses, and speaks the player's language", async (t) => {
  const page = await open(t, exported("ambush"), { ...small, locale: "de-AT" });
  await click(page, "Allein");
  const before = await shown(page, "app");
  await page.keyboard.press("ArrowRight");
  assert.match(before, /Schritte: 0/);
  assert.match(await shown(page, "app"), /Schritte: 1/);
  await click(page, "Pause");
  await click(page, "Ja");
  assert.match(await shown(page, "entries"), /Allein/);
});
